"""Where a site is written. A build works in a staging folder, and touches the last site only once it has finished."""

import contextlib
import hashlib
import json
import os
import shutil
import signal
import tempfile
import threading
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from catalog.model import SITE_MARKER, CatalogError
from catalog.site.cache import Cache, digest

_STAGE = ".catalog-stage"
_MARKER_TITLE = "# Made by `catalog build`, which replaces the files listed here and leaves any others alone."


class Destination:
    """`standing` gives the key of each file of the last site that is still as it was written."""

    def __init__(self, folder: Path, cache: Path | None, standing: Mapping[str, str] | None = None) -> None:
        self.folder = folder
        self.cache = cache  # where results are kept between builds, if anywhere
        self.keys: dict[str, str] = {}
        self._standing = standing or {}

    def needs(self, key: str, *paths: str) -> bool:
        """Claims paths for the content that `key` stands for, and says whether they must be written."""
        self.keys.update(dict.fromkeys(paths, key))
        return any(self._standing.get(path) != key for path in paths)

    def put(self, path: str, text: str) -> None:
        if self.needs(digest(text), path):
            write(self.folder, path, text)


def write(folder: Path, path: str, content: str | bytes) -> None:
    target, data = f"{folder}/{path}", content.encode("utf-8", "replace") if isinstance(content, str) else content
    try:
        file = open(target, "wb")  # noqa: SIM115
    except FileNotFoundError:
        os.makedirs(os.path.dirname(target), exist_ok=True)
        file = open(target, "wb")  # noqa: SIM115
    with file:
        file.write(data)


def mark(folder: Path, made: Iterable[str]) -> None:
    write(folder, SITE_MARKER, "".join(f"{line}\n" for line in (_MARKER_TITLE, *sorted({*made} - {SITE_MARKER}))))


def stamps(folder: Path) -> dict[str, str]:
    """Each file below a folder, with its size and time. Links are not followed."""
    found = {}
    below = [""]
    while below:
        prefix = below.pop()
        with os.scandir(f"{folder}/{prefix}") as items:
            for item in items:
                if not item.is_dir(follow_symlinks=False):
                    status = item.stat(follow_symlinks=False)
                    found[prefix + item.name] = f"{status.st_size} {status.st_mtime_ns}"
                elif prefix or item.name not in (".git", _STAGE):
                    below.append(f"{prefix}{item.name}/")
    return found


@contextlib.contextmanager
def replacing(out: Path, sources: Iterable[Path], cache_folder: Path | None) -> Iterator[Destination]:
    """If the block fails, `out` stays as it was."""
    out = out.resolve()
    with _only_builder(out):
        _refuse_if_foreign(out, sources)
        is_new, stage, ledger_key = not out.exists(), out / _STAGE, digest("ledger", str(out))
        shutil.rmtree(stage, ignore_errors=True)
        try:
            mark(stage, ())  # so that no scan takes what a killed build left for definitions
            before = stamps(out)
            with Cache(cache_folder) as cache:
                ledger = json.loads(cache.get(ledger_key) or "{}")
            destination = Destination(
                stage, cache_folder, {path: key for path, (key, stamp) in ledger.items() if before.get(path) == stamp}
            )
            try:
                yield destination
            except OSError as error:
                raise CatalogError(
                    f"The site could not be written: {error.strerror or error}. {out} was not changed. "
                    "Free some disk space or grant write access, and build again."
                ) from error
            with _uninterrupted():
                after = before | _move_in(destination, out, before)
            with Cache(cache_folder) as cache:
                cache.put(ledger_key, json.dumps({path: (key, after[path]) for path, key in destination.keys.items()}))
        finally:
            shutil.rmtree(stage, ignore_errors=True)
            if is_new:
                with contextlib.suppress(OSError):
                    out.rmdir()


def _refuse_if_foreign(out: Path, sources: Iterable[Path]) -> None:
    if out.exists() and not out.is_dir():
        raise CatalogError(f"{out} is a file. Give a new or empty folder with --out.")
    if any(source.resolve().is_relative_to(out) for source in sources):
        raise CatalogError(f"{out} holds the files that the site is made from. Give a new or empty folder with --out.")
    if out.exists() and set(os.listdir(out)) - {_STAGE} and not (out / SITE_MARKER).is_file():
        raise CatalogError(
            f"{out} is not empty, and catalog did not make it; nothing was changed. Give a new or empty folder with --out."
        )


def _move_in(destination: Destination, out: Path, before: Mapping[str, str]) -> dict[str, str]:
    stage, marker = destination.folder, out / SITE_MARKER
    staged = stamps(stage)
    made = {*staged, *destination.keys}
    # The marker is only believed about files that are really in the folder.
    earlier = before.keys() & marker.read_text("utf-8", "replace").split("\n") if marker.is_file() else set()
    # It names both sites while they are mixed, so that the next build can clear up after a kill.
    mark(stage, made | earlier)
    os.replace(stage / SITE_MARKER, marker)
    for path in earlier - made:
        (out / path).unlink(missing_ok=True)
        with contextlib.suppress(OSError):
            os.removedirs((out / path).parent)
    _merge(str(stage), str(out))
    if earlier - made:
        mark(stage, made)
        os.replace(stage / SITE_MARKER, marker)
    return staged


def _merge(source: str, target: str) -> None:
    for name in os.listdir(source):
        new, old = os.path.join(source, name), os.path.join(target, name)
        if os.path.islink(old):
            os.unlink(old)
        if os.path.isdir(old) and os.path.isdir(new):
            _merge(new, old)
        else:
            os.replace(new, old)


@contextlib.contextmanager
def _only_builder(out: Path) -> Iterator[None]:
    from filelock import FileLock, Timeout

    # Not in the site, which is published, and not in the cache, which may be read-only.
    name = hashlib.sha256(os.fsencode(out) + os.fsencode(os.path.expanduser("~"))).hexdigest()[:24]
    try:
        held = FileLock(Path(tempfile.gettempdir(), f"catalog-{name}.lock"), timeout=0).acquire()
    except Timeout:
        raise CatalogError(f"Another build is writing {out}. Wait for it, or give another folder with --out.") from None
    with held:
        yield


@contextlib.contextmanager
def _uninterrupted() -> Iterator[None]:
    """Moving the files in takes a moment, and Ctrl+C would leave two sites mixed."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    previous = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, previous)
