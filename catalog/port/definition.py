"""A definition in no host's words."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from catalog.dialects.kit.writing import When
from catalog.model import Value

KINDS = ("agent", "command", "skill", "instructions")
# Each job that a tool can have, with the capability that it needs.
ROLES = {
    **dict.fromkeys(("read", "list", "find", "search"), "read"),
    **dict.fromkeys(("create", "edit"), "write"),
    "shell": "shell",
    **dict.fromkeys(("fetch", "web-search"), "network"),
    **dict.fromkeys(("delegate", "skill"), "delegate"),
    **dict.fromkeys(("todo", "ask"), ""),
}
# The settings that mean the same in several hosts, each with a test of the values that all of those take.
SETTINGS: Mapping[str, Callable[[Value], bool]] = {
    "title": lambda value: isinstance(value, str),
    "hint": lambda value: isinstance(value, str) and value != "",
    "in_menu": lambda value: isinstance(value, bool),
    "background": lambda value: isinstance(value, bool),
    "max_turns": lambda value: type(value) is int and value > 0,
    "temperature": lambda value: isinstance(value, int | float) and not isinstance(value, bool) and 0 <= value <= 2,
    "effort": lambda value: value in ("low", "medium", "high"),
    "license": lambda value: isinstance(value, str),
    "compatibility": lambda value: isinstance(value, str) and len(value) <= 500,
    "metadata": lambda value: isinstance(value, Mapping),
}


class Piece(NamedTuple):
    """A part of a prompt: plain words, or something that the host fills in."""

    sort: Literal["text", "arguments", "position", "named", "shell", "file", "variable"]
    value: str = ""  # the words; a position from 0; an input's name; a command; a path
    written: str = ""  # as the original has it
    parts: tuple["Piece", ...] = ()  # of a command that has arguments in it


class ToolGrant(NamedTuple):
    """One tool: by its roles, or by its server. With neither, it is a tool that only its own host has."""

    roles: tuple[str, ...] = ()  # of `ROLES`
    written: str = ""
    only: tuple[str, ...] = ()  # the commands, paths or agents that it is held to; `*` stands for any text
    server: str = ""
    server_tool: str = "*"


class Server(NamedTuple):
    """An MCP server that an agent declares. The values of `env` and `headers` only refer to variables, as `${NAME}`."""

    name: str
    transport: Literal["local", "http", "sse"]
    address: str  # its program, or its URL
    arguments: tuple[str, ...] = ()
    env: tuple[tuple[str, str], ...] = ()
    headers: tuple[tuple[str, str], ...] = ()


class PortableSetting(NamedTuple):
    name: str  # of `SETTINGS`
    value: Value
    written: str = ""  # its key in the original


class Remark(NamedTuple):
    """Something that is lost, or that is wider. `why` completes a sentence about it."""

    what: str
    why: str


@dataclass(frozen=True, kw_only=True)
class Definition:
    kind: str
    name: str  # `a:b` for a command in a folder
    description: str = ""
    prompt: tuple[Piece, ...] = ()
    tools: tuple[ToolGrant, ...] | None = None  # the only ones that it may use; None: all but `denied`
    denied: tuple[str, ...] = ()  # roles
    approved: tuple[ToolGrant, ...] = ()  # those that a command or skill may use without asking
    model: str = ""
    servers: tuple[Server, ...] = ()
    skills: tuple[str, ...] = ()  # the names of those that it starts with
    agent: str = ""  # that runs a command or skill
    manual: bool = False  # only a person may start it
    applies: When = "always"  # of instructions
    patterns: tuple[str, ...] = ()  # of the files that they apply to
    settings: tuple[PortableSetting, ...] = field(default=(), hash=False)
    # The rest is known only of a definition that was read.
    origin: str = ""  # its dialect
    capabilities: tuple[str, ...] | None = None  # as `list` gives them; None: those of its tools
    runs_unasked: bool = False  # the commands in its prompt need no permission
    left_behind: tuple[Remark, ...] = ()  # what this description cannot hold
    limits: tuple[Remark, ...] = ()  # those of them that held it back
