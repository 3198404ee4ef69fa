import re

import pytest
from playwright.sync_api import expect
from support import run

RESULTS = ".cat-rows a[data-entry]"
FIRST = {
    "auditor": "auditor",
    "code reviewer": "code-reviewer",
    "Reviewer-Code": "reviewer-code",
    "kuberntes": "kubernetes-architect",
    "architect kube": "kubernetes-architect",
    "ledger": "auditor",
    "policy": "kubernetes-architect",
    "danh gia chat luong": "kiem-thu",
    "kiểm thử": "kiem-thu",
    "creme brulee": "cafe-critic",
    "技术": "translator",
    "翻訳": "translator",
    "번역": "translator",
    "c++": "code-reviewer",
    "secur": "security-auditor",
    "fixing ropes": "splicer",  # forms that the collection never uses
    "authentica": "splicer",  # longer than the stem
    "authenticating": "splicer",
    "authentcation": "splicer",
}
OTHERS = [
    "watch",
    "fixing",
    "making",
    "reviewing codes",
    "using",
    "beacon security",
    "berth 7",
    "bouys",
    "l",
    "lo",
    "sec",
    "the",
    "tide stories",
    "strasse",
    "档",
    "zzqx",
    "fixign",
    "watch beacons",
    "security beacons berth",
    "pull reqest",
]


def listed(page, query):
    page.fill(".cat-query input", "")
    expect(page.locator(".cat-status")).to_contain_text(re.compile(r"^\d{3} results"))
    page.fill(".cat-query input", query)
    expect(page.locator(".cat-status")).not_to_contain_text(re.compile(r"^\d{3} results"))
    return [link.get_attribute("data-entry") for link in page.locator(RESULTS).all()]


def test_the_browser_and_the_terminal_give_one_order(visit, site):
    page = visit("browse/index.html?q=watch")
    for query in (*FIRST, *OTHERS):
        results = run(site.folder.parent, "search", query, "--format", "json", "--limit", "50").json["results"]
        shown = listed(page, query)
        assert shown == [result["id"] for result in results if not result["copy_of"]][: max(len(shown), 29)], query
        assert query not in FIRST or results[0]["name"] == FIRST[query], query


@pytest.mark.parametrize("key", ["/", "Control+k"])
def test_search_opens_on_any_page_and_works_by_keyboard(visit, site, key):
    page = visit(site.url("planner"))
    page.keyboard.press(key)
    page.keyboard.type("auditor")
    options = page.get_by_role("option")
    expect(options.first).to_have_attribute("data-entry", ".claude/agents/auditor.md")
    expect(options.nth(1).locator("mark").first).to_have_text("auditor")
    second = options.nth(1).get_attribute("data-entry")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    page.wait_for_url(f"**/{site.url(second)}")


def test_manual_pages_are_found(visit):
    page = visit("browse/index.html?q=bollard")
    page.get_by_role("link", name="Mooring guide").click()
    expect(page.locator("h1")).to_have_text("Mooring guide")


def test_results_show_markup_as_text(visit):
    page = visit("browse/index.html?q=markup")
    expect(page.locator(RESULTS).first).to_contain_text("<img src=x onerror=alert(1)>")
    expect(page.locator(".cat-rows img")).to_have_count(0)


def test_filters_have_counts_and_live_in_the_url(visit):
    page = visit("browse/index.html?q=lookout")
    status = page.locator(".cat-status")
    expect(status).to_have_text("70 results")
    page.get_by_label("haiku 34").check()
    expect(status).to_contain_text("34 results")
    assert page.url.endswith("?q=lookout&model=haiku")
    page.reload()
    expect(page.get_by_label("haiku 34")).to_be_checked()
    page.go_back()
    expect(status).to_have_text("70 results")
    page.get_by_role("button", name="Show more").click()
    expect(page.locator(RESULTS)).to_have_count(60)


@pytest.mark.parametrize(
    "filters, name",
    [
        ("kind=workflow", "request-to-release"),
        ("host=gemini&kind=command&q=handover", "handover"),
        ("plugin=tides&kind=skill", "chart-datum"),
        ("tool=Bash&q=lookout", "lookout-1"),
        ("capability=shell&change=changed", "lookout-1"),
        ("findings=any&host=bmad", "planner"),
    ],
)
def test_each_filter_narrows(visit, filters, name):
    expect(visit(f"browse/index.html?{filters}").locator(f"{RESULTS} strong")).to_have_text([name])


def test_an_empty_result_says_what_to_try(visit):
    expect(visit("browse/index.html?q=zzqx").locator(".cat-status")).to_contain_text("Try fewer")
    page = visit("browse/index.html?q=lookout&kind=team")
    page.get_by_role("button", name="Clear the filters").click()
    expect(page.locator(".cat-status")).to_have_text("70 results")


def test_search_and_tabs_work_inside_material(visit, material_site):
    page = visit("index.html", material_site)
    page.keyboard.press("/")
    page.keyboard.type("tide-auditor")
    page.keyboard.press("Enter")
    page.get_by_role("tab", name="Advanced").click()
    expect(page.locator("#advanced")).to_contain_text("Context cost")
    expect(page.locator("#basic")).to_be_hidden()
