"""The opening of a diff, short enough for a comment."""

from itertools import groupby

from rapidfuzz.distance import Prefix

from catalog.diff.formatting import words
from catalog.diff.lines import side_by_side, stretches
from catalog.diff.texts import TextDiff
from catalog.levels.as_markdown import fenced
from catalog.reports.markup import visible
from catalog.syntax.invisible import by_number
from catalog.text.wording import counted

_LINES_SHOWN = 16
_LINE_LENGTH = 200
_LINES_COMPARED = 5_000  # alignment is quadratic, and only its start is shown
_LEAD = 40
_COMMAND_LENGTH = 4_000


def prompt_diff(old: str, new: str) -> str:
    """Empty if the two differ in white space alone."""
    before, after = ([line for line in map(words, by_number(text).split("\n")) if line] for text in (old, new))
    same = Prefix.similarity(before, after)
    before, after = before[same : same + _LINES_COMPARED], after[same : same + _LINES_COMPARED]
    hunks = (_hunk(before[in_old], after[in_new]) for changed, in_old, in_new in stretches(before, after) if changed)
    return _opening([line for hunk in hunks for line in hunk])


def file_diff(text: TextDiff) -> str:
    """Unlike a prompt's, it keeps indentation, which can change what code does."""
    hunks, _ = side_by_side(text.old, text.new, _LINES_COMPARED)
    lines: list[str] = []
    for changed, run in groupby((line for hunk in hunks for line in hunk), key=lambda line: line.changed):
        if changed:
            old, new = zip(*(line[:2] for line in run), strict=True)
            lines += _hunk(*(["".join(side.pieces) for side in sides if side.line] for sides in (old, new)))
    return _opening(lines)


def command_diff(before: str, after: str) -> str:
    """A command or rule, whole. What is the same on both sides is given once."""
    sides = [(" ", after)] if before == after else [("-", before), ("+", after)]
    lines = [
        f"{sign} {visible(line, _COMMAND_LENGTH)}"
        for sign, text in sides
        if text
        for line in by_number(text)[:_COMMAND_LENGTH].rstrip().split("\n")
    ]
    if max(len(by_number(before)), len(by_number(after))) > _COMMAND_LENGTH:
        lines.append(f"@@ cut at {_COMMAND_LENGTH:,} characters; `--format html` has the rest @@")
    return fenced("\n".join(lines), "diff") if lines else ""


def _opening(lines: list[str]) -> str:
    if len(lines) > _LINES_SHOWN:
        lines[_LINES_SHOWN:] = [f"@@ and {counted(len(lines) - _LINES_SHOWN, 'more changed line')} @@"]
    return fenced("\n".join(lines), "diff") if lines else ""


def _hunk(removed: list[str], added: list[str]) -> list[str]:
    """A long line is cut round its first difference, so that the two versions do not look alike."""
    starts = {
        at: max(0, Prefix.similarity(*pair) - _LEAD)
        for at, pair in enumerate(zip(removed, added, strict=False))
        if max(map(len, pair)) > _LINE_LENGTH
    }
    return [
        f"{sign} {'…' if starts.get(at) else ''}{visible(line[starts.get(at, 0) :], _LINE_LENGTH)}"
        for sign, side in (("-", removed), ("+", added))
        for at, line in enumerate(side)
    ]
