"""An entry's tools by their roles, and the limits on them that roles cannot hold."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from catalog.dialects.kit.host import Host, Mode
from catalog.dialects.kit.permissions import fits
from catalog.dialects.kit.writing import Form
from catalog.model import Access, Entry, ToolUse, Value
from catalog.port.definition import ROLES, Remark, ToolGrant
from catalog.port.tool_mapping import UNLISTED, roles_of, tool_for

_DENIES = -2  # the level of a grant


class Tools(NamedTuple):
    listed: tuple[ToolGrant, ...] | None
    denied: tuple[str, ...]
    approved: tuple[ToolGrant, ...]
    limits: tuple[Remark, ...]
    keys: tuple[str, ...]  # the settings that all this accounts for
    losses: tuple[Remark, ...] = ()


def allows(tool: ToolGrant, command: str) -> bool:
    return not tool.only or any(fits(only, command) or only == f"{command} *" for only in tool.only)


def read_tools(
    entry: Entry,
    host: Host,
    form: Form,
    values: Mapping[str, Value],
    callees: tuple[str, ...] | None,
    new_name: Callable[[str], str],
) -> Tools:
    """`callees` are the only agents that it may start, where a key of their own lists them."""
    uses, held = entry.abilities.tools, entry.abilities.capabilities
    grants = [_grant(use, host, new_name) for use in uses or () if not use.refusal]
    strict = [one for one in entry.abilities.access if one.type == "grant" and one.level < 0]
    if entry.kind != "agent" and not form.tools:
        limits = tuple(Remark(one.whole, "is not carried over") for one in strict)
        return Tools(None, (), tuple(grants), limits, (form.approved_key,) if uses else ())
    refused = {host.tool_named(one.subject) for one in strict if one.level == _DENIES}
    denied = {role for tool in refused & host.tools.keys() for role in roles_of(host, tool)}
    if entry.kind == "agent":
        denied |= {role for role, capability in ROLES.items() if capability and capability not in held}
    is_ruled = form.tools == "rules"
    is_open = uses is None or any(use.text == "*" for use in uses) or (is_ruled and "*" not in refused)
    only = _exceptions(entry, host, refused) if is_ruled else {}
    if callees is not None and "*" not in callees and "delegate" in held:
        only["delegate"] = callees
    modes = {str(mode.keys[0]): mode for mode in host.modes if values.get(str(mode.keys[0])) == mode.value}
    limits = tuple(_limits(strict, host, modes))
    rule_keys = (row.keys for row in host.grants if row.form in ("deny", "map", "records"))
    keys = (*(() if uses is None else (form.tools_key,)), *modes, *rule_keys)
    has_servers = host.writing.every_server_tool not in refused
    if is_open and has_servers and not only:
        return Tools(None, tuple(role for role in ROLES if role in denied), (), limits, keys)
    if is_open:
        grants = [*_all_but(denied - only.keys(), host), *(one for one in grants if one.server)]
    for role, patterns in only.items():
        patterns = tuple(map(new_name, patterns)) if role == "delegate" else patterns
        grants = [one._replace(only=patterns) if role in one.roles else one for one in grants]
        grants = [one for one in grants if patterns or role not in one.roles]
    return Tools(tuple(grants), (), (), limits, keys, (UNLISTED,) if is_open and has_servers else ())


def _exceptions(entry: Entry, host: Host, refused: set[str]) -> dict[str, tuple[str, ...]]:
    """By role: the only uses that rules leave of a tool that they otherwise deny."""
    allowed = [one.subject for one in entry.abilities.access if one.type == "grant" and one.level > _DENIES]
    only: dict[str, tuple[str, ...]] = {}
    for subject in allowed:
        written, _, pattern = subject.partition("(")
        tool = host.tool_named(written)
        if pattern and tool in host.tools and (tool in refused or ("*" in refused and written not in allowed)):
            for role in roles_of(host, tool):
                only[role] = (*only.get(role, ()), pattern.removesuffix(")"))
    return only


def _limits(strict: Sequence[Access], host: Host, modes: Mapping[str, Mode]) -> Iterator[Remark]:
    # A shell that a mode leaves runs in the host's sandbox, which no other host's shell does.
    confining = (key for key, mode in modes.items() if "shell" in mode.leaves)
    yield from (Remark(key, "keeps its shell in a sandbox, and is not carried over") for key in confining)
    accounted = {*host.tools, "*", host.writing.every_server_tool}
    for one in strict:
        is_carried = one.level == _DENIES and host.tool_named(one.subject) in accounted
        if not (is_carried or one.subject in modes):
            yield Remark(one.whole, "is not carried over")


def _all_but(denied: set[str], host: Host) -> Iterator[ToolGrant]:
    return (ToolGrant((role,), tool) for role in ROLES if role not in denied and (tool := tool_for(host, role)))


def _grant(use: ToolUse, host: Host, new_name: Callable[[str], str]) -> ToolGrant:
    if use.server:
        parts = re.fullmatch(host.writing.server_tool_pattern, use.text)
        return ToolGrant((), use.text, (), use.server, parts["tool"] or "*") if parts else ToolGrant((), use.text)
    roles = roles_of(host, use.tool) if use.tool and use.tool in host.tools else ()
    inside = use.text.partition("(")[2].removesuffix(")").strip()
    if inside in ("", "*"):
        return ToolGrant(roles, use.text)
    if "delegate" in roles:
        return ToolGrant(roles, use.text, tuple(new_name(name.strip()) for name in inside.split(",")))
    return ToolGrant(roles, use.text, (re.sub(r":\*$", " *", inside),))
