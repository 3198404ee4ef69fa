"""A host's file of settings, as an entry beside the servers, hooks and agents that it declares."""

from collections.abc import Iterable

from catalog.dialects.kit import hooks, servers
from catalog.dialects.kit.hooks import add_inline_hooks
from catalog.dialects.kit.reader import Reader
from catalog.model import Entry, Outline, Section
from catalog.syntax.document import Document


def settings_entry(
    reader: Reader, document: Document, shown: Iterable[str] = (), sections: Iterable[Section] = ()
) -> Entry:
    """`shown` are keys whose values hold no secret; a dot leads into a map."""
    facts = ((key, text) for key in shown if (text := document.text(*key.split("."))))
    local = "-local" if ".local." in reader.path else ""
    return Entry(
        name=f"{reader.host.name}{local}-settings",
        kind="settings",
        description=f"Settings of {reader.host.label}.",
        outline=Outline(tuple(facts), tuple(section for section in sections if section.items)),
    )


def read_settings(reader: Reader) -> None:
    """For a host that keeps `mcpServers` and `hooks` there in their usual shape."""
    document = reader.lenient_data()
    servers.read_servers(reader, document, top=("mcpServers",))
    hooks.check_hooks(reader, document)
    add_inline_hooks(reader, document, ("hooks",), [("hooks",)], f"{reader.host.name}-hooks")
    reader.add(settings_entry(reader, document))
