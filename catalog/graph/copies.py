"""Finds copies of one definition, identical or drifted. Only likely pairs are compared, so the work is not quadratic."""

import zlib
from collections import defaultdict
from collections.abc import Mapping, Sequence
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
            lowest = sorted(map(zlib.crc32, _lines(entry)))[:4]
            for key in dict.fromkeys(
                (entry.name, entry.name if file.isupper() else file, tuple(lowest[:2]), tuple(lowest[2:]))
            ):
                blocks[key or number].append(number)
    pairs = {
        (one, other)
        for block in blocks.values()
        for at, one in enumerate(block)
        for other in block[at + 1 : at + 1 + _NEIGHBOURS]
    }
    copies = defaultdict(list)
    current, lines = -1, set[bytes]()
    for first, second in sorted(pairs):
        one, other = entries[first], entries[second]
        if first != current:
            current, lines = first, _lines(one)
        others = lines if one.prompt.text == other.prompt.text else _lines(other)
        shared = len(lines & others) / (len(lines | others) or 1)
        identical = one.prompt.text == other.prompt.text or (
            shared == 1 and one.prompt.text.split() == other.prompt.text.split()
        )
        namesakes = one.name == other.name
        if shared >= DRIFT_FLOOR and (namesakes or len(lines) > 2):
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


def _lines(entry: Entry) -> set[bytes]:
    return set(map(bytes.strip, entry.prompt.text.encode("utf-8", "replace").split(b"\n"))) - {b"", b"```", b"---"}
