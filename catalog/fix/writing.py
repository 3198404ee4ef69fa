"""Writes a file so that a reader, or a crash, meets either all of the old content or all of the new."""

import contextlib
import errno
import os
import stat
from pathlib import Path


class ChangedMeanwhile(Exception):
    """The file no longer holds what the edit was made from."""


def write_atomically(path: Path, data: bytes, *, expected: bytes | None = None) -> None:
    """An existing file keeps its mode and owner. A symbolic link is replaced, never written through.

    With `expected`, the file must still hold exactly those bytes.
    """
    old = _regular_file(path)
    if old and not os.access(path, os.W_OK):  # a rename would not ask
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(path))
    if expected is None:
        path.parent.mkdir(parents=True, exist_ok=True)
    elif old is None:
        raise ChangedMeanwhile(path)
    temporary = path.with_name(f".catalog-{os.urandom(6).hex()}.tmp")
    try:
        with open(temporary, "xb", opener=lambda name, flags: os.open(name, flags, 0o600 if old else 0o666)) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if old:
            with contextlib.suppress(AttributeError, OSError):  # not on Windows, and not for another's file
                os.chown(temporary, old.st_uid, old.st_gid)
            temporary.chmod(stat.S_IMODE(old.st_mode))
        if expected is not None and (_regular_file(path) is None or path.read_bytes() != expected):
            raise ChangedMeanwhile(path)
        os.replace(temporary, path)
    finally:
        temporary.unlink(missing_ok=True)


def _regular_file(path: Path) -> os.stat_result | None:
    try:
        status = path.lstat()
    except FileNotFoundError:
        return None
    return status if stat.S_ISREG(status.st_mode) else None
