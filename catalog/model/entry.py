"""One definition, as every dialect yields it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

from catalog.model.access import Access
from catalog.model.basics import TOP, KeyPath, Span, record
from catalog.model.fault import Fault
from catalog.model.reference import Reference

CAPABILITIES = ("read", "write", "shell", "network", "delegate")
BUILTIN = "builtin:"  # starts the id of a host's own agent, which has no entry: `builtin:<dialect>:<name>`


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


class Installer(NamedTuple):
    """A host's command that is given the place of a plugin or a marketplace."""

    label: str
    command: str  # for a shell, up to the place
    # Besides a folder: nothing, a repository's address, or also GitHub's `OWNER/REPO`.
    takes: Literal["folder", "address", "owner/repo"] = "owner/repo"
    subfolder_mark: str = ""  # leads from `OWNER/REPO` to a folder in it, if the host can be told one
    in_chat: str = ""  # the same command in the host's chat, where nothing can be quoted
    ending: str = ""  # what follows the place


class Installation(NamedTuple):
    """How one host gets a plugin or a marketplace. Only an output knows where the repository is."""

    host: str  # its dialect
    folder: str  # from the root: what the installer is pointed to
    installer: Installer | None
    then: tuple[Invocation, ...] = ()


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
    caveat: Fault | None = None  # why an agent that lists it does not get it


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
    replaced_by: Reference | None = None  # not among the entry's references, since it is no use of the successor

    @property
    def is_deprecated(self) -> bool:
        return bool(self.replaced_by) or self.status.strip().lower().startswith(("deprecated", "retired", "obsolete"))

    @property
    def successor(self) -> str:
        """The id of the entry that replaces it, if that is known."""
        answer = self.replaced_by and self.replaced_by.answer
        return (answer.target or "") if answer and answer.status == "resolved" else ""


class Prompt(NamedTuple):
    text: str = ""
    line: int = 1
    language: str = "markdown"
    is_masked: bool = False  # it holds settings, and some of their values are hidden


class BundledDocument(NamedTuple):
    """Markdown that is part of an entry, without its header."""

    path: str
    text: str
    links: tuple[tuple[str, str], ...] = ()  # each as written, and the path that it leads to, which may be empty


class Placement(NamedTuple):
    """How an entry stands among the others."""

    home: str = ""  # the folder of a project where its host looks for this file, with its slash; `./` for the top
    slot: str = ""  # equal names clash within one scope and slot; empty: they never do
    aliases: tuple[str, ...] = ()  # other names that its host answers to
    keys: KeyPath = ()  # where it is declared, in a file that holds several
    rank: int = 0  # the lower wins a clash
    resource: bool = False  # of use only when something refers to it
    owns_scope: bool = False  # a plugin whose members are the entries in its scope
    stands_for_folder: bool = False  # a path to its folder leads to it
    is_at_top: bool = False  # that folder is a whole repository
    at_home: bool = True  # False in a bare collection, from which it must be copied
    is_misplaced: bool = False  # where its host never looks
    hosts: tuple[str, ...] = ()  # the dialect of every host that loads it where it lies
    other_manifests: tuple[str, ...] = ()  # of a plugin for several hosts
    linked_from: tuple[str, ...] = ()  # symbolic links to it


class Usage(NamedTuple):
    """How and when it is called, and how a plugin or a marketplace is got."""

    invocations: tuple[Invocation, ...] = ()
    preloaded: Literal["nothing", "description", "body"] = "nothing"  # what every session pays for
    when_to_use: str = ""
    commands: tuple[Command, ...] = ()
    parameters: tuple[Parameter, ...] = ()
    manual: str = ""  # the setting by which only a person may start it
    main: bool = False
    installations: tuple[Installation, ...] = ()


class Abilities(NamedTuple):
    """What it may do, and needs for that."""

    capabilities: tuple[str, ...] = ()
    tools: tuple[ToolUse, ...] | None = None  # None: no tool list
    open_delegation: str = ""  # it may start any agent: the name of the host's most capable one
    variables: tuple[str, ...] = ()  # names of the environment variables that it needs
    shell_commands: tuple[str, ...] = ()  # run by the host before the prompt is sent, or by a hook
    access: tuple[Access, ...] = ()


class Outline(NamedTuple):
    """What its page shows beside the prompt."""

    facts: tuple[tuple[str, str], ...] = ()  # each a label and a value
    sections: tuple[Section, ...] = ()
    steps: tuple[Step, ...] = ()


@dataclass(frozen=True, slots=True)
class Hidden:
    """Stands for a value that may be a secret. It can be compared, and not read."""

    digest: bytes = field(repr=False)


Value: TypeAlias = "str | int | float | bool | Hidden | tuple[Value, ...] | Mapping[str, Value] | None"


class Setting(NamedTuple):
    """One key of a definition, with its value as the host's parser gives it."""

    key: str
    value: Value
    span: Span


@record
class Entry:
    """One definition. It never holds a secret value, so any of it may be published."""

    name: str
    kind: str = ""
    dialect: str = ""
    path: str | None = None
    key: str = ""  # tells apart the entries of one file
    id: str = ""
    url: str = ""
    span: Span = TOP  # where the name is declared
    scope: str = ""  # the folder of its project, plugin or pack
    group: str = ""  # the name of its plugin or pack
    title: str = ""  # a display name, if it has one
    description: str = ""
    basic: str = ""
    model: str = ""
    tags: tuple[str, ...] = ()
    prompt: Prompt = Prompt()
    placement: Placement = Placement()
    usage: Usage = Usage()
    abilities: Abilities = Abilities()
    outline: Outline = Outline()
    settings: tuple[Setting, ...] = field(default=(), hash=False)
    references: tuple[Reference, ...] = ()
    bundled: tuple[str, ...] = ()  # paths of the files that belong to it
    documents: tuple[BundledDocument, ...] = ()
    owners: tuple[str, ...] = ()
    source: str = ""  # the name of the item of `sources` that it is from
    notes: Notes = Notes()

    @property
    def summary(self) -> str:
        """The basic line for a list that one chooses from: it first says if the entry should not be chosen."""
        if self.notes.replaced_by:
            return f"Deprecated: use {self.notes.replaced_by.text}. {self.basic}"
        return f"Deprecated. {self.basic}" if self.notes.is_deprecated else self.basic
