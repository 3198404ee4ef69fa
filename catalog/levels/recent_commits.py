"""When each entry changed. A change to any of its files counts, and a plugin changes with its members."""

from datetime import UTC, datetime

from catalog import limits
from catalog.model import Catalog, Commit, Entry


def recent_commits(catalog: Catalog) -> dict[str, list[Commit]]:
    """Newest first, by id. An entry is left out where git cannot tell."""
    paths = {entry.id: _paths(entry, catalog) for entry in catalog.entries if entry.path}
    by_path = catalog.contents.commits({path for own in paths.values() for path in own})
    found = {}
    for identifier, own in paths.items():
        if commits := dict.fromkeys(commit for path in own for commit in by_path.get(path, ())):
            found[identifier] = sorted(commits, key=lambda commit: -commit.committed)[: limits.COMMITS_SHOWN]
    return found


def date_of(commit: Commit) -> str:
    latest = 253_402_300_799  # the end of the year 9999; a commit may claim any time
    return datetime.fromtimestamp(min(max(commit.time, 0), latest), UTC).date().isoformat()


def _paths(entry: Entry, catalog: Catalog) -> list[str]:
    members = catalog.members.get(entry.id, ()) if entry.placement.owns_scope else ()
    return [
        path
        for one in (entry, *(catalog.by_id[member] for member in members))
        for path in (one.path, one.notes.path, *one.bundled, *(document.path for document in one.documents))
        if path
    ]
