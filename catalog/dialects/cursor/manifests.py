"""Cursor's plugins and marketplaces."""

import re

from catalog.dialects.cursor import hooks, servers
from catalog.dialects.cursor.tables import HOST
from catalog.dialects.kit import manifests, plugins
from catalog.dialects.kit.hooks import add_inline_hooks
from catalog.dialects.kit.reader import Reader
from catalog.model import Detail, Installation, Installer, Invocation, KeyPath, Reference, Usage
from catalog.rules.lint import NAME_MISMATCH
from catalog.rules.settings import INVALID_VALUE
from catalog.syntax.document import Document
from catalog.tree.paths import join

_LOCAL = "~/.cursor/plugins/local"
_NAME = re.compile(r"\w[\w.-]*")
_LEAVES = INVALID_VALUE.fault(
    "cursor-path-form",
    "Cursor allows neither `..` nor an absolute path, and `{found}` has one",
    "Keep the files inside the plugin, and give the path from its root.",
    "warning",
)
_OTHER_NAME = NAME_MISMATCH.fault(
    "cursor-entry-name",
    "The marketplace calls this plugin `{found}`, but its manifest names it `{other}`",
    "Make the two the same; Cursor's validator asks for that.",
    "warning",
)


def _installation(reader: Reader, *, has_manifest: bool) -> Installation:
    """`/add-plugin` finds only what Cursor or the user's team has published. A copy needs a manifest of its own."""
    is_valid = _NAME.fullmatch(reader.group)
    ending = f" {_LOCAL}/{reader.group if is_valid else 'plugin'}"
    copy = Installer("Install in Cursor", f"mkdir -p {_LOCAL} && cp -R", "folder", ending=ending)
    by_name = Invocation("In Cursor, if its marketplace lists the plugin", f"/add-plugin {reader.group}")
    return Installation(HOST.name, reader.scope, copy if has_manifest else None, (by_name,) if is_valid else ())


def _refer_to_paths(reader: Reader, document: Document, keys: KeyPath) -> None:
    for key in (*HOST.plugins.path_keys, "logo"):
        for text, at in document.strings(*keys, key):
            span, place = document.find(at, text), join(reader.scope, text)
            if not text or ":" in text or "{" in text:
                continue
            if text.startswith("/") or ".." in text.split("/"):
                reader.report(_LEAVES.about(Detail(text)), span)
            elif key == "logo":
                reader.refer(Reference(text, span, "file", "warning", paths=(place,), declared=True))
            elif "*" not in text:
                reader.refer(Reference(text, span, "member", "error", paths=(place,), declared=True))
            elif not any(plugins.lies_at(path, place) for path in reader.files.tree.under(reader.scope)):
                reader.refer(Reference(text, span, "member", "warning", paths=(place,), declared=True))


def _read_components(reader: Reader, document: Document, keys: KeyPath) -> None:
    at = (*keys, "hooks")
    if document.mapping(*at):
        top = (*at, "hooks") if "hooks" in document.mapping(*at) else at
        hooks.check_events(reader, document, top)
        add_inline_hooks(reader, document, at, [top], f"{reader.group}-hooks")
    at = (*keys, "mcpServers")
    for top in document.items(*at) or [at]:
        servers.add_servers(reader, document, (*top, "mcpServers") if document.mapping(*top, "mcpServers") else top)
    _refer_to_paths(reader, document, keys)


def read_plugin(reader: Reader) -> None:
    document = reader.data("cursor-plugin", "warning")
    name = reader.group = reader.group or "plugin"
    _read_components(reader, document, ())
    reader.add(manifests.plugin_entry(document, name, _installation(reader, has_manifest=True)))


def read_marketplace(reader: Reader) -> None:
    document = reader.data("cursor-marketplace", "warning")
    manifests.check_entry_names(reader, document)

    def describe(inner: Reader, keys: KeyPath) -> Usage:
        _read_components(inner, document, keys)
        return Usage(installations=(_installation(inner, has_manifest=False),))

    def read_local(keys: KeyPath) -> bool:
        if (folder := plugins.listed_folder(document, keys, reader.scope)) is None:
            return False
        name = document.text(*keys, "name")
        own = reader.files.document(join(folder, HOST.plugins.manifests[0])).text("name")
        if name and own and own != name:
            reader.report(_OTHER_NAME.about(Detail(name, other=own)), document.span(*keys, "name"))
        manifests.refer_to_plugin(reader, document, keys, folder, describe)
        return True

    manifests.read_marketplace(reader, document, read_local)
