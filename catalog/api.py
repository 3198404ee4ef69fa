"""The Python API. What `catalog/__init__.py` exports from here is public; the manual's API page describes it."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol, runtime_checkable

from catalog.discovery import Discovery, Match
from catalog.levels import Context, level_markdown
from catalog.levels.recent_commits import date_of
from catalog.model import Category, Parameter, Severity, without_repeats
from catalog.model import Entry as ModelEntry
from catalog.model import Finding as ModelFinding
from catalog.model.access import AccessType
from catalog.project import Project
from catalog.search.filters import Filters

_AnyOf = str | Iterable[str] | None


@runtime_checkable
class Discoverable(Protocol):
    """Something that describes itself at three levels, so that a model need carry only the first."""

    def basic_description(self) -> str:
        """One line on what it is."""

    def advanced_description(self) -> str:
        """How it works and how to use it."""

    def troubleshooting(self) -> str:
        """What goes wrong with it, and the remedies."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Finding:
    """A fault in a file. The path counts from the root; the line and the column count from 1."""

    rule: str
    category: Category
    severity: Severity
    path: str
    line: int
    column: int
    message: str
    remedy: str
    suggestions: tuple[str, ...]
    entry: str | None


@dataclass(frozen=True, slots=True, kw_only=True)
class Access:
    """Something that an entry runs, contacts, uses or is granted, with the place that says so."""

    type: AccessType
    value: str
    path: str
    line: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Changed:
    """An entry's latest commit. The date is the author's, in UTC."""

    date: str
    author: str
    commit: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Entry:
    """An agent, command, skill, tool or other definition. It satisfies `Discoverable`."""

    id: str
    kind: str
    dialect: str
    name: str
    path: str | None
    capabilities: tuple[str, ...] = field(repr=False)
    not_known: tuple[str, ...] = field(repr=False)
    access: tuple[Access, ...] = field(repr=False)
    parameters: tuple[Parameter, ...] = field(repr=False)
    prompt: str = field(repr=False)
    uses: tuple[str, ...] = field(repr=False)
    used_by: tuple[str, ...] = field(repr=False)
    hosts: tuple[str, ...] = field(default=(), repr=False)
    model: str = field(default="", repr=False)
    tags: tuple[str, ...] = field(default=(), repr=False)
    status: str = field(default="", repr=False)
    owners: tuple[str, ...] = field(default=(), repr=False)
    source: str | None = field(default=None, repr=False)
    _context: Context = field(repr=False, compare=False)

    @property
    def changed(self) -> Changed | None:
        """None where git cannot tell. The history is read when it is first asked for."""
        commits = self._context.commits.get(self.id, ())
        return next((Changed(date=date_of(one), author=one.author, commit=one.id) for one in commits), None)

    def basic_description(self) -> str:
        """One line of at most 240 characters."""
        return self._source.basic

    def advanced_description(self) -> str:
        """The Advanced level, as Markdown."""
        return level_markdown(self._source, "advanced", self._context)

    def troubleshooting(self) -> str:
        """The Troubleshooting level, as Markdown."""
        return level_markdown(self._source, "troubleshooting", self._context)

    @property
    def _source(self) -> ModelEntry:
        return self._context.catalog.by_id[self.id]


class Catalog:
    """The definitions under one folder, as they were when `load` read them."""

    def __init__(self, project: Project) -> None:
        found = project.analyze()
        self._discovery = Discovery(found)
        self._by_id = {entry.id: _entry(entry, self._discovery.context) for entry in found.entries}
        self.root: Path = project.root.resolve()
        self.entries: tuple[Entry, ...] = tuple(self._by_id.values())
        self.findings: tuple[Finding, ...] = tuple(map(_finding, found.findings))

    def __repr__(self) -> str:
        return f"<Catalog of {self.root}: {len(self.entries)} entries, {len(self.findings)} findings>"

    def find(self, name: str, kind: str | None = None) -> Entry:
        """The entry with this name, id or path. Raises `UnknownName` or `AmbiguousName`."""
        return self._by_id[self._discovery.find(name, (kind,) if kind else ()).id]

    def search(
        self,
        query: str,
        *,
        kind: _AnyOf = None,
        host: _AnyOf = None,
        capability: _AnyOf = None,
        owner: _AnyOf = None,
        source: _AnyOf = None,
        tag: _AnyOf = None,
    ) -> list[Entry]:
        """Best first, ranked and filtered as on the site. Raises `UnknownName` for a value that nothing has."""
        filters = Filters.asked(kind, host, capability, owner, source, tag)
        return [self._by_id[entry.id] for entry in self._discovery.search(query, filters)]

    def resolve(self, request: str, agent: str | None = None) -> list[Match]:
        """The ways to meet a request, best first; empty if nothing fits. Raises `UnknownName` for an unknown agent."""
        return self._discovery.resolve(request, agent)


def load(root: str | os.PathLike[str] = ".") -> Catalog:
    """Read a folder. Faults in definitions become findings; a bad folder or configuration raises `CatalogError`."""
    return Catalog(Project.open(Path(root)))


def _entry(entry: ModelEntry, context: Context) -> Entry:
    return Entry(
        id=entry.id,
        kind=entry.kind,
        dialect=entry.dialect,
        name=entry.name,
        path=entry.path,
        capabilities=entry.abilities.capabilities,
        not_known=context.not_known(entry),
        access=tuple(
            Access(type=one.type, value=one.value, path=one.path, line=one.span.line)
            for one in without_repeats(entry.abilities.access)
        ),
        parameters=entry.usage.parameters,
        prompt=entry.prompt.text,
        uses=tuple(dict.fromkeys(reference.answer.target for reference in entry.references if reference.answer.target)),
        used_by=context.catalog.used_by.get(entry.id, ()),
        hosts=entry.placement.hosts,
        model=entry.model,
        tags=entry.tags,
        status=entry.notes.status,
        owners=entry.owners,
        source=entry.source or None,
        _context=context,
    )


def _finding(finding: ModelFinding) -> Finding:
    return Finding(
        rule=finding.rule,
        category=finding.category,
        severity=finding.severity,
        path=finding.path,
        line=finding.span.line,
        column=finding.span.column,
        message=finding.message,
        remedy=finding.remedy,
        suggestions=finding.detail.suggestions,
        entry=finding.entry,
    )
