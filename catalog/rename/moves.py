"""Which files, folders and links a new name moves, and the tree as it would then be."""

import posixpath
import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from catalog.fix.transaction import MovePath, Repoint
from catalog.model import Checkout, Entry
from catalog.tree.base import Listing, Tree
from catalog.tree.paths import ancestors, basename, join, leaves_root, parent, relative


class Renaming(NamedTuple):
    """The part of an entry's path that changes. `rest` follows it: the extensions, or the way to the file in a folder."""

    old: str
    new: str
    rest: str

    @property
    def is_folder(self) -> bool:
        return self.rest.startswith("/")


class RenamedPaths:
    def __init__(self, entry: Entry, name: str, tree: Tree) -> None:
        self.renaming = _renaming(entry, name)
        self.on_disk: list[MovePath] = []
        self._places: dict[str, str] = {}  # those on disk, and the same ones as they are seen through links
        if self.renaming and entry.key:  # a plugin that its marketplace declares
            self.on_disk.append(MovePath(entry.scope, join(parent(entry.scope), name)))
            self._places.update(self.on_disk)
        elif self.renaming:
            old, new, _ = self.renaming
            self._add(tree, entry.path or "", self.renaming)
            notes = entry.notes.path or ""
            if not self.renaming.is_folder and notes != entry.path and (at := notes.rfind(f"{old}.")) >= 0:
                self._add(tree, notes, Renaming(old, new, notes[at + len(old) :]))
        self.links = list(self._repointed(tree))

    def _add(self, tree: Tree, path: str, renaming: Renaming) -> None:
        old, new, rest = renaming
        real = tree.real_path(path)
        for spelling in (real, *(alias for alias, target in tree.aliases.items() if target == real)):
            if f"/{spelling}".endswith(f"/{old}{rest}"):
                above, ending = spelling.removesuffix(old + rest), "" if renaming.is_folder else rest
                move = MovePath(above + old + ending, above + new + ending)
                self._places[move.path] = move.to
                if spelling == real or tree.is_link(move.path):
                    self.on_disk.append(move)

    def origin(self, path: str) -> str:
        """The moved file or folder that the path is, or lies in; empty if it stays."""
        return next((place for place in (path, *ancestors(path)) if place in self._places), "")

    def after(self, path: str) -> str:
        origin = self.origin(path)
        return self._places[origin] + path[len(origin) :] if origin else path

    def _repointed(self, tree: Tree) -> Iterator[Repoint]:
        for link, written in tree.listing.links.items():
            target = join(parent(link), written)
            if posixpath.isabs(written) or leaves_root(target):
                continue
            place = self.after(link)
            if join(parent(place), written) != self.after(target):
                yield Repoint(place, relative(self.after(target), place))


def _renaming(entry: Entry, name: str) -> Renaming | None:
    if entry.key:
        has_folder = entry.placement.owns_scope and basename(entry.scope) == entry.name
        return Renaming(entry.name, name, "/") if has_folder else None
    path, placement = entry.path or "", entry.placement
    # A nested command has the names of its folders in its own.
    old, new = (text.replace(":", "/") if entry.kind == "command" else text for text in (entry.name, name))
    folder = entry.scope if placement.owns_scope else parent(path)
    if placement.owns_scope or placement.stands_for_folder:
        is_named_alike = basename(folder) == entry.name or entry.kind == "skill"
        found = Renaming(basename(folder), name, path[len(folder) :]) if folder and is_named_alike else None
    elif own := re.search(rf"(?:^|/){re.escape(old)}(\.[^/]+)$", path):
        found = Renaming(old, new, own[1])
    elif basename(folder) == entry.name:
        found = Renaming(entry.name, name, path[len(folder) :])
    else:
        stem, dot, extensions = basename(path).partition(".")
        is_free = entry.kind in ("agent", "command", "tool") and stem.lower() not in ("", entry.kind)
        found = Renaming(stem, basename(new), dot + extensions) if is_free else None
    return found if found and found.old != found.new else None


class MovedTree(Tree):
    """`written` holds the edited and the new files, by the paths that they have after the moves."""

    def __init__(self, base: Tree, moves: RenamedPaths, written: Mapping[str, bytes]) -> None:
        self._base, self._written, self.location = base, written, base.location
        self._former = {moves.after(path): path for path in (*base.paths, *base.listing.files)}
        links = {moves.after(link): target for link, target in base.listing.links.items()} | dict(moves.links)
        unlisted = {moves.after(folder): reason for folder, reason in base.listing.unlisted.items()}
        super().__init__(Listing(sorted({*map(moves.after, base.listing.files), *written}), links, unlisted))

    def read_file(self, path: str) -> bytes:
        return self._written[path] if path in self._written else self._base.read_file(self._former[path])

    def is_tracked(self, path: str) -> bool:
        return self._base.is_tracked(self._former.get(path, path))

    def checkout_folder(self, path: str) -> str:
        return self._base.checkout_folder(self._former.get(path, path))

    def checkout(self, path: str) -> Checkout:
        return self._base.checkout(self._former.get(path, path))
