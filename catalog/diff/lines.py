"""Two texts side by side: the stretches that differ, with the words that differ marked."""

import re
from collections.abc import Hashable, Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from rapidfuzz.distance import Indel

from catalog.syntax.invisible import by_number

_CONTEXT = 2
_MOST_LINES = 10_000  # alignment is quadratic


class Version(NamedTuple):
    """One side of a diff."""

    shown: str = ""  # with its secrets masked
    first_line: int = 1
    marks: tuple[int, ...] = ()  # a hash of each line before masking, so that an edit behind a mask still shows


class Side(NamedTuple):
    line: int  # 0: this side has no line here
    pieces: tuple[str, ...]  # alternately as before, and different


class LinePair(NamedTuple):
    old: Side
    new: Side
    changed: bool


def side_by_side(old: Version, new: Version, most_rows: int) -> tuple[list[list[LinePair]], bool]:
    """The stretches that differ, with a little of what surrounds them; and whether more was left out."""
    before, after = _sides(old), _sides(new)
    lines = list(_aligned(before[:_MOST_LINES], after[:_MOST_LINES]))
    changed = (at for at, line in enumerate(lines) if line.changed)
    shown = sorted(
        {near for at in changed for near in range(at - _CONTEXT, at + _CONTEXT + 1) if 0 <= near < len(lines)}
    )
    hunks: list[list[LinePair]] = []
    for at, following in zip([-2, *shown], shown[:most_rows], strict=False):
        if following > at + 1:
            hunks.append([])
        hunks[-1].append(_with_words_marked(lines[following]))
    return hunks, len(shown) > most_rows or max(len(before), len(after)) > _MOST_LINES


def stretches(before: Sequence[Hashable], after: Sequence[Hashable]) -> Iterator[tuple[bool, slice, slice]]:
    """Whether each differs, and where it lies on both sides. They alternate, from one that differs and may be empty."""
    old_at = new_at = 0
    for block in Indel.opcodes(before, after).as_matching_blocks():
        yield True, slice(old_at, block.a), slice(new_at, block.b)
        old_at, new_at = block.a + block.size, block.b + block.size
        yield False, slice(block.a, old_at), slice(block.b, new_at)


def _sides(version: Version) -> list[tuple[Side, int]]:
    """Each line, with the number by which it is compared."""
    text = by_number(version.shown).rstrip()
    lines = [line.rstrip() for line in text.split("\n")] if text else []
    return [
        (Side(version.first_line + at, (line,)), version.marks[at] if at < len(version.marks) else hash(line))
        for at, line in enumerate(lines)
    ]


def _aligned(before: Sequence[tuple[Side, int]], after: Sequence[tuple[Side, int]]) -> Iterator[LinePair]:
    old, new = ([side for side, _ in lines] for lines in (before, after))
    for changed, in_old, in_new in stretches([mark for _, mark in before], [mark for _, mark in after]):
        for pair in zip_longest(old[in_old], new[in_new], fillvalue=Side(0, ())):
            yield LinePair(*pair, changed)


def _with_words_marked(line: LinePair) -> LinePair:
    if not (line.changed and line.old.line and line.new.line):
        return line
    before, after = (re.findall(r"<U\+\w+>|\w+|\W", side.pieces[0]) for side in line[:2])
    if len(before) + len(after) > _MOST_LINES or Indel.normalized_similarity(before, after) < 0.5:
        return line
    old, new = [""], [""]
    for _, in_old, in_new in stretches(before, after):
        old.append("".join(before[in_old]))
        new.append("".join(after[in_new]))
    return LinePair(Side(line.old.line, tuple(old)), Side(line.new.line, tuple(new)), True)
