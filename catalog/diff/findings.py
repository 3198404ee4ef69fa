"""New and fixed findings. A finding is known by its file and what it says, never by its line."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Sequence

from catalog.diff.pairing import Moves
from catalog.model import Finding, worst_first

_PATH = re.compile(r"[^\s`,;]+\.\w+")
_FREE_NUMBER = re.compile(r"(`[^`]*`)|\d(?:[\d,]*\d)?")

Findings = tuple[Finding, ...]


def gist(message: str) -> str:
    """A message without the line numbers, lengths and counts that edits nearby would alter."""
    return _FREE_NUMBER.sub(lambda match: match[1] or "#", message)


def difference(before: Sequence[Finding], after: Sequence[Finding], moves: Moves) -> tuple[Findings, Findings]:
    """The new and the fixed. Closest matches go first, so that of two like faults the right one is called new."""

    def same(path: str) -> str:
        return path

    def said(finding: Finding, place: Callable[[str], str]) -> str:
        return gist(_PATH.sub(lambda match: place(match[0]), finding.message))

    likenesses: tuple[Callable[[Finding, Callable[[str], str]], Hashable], ...] = (
        lambda finding, _: (finding.message, finding.excerpt.strip()),
        lambda finding, _: finding.message,
        said,
        lambda finding, place: finding.subject or said(finding, place),
    )
    old, new = list(before), list(after)
    for likeness in likenesses:
        for place in (same, moves):
            old_keys = [(place(f.path), f.rule, f.severity, likeness(f, place)) for f in old]
            new_keys = [(f.path, f.rule, f.severity, likeness(f, same)) for f in new]
            old, new = _unmatched(old, old_keys, new_keys), _unmatched(new, new_keys, old_keys)
    return tuple(worst_first(new)), tuple(worst_first(old))


def _unmatched(findings: Sequence[Finding], keys: Sequence[Hashable], others: Sequence[Hashable]) -> list[Finding]:
    available = Counter(others)
    left = []
    for finding, key in zip(findings, keys, strict=True):
        available[key] -= 1
        if available[key] < 0:
            left.append(finding)
    return left
