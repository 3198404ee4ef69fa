"""Finds the entry that a person or a model means by a name, an id or a path."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence

from catalog.model import Entry
from catalog.text.suggest import edit_distance, fold, nearest
from catalog.text.wording import kind_rank, noun, series
from catalog.tree.paths import basename, join, parent

_MOST_CANDIDATES = 20


class UnknownName(LookupError):
    """Nothing has the name. `suggestions` holds the nearest names, best first."""

    def __init__(self, message: str, suggestions: tuple[str, ...] = ()) -> None:
        super().__init__(message)
        self.suggestions = suggestions


class AmbiguousName(LookupError):
    """Several entries have the name. `candidates` holds their ids."""

    def __init__(self, message: str, candidates: tuple[str, ...] = ()) -> None:
        super().__init__(message)
        self.candidates = candidates


class Names:
    def __init__(self, entries: Sequence[Entry]) -> None:
        self._entries = entries
        self._exact: dict[str, list[tuple[int, Entry]]] = defaultdict(list)
        self._loose: dict[str, list[tuple[int, Entry]]] = defaultdict(list)
        for entry in entries:
            for tier, spellings in enumerate(_spellings(entry)):
                for spelling in dict.fromkeys(filter(None, spellings)):
                    self._exact[unicodedata.normalize("NFC", spelling)].append((tier, entry))
                    if tier and (folded := fold(spelling)):
                        self._loose[folded].append((tier, entry))

    def find(self, name: str, kinds: Collection[str] = ()) -> Entry:
        first, *others = found = self.find_all(name, kinds)
        if not others:
            return first
        found.sort(key=lambda entry: (kind_rank(entry.kind), entry.id))
        lines = [f"  {entry.id} ({noun(entry.kind)})" for entry in found[:_MOST_CANDIDATES]]
        if len(found) > len(lines):
            lines.append(f"  and {len(found) - len(lines):,} more")
        message = "\n".join([f"{quoted(name)} could be any of {len(found):,} entries. Give one of these ids:", *lines])
        raise AmbiguousName(message, tuple(entry.id for entry in found))

    def find_all(self, name: str, kinds: Collection[str] = ()) -> list[Entry]:
        """The entries that answer to the name equally well; never none."""
        if found := self._namesakes(name, kinds):
            return found
        wanted = series([noun(kind) for kind in kinds], "or") or "entry"
        if other := self._namesakes(name):
            holder = f"the {noun(other[0].kind)} {other[0].id}"
            raise UnknownName(f"There is no {wanted} {quoted(name)}; that is the name of {holder}.")
        near = self._nearest(name, kinds)
        remedy = f"Did you mean {series(list(map(quoted, near)), 'or')}?" if near else "Try a search for what it does."
        raise UnknownName(f"There is no {wanted} {quoted(name)}. {remedy}", near)

    def _namesakes(self, name: str, kinds: Collection[str] = ()) -> list[Entry]:
        name = unicodedata.normalize("NFC", name.strip())
        path = join(name.replace("\\", "/"))
        for hits in (
            self._exact.get(name, ()),
            self._exact.get(path, ()),
            ((0, entry) for entry in self._entries if "/" in path and f"/{entry.path}".endswith(f"/{path}")),
            self._loose.get(fold(name), ()),
        ):
            # What the tree defines comes before a host's built-in of the same name.
            ranked = [((tier, not entry.path), entry) for tier, entry in hits if not kinds or entry.kind in kinds]
            if ranked:
                best = min(rank for rank, _ in ranked)
                return list({entry.id: entry for rank, entry in ranked if rank == best}.values())
        return []

    def _nearest(self, name: str, kinds: Collection[str]) -> tuple[str, ...]:
        entries = [entry for entry in self._entries if not kinds or entry.kind in kinds]
        names = {entry.name for entry in entries}
        short = {file_name(entry) for entry in entries}
        last = basename(name).rpartition(":")[2]
        part = fold(last)
        holding = sorted((other for other in names if len(part) > 2 and part in fold(other)), key=lambda n: (len(n), n))
        near = nearest(name, names) or nearest(last, (names | short) - {""})
        # Names of two or three letters are common, and too short for `nearest`.
        slips = sorted(other for other in names if len(other) < 4 and edit_distance(part, fold(other)) == 1)
        return tuple(dict.fromkeys([*near, *holding] or slips))[:5]


def _spellings(entry: Entry) -> tuple[Iterable[str], ...]:
    """From the surest to the loosest."""
    names = (entry.name, file_name(entry))
    folder = parent(entry.path or "") if entry.kind == "skill" else entry.scope if entry.placement.owns_scope else ""
    return (
        (entry.id,),
        (entry.name, entry.path or "", *entry.placement.linked_from, *entry.placement.other_manifests),
        (
            *(f"{owner}:{name}" for owner in (entry.group, entry.kind) if owner for name in names),
            *entry.placement.aliases,
        ),
        (*entry.notes.former_names, entry.notes.path or "", folder),
        (names[1], basename(entry.path or ""), entry.name.rpartition(":")[2], entry.title, *entry.title.split(" · ")),
    )


def file_name(entry: Entry) -> str:
    """What the entry's place calls it, which is often shorter than its declared name."""
    if not entry.path or entry.key or entry.placement.owns_scope:
        return ""
    name = basename(entry.path).partition(".")[0]
    return basename(parent(entry.path)) if entry.placement.stands_for_folder or name == entry.kind else name


def labels(entries: Sequence[Entry]) -> list[str]:
    """For each entry, the shortest spelling that tells it from the others."""
    grouped = [f"{entry.group}:{entry.name}" if entry.group else entry.id for entry in entries]
    counts = Counter([*(entry.name for entry in entries), *grouped])
    return [
        next((label for label in (entry.name, longer) if counts[label] == 1), entry.id)
        for entry, longer in zip(entries, grouped, strict=True)
    ]


def quoted(text: str) -> str:
    """A caller's own words, short enough to repeat in a message."""
    line = " ".join(text.split())
    return f"`{line[:120]}…`" if len(line) > 120 else f"`{line}`"
