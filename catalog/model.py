"""The frozen types that every layer shares. Nothing here knows any host."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeVar, dataclass_transform

Severity = Literal["error", "warning", "note"]
Category = Literal["syntax", "schema", "reference", "lint"]
Status = Literal["resolved", "missing", "ambiguous", "external"]
KeyPath = tuple[str | int, ...]

SEVERITIES: tuple[Severity, ...] = ("error", "warning", "note")
CAPABILITIES = ("read", "write", "shell", "network", "delegate")
BUILTIN = "builtin:"  # starts the id of a host's own agent, which has no entry: `builtin:<dialect>:<name>`

# Written into every site we build, so that we may replace it and never scan it.
SITE_MARKER = ".catalog-site"

T = TypeVar("T")


@dataclass_transform(kw_only_default=True, frozen_default=True)
def record(cls: type[T]) -> type[T]:
    """A dataclass that mypy holds frozen. One that Python holds frozen takes five times as long to make."""
    return dataclass(slots=True, kw_only=True, unsafe_hash=True)(cls)


class CatalogError(Exception):
    """The job cannot be done. The message gives the place and the remedy; the command exits with 2."""


class Span(NamedTuple):
    """A stretch of `Source.text`. Offsets count from 0; the line and column of its start count from 1."""

    start: int = 0
    end: int = 0
    line: int = 1
    column: int = 1


TOP = Span()


@record
class Finding:
    rule: str
    severity: Severity
    path: str
    span: Span = TOP
    message: str
    remedy: str = ""
    suggestions: tuple[str, ...] = ()
    exact: bool = False  # the first suggestion can replace `subject` with no change of meaning
    subject: str = ""  # the offending text or key
    keys: KeyPath = ()  # where it stands in the file's data, if it does
    category: Category = "lint"
    entry: str | None = None
    excerpt: str = ""  # the source line, with secrets masked
    excerpt_column: int = 1  # where the span starts in the excerpt, which is cut from a long line


def worst_first(findings: Iterable[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda finding: SEVERITIES.index(finding.severity))


class Skipped(NamedTuple):
    path: str
    reason: str


@record
class Lookup:
    """How to find an entry by its name."""

    name: str
    kinds: tuple[str, ...]
    scopes: tuple[str, ...] = ()  # tried in order, before the host's built-ins
    anywhere: bool = False  # then the rest of the tree
    loose: bool = False  # letter case and separators do not matter
    by_title: bool = False  # the host matches `Entry.title`; a hit on the name alone is a fault


@record
class Reference:
    """A mention of something else. A dialect says where to look; the graph fills in what it found."""

    text: str
    span: Span
    relation: str  # what the target is to this entry: "task", "agent", "tool", "member", "link"...
    severity: Severity | None  # the grade of a miss; None: an edge when it resolves, and otherwise nothing
    paths: tuple[str, ...] = ()  # candidates from the root, first hit wins
    lookup: Lookup | None = None  # tried after `paths`
    path: str | None = None  # the file that `span` is in, when that is not the entry's own
    declared: bool = False  # in a field, not in prose
    optional: bool = False  # a miss means that it lives outside the tree
    outside_code: bool = False  # a miss inside Markdown code is an example
    if_near: bool = False  # a miss counts only when there is something to suggest
    automatic: bool = False  # the host loads the target itself, so that must not be `Entry.manual`
    delegates: bool = False  # the target acts for this entry, with its own capabilities
    via: str = ""  # the `Command.name` or `Step.key` that it belongs to
    status: Status = "missing"
    target: str | None = None  # an entry's id; None for a plain file
    target_path: str | None = None
    suggestions: tuple[str, ...] = ()
    exact: bool = False  # the first suggestion differs only in letter case or extension
    candidates: tuple[str, ...] = ()  # ids or paths of rivals (ambiguous), or of namesakes out of reach (missing)


class Parameter(NamedTuple):
    name: str
    type: str = "string"
    required: bool = False
    description: str = ""


class Command(NamedTuple):
    """One item of an agent's menu. `name` is bare; `usage` is what a person types."""

    name: str
    usage: str
    description: str = ""
    aliases: tuple[str, ...] = ()
    parameters: tuple[str, ...] = ()
    line: int = 1


class Step(NamedTuple):
    key: str
    label: str
    actor: str = ""
    detail: str = ""
    phase: str = ""
    line: int = 1


class Section(NamedTuple):
    """A titled list, such as a persona or principles. Each item is a label, which may be empty, and plain text."""

    title: str
    items: tuple[tuple[str, str], ...]


