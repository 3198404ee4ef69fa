"""A search's answer as the terminal and the MCP server tell it. search.js words it alike."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from catalog.model import Entry
from catalog.search.index import Reading


class Result(NamedTuple):
    entry: Entry
    copy_of: str | None  # the id of the best result that it repeats
    copies: list[Entry]  # the later results that repeat it


def with_copies(ranked: Sequence[Entry], families: Mapping[str, str]) -> list[Result]:
    results = []
    best: dict[str, Result] = {}
    for entry in ranked:
        family = families.get(entry.id, entry.id)
        if first := best.get(family):
            first.copies.append(entry)
        results.append(Result(entry, first.entry.id if first else None, []))
        best.setdefault(family, results[-1])
    return results


def copies_note(copies: Sequence[Entry]) -> str:
    named = ", ".join(copy.id for copy in copies[:3])
    rest = f" and {len(copies) - 3:,} more" if len(copies) > 3 else ""
    return f"{'Copies' if len(copies) > 1 else 'A copy'}: {named}{rest}"


def remarks(readings: Sequence[Reading]) -> Iterator[str]:
    for reading in readings:
        if not reading.is_found:
            instead = f" Showing “{reading.correction}” instead." if reading.correction else ""
            yield f"Nothing has “{reading.word}”.{instead}"
        elif reading.correction:
            yield f"Also showing “{reading.correction}” for “{reading.word}”."
