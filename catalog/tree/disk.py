"""A folder on disk as a `Tree`."""

import os
import time
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping
from pathlib import Path

from catalog import limits
from catalog.model import SITE_MARKER, CatalogError, Checkout, Commit, Detail, Fault
from catalog.tree import git
from catalog.tree.base import (
    BUILT_SITE,
    DEPENDENCY_FOLDERS,
    SITE_MARKER_OPENING,
    VERSION_CONTROL,
    Listing,
    Tree,
    Unreadable,
    check_file_count,
)
from catalog.tree.history import latest_commits
from catalog.tree.paths import ancestors

_DENIED = Fault("unreadable-file", "file-denied", "The file cannot be read: {other}", "Check its permissions.")
_BUILD_IN_PROGRESS = ".catalog-stage"
_COARSEST_CLOCK_NS = 2 * 10**9  # FAT's


class DiskTree(Tree):
    """`enter` may ask for a dependency folder or an uncommitted site, which are otherwise not worth the walk."""

    def __init__(self, root: Path, enter: Callable[[str], bool] = lambda folder: False) -> None:
        self.root = root
        self._prefix = os.path.join(os.path.realpath(root), "")
        self.location = Path(self._prefix).parts[-2:]
        self.indexes = git.Indexes(Path(self._prefix))
        super().__init__(self._walk(enter))

    def is_tracked(self, path: str) -> bool:
        link = next((folder for folder in ancestors(path) if folder in self.listing.links), None)
        return self.indexes.has_file(link or path)

    def is_ignored_by_git(self, path: str) -> bool:
        found = self.indexes.locate(path)
        return bool(found and not found[0].staged(found[1]) and found[0].ignores(found[1]))

    def checkout_folder(self, path: str) -> str:
        found = self.indexes.locate(path)
        return path.removesuffix(found[1]) if found and not found[0].prefix else ""

    def checkout(self, path: str) -> Checkout:
        found = self.indexes.locate(path)
        if not found:
            return Checkout("")
        index, folder = found[0], self.checkout_folder(path)
        return Checkout(folder, index.prefix, index.remote, (folder and index.head) or "HEAD")

    def commits(self, paths: Collection[str]) -> Mapping[str, tuple[Commit, ...]]:
        by_index: dict[git.Index, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
        for path in paths:
            if (found := self.indexes.locate(self.real_path(path))) and found[0].staged(found[1]):
                by_index[found[0]][found[1]].append(path)
        return {
            path: commits
            for index, own in by_index.items()
            for spelt, commits in latest_commits(index.top, index.prefix, own).items()
            for path in own[spelt]
        }

    def read_file(self, path: str) -> bytes:
        try:
            with open(self._prefix + path, "rb", buffering=0) as file:
                too_long = os.fstat(file.fileno()).st_size > limits.FILE_BYTES
                return bytes(limits.FILE_BYTES + 1) if too_long else file.readall()
        except OSError as error:
            raise Unreadable(_DENIED.about(Detail(other=str(error.strerror)))) from error

    def file_version(self, path: str) -> object:
        stamp = self._stamp(path)
        # A second edit within one tick of the file system's clock would leave the stamp as it is.
        is_settled = stamp and abs(time.time_ns() - stamp[0]) > _COARSEST_CLOCK_NS
        return stamp if is_settled else super().file_version(path)

    def state(self) -> object:
        """Differs from that of an earlier tree if anything in it was edited since."""
        stamps = {path: self._stamp(path) for path in self.listing.files if path not in self.litter}
        # `git add --force` edits no file, and yet brings one in.
        index = self.indexes.locate(".gitignore") if self.named(".gitignore") else None
        return stamps, self.listing.links, self.listing.unlisted, set(index[0].files) if index else None

    def _stamp(self, path: str) -> tuple[int, ...]:
        try:
            status = os.lstat(self._prefix + path)
        except OSError:
            return ()
        return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino

    def _walk(self, enter: Callable[[str], bool]) -> Listing:
        files: list[str] = []
        links: dict[str, str] = {}
        unlisted: dict[str, str] = {}
        folders = [""]
        while folders:
            folder = folders.pop()
            try:
                with os.scandir(self._prefix + folder) as found:
                    items = list(found)
            except OSError as error:
                if not folder:
                    raise CatalogError(f"Cannot read the folder {self.root}: {error.strerror}.") from error
                unlisted[folder[:-1]] = f"the folder cannot be read: {error.strerror}"
                continue
            if folder and any(map(_marks_a_site, items)) and self._is_left_shut(folder[:-1], enter):
                if not f"/{folder}".endswith(f"/{_BUILD_IN_PROGRESS}/"):
                    unlisted[folder[:-1]] = BUILT_SITE
                continue
            for item in items:
                path = folder + item.name
                if item.name == ".git" or (item.name in VERSION_CONTROL and not self.indexes.has_folder(path)):
                    continue
                if item.name in DEPENDENCY_FOLDERS and not item.is_file(follow_symlinks=False) and not enter(path):
                    if not _is_only_bytecode(item):
                        unlisted[path] = "dependency folder"
                elif item.is_symlink():
                    links[path] = self._link_target(item.path)
                elif item.is_dir():
                    folders.append(path + "/")
                elif item.is_file():
                    files.append(path)
            check_file_count(len(files))
        return Listing(files, links, unlisted)

    def _is_left_shut(self, site: str, enter: Callable[[str], bool]) -> bool:
        """A committed site is walked, since its marker may be anyone's work."""
        return not (enter(site) or self.indexes.has_folder(site) or self.indexes.has_file(site))

    def _link_target(self, link: str) -> str:
        target = os.readlink(link)
        # An absolute link may spell the root as the user does, through links of its own.
        for prefix in (self._prefix, os.path.join(os.path.abspath(self.root), "")):
            if target.startswith(prefix):
                target = os.path.relpath(self._prefix + target[len(prefix) :], os.path.dirname(link))
        return target.replace(os.sep, "/")


def _marks_a_site(item: os.DirEntry[str]) -> bool:
    if item.name != SITE_MARKER or not item.is_file(follow_symlinks=False):
        return False
    try:
        with open(item, "rb") as file:
            return file.read(len(SITE_MARKER_OPENING)) == SITE_MARKER_OPENING.encode()
    except OSError:
        return False


def _is_only_bytecode(folder: os.DirEntry[str]) -> bool:
    if folder.name != "__pycache__" or not folder.is_dir(follow_symlinks=False):
        return False
    try:
        with os.scandir(folder) as items:
            return all(item.name.endswith(".pyc") and not item.is_dir() for item in items)
    except OSError:
        return False
