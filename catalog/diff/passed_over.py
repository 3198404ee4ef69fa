"""The files of a change that look like definitions and were not read. Without them, a report would be an all-clear."""

from collections.abc import Callable, Iterable, Iterator

from catalog.config import Config
from catalog.diff.model import PassedOver, Sources
from catalog.model import SITE_MARKER, Skipped
from catalog.scan.built_sites import BuiltSites
from catalog.scan.selection import Selection
from catalog.tree.base import Tree, Unreadable


def passed_over(
    skipped: Iterable[Skipped], sources: Sources, was: Config, now: Config, is_local: Callable[[str], bool]
) -> Iterator[PassedOver]:
    """`was` and `now` are the settings of each side. A local file is one that git ignores, and is part of no change."""
    before, after = Selection(sources.base, was), Selection(sources.head, now)
    old_sites, new_sites = BuiltSites(sources.base).listed, BuiltSites(sources.head).listed
    for path, reason in skipped:
        if path.endswith("/"):
            # A site's pages change with every build, so it is named once: in the change that commits it.
            is_new = path[:-1] in new_sites and path[:-1] not in old_sites
            if is_new and sources.head.whole_tree.is_tracked(path + SITE_MARKER):
                yield PassedOver(path, "added", reason)
        elif is_local(path):
            continue
        elif (old := _content(sources.base.whole_tree, path)) is None:
            yield PassedOver(path, "added", reason)
        elif old != _content(sources.head.whole_tree, path):
            yield PassedOver(path, "edited", reason)
        elif after.reason(path) and not before.reason(path):
            yield PassedOver(path, "hidden", reason)


def _content(tree: Tree, path: str) -> bytes | str | None:
    """What stands in for the bytes of a link or an unreadable file is text. None if there is no such file."""
    if path in tree.broken or (path in tree.litter and path in tree.listing.links):
        return tree.listing.links.get(path, "")
    if not (tree.is_file(path) or path in tree.litter):
        return None
    try:
        return tree.read_file(tree.real_path(path)).replace(b"\r\n", b"\n")
    except Unreadable as failure:
        return failure.reason
