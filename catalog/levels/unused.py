"""What a maintainer may want to remove."""

from catalog.model import Catalog, Entry


def unused_entries(catalog: Catalog) -> list[Entry]:
    """Those that no entry refers to and no host loads where they lie."""
    return [entry for entry in catalog.entries if entry.path and not _is_used(entry, catalog)]


def _is_used(entry: Entry, catalog: Catalog) -> bool:
    users = catalog.used_by.get(entry.id, ())
    if entry.placement.resource:  # no host loads it unasked, and its pack lists it whether or not it has a use
        return not all(catalog.by_id[user].placement.owns_scope for user in users)
    is_starting_point = entry.usage.main or entry.kind in ("plugin", "marketplace", "team")
    return bool(users or entry.placement.hosts or is_starting_point)