class Invocation(NamedTuple):
    label: str
    text: str


class Remedy(NamedTuple):
    symptom: str
    fix: str


@dataclass(frozen=True, slots=True)
class Tool:
    """A host's built-in tool."""

    name: str
    capabilities: tuple[str, ...]
    purpose: str
    role: str = ""  # its job in words common to all hosts; see `dialects.tools`
    parameters: tuple[Parameter, ...] = ()
    caveat: str = ""  # why an agent that lists it does not get it


@record
class ToolUse:
    """One item of a tool list."""

    text: str
    span: Span
    tool: str | None = None  # the built-in tool's current name
    server: str | None = None  # the MCP server that supplies it
    capabilities: tuple[str, ...] = ()
    refusal: str = ""  # why the entry will not get it


@record
class Notes:
    """What an author wrote in a `*.catalog.yaml`. Texts are Markdown."""

    path: str | None = None
    advanced: str = ""
    troubleshooting: str = ""
    remedies: tuple[Remedy, ...] = ()
    examples: tuple[str, ...] = ()
    owner: str = ""
    status: str = ""
    former_names: tuple[str, ...] = ()


@record
class Entry:
    """One definition. It never holds a secret value, so any of it may be published."""

    kind: str
    dialect: str
    name: str
    path: str | None
    key: str = ""  # tells apart the entries of one file
    id: str = ""
    url: str = ""
    span: Span = TOP  # where the name is declared
    title: str = ""  # a display name, if it has one
    description: str = ""
    basic: str = ""
    body: str = ""
    body_line: int = 1
    body_language: str = "markdown"

    scope: str = ""  # the folder of its project, plugin or pack
    group: str = ""  # the name of its plugin or pack
    aliases: tuple[str, ...] = ()  # other names that its host answers to
    slot: str = ""  # equal names clash within one scope and slot; empty: they never do
    rank: int = 0  # the lower wins a clash
    resource: bool = False  # of use only when something refers to it
    owns_scope: bool = False  # a plugin whose members are the entries in its scope
    home: str = ""  # where its host looks for such a file
    at_home: bool = True  # False in a bare collection, from which it must be copied
    linked_from: tuple[str, ...] = ()  # symbolic links to it

    invocations: tuple[Invocation, ...] = ()
    when_to_use: str = ""
    model: str = ""
    tags: tuple[str, ...] = ()
    facts: tuple[tuple[str, str], ...] = ()  # further settings, as label and value
    tools: tuple[ToolUse, ...] | None = None  # None: no tool list
    capabilities: tuple[str, ...] = ()
    open_delegation: str = ""  # it may start any agent: the name of the host's most capable one
    commands: tuple[Command, ...] = ()
    parameters: tuple[Parameter, ...] = ()
    sections: tuple[Section, ...] = ()
    steps: tuple[Step, ...] = ()
    references: tuple[Reference, ...] = ()
    variables: tuple[str, ...] = ()  # names of the environment variables that it needs
    shell_commands: tuple[str, ...] = ()  # run by the host before the prompt is sent, or by a hook
    bundled: tuple[str, ...] = ()  # paths of the files that belong to it
    preloaded: Literal["nothing", "description", "body"] = "nothing"  # what every session pays for
    manual: bool = False  # only a person may start it
    main: bool = False
    notes: Notes = Notes()


class Reach(NamedTuple):
    """A capability that an entry lacks but gets by delegation. `chain` holds ids, the last perhaps a built-in agent's."""

    capability: str
    chain: tuple[str, ...]


class Clash(NamedTuple):
    """Entries with one name in one scope, likeliest winner first."""

    entries: tuple[str, ...]
    outcome: str
    severity: Severity


@record
class Catalog:
    """Everything known about a tree. Entries are sorted by id, findings by place; mappings are keyed by id."""

    entries: tuple[Entry, ...]
    findings: tuple[Finding, ...]
    skipped: tuple[Skipped, ...]
    by_id: Mapping[str, Entry]
    used_by: Mapping[str, tuple[str, ...]]
    members: Mapping[str, tuple[str, ...]]  # of plugins, marketplaces and teams
    reach: Mapping[str, tuple[Reach, ...]]
    clashes: Mapping[str, Clash]
    findings_of: Mapping[str, tuple[Finding, ...]]
    hosts: Mapping[str, str]  # dialect name to its label

    def count(self, severity: Severity) -> int:
        return sum(finding.severity == severity for finding in self.findings)
