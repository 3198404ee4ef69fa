"""Awkward text, small screens, paper, and no JavaScript."""

from itertools import product

import pytest
from html_page import BuiltSite
from playwright.sync_api import expect
from support import agent

PHONE = {"width": 320, "height": 640}
BROKEN_WORDS = """(paragraph) => [...paragraph.textContent.matchAll(/\\S+/g)].filter((word) => {
  const range = new Range();
  range.setStart(paragraph.firstChild, word.index);
  range.setEnd(paragraph.firstChild, word.index + word[0].length);
  return range.getClientRects().length > 1;
}).length"""
CUT_OFF = """[...document.querySelectorAll("th, td, pre")]
  .filter((one) => one.getBoundingClientRect().right > innerWidth || one.scrollWidth > one.clientWidth + 1).length"""


@pytest.fixture
def prompt(visit, site):
    return visit(f"{site.url('awkward')}#advanced", viewport=PHONE)


def test_each_block_runs_in_its_own_direction(prompt):
    for text, direction in (("مرحبا", "rtl"), ("البند الأول", "rtl"), ("العمود", "rtl"), ("Then English", "ltr")):
        expect(prompt.locator("#advanced").get_by_text(text)).to_have_css("direction", direction)
    expect(prompt.locator("#basic .cat-lead")).to_have_css("direction", "rtl")


def test_code_scrolls_on_a_phone_and_the_page_does_not(prompt):
    code = prompt.locator("pre", has_text="harbour.find")
    assert code.evaluate("one => one.scrollWidth > 2 * one.clientWidth && one.clientHeight < 70")
    assert prompt.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def test_korean_breaks_between_words(prompt):
    assert prompt.locator("#advanced p", has_text="항구의").evaluate(BROKEN_WORDS) == 0


def test_chinese_still_breaks_anywhere(visit, site):
    expect(visit(site.url("translator")).locator("#basic .cat-lead")).to_have_css("word-break", "normal")


def test_print_keeps_every_column(visit, site):
    for address in (site.url("awkward"), "changes/index.html", "health/index.html", "permissions/index.html"):
        page = visit(address, viewport={"width": 590, "height": 900})
        page.emulate_media(media="print")
        assert page.evaluate(CUT_OFF) == 0, address
    expect(page.locator("thead th:visible")).to_have_count(7)
    expect(page.locator("[data-state=no]").first).to_be_visible()


def test_mermaid_is_labelled_where_nothing_draws_it(prompt):
    figure = prompt.get_by_role("figure", name="Mermaid diagram").first
    expect(figure.locator("pre")).to_be_visible()
    expect(figure.get_by_role("img")).to_have_count(0)


@pytest.mark.parametrize("width", [320, 375, 800])
def test_the_header_holds_without_javascript(visit, width):
    page = visit("index.html", java_script_enabled=False, viewport={"width": width, "height": 640})
    brand, menu = (page.locator(name).bounding_box() for name in (".cat-brand span", ".cat-menu"))
    assert brand["width"] > 80 and brand["y"] + brand["height"] <= menu["y"]


def test_without_javascript_a_filter_link_says_that_it_did_not_filter(visit):
    page = visit("browse/index.html?host=bmad", java_script_enabled=False)
    assert "this list has every entry" in page.locator(".cat-found").inner_text()
    assert "need JavaScript" not in visit("browse/index.html?host=bmad").locator(".cat-found").inner_text()


def test_a_tile_opens_the_findings_that_it_counts(visit, tmp_path):
    files = {
        ".claude/agents/tides.md": agent(extra="skills: [gone, lost]\n"),
        ".gemini/agents/ebb.md": agent("ebb", "colour: red\n"),
    }
    site = BuiltSite.of(tmp_path, files)
    for address, severity in product(("index.html", "health/index.html"), ("error", "warning")):
        page = visit(address, site, java_script_enabled=False)
        tile = page.locator(f".cat-tiles .cat-{severity}")
        count = int(tile.locator("strong").inner_text())
        tile.click()
        expect(page.locator(".cat-trouble .cat-pill")).to_have_text([severity] * count)
