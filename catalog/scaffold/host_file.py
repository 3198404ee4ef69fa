"""Hands a drafted prompt and its tools to the writer that `port` uses for the host."""

import re
from collections.abc import Iterator
from dataclasses import replace

from catalog.model import Value
from catalog.port.definition import Definition, Piece, PortableSetting, ToolGrant
from catalog.port.host_files import files_of
from catalog.port.host_fit import fit
from catalog.port.placeholders import render
from catalog.port.tool_mapping import capabilities_of, roles_of
from catalog.scaffold.grants import Grants
from catalog.scaffold.languages import Note


def marked(sort: str, value: str) -> str:
    """Where the host's placeholder for a `file` or a `shell` command goes. The user's text never holds a NUL."""
    return f"\0{sort}\0{value}\0"


def host_file(
    grants: Grants, *, name: str, description: str, prompt: str, hint: str, model: str
) -> tuple[str, list[Note]]:
    host, form = grants.starter.host, grants.form
    own = host.writing.forms[form.type]
    pieces = tuple(_pieces(prompt))
    commands = tuple(piece.value for piece in pieces if piece.sort == "shell")
    definition = Definition(
        kind=form.type,
        name=name,
        description=description,
        prompt=pieces,
        tools=_tools(grants) if form.limits_tools else None,
        approved=(ToolGrant(("shell",), only=commands),) if commands and own.approved_key else (),
        model=model,
        settings=(PortableSetting("hint", hint),) if hint and "hint" in own.settings else (),
        runs_unasked=True,
    )
    fitted = fit(definition, host)
    if form.tools == "mode" and not set(capabilities_of(definition.tools)) <= set(fitted.capabilities):
        # A mode that would stop the job is worse than none.
        fitted = fit(replace(definition, tools=None), host)
    fields: dict[str, Value] = dict(fitted.fields)
    # The user may have named a tool that has no role, or a name that `port` would steer clear of.
    if "name" in fields:
        fields["name"] = name
    if grants.reasons and (own.tools in ("list", "line") or own.approved_key):
        key = own.tools_key if own.tools else own.approved_key
        fields[key] = tuple(grants.reasons) if own.tools == "list" else ", ".join(grants.reasons)
    [content] = files_of(fitted._replace(fields=fields)).values()
    remarks = render(pieces, own.placeholders, host.label).losses
    if own.tools == "rules":
        remarks = (*fitted.losses, *fitted.wider)
    notes = [Note("host_remark", remark._asdict()) for remark in remarks]
    if form.tools == "restrict" and not grants.reasons and host.writing.idle_tool:
        notes.append(Note("idle_tool", {"tool": host.writing.idle_tool}))
    return content.decode(), notes


def _pieces(prompt: str) -> Iterator[Piece]:
    for text, sort, value in re.findall(r"([^\0]*)(?:\0(\w+)\0([^\0]*)\0)?", prompt):
        yield Piece("text", text)
        if sort:
            yield Piece("shell" if sort == "shell" else "file", value)


def _tools(grants: Grants) -> tuple[ToolGrant, ...]:
    host = grants.starter.host
    if grants.form.tools == "mode":
        # Commands such as a build or a commit write files, which a read-only mode would stop.
        return (ToolGrant((*grants.reasons, *(("edit",) if "shell" in grants.reasons else ()))),)
    tools = []
    for name in grants.reasons:
        if name in host.tools:
            tools.append(ToolGrant(roles_of(host, name), name))
        elif parts := re.fullmatch(host.writing.server_tool_pattern, name):
            tools.append(ToolGrant(written=name, server=parts["server"], server_tool=parts["tool"] or "*"))
    return tuple(tools)
