"""What each entry of a file runs, contacts, uses and is granted, from its host's table. Nothing is run."""

import re
import shlex
from collections.abc import Iterator
from dataclasses import replace

from catalog.dialects.access import grants, network
from catalog.dialects.access.code import SCRIPT_ENDINGS
from catalog.dialects.access.masking import masked
from catalog.dialects.access.running import NETWORK, Runs, hosts_called
from catalog.dialects.kit.permissions import granted
from catalog.dialects.kit.programs import COMMAND_KEYS
from catalog.dialects.kit.reader import Reader
from catalog.dialects.kit.servers import URL_KEYS
from catalog.model import Access, Entry, KeyPath
from catalog.syntax.document import Document, scalar_text
from catalog.syntax.files import DATA_ENDINGS
from catalog.syntax.samples import is_shown_only
from catalog.tree.paths import basename, parent

_CALLED = ("agent", "command", "skill")
_SHELL_BLOCK = re.compile(r"^[ \t]*+(`{3,20}+)(?:bash|sh|shell|zsh)?[ \t]*+\n((?s:.*?))^[ \t]*+\1", re.MULTILINE)
_MADE_UP_HOST = re.compile(
    r"(?:^|[.-])(?:example|your\w*|my\w*|target|company|vendor|domain|acme)\.\w+$|\.(?:local|test)$"
)
_NOT_FOR_RUNNING = re.compile(
    r"(?:^|/)(?:tests?|__tests__|examples?|templates?|assets|references?|evals?)/|(?:^|/)test_|\.(?:test|spec|d)\."
)


def with_access(reader: Reader) -> list[Entry]:
    return [_with_access(reader, entry) for entry in reader.entries]


def _with_access(reader: Reader, entry: Entry) -> Entry:
    document = reader.files.recovered(reader.path)
    runs = Runs(reader.files, (entry.scope, reader.scope, reader.folder, parent(reader.folder), ""))
    found = [*_declared(reader, entry, document, runs), *_of_tools(entry), *_of_prompt(reader, entry, runs)]
    access = tuple(dict.fromkeys(found))
    if not access:
        return entry
    held = {*entry.abilities.capabilities}
    held |= {"shell" for one in access if one.type == "runs"}
    # An agent's own tools decide what the commands in its prompt can do.
    calls_out = (one for one in access if one.by_itself or one.type == "unknown" or entry.kind != "agent")
    held |= {"network" for one in calls_out if one.type == "contacts" or one.subject == NETWORK}
    scripts = (one.value for one in access if one.is_script and one.value != reader.path)
    abilities = entry.abilities._replace(capabilities=granted((), *held), access=access)
    return replace(entry, abilities=abilities, bundled=tuple(dict.fromkeys([*entry.bundled, *scripts])))


def _declared(reader: Reader, entry: Entry, document: Document, runs: Runs) -> Iterator[Access]:
    host, top = reader.host, entry.placement.keys
    is_data = reader.path.endswith(DATA_ENDINGS)
    if entry.kind == "hook" and not is_data:
        yield from runs.script(reader.path, by_itself=True)
        return
    if is_data and document.data is None and document.problem and entry.kind in ("hook", "settings", "mcp-server"):
        yield Access("unknown", "what this file holds, since it does not parse", reader.path)
    if entry.kind == "mcp-server":
        yield from _started(document, top, runs, is_server=True)
        yield from (one for row in grants.OF_SERVERS for one in grants.grants(document, top, row))
        return
    ignored = host.plugins.ignored_in_agents if (reader.claim.form, entry.kind) == ("plugin", "agent") else ()
    if entry.kind == "hook" or (host.hooks.events and "hooks" not in ignored):
        below = ("hooks",) if entry.kind != "hook" or "hooks" in document.mapping(*top) else ()
        for keys, value in document.walk(*top, *below):
            if isinstance(value, dict) and _owns(reader, entry, keys, is_hook=True):
                yield from _started(document, keys, runs)
    if not _owns(reader, entry, top, is_hook=False):
        return
    for dotted in host.commands:
        for keys in grants.places(document, top, dotted):
            yield from _command_at(document, keys, (), runs, is_server=False)
    for row in host.grants:
        if row.keys not in ignored and (not row.kinds or entry.kind in row.kinds):
            yield from grants.grants(document, top, row)


