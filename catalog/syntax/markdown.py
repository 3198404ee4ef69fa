"""Cheap scans of Markdown, with offsets. The real parser is asked only whether a suspect stands in code."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import unquote

from catalog import limits

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

LONGEST_ANCHOR = 80
_INLINE_LINK = re.compile(
    r"\]\([ \t]*+(?:<([^<>\n]{1,500})>|((?:[^\s()]|\([^\s()]{0,100}\)){1,500}+))(?:[ \t]++[\"'][^\n)]{0,300})?[ \t]*+\)"
)
_LINK_DEFINITION = re.compile(r"\n\[[^\]\n^]{1,200}\]:[ \t]+<?([^\s<>]{1,500})>?[ \t]*(?=\n|\Z|[\"'])")
_NOT_RELATIVE = re.compile(r"[A-Za-z][\w+.-]*:|[#/?]|www\.")
_HEADING_LINK = re.compile(r"\]\(([^\s()#]{0,500}+)#([^\s()]{1,200}+)\)")
_HEADING = re.compile(r"^[ >*-]{0,9}#{1,6}[ \t]++([^\n]{1,300}+)|^([^\n]{1,300}+)\n(?:=++|--++) *+$", re.MULTILINE)
_NAMED_PLACE = re.compile(r"""(?:\b(?:id|name)=["']?|\{#)([^\s"'>}]{1,200})""")
_TICKS = re.compile(r"`+")
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_FENCE = re.compile(r" {0,3}(`{3,}|~{3,})")
# After raw HTML or an indented fence, only the parser can tell what is still open.
_BLOCK_START = re.compile(
    r"^(?:(?P<heading>#{1,6} )|(?P<fence>`{3,99}+(?!.*`)|~{3,99}+(?!~))| {0,3}(?:```|~~~|<))", re.MULTILINE
)
_NOT_PROSE = re.compile(r"#|[-*_=|: ]{3,}$|\||</?[\w-]+[^>]*>$|\[\[|\[?!\[|@\{|\^\^|<<|\{\{")
_MARKUP = re.compile(r"\*\*|`|^(?:[-*>]|\d+\.) (?:\[[ x]\] )?")


class RelativeLink(NamedTuple):
    written: str  # without its fragment
    path: str  # percent-decoded
    start: int


def relative_links(text: str, start: int = 0) -> Iterator[RelativeLink]:
    """Everything shaped like a relative link, in code too."""
    for pattern in (_INLINE_LINK, _LINK_DEFINITION):
        for match in pattern.finditer(text, start):
            group = match.lastindex or 1
            if not _NOT_RELATIVE.match(match[group]):
                written = re.split(r"[#?]", match[group], maxsplit=1)[0]
                yield RelativeLink(written, unquote(written), match.start(group))


def links_to_headings(text: str) -> Iterator[tuple[RelativeLink, str]]:
    """Each with its fragment. The path is empty for a heading of the same text."""
    for match in _HEADING_LINK.finditer(text) if "#" in text else ():
        if not _NOT_RELATIVE.match(match[1]):
            yield RelativeLink(match[1], unquote(match[1]), match.start(1)), match[2]


def anchor(heading: str) -> str:
    """As GitHub makes them, since that is what authors link to."""
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")


def numbered(headings: Iterable[str]) -> list[str]:
    """The anchor of each heading on one of our pages, where repeats are numbered."""
    repeats: dict[str, int] = {}
    for heading in headings:
        name = base = anchor(heading)[:LONGEST_ANCHOR]
        while name in repeats:
            repeats[base] += 1
            name = f"{base}-{repeats[base]}"
        repeats[name] = 0
    return list(repeats)


@lru_cache(maxsize=64)
def rendered_anchors(text: str) -> list[str]:
    """Exactly those that the text gets on a page."""
    from markdown_it import MarkdownIt

    tokens = MarkdownIt("commonmark", {"html": False}).enable("table").parse(text) if can_format(text) else []
    return numbered(
        filter(None, (heading_text(inline) for one, inline in pairwise(tokens) if one.type == "heading_open"))
    )


def heading_text(inline: "Token") -> str:
    return "".join(child.content for child in inline.children or ()).strip()


def can_format(text: str) -> bool:
    return len(text) <= limits.FORMATTED_CHARACTERS and text.count("[") <= limits.FORMATTED_BRACKETS


def anchors(text: str) -> tuple[str, ...]:
    """Whatever a fragment might name, in code too, so that a miss is sure."""
    found = dict.fromkeys(("top", *(name.lower() for name in _NAMED_PLACE.findall(text))))
    seen: Counter[str] = Counter()
    for match in _HEADING.finditer(text):
        plain = re.sub(r"\]\([^)]*\)|</?\w[^>]*>|&\w+;| #+$", "", (match[1] or match[2]).strip())
        for name in {anchor(plain), anchor(match[1] or match[2]), anchor(re.sub(r"\b_+|_+\b", "", plain))}:
            found[f"{name}-{seen[name]}" if seen[name] else name] = None
            # GitHub keeps the selector that follows some emoji, and most authors cannot see it.
            found["\ufe0f" + name] = None
            seen[name] += 1
    return tuple(found)


class CodeMap:
    """Which offsets of a text lie in a code block, a code span or a comment. Only the parts asked about are parsed."""

    def __init__(self, text: str, start: int = 0) -> None:
        self._text = text
        self._starts = [*_fresh_starts(text, start)]
        self._bounds: dict[int, list[int]] = {0: []}

    def __contains__(self, offset: int) -> bool:
        part = bisect_right(self._starts, offset)
        if part not in self._bounds:
            end = self._starts[part] if part < len(self._starts) else len(self._text)
            self._bounds[part] = _code_bounds(self._text, self._starts[part - 1], end)
        return bisect_right(self._bounds[part], offset) % 2 == 1


def _fresh_starts(text: str, at: int) -> Iterator[int]:
    """Offsets at which nothing is open. A heading or a fence at the margin ends every list, quote and paragraph."""
    yield at
    while (line := _BLOCK_START.search(text, at)) and (line["heading"] or line["fence"]):
        yield line.start()
        at = line.end()
        if fence := line["fence"]:
            closing = re.compile(rf"^ {{0,3}}{fence}{fence[0]}*+[ \t]*+$", re.MULTILINE).search(text, at)
            at = closing.end() if closing else len(text)


def _code_bounds(text: str, start: int, end: int) -> list[int]:
    offsets = [start]
    for line in text[start:end].split("\n"):
        offsets.append(offsets[-1] + len(line) + 1)
    blocks: list[Token] = []
    _parser().block.parse(text[start:end], _parser(), {}, blocks)
    bounds: list[int] = []
    for block in blocks:
        if block.map and block.type in ("fence", "code_block", "inline", "html_block"):
            first, last = offsets[block.map[0]], offsets[min(block.map[1], len(offsets) - 1)]
            if bounds and first < bounds[-1]:
                continue
            if block.type in ("fence", "code_block") or (
                block.type == "html_block" and _COMMENT.match(block.content.lstrip())
            ):
                bounds += first, last
            else:
                bounds += _code_spans(text, first, min(last, end))
    return bounds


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


def first_paragraph(text: str, *, or_heading: bool = True) -> str:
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
        elif line.startswith("#") and or_heading and not heading:
            heading = line.strip("#-= ")
    return " ".join(paragraph) or heading


def first_heading(text: str) -> str:
    found = re.search(r"^# +(\w[^\n]*)", text[:2000], re.MULTILINE)
    return found[1].strip() if found else ""


def plain(line: str) -> str:
    """What a reader sees of a line, without its pictures."""
    line = re.sub(r"!\[[^\]]*+\]\([^)]*+\)|<[^>]*+>|\*\*|`", "", line[:2000])
    return " ".join(re.sub(r"\[([^\]]*+)\]\([^)]*+\)", r"\1", line).split())
