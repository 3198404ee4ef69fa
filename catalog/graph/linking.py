"""Resolves every entry, and adds the entries that have no file: tools and servers that are in use."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace

from catalog.config import Config
from catalog.dialects.kit.host import Host
from catalog.dialects.kit.permissions import granted
from catalog.graph.resolver import Resolver
from catalog.model import Abilities, Access, Answer, Entry, Lookup, Outline, Reference, Tool, Usage
from catalog.syntax.files import Files
from catalog.text.slugs import named_url
from catalog.text.wording import kind_rank
from catalog.tree.paths import join, parent


def link(
    entries: list[Entry], files: Files, config: Config, hosts: Mapping[str, Host], ignoring: Callable[[str], str]
) -> list[Entry]:
    resolver = Resolver(entries, files, config, hosts, ignoring)
    implied: dict[str, Entry] = {}
    kinds = sorted({entry.kind for entry in entries}, key=kind_rank)
    linked = []
    for entry in entries:
        if entry.references or entry.abilities.tools:
            servers = tuple(_server_references(entry))
            resolved = resolver.resolve(replace(entry, references=entry.references + servers) if servers else entry)
            references = [_with_server_entry(reference, implied) for reference in resolved]
            entry = replace(entry, references=(*references, *_tool_references(entry, hosts[entry.dialect], implied)))
        if entry.notes.replaced_by:
            entry = _with_successor(entry, entry.notes.replaced_by, resolver, kinds)
        linked.append(entry)
    servers_by_id = {entry.id: entry for entry in linked if entry.kind == "mcp-server"}
    linked = [_with_servers_access(entry, servers_by_id) for entry in linked]
    return sorted([*linked, *implied.values()], key=lambda entry: entry.id)


def _with_successor(entry: Entry, reference: Reference, resolver: Resolver, kinds: list[str]) -> Entry:
    """One of its own kind comes first. Its own name means a namesake of another kind, as when a command becomes a skill."""
    name, others = reference.text, tuple(kind for kind in kinds if kind != entry.kind)
    lookup = Lookup(
        name=name, kinds=others if name == entry.name else (entry.kind, *others), scopes=(entry.scope,), anywhere=True
    )
    paths = (join(parent(reference.path or ""), name), join(name)) if "/" in name or "." in name else ()
    (found,) = resolver.resolve(replace(entry, references=(reference._replace(paths=paths, lookup=lookup),)))
    return replace(entry, notes=replace(entry.notes, replaced_by=found))


def _with_servers_access(entry: Entry, servers: Mapping[str, Entry]) -> Entry:
    """To use a remote server is to contact its host."""
    used = [one for one in entry.references if one.relation == "mcp-server" and one.declared]
    if not used:
        return entry
    listed = {use.span: use for use in entry.abilities.tools or ()}
    used = [one for one in used if one.span not in listed or not listed[one.span].refusal]
    named = (
        Access("server", one.text, one.path or entry.path or "", one.span) for one in used if one.span not in listed
    )
    known = filter(None, (servers.get(one.answer.target or "") for one in used))
    hosts = [one for server in known for one in server.abilities.access if one.type == "contacts"]
    abilities = entry.abilities._replace(
        capabilities=granted((), *entry.abilities.capabilities, "network" if hosts else ""),
        access=tuple(dict.fromkeys([*entry.abilities.access, *named, *hosts])),
    )
    return replace(entry, abilities=abilities)


def _server_references(entry: Entry) -> Iterator[Reference]:
    for use in entry.abilities.tools or ():
        if use.server:
            lookup = Lookup(name=use.server, kinds=("mcp-server",), scopes=(entry.scope, ""), loose=True)
            yield Reference(use.text, use.span, "mcp-server", None, lookup=lookup, optional=True, declared=True)


def _with_server_entry(reference: Reference, implied: dict[str, Entry]) -> Reference:
    if reference.relation != "mcp-server" or reference.answer.target or not reference.lookup:
        return reference
    name = reference.lookup.name
    basic = "An MCP server that is used here but configured somewhere else."
    server = Entry(name=name, kind="mcp-server", dialect="generic", id=f"mcp-server:{name}", basic=basic)
    implied.setdefault(server.id, replace(server, url=named_url("servers", name)))
    return reference._replace(answer=reference.answer._replace(target=server.id))


def _tool_references(entry: Entry, host: Host, implied: dict[str, Entry]) -> Iterator[Reference]:
    for use in entry.abilities.tools or ():
        if use.tool:
            identifier = f"tool:{host.name}:{use.tool}"
            if identifier not in implied:
                implied[identifier] = _tool_entry(identifier, host.name, host.tools[use.tool])
            yield Reference(use.text, use.span, "tool", None, declared=True, answer=Answer("resolved", identifier))


def _tool_entry(identifier: str, dialect: str, tool: Tool) -> Entry:
    return Entry(
        name=tool.name,
        kind="tool",
        dialect=dialect,
        id=identifier,
        url=named_url(f"tools/{dialect}", tool.name),
        basic=tool.purpose,
        abilities=Abilities(tool.capabilities),
        usage=Usage(parameters=tool.parameters),
        outline=Outline((("limit", tool.caveat.message),) if tool.caveat else ()),
    )
