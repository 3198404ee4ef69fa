"""From tools by role to what one host can say of them: a list, a rule for each tool, or a mode."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from catalog.dialects.kit.host import Host
from catalog.dialects.kit.permissions import granted
from catalog.model import CAPABILITIES, Value
from catalog.port.definition import ROLES, Remark, ToolGrant

# Where a host has no tool for just this job, the next one does it too.
_NEXT = {"list": "find", "find": "search", "create": "edit"}
UNLISTED = Remark("every other tool", "is left out, since the allowed tools have to be listed by name")


class FittedTools(NamedTuple):
    fields: Mapping[str, Value]
    capabilities: tuple[str, ...]
    losses: tuple[Remark, ...] = ()
    wider: tuple[Remark, ...] = ()


def roles_of(host: Host, tool: str) -> tuple[str, ...]:
    return tuple(host.writing.roles.get(tool, host.tools[tool].role).split())


@cache
def tool_for(host: Host, role: str, is_subagent: bool = True) -> str:
    """Empty if the host has none, or withholds it from a subagent."""
    able = (
        tool.name
        for tool in host.tools.values()
        if role in roles_of(host, tool.name) and not (tool.caveat and is_subagent)
    )
    return next(able, "") or (tool_for(host, _NEXT[role]) if role in _NEXT else "")


def capabilities_of(tools: Iterable[ToolGrant] | None, denied: Sequence[str] = ()) -> tuple[str, ...]:
    roles = ROLES.keys() - denied if tools is None else {role for tool in tools for role in tool.roles}
    return granted((), *(ROLES[role] for role in roles))


@lru_cache(maxsize=4096)
def fit_tools(
    host: Host, kind: str, tools: tuple[ToolGrant, ...] | None, denied: tuple[str, ...], held: tuple[str, ...]
) -> FittedTools:
    """`held` are the original's capabilities."""
    form = host.writing.forms[kind]
    if tools is None and not denied:
        return FittedTools({}, CAPABILITIES if kind == "agent" else ())
    if not form.tools:
        return FittedTools({}, (), wider=(Remark("tools", f"cannot be limited for a {kind} in {host.label}"),))
    if form.tools == "modes":
        return _by_mode(host, tools, denied, held)
    choice = _Choice(host, held)
    if tools is None:
        choice.add(ToolGrant((role,)) for role in ROLES if role not in denied and tool_for(host, role))
        choice.losses.clear()  # of tools that were never named
    else:
        choice.add(tools)
    choice.note_extra_roles(denied)
    if form.tools == "rules":
        return _by_rules(choice, form.tools_key, is_open=tools is None)
    if tools is None:
        choice.losses.append(UNLISTED)
    fields: dict[str, Value] = {}
    for tool, only in choice.tools.items():
        if only and form.callees_key and "delegate" in roles_of(host, tool) and "*" not in "".join(only):
            fields[form.callees_key] = only
        elif only:
            choice.unlimited(tool)
    names = (*choice.tools, *choice.server_tools) or tuple(host.writing.idle_tool.split())
    listed = ", ".join(names) if form.tools == "line" else names
    return choice.fitted({form.tools_key: listed, **fields}, choice.tools)


def fit_approved(host: Host, kind: str, approved: tuple[ToolGrant, ...], held: tuple[str, ...]) -> FittedTools:
    """Leaving an approval out only brings a question back."""
    key = host.writing.forms[kind].approved_key
    if not key:
        why = f"cannot be approved in advance in {host.label}"
        return FittedTools({}, (), tuple(Remark(tool.written or " ".join(tool.roles), why) for tool in approved))
    choice = _Choice(host, held, is_subagent=False)
    choice.add(approved)
    names = [
        host.writing.limited_tool.format(tool=tool, pattern=pattern) if pattern else tool
        for tool, only in choice.tools.items()
        for pattern in only or ("",)
    ]
    names += choice.server_tools
    return choice.fitted({key: ", ".join(names)} if names else {}, choice.tools)


