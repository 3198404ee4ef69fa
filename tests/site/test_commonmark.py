from hypothesis import given, settings
from hypothesis import strategies as st
from support import REPOSITORY

from catalog.site.commonmark import parser, stock_parser

FAST, STOCK = parser(), stock_parser()
INLINE = [*'ab1é *_`[]()<>&\\~!:."\n\t\u00a0²', "**", "**a**", "**a:**", "`a`", "[a]", "&amp;", "<a@b.c>", "a_b"]
BLOCK = [
    "- a\n",
    "- [ ] ",
    "\n",
    "\n\n",
    "- ",
    "1. ",
    "> ",
    "# ",
    "  ",
    "    ",
    "\t",
    "---",
    "===",
    "```",
    "a | b",
    "-|-",
    "[a]: b",
    "a",
    "* ",
]


@settings(max_examples=2000, derandomize=True, deadline=None)
@given(st.one_of(st.lists(st.sampled_from(pieces), max_size=14) for pieces in (INLINE, BLOCK, INLINE + BLOCK)))
def test_the_shortcuts_change_nothing(pieces):
    assert FAST.render("".join(pieces)) == STOCK.render("".join(pieces))


def test_the_shortcuts_change_nothing_in_real_pages():
    pages = [file.read_text("utf-8") for name in ("site_src", "examples") for file in (REPOSITORY / name).rglob("*.md")]
    assert len(pages) > 20 and [*map(FAST.render, pages)] == [*map(STOCK.render, pages)]
