"""Changes several files under one root, all of them or none.

Each step notes how to undo itself. After a failure or a request to stop, the steps taken are undone, last first.
Only a power cut or `kill -9` can leave the work half done, and then each file is still whole.
"""

import os
import stat
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path, PureWindowsPath
from typing import NamedTuple, TypeAlias

from catalog.fix.writing import ChangedMeanwhile, HardLinked, stopping_afterwards, write_atomically
from catalog.model import CatalogError


class Write(NamedTuple):
    path: str  # from the root, with `/`
    data: bytes
    expected: bytes | None = None  # what the file must hold now; None: there must be no such file
    executable: bool | None = None  # None: an old file keeps its mode, and a new one is not executable


class MovePath(NamedTuple):
    """Of a file, a folder or a link. Nothing may be at `to`."""

    path: str
    to: str


class Repoint(NamedTuple):
    """Gives a symbolic link another target."""

    path: str
    target: str


Change: TypeAlias = Write | MovePath | Repoint


class NotCommitted(CatalogError):
    """The message says which file was in the way, and whether all is as it was."""


class _Obstacle(Exception):
    pass


def commit(root: Path, changes: Iterable[Change]) -> None:
    """Make the changes in their order, with the folders that they need, the root included. No link is gone through."""
    work = _Transaction(root)
    with stopping_afterwards() as stop_requests:
        try:
            for change in changes:
                work.make(change)
                if stop_requests:
                    raise _Obstacle("The command was interrupted.")
        except BaseException as error:
            left = work.roll_back()
            if not left and not isinstance(error, _Obstacle):
                raise
            state = f"These could not be put back, so check them: {', '.join(left)}" if left else "Nothing was changed."
            raise NotCommitted(f"{error} {state}".strip()) from error


class _Transaction:
    def __init__(self, root: Path) -> None:
        self._root = Path(os.path.realpath(root))
        self._undo: list[tuple[Path, Callable[[], object]]] = []

    def make(self, change: Change) -> None:
        try:
            if isinstance(change, Write):
                self._write(change)
            elif isinstance(change, MovePath):
                self._move(change)
            else:
                self._repoint(change)
        except ChangedMeanwhile as error:
            raise _Obstacle(f"{change.path} changed after it was read. Run the command again.") from error
        except HardLinked as error:
            raise _Obstacle(
                f"{change.path} is a hard link, and a new file would part it from its other names. Make it a copy."
            ) from error
        except OSError as error:
            raise _Obstacle(
                f"{change.path} could not be changed: {error.strerror}. Check that it and its folder can be written."
            ) from error

    def roll_back(self) -> list[str]:
        """Returns the paths that could not be put back."""
        left = []
        for path, undo in reversed(self._undo):
            try:
                undo()
            except (OSError, ChangedMeanwhile, HardLinked):
                left.append(os.path.relpath(path, self._root))
        return left

    def _write(self, change: Write) -> None:
        file = self._place(change.path)
        if change.expected is None:
            self._make_room(file, change.path)
            write_atomically(file, change.data)
            self._undo.append((file, file.unlink))
        else:
            write_atomically(file, change.data, expected=change.expected)
            self._undo.append((file, partial(write_atomically, file, change.expected, expected=change.data)))
        if change.executable is not None:
            mode = stat.S_IMODE(file.stat().st_mode)
            file.chmod(mode | (mode & 0o444) >> 2 if change.executable else mode & ~0o111)
            self._undo.append((file, partial(file.chmod, mode)))

    def _move(self, change: MovePath) -> None:
        old, new = self._place(change.path), self._place(change.to)
        # Where letter case does not count, the new spelling seems to be there already.
        if change.path.casefold() != change.to.casefold() or new.name in os.listdir(new.parent):
            self._make_room(new, change.to)
        os.rename(old, new)
        self._undo.append((new, partial(os.rename, new, old)))

    def _repoint(self, change: Repoint) -> None:
        link = self._place(change.path)
        before, is_folder = os.readlink(link), link.is_dir()
        link.unlink()
        self._undo.append((link, partial(link.symlink_to, before, is_folder)))
        link.symlink_to(change.target, is_folder)
        self._undo.append((link, link.unlink))

    def _place(self, path: str) -> Path:
        parts = path.split("/")
        if {"", ".", ".."} & {*parts, *path.split(os.sep)} or (os.name == "nt" and PureWindowsPath(path).anchor):
            raise _Obstacle(f"{path} is not a path inside the root.")
        for depth in range(1, len(parts)):
            folder = self._root.joinpath(*parts[:depth])
            if Path(os.path.realpath(folder)) != folder or folder.is_symlink():
                link = "/".join(parts[:depth])
                raise _Obstacle(f"{path} lies behind the symbolic link {link}, and links are not written through.")
        return self._root.joinpath(*parts)

    def _make_room(self, file: Path, shown: str) -> None:
        if os.path.lexists(file):
            raise _Obstacle(f"{shown} exists already. Move it away first.")
        for folder in reversed(file.parents):
            if not folder.exists():
                folder.mkdir()
                self._undo.append((folder, folder.rmdir))