class _Choice:
    """The host's tools that serve some grants."""

    def __init__(self, host: Host, held: tuple[str, ...], *, is_subagent: bool = True) -> None:
        self.host, self.held, self.is_subagent = host, held, is_subagent
        self.tools: dict[str, tuple[str, ...]] = {}  # each with what it is held to
        self.server_tools: list[str] = []
        self.roles: set[str] = set()
        self.losses: list[Remark] = []
        self.wider: list[Remark] = []

    def add(self, grants: Iterable[ToolGrant]) -> None:
        for grant in grants:
            self.roles.update(grant.roles)
            name = grant.written or grant.server or " ".join(grant.roles)
            tools = [tool for role in grant.roles if (tool := tool_for(self.host, role, self.is_subagent))]
            within = [tool for tool in tools if set(self.host.tools[tool].capabilities) <= set(self.held)]
            if written := grant.server and _server_tool(self.host, grant):
                self.server_tools += [] if written in self.server_tools else [written]
            elif not tools:
                self.losses.append(Remark(name, f"has no counterpart that it may use in {self.host.label}"))
            elif not within:
                self.losses.append(Remark(name, f"is left out, since `{tools[0]}` would do more"))
            for tool in within:
                is_free = not grant.only or self.tools.get(tool) == ()
                self.tools[tool] = () if is_free else tuple(dict.fromkeys((*self.tools.get(tool, ()), *grant.only)))

    def note_extra_roles(self, denied: Sequence[str]) -> None:
        """Within reading or writing, one tool can do what another does. Fetching any address is more than searching."""
        for tool in self.tools:
            for role in roles_of(self.host, tool):
                if role not in self.roles and (role == "fetch" or (role in denied and ROLES[role] == "write")):
                    what = "any address" if role == "fetch" else "files"
                    self.wider.append(Remark(tool, f"also lets it {role} {what}"))

    def unlimited(self, tool: str) -> None:
        only = ", ".join(f"`{pattern}`" for pattern in self.tools[tool])
        self.wider.append(Remark(tool, f"cannot be limited to {only} in {self.host.label}"))

    def fitted(self, fields: Mapping[str, Value], counted: Iterable[str]) -> FittedTools:
        held = granted((), *(capability for tool in counted for capability in self.host.tools[tool].capabilities))
        return FittedTools(fields, held, tuple(self.losses), tuple(self.wider))


def _server_tool(host: Host, grant: ToolGrant) -> str:
    """Empty if the host would read the name as another server's, or as one of its own tools."""
    table = host.writing
    form = table.whole_server if grant.server_tool == "*" else table.server_tool
    if not form:
        return ""
    written = form.format(server=grant.server, tool=grant.server_tool)
    read_back = re.fullmatch(table.server_tool_pattern, written)
    is_own = written.startswith(f"{grant.server}/") and grant.server.lower() in map(str.lower, host.tools)
    return written if read_back and read_back["server"] == grant.server and not is_own else ""


def _by_rules(choice: _Choice, key: str, *, is_open: bool) -> FittedTools:
    """An `allow` would overrule the project's own rules, so a tool that it keeps is left to those, or asks."""
    host = choice.host
    main = [tool for tool in host.writing.main_tools if tool in choice.tools]
    by_main = {capability for tool in main for capability in host.tools[tool].capabilities}
    rules: dict[str, Value] = {}
    for tool in host.tools.values():
        only = choice.tools.get(tool.name)
        if only is None:
            if not (
                is_open and not tool.role and set(tool.capabilities) <= by_main and tool.name not in host.writing.roles
            ):
                rules[tool.name] = "deny"
        elif only and tool.role in ("shell", "delegate"):
            rules[tool.name] = {"*": "deny", **dict.fromkeys(only, "ask")}
        else:
            if only:
                choice.unlimited(tool.name)
            if not set(tool.capabilities) <= by_main:
                rules[tool.name] = "ask"
    if not is_open:
        rules |= {host.writing.every_server_tool: "deny", **dict.fromkeys(choice.server_tools, "ask")}
    return choice.fitted({key: rules}, choice.tools)


def _by_mode(
    host: Host, tools: tuple[ToolGrant, ...] | None, denied: tuple[str, ...], held: tuple[str, ...]
) -> FittedTools:
    """The strictest mode in which it can still do its work."""
    needed = {"write", "shell"}.intersection(held)
    modes = (mode for mode in host.modes if mode.keys[0] in host.writing.modes and needed <= set(mode.leaves))
    mode = next(modes, None) if held != CAPABILITIES else None
    leaves = mode.leaves if mode else CAPABILITIES
    fields: dict[str, Value] = {str(mode.keys[0]): mode.value} if mode else {}
    losses = (Remark(lost, f"is taken away by `{next(iter(fields))}`") for lost in held if lost not in leaves)
    is_exact = tools is None and not any(ROLES[role] in leaves for role in denied)
    wider = () if is_exact else (Remark("tools", f"cannot be listed for an agent in {host.label}"),)
    return FittedTools(fields, leaves, tuple(losses), wider)
