"""Judges a rename by the analyses before and after it, whatever its edits were meant to do."""

from collections import Counter
from collections.abc import Collection, Iterator

from catalog.model import Catalog, Entry, Reference, Severity
from catalog.rename.moves import RenamedPaths
from catalog.rename.rewriting import references_of
from catalog.text.wording import noun


class Comparison:
    def __init__(self, before: Catalog, after: Catalog, old: Entry, new: Entry, moves: RenamedPaths) -> None:
        self._before, self._after, self._old, self._new, self._moves = before, after, old, new, moves

    def counterpart(self, entry: Entry) -> Entry | None:
        if entry is self._old:
            return self._new
        if not entry.path:
            return self._after.by_id.get(entry.id)
        path, key = self._moves.after(entry.path), entry.id.removeprefix(entry.path)
        by_id = self._after.by_id
        return by_id.get(path + key) or by_id.get(path + key.replace(self._old.name, self._new.name))

    def harms(self, left_alone: Collection[tuple[str, Reference]]) -> Iterator[str]:
        yield from self.new_findings("error", "warning")
        if self._old.key and (rest := self._after.by_id.get(self._old.id)) and rest is not self._new:
            yield f"{rest.path}:{rest.span.line}: Some of its settings would stay under the name `{rest.name}`"
        for entry in self._before.entries:
            if not entry.path:
                continue
            other = self.counterpart(entry)
            if other is None or (other.kind, other.dialect) != (entry.kind, entry.dialect):
                yield f"{entry.path}: The {noun(entry.kind)} `{entry.name}` would no longer be read as it is now"
                continue
            if set(entry.placement.hosts) - set(other.placement.hosts):
                yield f"{entry.path}: Fewer hosts would load it"
            yield from self._lost_references(entry, other, left_alone)

    def new_findings(self, *severities: Severity) -> Iterator[str]:
        known = Counter((self._moves.after(one.path), one.fault.variant, one.severity) for one in self._before.findings)
        # Of several alike, blame the one that speaks of either name.
        for one in sorted(self._after.findings, key=lambda one: self._is_named_in(one.detail.found)):
            known[key := (one.path, one.fault.variant, one.severity)] -= 1
            if known[key] < 0 and one.severity in severities:
                yield f"{one.path}:{one.span.line}: {one.message} [{one.rule}]"

    def _is_named_in(self, text: str) -> bool:
        return self._old.name in text or self._new.name in text

    def _lost_references(self, old: Entry, new: Entry, left_alone: Collection[tuple[str, Reference]]) -> Iterator[str]:
        now = Counter(one.answer.target or one.answer.target_path for one in references_of(new))
        taken_over = {one.text for one in new.references if one.answer.target == self._new.id}
        for reference in references_of(old):
            answer, place = reference.answer, f"{reference.path or old.path}:{reference.span.line}"
            if answer.status == "external" and reference.text in taken_over:
                yield f"{place}: `{reference.text}` refers to something outside this folder, and would come to refer to the renamed entry"
            if answer.status != "resolved" or (left_alone and (old.id, reference) in left_alone):
                continue
            target = self.counterpart(self._before.by_id[answer.target]) if answer.target else None
            key = target.id if target else self._moves.after(answer.target_path or "")
            now[key] -= 1
            if now[key] < 0:
                yield f"{place}: `{reference.text}` would no longer lead to {answer.target or answer.target_path}"
