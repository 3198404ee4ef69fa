"""Puts a comparison together: what changed, what it gained, and what it touches."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import cast

from catalog.config import Config
from catalog.diff import choices, findings, silencing
from catalog.diff.fields import field_changes
from catalog.diff.model import Baseline, Break, Change, ChangeType, Report, Silenced, Sources
from catalog.diff.pairing import Moves, pair
from catalog.diff.versions import stale_versions
from catalog.diff.widening import widenings
from catalog.model import CAPABILITIES, SEVERITIES, Catalog, Entry, Finding, Reach, Reference, Severity, worst_first
from catalog.rules import RULES
from catalog.rules.grading import is_ignored, severity_of
from catalog.syntax.files import Files
from catalog.text.wording import kind_rank

_TYPE_ORDER = ("removed", "changed", "added", "renamed")


def compare(baseline: Baseline, head: Catalog) -> Report:
    base, sources = baseline.catalog, baseline.sources
    pairs = pair(_read(base, sources.base), _read(head, sources.head))
    successors = {old.id: new for old, new in pairs if old and new}
    impact = _Impact(base, head, successors, sources)
    changes = []
    for old, new in pairs:
        gains, delegated = _gains(old, new, base, head)
        fields = field_changes(old, new, sources) if old and new else ()
        widens = widenings(old, new)
        if fields or gains or widens or not (old and new) or old.id != new.id:
            changes.append(
                Change(
                    type=_type(old, new),
                    old=old,
                    new=new,
                    fields=fields,
                    gains=gains,
                    delegated=delegated,
                    widens=widens,
                    affects=impact.users(old, new),
                    breaks=tuple(sorted(set(impact.breaks(old)))) if old else (),
                )
            )
    moves = Moves(pairs)
    new_findings, gone = findings.difference(base.findings, head.findings, moves)
    # A finding that went behind a comment was not fixed. The head's own grades are those that the base was given.
    hidden, _ = findings.difference(base.ignored, head.ignored, moves)
    _, fixed_findings = findings.difference(gone, hidden, moves)
    stale, hushed = _graded(list(stale_versions(pairs, changes, base, head, sources)), baseline)
    silenced = [*silencing.silenced(base, head, baseline.regrading(head), moves), *hushed]
    return Report(
        head=head,
        changes=tuple(sorted(changes, key=_importance)),
        new_findings=tuple(_explained(worst_first([*new_findings, *stale]), changes)),
        fixed_findings=fixed_findings,
        silenced=tuple(sorted(silenced, key=lambda one: SEVERITIES.index(one.finding.severity))),
        handovers=tuple(choices.handovers(base, head, successors)),
        costs=tuple(choices.cost_changes(base, head)),
        base_commit=baseline.commit,
        config_changed=baseline.config_changed,
        passed_over=baseline.passed_over(head),
        sources=sources,
    )


def _read(catalog: Catalog, files: Files) -> list[Entry]:
    """An entry with no file, such as a built-in tool, comes and goes with the lists that name it.

    A link that was not followed defines nothing that we know of. Its finding tells of it.
    """
    return [entry for entry in catalog.entries if entry.path and entry.path not in files.whole_tree.broken]


def _graded(found: Sequence[Finding], base: Baseline) -> tuple[list[Finding], list[Silenced]]:
    """Findings that only a comparison makes: those that are reported, and those that the change silences."""

    def judged(settings: Config) -> list[Finding]:
        grades = ((one, severity_of(one, RULES[one.rule], settings)) for one in found)
        return [replace(one, severity=cast(Severity, grade)) for one, grade in grades if grade != "off"]

    was, now = map(judged, base.settings)
    ignored = [one for one in now if is_ignored(one, base.sources.head)]
    silenced = [*silencing.by_settings(was, now), *(Silenced(one, "comment") for one in ignored)]
    return [one for one in now if one not in ignored], silenced


def _explained(found: Sequence[Finding], changes: Sequence[Change]) -> Iterator[Finding]:
    """Where the change explains a dangling name, that beats a guess at a misspelling."""
    causes = {(line.path, line.line, line.text): change for change in changes for line in change.breaks}
    for finding in found:
        change = causes.get((finding.path, finding.span.line, finding.detail.found))
        if not (change and change.old) or change.type == "changed":
            yield finding
        elif change.new is None:
            yield _advised(finding, "This change removes it: restore it, or remove the reference.")
        elif change.new.name != change.old.name:
            yield _advised(finding, "This change renames it to `{hint}`.", change.new.name)
        else:
            yield _advised(finding, "This change moves it to `{hint}`.", change.new.path or "")


def _advised(finding: Finding, advice: str, hint: str = "") -> Finding:
    return replace(finding, fault=finding.fault.advising(advice).about(finding.detail._replace(hint=hint)))


def _type(old: Entry | None, new: Entry | None) -> ChangeType:
    if old and new:
        return "changed" if (old.id, old.name) == (new.id, new.name) else "renamed"
    return "added" if new else "removed"


def _importance(change: Change) -> tuple[object, ...]:
    entry = change.entry
    return (
        not change.widens,
        not change.gains,
        not change.breaks,
        _TYPE_ORDER.index(change.type),
        kind_rank(entry.kind),
        entry.id,
    )


def _gains(
    old: Entry | None, new: Entry | None, base: Catalog, head: Catalog
) -> tuple[tuple[str, ...], tuple[Reach, ...]]:
    """Holding a capability counts as a gain even where it could be reached by delegation before."""
    if new is None:
        return (), ()
    held = set(old.abilities.capabilities) if old else set()
    reached = {way.capability for way in base.reach.get(old.id, ())} if old else set()
    delegated = tuple(way for way in head.reach.get(new.id, ()) if way.capability not in held | reached)
    gained = (set(new.abilities.capabilities) - held) | {way.capability for way in delegated}
    return tuple(capability for capability in CAPABILITIES if capability in gained), delegated


class _Impact:
    def __init__(self, base: Catalog, head: Catalog, successors: Mapping[str, Entry], sources: Sources) -> None:
        self._base, self._head, self._successors, self._sources = base, head, successors, sources

    def users(self, old: Entry | None, new: Entry | None) -> tuple[str, ...]:
        """Those who use it now, and those who did until it went; then everything that uses them."""
        found = list(self._head.used_by.get(new.id, ())) if new else []
        former = self._base.used_by.get(old.id, ()) if old else ()
        found += [self._successors[user].id for user in former if user in self._successors]
        found = list(dict.fromkeys(found))
        seen = {*found, new.id if new else ""}
        for identifier in found:  # grows as it is walked
            for user in self._head.used_by.get(identifier, ()):
                if user not in seen:
                    seen.add(user)
                    found.append(user)
        return tuple(identifier for identifier in found if not new or identifier != new.id)

    def breaks(self, old: Entry) -> Iterator[Break]:
        for identifier in self._base.used_by.get(old.id, ()):
            if user := self._successors.get(identifier):
                former = self._base.by_id[identifier]
                before = [reference for reference in former.references if reference.answer.target == old.id]
                texts = {reference.text for reference in before}
                for reference in user.references:
                    if reference.text in texts and reference.answer.status != "resolved":
                        yield Break(user.id, reference.path or user.path or "", reference.span.line, reference.text)
                new = self._successors.get(old.id)
                if not new or (new.name, new.path) != (old.name, old.path):
                    kept = {reference.text for reference in user.references}
                    for reference in (reference for reference in before if reference.text not in kept):
                        yield from self._mentions(reference, former, user)

    def _mentions(self, reference: Reference, former: Entry, user: Entry) -> Iterator[Break]:
        """A mention in prose is a reference only while it resolves, so the head's are found in its text."""
        path = reference.path or user.path or ""
        if not self._sources.head.tree.is_file(path):
            return
        base_text = self._sources.base.source(reference.path or former.path or "").text
        was = "".join(base_text.split("\n")[reference.span.line - 1 : reference.span.line]).split()
        whole = re.compile(rf"(?<![\w/-]){re.escape(reference.text)}(?![\w-]|\.\w)")
        is_word = reference.text.isalnum()  # which other lines may use in its everyday sense
        for number, line in enumerate(self._sources.head.source(path).text.split("\n"), 1):
            if whole.search(line) and (not is_word or line.split() == was):
                yield Break(user.id, path, number, reference.text)
