"""The result of an analysis."""

from collections.abc import Mapping, Sequence
from dataclasses import field
from typing import NamedTuple

from catalog.model.basics import Severity, record
from catalog.model.contents import Contents
from catalog.model.entry import Entry
from catalog.model.fault import Fault
from catalog.model.finding import Finding, RulePage, Skipped
from catalog.model.listing import ListingBudget


class Reach(NamedTuple):
    """A capability that an entry lacks but gets by delegation. `chain` holds ids, the last perhaps a built-in agent's."""

    capability: str
    chain: tuple[str, ...]


class Clash(NamedTuple):
    """Entries with one name in one scope, likeliest winner first."""

    entries: tuple[str, ...]
    outcome: Fault  # a phrase: what the host does
    severity: Severity


@record
class Catalog:
    """Everything known about a tree. Entries are sorted by id, findings by place; mappings are keyed by id."""

    entries: tuple[Entry, ...]
    findings: tuple[Finding, ...]
    skipped: tuple[Skipped, ...]
    paths: Sequence[str]  # of every file in the tree
    contents: Contents = field(compare=False, repr=False)
    by_id: Mapping[str, Entry]
    used_by: Mapping[str, tuple[str, ...]]
    members: Mapping[str, tuple[str, ...]]  # of plugins, marketplaces and teams
    reach: Mapping[str, tuple[Reach, ...]]
    open_ended: frozenset[str]  # the entries that may do more than can be read here, and all that lead to one
    clashes: Mapping[str, Clash]
    findings_of: Mapping[str, tuple[Finding, ...]]
    hosts: Mapping[str, str]  # dialect name to its label
    listing_budgets: Mapping[str, ListingBudget]  # by dialect, for the hosts that have one
    rules: Mapping[str, RulePage]
    source_folders: Mapping[str, str]  # by the source's name
    ignored: tuple[Finding, ...] = ()  # silenced by comments, and so not among `findings`

    def count(self, severity: Severity) -> int:
        return sum(finding.severity == severity for finding in self.findings)
