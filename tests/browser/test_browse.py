"""Keeping one's place on the browse page and in the search dialog."""

import pytest
from html_page import BuiltSite
from playwright.sync_api import expect
from support import agent

PHONE = {"width": 375, "height": 700}
ROWS = ".cat-rows > li > a"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    files = {f"plugins/dock-{n}/.claude-plugin/plugin.json": f'{{"name": "dock-{n}"}}' for n in range(20)}
    for n in range(200):
        files[f"plugins/dock-{n % 20}/agents/hand-{n}.md"] = agent(f"hand-{n}", body=f"Sweep berth {n}.\n")
    files[".claude/agents/zookeeper.md"] = agent("zookeeper", "model: haiku\n")
    return BuiltSite.of(tmp_path_factory.mktemp("browse"), files)


def test_enter_waits_for_the_results(visit):
    page = visit("browse/index.html")
    page.evaluate("""() => {
      const input = document.querySelector(".cat-query input");
      input.value = "zookeeper";
      input.dispatchEvent(new Event("input"));
      input.form.requestSubmit();
    }""")
    expect(page.locator("h1")).to_have_text("zookeeper")


def test_back_restores_the_rows_and_the_place(visit):
    page = visit("browse/index.html?q=hand")
    page.get_by_role("button", name="Show more").click()
    row = page.locator(ROWS).nth(50)
    name = row.locator("strong").inner_text()
    row.click()
    expect(page.locator("h1")).to_have_text(name)
    page.go_back()
    expect(page.locator(ROWS)).to_have_count(60)
    expect(row).to_be_in_viewport()
    expect(row).to_be_focused()


def test_back_reopens_the_dialog_and_a_fresh_visit_does_not(visit):
    page = visit("index.html")
    home = page.url
    for is_back in (True, False):
        page.keyboard.press("Control+k")
        page.keyboard.type("hand")
        expect(page.get_by_role("option")).to_have_count(8)
        page.get_by_role("option").nth(2).click()
        expect(page.locator("h1")).to_contain_text("hand-")
        if is_back:
            page.go_back()
            expect(page.get_by_role("combobox")).to_have_value("hand")
            expect(page.get_by_role("option").nth(2)).to_have_attribute("aria-selected", "true")
    page.goto(home)
    page.keyboard.press("/")
    expect(page.get_by_role("combobox")).to_have_value("")


def test_a_later_page_stays_itself(visit):
    page = visit("browse/page-3.html")
    expect(page.get_by_label("haiku 1")).to_be_visible()
    names = page.locator(f"{ROWS} strong").all_inner_texts()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    page.wait_for_url("**#*")
    expect(page.locator(f"{ROWS} strong")).to_have_text(names)
    page.get_by_label("haiku 1").check()
    expect(page.locator(ROWS)).to_have_count(1)
    page.go_back()
    expect(page.locator(f"{ROWS} strong")).to_have_text(names)
    expect(page.locator("nav.cat-pager [aria-current]")).to_have_text("3")


@pytest.mark.parametrize("viewport", [PHONE, {"width": 1280, "height": 600}])
def test_ticking_a_filter_leaves_the_results_in_sight(visit, viewport):
    page = visit("browse/index.html", viewport=viewport)
    if viewport is PHONE:
        page.click(".cat-filters summary")
    else:
        page.evaluate("scrollTo(0, 3000)")
    page.get_by_label("dock-1 11").check()
    expect(page.locator(".cat-status")).to_have_text("11 results")
    expect(page.locator(ROWS).first).to_be_in_viewport()


def test_active_filters_are_named_and_can_be_removed(visit):
    page = visit("browse/index.html?kind=agent&plugin=gone", viewport=PHONE)
    expect(page.locator(".cat-chip")).to_have_text(["Kind: agent", "Plugin or pack: gone"])
    page.get_by_label("Remove the filter Plugin or pack: gone").click()
    expect(page.locator(".cat-status")).to_have_text("201 results")
    assert page.url.endswith("?kind=agent")


def test_the_focused_row_is_below_the_header(visit):
    page = visit("browse/index.html?q=hand")
    page.locator(ROWS).nth(25).focus()
    header = page.locator(".cat-top").bounding_box()["height"]
    for _ in range(20):
        page.keyboard.press("ArrowUp")
        assert page.locator(f"{ROWS}:focus").bounding_box()["y"] >= header


def test_a_long_list_of_values_has_a_filter_box(visit):
    page = visit("browse/index.html")
    box = page.get_by_label("Filter the list: Plugin or pack")
    box.press_sequentially("K-17")
    expect(page.locator("[name=plugin]")).to_have_count(1)
    page.get_by_role("checkbox", name="dock-17").check()
    expect(page.locator(".cat-status")).to_have_text("11 results")
    expect(box).to_have_value("K-17")
    expect(page.get_by_label("Filter the list: Kind")).to_have_count(0)


def test_the_dialog_has_a_close_button_on_a_phone(visit):
    page = visit("index.html", viewport=PHONE)
    page.click(".cat-top .cat-find")
    page.keyboard.type("hand")
    page.get_by_role("option").nth(7).scroll_into_view_if_needed()
    close = page.get_by_role("button", name="Close")
    expect(close).to_be_in_viewport()
    close.click()
    expect(page.get_by_role("dialog")).to_be_hidden()