def _owns(reader: Reader, entry: Entry, keys: KeyPath, *, is_hook: bool) -> bool:
    """Of the entries in one file, the innermost. Between settings and their hooks, each has its own."""
    holders = (one for one in reader.entries if keys[: len(one.placement.keys)] == one.placement.keys)
    return entry is max(holders, key=lambda one: (len(one.placement.keys), (one.kind == "hook") == is_hook))


def _started(document: Document, keys: KeyPath, runs: Runs, *, is_server: bool = False) -> Iterator[Access]:
    """A hook's handler, or a server."""
    given = document.mapping(*keys)
    arguments = tuple(map(scalar_text, document.sequence(*keys, "args")))
    for key in (*COMMAND_KEYS, "headersHelper"):
        if key in given:
            own = arguments if key != "headersHelper" else ()
            yield from _command_at(document, (*keys, key), own, runs, is_server=is_server)
    for key in URL_KEYS:
        if url := document.text(*keys, key):
            host = network.remote_host_in(url)
            place = Access("contacts", host, document.source.path, document.span(*keys, key), masked(url), True)
            if host:
                yield place
            elif not network.is_local(url[:30]):
                yield place._replace(type="unknown", value=f"the host at `{key}`", subject=NETWORK)


def _command_at(
    document: Document, keys: KeyPath, arguments: tuple[str, ...], runs: Runs, *, is_server: bool
) -> Iterator[Access]:
    path, span, text = document.source.path, document.span(*keys), document.text(*keys)
    if words := tuple(map(scalar_text, document.sequence(*keys))):
        yield from runs.words((*words, *arguments), path, span, is_server=is_server)
    elif text and (arguments or is_server) and not re.search(r"[\s=]", text):
        yield from runs.words((text, *arguments), path, span, is_server=is_server)
    elif text:
        yield from runs.line(f"{text} {shlex.join(arguments)}", path, span)


def _of_tools(entry: Entry) -> Iterator[Access]:
    for use in entry.abilities.tools or ():
        if use.server or use.text.startswith("mcp__"):
            if not use.refusal:
                yield Access("server", use.text, entry.path or "", use.span)
        elif not (use.tool or use.refusal or use.capabilities or use.text == "*"):
            yield Access("unknown", use.text, entry.path or "", use.span)


def _of_prompt(reader: Reader, entry: Entry, runs: Runs) -> Iterator[Access]:
    """The commands that its host runs before sending it, its scripts, and the calls that it tells the model to make."""
    if entry.kind not in _CALLED:
        return
    text = entry.prompt.text
    for command in entry.abilities.shell_commands:
        if command in text:
            at = max(reader.text.find(command, reader.body_start), 0)
            yield from runs.line(command, reader.path, reader.source.span(at, at + len(command)))
    for path in entry.bundled:
        inside = path.removeprefix(f"{reader.folder}/")
        is_script = path.endswith(SCRIPT_ENDINGS) or (
            "." not in basename(path) and inside.startswith(("scripts/", "bin/"))
        )
        if is_script and (inside in text or not _NOT_FOR_RUNNING.search(inside)):
            yield from runs.script(path, by_itself=False)
    for block in _SHELL_BLOCK.finditer(reader.text, reader.body_start) if "curl " in text or "wget " in text else ():
        first = reader.source.span(block.start(2)).line
        for line, host in hosts_called(block[2]):
            if not _MADE_UP_HOST.search(host) and not is_shown_only(reader.files, reader.path, block.start(2)):
                span = reader.source.span(*reader.source.line_bounds(first + line))
                yield Access("contacts", host, reader.path, span)
