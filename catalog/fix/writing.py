"""Writes a file so that a reader, or a crash, meets either all of the old content or all of the new."""

import contextlib
import errno
import os
import signal
import stat
import threading
from collections.abc import Iterator
from pathlib import Path

_STOP_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT") if hasattr(signal, name)]


class ChangedMeanwhile(Exception):
    """The file no longer holds what the edit was made from."""


class HardLinked(Exception):
    """The file has other names. Replacing it would part them; writing in place could edit a file outside the root."""


def write_atomically(path: Path, data: bytes, *, expected: bytes | None = None) -> None:
    """An existing file keeps its mode and owner. A symbolic link is replaced, never written through.

    With `expected`, the file must still hold exactly those bytes.
    """
    old = _regular_file(path)
    if old and old.st_nlink > 1:
        raise HardLinked(path)
    if old and not os.access(path, os.W_OK):  # a rename would not ask
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(path))
    if expected is None:
        path.parent.mkdir(parents=True, exist_ok=True)
    elif old is None:
        raise ChangedMeanwhile(path)
    temporary = path.with_name(f".catalog-{os.urandom(6).hex()}.tmp")
    with stopping_afterwards():
        try:
            _create(temporary, data, 0o600 if old else 0o666)
            if old:
                with contextlib.suppress(AttributeError, OSError):  # not on Windows, and not for another's file
                    os.chown(temporary, old.st_uid, old.st_gid)
                temporary.chmod(stat.S_IMODE(old.st_mode))
            if expected is not None and (_regular_file(path) is None or path.read_bytes() != expected):
                raise ChangedMeanwhile(path)
            os.replace(temporary, path)
        finally:
            temporary.unlink(missing_ok=True)


def _create(path: Path, data: bytes, mode: int) -> None:
    """On Linux the file gets its name only after the slow part, so that even `kill -9` leaves nothing behind."""
    with contextlib.suppress(AttributeError, OSError):  # any real trouble shows again below
        nameless = os.open(path.parent, os.O_TMPFILE | os.O_WRONLY, mode)
        with _filled(nameless, data):
            # Python follows the link in /proc only when it is given a descriptor, which this absolute path ignores.
            os.link(f"/proc/self/fd/{nameless}", path, src_dir_fd=nameless)
        return
    with _filled(os.open(path, os.O_CREAT | os.O_EXCL | os.O_WRONLY | getattr(os, "O_BINARY", 0), mode), data):
        return


@contextlib.contextmanager
def _filled(descriptor: int, data: bytes) -> Iterator[None]:
    with open(descriptor, "wb") as file:
        file.write(data)
        file.flush()
        os.fsync(descriptor)
        yield


@contextlib.contextmanager
def stopping_afterwards() -> Iterator[list[int]]:
    """A request to stop waits for the block, since most would end the process without running any `finally`.

    The block is given the signals that have come so far.
    """
    received: list[int] = []
    numbers = _STOP_SIGNALS if threading.current_thread() is threading.main_thread() else []
    previous = {number: signal.signal(number, lambda got, _: received.append(got)) for number in numbers}
    try:
        yield received
    finally:
        for number, handler in previous.items():
            signal.signal(number, handler)
        for number in received:
            signal.raise_signal(number)


def _regular_file(path: Path) -> os.stat_result | None:
    try:
        status = path.lstat()
    except FileNotFoundError:
        return None
    return status if stat.S_ISREG(status.st_mode) else None
