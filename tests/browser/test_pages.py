import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

LEVELS = ("basic", "advanced", "troubleshooting")
PAGES = [
    *(f"{name}#{level}" for name in ("planner", "datum") for level in LEVELS),
    "awkward#basic",
    "awkward#advanced",
    "request-to-release#advanced",
    "index.html",
    "browse/index.html?q=watch&kind=agent",
    "browse/kind/skill.html",
    "health/index.html",
    "findings/index.html",
    "findings/errors.html",
    "rules/missing-reference.html",
    "permissions/index.html",
    "permissions/shell.html",
    "permissions/hosts.html",
    "changes/index.html",
    "mooring.html",
]


def address(site, wanted):
    name, _, level = wanted.partition("#")
    return f"{site.url(name)}#{level}" if level else name


def shown(page):
    return [level for level in LEVELS if page.locator(f"#{level}").is_visible()]


def test_tabs_follow_the_keyboard_and_the_fragment(visit, site):
    page = visit(site.url("planner"))
    assert shown(page) == ["basic"]
    page.get_by_role("tab", name="Advanced").click()
    assert page.url.endswith("#advanced") and shown(page) == ["advanced"]
    for key, level in (
        ("ArrowRight", LEVELS[2]),
        ("ArrowRight", LEVELS[0]),
        ("End", LEVELS[2]),
        ("ArrowLeft", LEVELS[1]),
    ):
        page.keyboard.press(key)
        expect(page.get_by_role("tab", selected=True)).to_have_attribute("aria-controls", level)
        expect(page.get_by_role("tab", selected=True)).to_be_focused()
    page.go_back()
    expect(page.locator("#basic")).to_be_visible()
    assert shown(visit(f"{site.url('planner')}#troubleshooting")) == ["troubleshooting"]


def test_a_link_to_a_heading_opens_its_tab(visit, site):
    expect(visit(f"{site.url('datum')}#prompt--far-down").get_by_role("heading", name="Far down")).to_be_in_viewport()


def test_without_javascript_and_in_print_the_levels_stand_in_a_row(visit, site):
    page = visit("index.html", java_script_enabled=False)
    expect(page.locator("button:visible")).to_have_count(0)
    page.get_by_role("link", name="1 workflow").first.click()
    page.locator("a[data-entry]").click()
    page.wait_for_url("**/request-to-release*")
    assert shown(page) == [*LEVELS]
    page = visit(site.url("planner"))
    page.emulate_media(media="print")
    assert shown(page) == [*LEVELS]


def test_the_invocation_is_copied(visit, site):
    page = visit(site.url("auditor"), permissions=["clipboard-read", "clipboard-write"])
    page.get_by_role("button", name="Copy").first.click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()").startswith("@agent-auditor")


def test_a_chosen_scheme_is_kept(visit):
    page = visit("index.html")
    light = page.evaluate("getComputedStyle(document.body).backgroundColor")
    page.get_by_label("Switch between light and dark").click()
    page.reload()
    expect(page.locator("body")).not_to_have_css("background-color", light)


def test_a_neighbour_in_the_picture_is_a_link(visit, site):
    page = visit(f"{site.url('datum')}#advanced")
    page.locator(".cat-picture a", has_text="lookout-69").click()
    expect(page.locator("h1")).to_have_text("lookout-69")


@pytest.mark.parametrize("wanted", PAGES)
def test_no_axe_violation_in_either_scheme_and_no_sideways_scroll_on_a_phone(visit, site, wanted):
    page = visit(address(site, wanted))
    page.wait_for_load_state("networkidle")
    for scheme, width in (("light", 1280), ("dark", 320)):
        page.emulate_media(color_scheme=scheme)
        page.set_viewport_size({"width": width, "height": 800})
        results = Axe().run(page)
        assert not results.violations_count, results.generate_report()
        assert page.evaluate("document.documentElement.scrollWidth") <= width


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_no_axe_violation_in_the_search_dialog(visit, scheme):
    page = visit("index.html", color_scheme=scheme)
    page.keyboard.press("/")
    page.keyboard.type("planner")
    expect(page.get_by_role("option").first).to_contain_text("warning")
    results = Axe().run(page)
    assert not results.violations_count, results.generate_report()
