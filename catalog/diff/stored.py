"""The working tree as git would store it: without the CRLF and the links-as-text that a Windows checkout brings.

`git status` knows this too, but it runs filters. So git is asked only for its settings, and they are applied here.
"""

import contextlib
import os
from functools import cache, cached_property

from catalog.tree import git
from catalog.tree.base import Listing, Tree, Unreadable
from catalog.tree.disk import DiskTree
from catalog.tree.revision import Repository


class StoredTree(Tree):
    def __init__(self, disk: DiskTree) -> None:
        self._disk = disk
        self.location = disk.location
        checkout_of = cache(_Checkout)
        self._places: dict[str, tuple[_Checkout, str]] = {}
        links = dict(disk.listing.links)
        for path in disk.listing.files:
            if found := disk.indexes.locate(path):
                index, spelt = found
                checkout = checkout_of(index)
                checkout.paths.append(spelt)
                self._places[path] = checkout, spelt
                if checkout.is_link_as_text(spelt) and (target := self._target(path)):
                    links[path] = target
        files = [path for path in disk.listing.files if path not in links]
        super().__init__(Listing(files, links, disk.listing.unlisted))

    def read_file(self, path: str) -> bytes:
        data = self._disk.read_file(path)
        if b"\r\n" in data and path in self._places:
            checkout, spelt = self._places[path]
            if checkout.stores_with_lf(spelt, data):
                return data.replace(b"\r\n", b"\n")
        return data

    def is_tracked(self, path: str) -> bool:
        return self._disk.is_tracked(path)

    def _target(self, link: str) -> str:
        try:
            return os.fsdecode(self._disk.read(link))
        except Unreadable:
            return ""


class CheckedOutTree(Tree):
    """The other way round, for a head that must stay as it is on disk: a commit, as this checkout would write it."""

    def __init__(self, commit: Tree, disk: DiskTree) -> None:
        self._commit, self._disk, self._stored = commit, disk, StoredTree(disk)
        self.location = commit.location
        links = commit.listing.links
        self._links_as_text = (links.keys() & self._stored.listing.links.keys()) - disk.listing.links.keys()
        kept = {link: target for link, target in links.items() if link not in self._links_as_text}
        super().__init__(Listing([*commit.listing.files, *self._links_as_text], kept, commit.listing.unlisted))

    def read_file(self, path: str) -> bytes:
        if path in self._links_as_text:
            return os.fsencode(self._commit.listing.links[path])
        data = self._commit.read_file(path)
        if self._disk.is_file(path) and path not in self._stored.listing.links and path not in self._disk.aliases:
            with contextlib.suppress(Unreadable):
                if (stored := self._stored.read_file(path)) != (on_disk := self._disk.read_file(path)):
                    return on_disk if stored == data else data.replace(b"\r\n", b"\n").replace(b"\n", b"\r\n")
        return data

    def is_tracked(self, path: str) -> bool:
        return self._commit.is_tracked(path)


class _Checkout:
    """How one repository converts its files."""

    def __init__(self, index: git.Index) -> None:
        self._index = index
        self.paths: list[str] = []

    def is_link_as_text(self, path: str) -> bool:
        staged = self._index.staged(path)
        return staged is not None and staged.mode == git.LINK and not self._makes_links

    def stores_with_lf(self, path: str, data: bytes) -> bool:
        """As gitattributes(5) has it, under "text" and "eol"."""
        text, eol = self._attributes.get((path, "text")), self._attributes.get((path, "eol"))
        if text == "unset":
            return False
        if text == "set" or (text != "auto" and eol in ("lf", "crlf")):
            return True
        if b"\0" in data or not (text == "auto" or self._converts_by_default):
            return False
        # A file that was committed with CRLF keeps it.
        staged = self._index.staged(path)
        return staged is None or b"\r\n" not in self._repository.blob(staged.blob)

    @cached_property
    def _repository(self) -> Repository:
        return Repository(self._index.top)

    @cached_property
    def _makes_links(self) -> bool:
        return self._setting("core.symlinks") != "false"

    @cached_property
    def _converts_by_default(self) -> bool:
        return self._setting("core.autocrlf") in ("true", "input")

    @cached_property
    def _attributes(self) -> dict[tuple[str, str], str]:
        given = b"".join(os.fsencode(path) + b"\0" for path in self.paths)
        done = git.run(self._index.top, "check-attr", "-z", "--stdin", "text", "eol", given=given)
        words = os.fsdecode(done.stdout).split("\0")
        return {(words[at], words[at + 1]): words[at + 2] for at in range(0, len(words) - 2, 3)}

    def _setting(self, name: str) -> str:
        # Git has several spellings of true and false; `input` is none of them, and is asked for as it is.
        done = git.run(self._index.top, "config", "--type=bool", "--get", name)
        done = git.run(self._index.top, "config", "--get", name) if done.returncode else done
        return os.fsdecode(done.stdout).strip().lower()
