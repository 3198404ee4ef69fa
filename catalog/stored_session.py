"""Keeps a session on disk between runs. Whatever is wrong with the stored one costs only time.

It is a pickle, so it is read only from the user's own cache, and never from a folder that a scanned tree could fill.
"""

import contextlib
import copyreg
import gc
import hashlib
import os
import pickle
import tempfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from catalog.dialects.detection import DIALECTS
from catalog.dialects.kit.dialect import Dialects
from catalog.dialects.kit.host import Host
from catalog.resources import code_version
from catalog.session import Session, without_collecting

WORTH_STORING = 500  # results that had to be made. A stale session is still sound, so a small edit is not stored.
_SEAL_LENGTH = 72
MOST_BYTES = 400 * 1024 * 1024


@contextlib.contextmanager
def stored_session(cache: Path | None, root: Path, purpose: str) -> Iterator[Session]:
    """Each `purpose` has its own, so that `check` need not load what only a build uses."""
    if cache is None:
        yield Session()
        return
    file = cache / "sessions" / f"{hashlib.sha256(os.fsencode(root.resolve())).hexdigest()[:24]}-{purpose}"
    with without_collecting():
        session = _load(file) or Session()
        yield session
        if session.results_made() >= WORTH_STORING:
            with contextlib.suppress(Exception):  # pickle raises many kinds
                _store(session, file)
        gc.freeze()  # only a command uses the cache, and it ends too soon for a search for cycles to pay


def _load(file: Path) -> Session | None:
    try:
        with file.open("rb") as stream:
            if stream.read(_SEAL_LENGTH) != _seal(stream):
                return None
            stream.seek(_SEAL_LENGTH)
            return Session(memos=pickle.load(stream))
    except Exception:
        return None


def _store(session: Session, file: Path) -> None:
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    # Moved in whole, so another process reads either this or the one before.
    with tempfile.TemporaryDirectory(dir=file.parent.parent) as folder:
        with Path(folder, file.name).open("w+b") as stream:
            stream.seek(_SEAL_LENGTH)
            pickler = pickle.Pickler(stream, pickle.HIGHEST_PROTOCOL)
            # Results are keyed by these very objects, so a copy of one would find nothing.
            pickler.dispatch_table = {
                **copyreg.dispatch_table,
                Dialects: lambda _: (_dialects, ()),
                Host: lambda host: (_host, (host.name,)),
            }
            pickler.dump(session.memos)
            seal = _seal(stream)
            stream.seek(0)
            stream.write(seal)
        os.replace(Path(folder, file.name), file)
    _drop_oldest(file.parent)


def _seal(stream: BinaryIO) -> bytes:
    """What a file starts with: the version of the code that wrote it, and a checksum of the rest."""
    stream.seek(_SEAL_LENGTH)
    checksum = 0
    while chunk := stream.read(1 << 20):
        checksum = zlib.crc32(chunk, checksum)
    return f"{code_version()}{checksum:08x}".encode()


def _drop_oldest(folder: Path) -> None:
    total = 0
    for status, file in sorted(((one.stat(), one) for one in folder.iterdir()), key=lambda pair: -pair[0].st_mtime):
        if total and total + status.st_size > MOST_BYTES:
            file.unlink()
        total += status.st_size


def _dialects() -> Dialects:
    return DIALECTS


def _host(name: str) -> Host:
    return DIALECTS.hosts[name]
