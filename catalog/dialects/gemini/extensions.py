"""Gemini CLI extensions: the manifest, and what it lends to the files around it."""

import re

from catalog.dialects.kit import servers
from catalog.dialects.kit.frontmatter import settings
from catalog.dialects.kit.reader import Reader
from catalog.model import Invocation
from catalog.syntax.document import Document
from catalog.syntax.files import Files
from catalog.tree import basename, join, leaves_root, parent

MANIFEST = "gemini-extension.json"
_OWN_PATH = re.compile(r"\$\{extensionPath\}((?:/|\$\{/\})(?:[\w./@-]|\$\{/\})+)")


def extension_folders(files: Files, _: str) -> dict[str, None]:
    return dict.fromkeys(map(parent, files.tree.named(MANIFEST)))


def extension_name(reader: Reader) -> str:
    return _manifest(reader).text("name") if reader.claim.form == "extension" else ""


def extension_variables(reader: Reader) -> frozenset[str]:
    if reader.claim.form != "extension":
        return frozenset()
    return frozenset({"extensionPath", "workspacePath", "pathSeparator", *_setting_names(_manifest(reader))})


def read_extension(reader: Reader) -> None:
    reader.refuse_bom()
    document = reader.data("gemini-extension")
    name = document.text("name") or basename(reader.folder) or "extension"
    for text, keys in document.strings("contextFileName"):
        if leaves_root(join(text)):
            message = f"`contextFileName` leads out of the extension: `{text}`"
            reader.fault("invalid-value", "error", document.span(*keys), message, "Keep the file inside the extension.")
        else:
            reader.refer(
                text, document.find(keys, text), "file", "error", paths=(join(reader.folder, text),), declared=True
            )
    for keys, value in document.walk("mcpServers"):
        for match in _OWN_PATH.finditer(value if isinstance(value, str) and "env" not in keys else ""):
            path = join(reader.folder, match[1].replace("${/}", "/").lstrip("/"))
            # A server's program is often built on release, and absent from the source tree.
            reader.refer(match[0], document.find(keys, match[0]), "file", "note", paths=(path,))
    servers.add_servers(reader, document, "mcpServers", group=name)
    reader.add(
        name,
        span=document.span("name"),
        description=document.text("description") or f"Gemini CLI extension {name}.",
        group=name,
        owns_scope=True,
        invocations=(Invocation("Install from a clone", f"gemini extensions install {reader.folder or '.'}"),),
        facts=settings(document, "version"),
        variables=_setting_names(document),
    )


def _manifest(reader: Reader) -> Document:
    return reader.files.document(join(reader.scope, MANIFEST))


def _setting_names(manifest: Document) -> tuple[str, ...]:
    names = (manifest.text("settings", index, "envVar") for index in range(len(manifest.sequence("settings"))))
    return tuple(filter(None, names))
