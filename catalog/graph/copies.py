"""Finds copies of one definition, identical or drifted. Only likely pairs are compared, so the work is not quadratic."""

import zlib
from array import array
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from catalog.model import Entry
from catalog.tree.paths import basename

DRIFT_FLOOR = 0.5
_RENAMED_FLOOR = 0.8
_SHORTEST_BODY = 20
_NEIGHBOURS = 20


class Copy(NamedTuple):
    entry: str
    identical: bool
    shared: float  # of the distinct lines of both prompts, the share that is in each


def find_copies(entries: Sequence[Entry]) -> dict[str, list[Copy]]:
    blocks: dict[object, list[int]] = defaultdict(list)
    for number, entry in enumerate(entries):
        if len(entry.prompt.text) >= _SHORTEST_BODY:
            file = basename(entry.path or "").partition(".")[0]
            # Renamed copies are likely to share their few lowest line digests; namesakes are compared anyway.
            lowest = tuple(_line_digests(entry.prompt.text)[:4])
            for key in dict.fromkeys((entry.name, entry.name if file.isupper() else file, lowest[:2], lowest[2:])):
                blocks[key or number].append(number)
    pairs = {
        (one, other)
        for block in blocks.values()
        for at, one in enumerate(block)
        for other in block[at + 1 : at + 1 + _NEIGHBOURS]
    }
    copies = defaultdict(list)
    for first, own_pairs in groupby(sorted(pairs), key=itemgetter(0)):
        one = entries[first]
        lines = set(_line_digests(one.prompt.text))
        for other in (entries[second] for _, second in own_pairs):
            others = _line_digests(other.prompt.text)
            common = len(lines.intersection(others))
            shared = common / (len(lines) + len(others) - common or 1)
            identical = one.prompt.text == other.prompt.text or (
                shared == 1 and one.prompt.text.split() == other.prompt.text.split()
            )
            if shared >= DRIFT_FLOOR and (one.name == other.name or len(lines) > 2):
                copies[one.id].append(Copy(other.id, identical, shared))
                copies[other.id].append(Copy(one.id, identical, shared))
    return dict(copies)


def families(
    entries: Mapping[str, Entry], copies: Mapping[str, Sequence[Copy]], *, with_identical: bool = False
) -> dict[str, str]:
    """For each entry that a list of results may fold, the id that stands for all that it folds with.

    `with_identical` also joins equal prompts whose names, descriptions or kinds differ.
    """
    found: dict[str, str] = {}
    for first in sorted(copies):
        waiting = [] if first in found else [first]
        while waiting:
            entry = entries[waiting.pop()]
            for copy in copies[entry.id]:
                if copy.entry not in found and (
                    (with_identical and copy.identical) or _is_interchangeable(entry, entries[copy.entry], copy)
                ):
                    found[copy.entry] = first
                    waiting.append(copy.entry)
    return found


def _is_interchangeable(one: Entry, other: Entry, copy: Copy) -> bool:
    """Entries made from one template share their lines too, but have names and descriptions of their own."""
    names = (entry.name.removeprefix(f"{entry.group}-") for entry in (one, other))
    is_renamed = bool(one.description) and one.description == other.description and copy.shared >= _RENAMED_FLOOR
    return one.kind == other.kind and (one.name == other.name or len(set(names)) == 1 or is_renamed)


@lru_cache(maxsize=16_384)
def _line_digests(text: str) -> Sequence[int]:
    """Of the distinct lines, lowest first. They take far less room than the lines, and so can be kept."""
    lines = set(map(bytes.strip, text.encode("utf-8", "replace").split(b"\n"))) - {b"", b"```", b"---"}
    return array("I", sorted(set(map(zlib.crc32, lines))))
