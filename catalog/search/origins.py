"""What tells an entry from its namesakes in a list."""

from collections import Counter
from collections.abc import Mapping, Sequence

from catalog.model import Entry


def origins(entries: Sequence[Entry], holders: Mapping[str, Sequence[Entry]]) -> dict[str, str]:
    """Each entry's source, and its plugin or pack. Where that leaves two rows alike, its id."""
    plugins = {e.id: e.group or next((holder.name for holder in holders.get(e.id, ())), "") for e in entries}
    names = Counter((entry.name, entry.kind) for entry in entries)
    rows = Counter((entry.name, entry.kind, entry.dialect, entry.source, plugins[entry.id]) for entry in entries)

    def origin(entry: Entry) -> str:
        plugin = plugins[entry.id]
        if rows[entry.name, entry.kind, entry.dialect, entry.source, plugin] > 1:
            return entry.id
        is_plain = plugin == entry.name and (entry.kind == "plugin" or names[entry.name, entry.kind] == 1)
        return " · ".join(filter(None, (entry.source, "" if is_plain else plugin)))

    return {entry.id: origin(entry) for entry in entries}
