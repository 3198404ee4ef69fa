"""The texts that excerpts are cut from, each passage with the place on the site that shows it.

An entry's own text is one script and each of its documents another, so a result loads only what it quotes.
Headings are found by a pattern, since parsing every text again would cost more than the whole index.
"""

import re
from collections import Counter
from collections.abc import Iterator
from html import unescape
from typing import NamedTuple

from catalog.model import Entry
from catalog.search.weights import fields_of
from catalog.site.prompt_html import anchor, is_within_limits
from catalog.syntax.invisible import by_number
from catalog.text.slugs import page_url

_FENCE_OR_HEADING = re.compile(r"\n(?:[ \t]*(?:[-*] |\d+\. )?(`{3,}|~{3,})(.*)| {0,3}#{1,6}[ \t]+(\S.*))")
_LINK = re.compile(r"\[([^\[\]]*)\]\([^()]*\)")


class Passage(NamedTuple):
    anchor: str
    heading: str
    text: str


class Quotable(NamedTuple):
    url: str
    title: str  # empty for the entry's own text
    passages: list[Passage]


def quotable_texts(entry: Entry) -> Iterator[Quotable]:
    """In the order that `Weights.parts` numbers them."""
    yield Quotable(entry.url, "", [passage for passage in _own_passages(entry) if passage.text.strip()])
    folder = (entry.path or "").rpartition("/")[0] + "/"
    for document in entry.documents:
        if entry.kind == "plugin":
            yield Quotable(entry.url, "README", list(_by_heading(document.text, "readme", "advanced", "")))
        else:
            title = by_number(document.path.removeprefix(folder))
            yield Quotable(page_url(document.path), title, list(_by_heading(document.text, "doc", "", "")))


def _own_passages(entry: Entry) -> Iterator[Passage]:
    notes, prompt, fields = entry.notes, entry.prompt, fields_of(entry)
    yield Passage("advanced", "Description", by_number(fields.description))
    part = "prompt" if entry.kind in ("agent", "command", "skill") and prompt.language == "markdown" else "content"
    if prompt.language == "markdown":
        yield from _by_heading(prompt.text, part, f"advanced-{part}", part.capitalize())
    else:
        yield Passage(f"advanced-{part}", part.capitalize(), by_number(prompt.text))
    details = (text for section in entry.outline.sections for _, text in section.items if text not in prompt.text)
    for place, heading, texts in (
        ("advanced", "Author's notes", (notes.advanced,)),
        ("basic", "Examples", notes.examples),
        ("troubleshooting", "Troubleshooting", (notes.troubleshooting, *map(" ".join, notes.remedies))),
        ("advanced", "Details", details),
        ("advanced", "Names and tags", (fields.labels, entry.group)),
    ):
        yield Passage(place, heading, by_number("\n".join(texts)))


def _by_heading(text: str, prefix: str, place: str, heading: str) -> Iterator[Passage]:
    """`place` and `heading` are those of the text before the first heading."""
    marks = _FENCE_OR_HEADING.finditer(f"\n{text}") if is_within_limits(text) else ()
    start, fence = 0, ""
    repeats: Counter[str] = Counter()
    for mark in marks:
        if fence:
            fence = "" if mark[1] and mark[1].startswith(fence) and not mark[2].strip() else fence
        elif mark[1]:
            fence = "" if "`" in mark[2] else mark[1]
        elif title := unescape(_LINK.sub(r"\1", mark[3])).rstrip().rstrip("#").strip():
            yield Passage(place, heading, by_number(text[start : mark.start()]))
            base = f"{prefix}--{anchor(title)}"
            place = f"{base}-{repeats[base]}" if repeats[base] else base
            repeats[base] += 1
            start, heading = mark.start(), by_number(title[:80])
    yield Passage(place, heading, by_number(text[start:]))
