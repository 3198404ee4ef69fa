"""Cheap scans of Markdown, with offsets. The real parser is asked only whether a suspect stands in code."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import unquote

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_INLINE_LINK = re.compile(
    r"\]\([ \t]*+(?:<([^<>\n]{1,500})>|((?:[^\s()]|\([^\s()]{0,100}\)){1,500}+))(?:[ \t]++[\"'][^\n)]{0,300})?[ \t]*+\)"
)
_LINK_DEFINITION = re.compile(r"\n\[[^\]\n^]{1,200}\]:[ \t]+<?([^\s<>]{1,500})>?[ \t]*(?=\n|\Z|[\"'])")
_NOT_RELATIVE = re.compile(r"[A-Za-z][\w+.-]*:|[#/?]|www\.")
_TICKS = re.compile(r"`+")
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_FENCE = re.compile(r" {0,3}(`{3,}|~{3,})")
_NOT_PROSE = re.compile(r"#|[-*_=|: ]{3,}$|\||</?[\w-]+[^>]*>$|\[\[|!\[|@\{|\^\^|<<|\{\{")
_MARKUP = re.compile(r"\*\*|`|^(?:[-*>]|\d+\.) (?:\[[ x]\] )?")


class Link(NamedTuple):
    written: str  # without its fragment
    path: str  # percent-decoded
    start: int


def relative_links(text: str, start: int = 0) -> Iterator[Link]:
    """Everything shaped like a relative link, in code too."""
    for pattern in (_INLINE_LINK, _LINK_DEFINITION):
        for match in pattern.finditer(text, start):
            group = match.lastindex or 1
            if not _NOT_RELATIVE.match(match[group]):
                written = re.split(r"[#?]", match[group], maxsplit=1)[0]
                yield Link(written, unquote(written), match.start(group))


class CodeMap:
    """Which offsets of a text lie in a code block, a code span or a comment."""

    def __init__(self, text: str, start: int = 0) -> None:
        self._bounds: list[int] = []
        lines = text[start:].split("\n")
        offsets = [start]
        for line in lines:
            offsets.append(offsets[-1] + len(line) + 1)
        blocks: list[Token] = []
        _parser().block.parse("\n".join(lines), _parser(), {}, blocks)
        for block in blocks:
            if block.map and block.type in ("fence", "code_block", "inline", "html_block"):
                first, last = offsets[block.map[0]], offsets[min(block.map[1], len(lines))]
                if self._bounds and first < self._bounds[-1]:
                    continue
                if block.type in ("fence", "code_block") or (
                    block.type == "html_block" and _COMMENT.match(block.content.lstrip())
                ):
                    self._bounds += first, last
                else:
                    self._bounds += _code_spans(text, first, last)

    def __contains__(self, offset: int) -> bool:
        return bisect_right(self._bounds, offset) % 2 == 1


def _code_spans(text: str, start: int, end: int) -> list[int]:
    runs = list(_TICKS.finditer(text, start, end))
    following: dict[int, int] = {}
    partner: dict[int, int | None] = {}
    for index in reversed(range(len(runs))):
        partner[index] = following.get(len(runs[index][0]))
        following[len(runs[index][0])] = index
    bounds: list[int] = []
    index = 0
    while index < len(runs):
        if (closing := partner[index]) is not None:
            bounds += runs[index].start(), runs[closing].end()
            index = closing
        index += 1
    return bounds


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark")


def first_paragraph(text: str) -> str:
    """The first run of prose, or else the first heading."""
    paragraph: list[str] = []
    heading = fence = ""
    for line in map(str.strip, _COMMENT.sub("", text[:6000]).split("\n")):
        if fence:
            fence = "" if line.startswith(fence) else fence
        elif line and not _FENCE.match(line) and not _NOT_PROSE.match(line):
            if paragraph and _MARKUP.match(line) and line[0] != "`":
                break
            paragraph.append(_MARKUP.sub("", line))
        elif paragraph:
            break
        elif opening := _FENCE.match(line):
            fence = opening[1]
        elif line.startswith("#") and not heading:
            heading = line.strip("#-= ")
    return " ".join(paragraph) or heading


def first_heading(text: str) -> str:
    found = re.search(r"^# +(\w[^\n]*)", text[:2000], re.MULTILINE)
    return found[1].strip() if found else ""
