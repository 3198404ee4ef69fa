"""What a result says of itself, and where it leads."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from html_page import BuiltSite
from playwright.sync_api import expect
from support import agent, run

PHONE = {"width": 375, "height": 700}
ROWS = ".cat-rows > li > a"
FILLER = "Nothing of note happens here.\n\n" * 60
REVIEW = "Read the change.\nList its faults.\nRank them.\nName a remedy.\n"
LONG = "Keeps the books of the harbour, pays the crews on Fridays, orders the paint, answers letters and counts the barnacles."
FILES = {
    ".claude/agents/diver.md": agent(
        "diver",
        body=f"## Steps\n\n{FILLER}## Steps\n\n{FILLER}{'Swim on and on. ' * 20}Scrape the **propeller** clean.\n",
    ),
    ".claude/agents/clerk.md": agent("clerk", description=LONG),
    ".claude/agents/apart.md": agent("apart", body="Check the anchor.\nOil every chain.\n"),
    ".claude/agents/together.md": agent("together", body="Check and oil every single anchor chain aboard.\n"),
    ".claude/agents/painter.md": agent("painter", body="Varnish the rail.\n"),
    ".claude/agents/interpreter.md": agent(
        "interpreter", body=f"## 手順\n\n{FILLER}{'これは長い前置きです。' * 9}灯台を点検します。\n"
    ),
    ".claude/agents/oldster.md": agent("oldster"),
    ".claude/agents/oldster.catalog.yaml": "status: Deprecated since May\nowner: Deck crew\n",
    ".claude/skills/knots/SKILL.md": agent("knots", body="See [more](references/hitches.md).\n"),
    ".claude/skills/knots/references/hitches.md": f"# Hitches\n\n{FILLER}## Quick [ones](#hitches)\n\nVarnish a marlinspike.\n",
    "plugins/north/README.md": f"# North\n\n{FILLER}## Setting up\n\nCalibrate the sextant.\n",
    **{f"plugins/{name}/.claude-plugin/plugin.json": f'{{"name": "{name}"}}' for name in ("north", "south", "west")},
    **{f"plugins/{name}/agents/inspector.md": agent("inspector", body=REVIEW) for name in ("north", "south")},
    "plugins/west/agents/inspector.md": agent("inspector", body="Tap each plank,\nand listen for rot.\n"),
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return BuiltSite.of(tmp_path_factory.mktemp("results"), FILES)


@pytest.mark.parametrize(
    "query, name, place, anchor",
    [
        ("propeller", "diver", "Steps", "prompt--steps-1"),
        ("marlinspike", "knots", "references/hitches.md › Quick ones", "doc--quick-ones"),
        ("sextant", "north", "README › Setting up", "readme--setting-up"),
        ("灯台", "interpreter", "手順", "prompt--手順"),
    ],
)
def test_an_excerpt_shows_the_match_on_a_phone_and_leads_to_it(visit, query, name, place, anchor):
    page = visit(f"browse/index.html?q={query}", viewport=PHONE)
    expect(page.locator(f"{ROWS} strong")).to_have_text([name])
    expect(page.locator(".cat-row-quote small")).to_have_text(place)
    expect(page.locator(".cat-row-quote mark").last).to_be_in_viewport(ratio=0.9)
    page.click(ROWS)
    expect(page.locator(".cat-quoted mark").first).to_be_in_viewport()
    assert "".join(page.locator(".cat-quoted mark").all_inner_texts()) == query
    assert page.evaluate("document.querySelector(':target').id") == anchor


def test_enter_leads_to_the_place_before_the_excerpt_is_shown(visit):
    page = visit("index.html")
    page.keyboard.press("/")
    page.keyboard.type("propeller")
    page.keyboard.press("Enter")
    expect(page.locator(".cat-quoted mark")).to_be_in_viewport()


def test_a_summary_is_shortened_to_its_match_only_where_room_is_short(visit):
    page = visit("browse/index.html?q=barnacles", viewport=PHONE)
    expect(page.locator(".cat-row-text mark")).to_be_in_viewport(ratio=0.9)
    page.set_viewport_size({"width": 1280, "height": 800})
    expect(page.locator(".cat-row-text")).to_have_text(LONG, use_inner_text=True)


@pytest.mark.parametrize(
    "query, said",
    [
        ("barnacels", "Nothing has “barnacels”. Showing “barnacles” instead."),
        ("scrapign", "Nothing has “scrapign”. Showing “scrape” instead."),
        ("swimmnig", "Nothing has “swimmnig”. Showing “swim” instead."),
        ("propeller zzqx", "Nothing has “zzqx”."),
        ("paint propel", ""),
        ("plank", ""),
    ],
)
def test_corrected_and_unmatched_words_are_named_as_in_the_terminal(visit, site, query, said):
    page = visit(f"browse/index.html?q={query}")
    expect(page.locator(f"{ROWS} mark").first).to_be_visible()
    expect(page.locator(".cat-remarks")).to_have_text(said)
    assert run(site.folder.parent, "search", query).err.strip() == said


def test_a_row_names_the_words_that_it_lacks(visit):
    page = visit("browse/index.html?q=propeller+barnacels")
    expect(page.locator(ROWS, has_text="diver")).to_contain_text("without “barnacles”")
    expect(page.locator(ROWS, has_text="clerk")).to_contain_text("without “propeller”")


@pytest.mark.parametrize(
    "query, names",
    [
        ("anchor chain", ["together", "apart"]),
        ("chain anchor", ["apart", "together"]),
        ("varnish", ["painter", "knots"]),
    ],
)
def test_neighbouring_words_and_an_entrys_own_text_come_first(visit, site, query, names):
    expect(visit(f"browse/index.html?q={query}").locator(f"{ROWS} strong")).to_have_text(names)
    assert [
        one["name"] for one in run(site.folder.parent, "search", query, "--format", "json").json["results"]
    ] == names


def test_copies_fold_and_namesakes_are_told_apart(visit):
    page = visit("browse/index.html?q=inspector")
    expect(page.locator(".cat-status")).to_have_text("2 results, and 1 copy")
    expect(page.locator(f"{ROWS} .cat-row-about")).to_have_text([re.compile("north$"), re.compile("west$")])
    page.click(".cat-copies summary")
    expect(page.locator(".cat-copies .cat-row-about")).to_have_text(re.compile("south$"))
    page.get_by_label("south 1").check()
    expect(page.locator(f"{ROWS} .cat-row-about")).to_have_text([re.compile("south$")])
    page = visit("index.html")
    page.keyboard.press("/")
    page.keyboard.type("inspector")
    expect(page.get_by_role("option")).to_contain_text(["north · 1 copy", "west"])


@pytest.mark.parametrize("search", ["", "?owner=Deck+crew", "?status=deprecated"])
def test_a_deprecated_entry_is_marked_and_found_by_owner(visit, search):
    page = visit(f"browse/index.html{search}")
    expect(page.locator(f"{ROWS}:has(.cat-deprecated) strong")).to_have_text(["oldster"])
    assert not search or page.locator(ROWS).count() == 1


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_no_axe_violation_with_excerpts_copies_and_filters(visit, scheme):
    page = visit("browse/index.html?q=remedy+oldstre&kind=agent", color_scheme=scheme)
    page.click(".cat-copies summary")
    expect(page.locator(".cat-row-quote mark")).to_have_count(2)
    results = Axe().run(page)
    assert not results.violations_count, results.generate_report()
