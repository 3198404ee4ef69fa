"""An entry's tools by their roles, and the limits on them that roles cannot hold."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from catalog.dialects.kit.host import Host
from catalog.dialects.kit.permissions import fits
from catalog.dialects.kit.writing import Form
from catalog.model import Entry, ToolUse, Value
from catalog.port.definition import ROLES, Remark, ToolGrant
from catalog.port.tool_mapping import roles_of, tool_for

_DENIES = -2  # the level of a grant


class Tools(NamedTuple):
    listed: tuple[ToolGrant, ...] | None
    denied: tuple[str, ...]
    approved: tuple[ToolGrant, ...]
    limits: tuple[Remark, ...]
    keys: tuple[str, ...]  # the settings that all this accounts for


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
    is_open = uses is None or any(use.text == "*" for use in uses) or (form.tools == "rules" and "*" not in refused)
    denied = {role for tool in refused & host.tools.keys() for role in roles_of(host, tool)}
    if entry.kind == "agent":
        denied |= {role for role, capability in ROLES.items() if capability and capability not in held}
    if is_open and form.tools == "rules" and host.writing.every_server_tool in refused:
        is_open = False
        grants = [*(one for one in grants if one.server), *_all_but(denied, host)]
    if callees is not None and "*" not in callees and "delegate" in held:
        grants = list(_all_but(denied, host)) if is_open else grants
        is_open, only = False, tuple(map(new_name, callees))
        grants = [one._replace(only=only) if "delegate" in one.roles else one for one in grants]
        grants = [one for one in grants if only or "delegate" not in one.roles]
    elif is_open and uses and form.tools != "rules":
        grants = []
    modes = {str(mode.keys[0]): mode for mode in host.modes if values.get(str(mode.keys[0])) == mode.value}
    # A shell that a mode leaves runs in the host's sandbox, which no other host's shell does.
    found = [
        Remark(key, "confines its shell, and is not carried over") for key in modes if "shell" in modes[key].leaves
    ]
    accounted = {*host.tools, "*", host.writing.every_server_tool}
    found += (
        Remark(one.whole, "is not carried over")
        for one in strict
        if one.subject not in modes and not (one.level == _DENIES and host.tool_named(one.subject) in accounted)
    )
    keys = (form.tools_key, *modes, *(row.keys for row in host.grants if row.form in ("deny", "map", "records")))
    if is_open:
        return Tools(None, tuple(role for role in ROLES if role in denied), (), tuple(found), keys)
    return Tools(tuple(grants), (), (), tuple(found), keys)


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
