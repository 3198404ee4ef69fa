"""The pages of unused entries and of copies."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from catalog.diff.fields import masked_prompt
from catalog.diff.lines import LinePair, Version, side_by_side
from catalog.levels import Context
from catalog.levels.blocks import Link
from catalog.levels.copy_groups import CopyGroup, copy_groups
from catalog.levels.unused import unused_entries
from catalog.model import Entry
from catalog.site.overview import Row
from catalog.site.pages import COPIES, HEALTH, UNUSED, Page, paginated

_ROWS = 100
_GROUPS = 25
_MOST_DIFFS = 200
_DIFFS_IN_A_GROUP = 3
_DIFF_ROWS = 60
_DIFF_CHARACTERS = 50_000


class Drift(NamedTuple):
    """How one copy's prompt differs from that of its group's first."""

    sides: tuple[str, str]
    hunks: list[list[LinePair]]
    cut: bool


class Copies(NamedTuple):
    name: str
    kind: str
    state: str
    members: list[tuple[Link, str]]
    drifts: list[Drift]
    more_drifts: int


def upkeep_pages(context: Context, listed: Sequence[Row]) -> Iterator[Page]:
    unused = {entry.id for entry in unused_entries(context.catalog)}
    for url, part, pager in paginated(UNUSED, [row for row in listed if row.id in unused], _ROWS):
        yield Page(url, "Unused entries", "unused", {"rows": part, "pager": pager}, HEALTH)

    groups = copy_groups(context)
    shown, room = [], _MOST_DIFFS
    for group in groups:
        shown.append(_copies(group, min(room, _DIFFS_IN_A_GROUP)))
        room -= len(shown[-1].drifts)
    drifted = sum(not group.is_identical for group in groups)
    for url, part, pager in paginated(COPIES, shown, _GROUPS):
        yield Page(url, "Copies", "copies", {"groups": part, "pager": pager, "drifted": drifted}, HEALTH)


def _copies(group: CopyGroup, most_diffs: int) -> Copies:
    first = group.first
    versions: dict[str, Entry] = {}
    for member in group.others:
        if not member.has_same_prompt:
            versions.setdefault(member.entry.prompt.text, member.entry)
    drifts = [_drift(first, other) for other in list(versions.values())[:most_diffs]]
    members = [(Link(one.entry.id, one.entry.url), one.state) for one in group.others]
    members.insert(0, (Link(first.id, first.url), ""))
    return Copies(first.name, first.kind, group.state, members, drifts, len(versions) - len(drifts))


def _drift(first: Entry, other: Entry) -> Drift:
    # Masked before they are cut, since half a secret may not look like one.
    old, new = (Version(masked_prompt(one)[:_DIFF_CHARACTERS], one.prompt.line) for one in (first, other))
    hunks, cut = side_by_side(old, new, _DIFF_ROWS)
    is_long = max(len(first.prompt.text), len(other.prompt.text)) > _DIFF_CHARACTERS
    return Drift((first.id, other.id), hunks, cut or is_long)
