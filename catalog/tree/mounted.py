"""A tree with the commits of other repositories standing in it as folders."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from catalog.model import Checkout, Commit
from catalog.tree.base import Listing, Tree, check_file_count
from catalog.tree.history import latest_commits
from catalog.tree.paths import join, leaves_root, parent
from catalog.tree.revision import GitTree, Repository


class Mount(NamedTuple):
    clone: Path
    commit: str
    address: str


class MountedTree(Tree):
    """`mounts` is keyed by the name of a folder at the top, which `base` does not have."""

    def __init__(self, base: Tree, mounts: Mapping[str, Mount]) -> None:
        self._base, self._mounts = base, mounts
        self._trees = {name: _tree_at(mount.clone, mount.commit) for name, mount in mounts.items()}
        self.location = base.location
        files, links, unlisted = list(base.listing.files), dict(base.listing.links), dict(base.listing.unlisted)
        for name, tree in self._trees.items():
            files += (f"{name}/{path}" for path in tree.listing.files)
            unlisted |= {f"{name}/{path}": reason for path, reason in tree.listing.unlisted.items()}
            unlisted |= {f"{name}/{path}": "a submodule, which is not fetched" for path in tree.absent_submodules}
            for link, target in tree.listing.links.items():
                # A source's link must not reach the files around it, so it is made to lead out of the root.
                leaves = link in tree.broken and tree.broken[link].severity == "warning"
                links[f"{name}/{link}"] = "/" if leaves or leaves_root(join(parent(link), target)) else target
        check_file_count(len(files))
        super().__init__(Listing(files, links, unlisted))

    def read_file(self, path: str) -> bytes:
        tree, inner = self._holder(path)
        return tree.read_file(inner)

    def file_version(self, path: str) -> object:
        tree, inner = self._holder(path)
        return tree.file_version(inner)

    def is_tracked(self, path: str) -> bool:
        tree, inner = self._holder(path)
        return tree.is_tracked(inner)

    def is_ignored_by_git(self, path: str) -> bool:
        tree, inner = self._holder(path)
        return tree.is_ignored_by_git(inner)

    def checkout_folder(self, path: str) -> str:
        name = path.partition("/")[0]
        return f"{name}/" if name in self._mounts else self._base.checkout_folder(path)

    def checkout(self, path: str) -> Checkout:
        name = path.partition("/")[0]
        mount = self._mounts.get(name)
        return Checkout(f"{name}/", "", mount.address, mount.commit) if mount else self._base.checkout(path)

    def commits(self, paths: Collection[str]) -> Mapping[str, tuple[Commit, ...]]:
        by_mount: dict[str, list[str]] = defaultdict(list)
        for path in paths:
            name, _, inner = path.partition("/")
            by_mount[name if name in self._mounts else ""].append(inner if name in self._mounts else path)
        found = dict(self._base.commits(by_mount.pop("", ())))
        for name, own in by_mount.items():
            mount = self._mounts[name]
            found |= {f"{name}/{path}": one for path, one in latest_commits(mount.clone, "", own, mount.commit).items()}
        return found

    def _holder(self, path: str) -> tuple[Tree, str]:
        name, _, inner = path.partition("/")
        return (self._trees[name], inner) if name in self._trees else (self._base, path)


@lru_cache(maxsize=512)
def _tree_at(clone: Path, commit: str) -> GitTree:
    return GitTree(repository_at(clone), commit)


@lru_cache(maxsize=512)
def repository_at(clone: Path) -> Repository:
    return Repository(clone, is_top=True)
