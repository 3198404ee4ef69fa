"""Results by the digest of their input, kept between builds. Any trouble with it costs only time."""

import contextlib
import hashlib
import json
import sqlite3
import zlib
from pathlib import Path

from catalog.resources import code_version

MOST_BYTES = 400 * 1024 * 1024
_serialized = json.JSONEncoder(check_circular=False, default=repr).encode  # far quicker than repr


def digest(*values: object) -> str:
    """For strings, numbers, and tuples, lists and dictionaries of them."""
    made = hashlib.sha256(code_version().encode())
    for value in values:
        data = (value if isinstance(value, str) else _serialized(value)).encode("utf-8", "surrogatepass")
        made.update(b"%d:" % len(data))
        made.update(data)
    return made.hexdigest()[:32]


class Cache:
    """New values are stored when the `with` block ends."""

    def __init__(self, folder: Path | None) -> None:
        """With no folder, nothing is kept."""
        self._file = (folder or Path()) / "results.sqlite"
        self._fresh: dict[str, bytes] = {}
        self._database: sqlite3.Connection | None = None
        if folder is None:
            return
        try:
            self._file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._database = sqlite3.connect(self._file, timeout=5)
            self._database.execute("PRAGMA synchronous = OFF")
            self._database.execute("CREATE TABLE IF NOT EXISTS results (key TEXT PRIMARY KEY, value BLOB)")
        except (OSError, sqlite3.Error) as error:
            self._give_up(error)

    def __enter__(self) -> "Cache":
        return self

    def __exit__(self, *failure: object) -> None:
        try:
            if self._database and self._fresh and not failure[0]:
                self._store(self._database)
        except sqlite3.Error as error:
            self._give_up(error)
        if self._database:
            self._database.close()

    def get(self, key: str) -> str | None:
        try:
            row = (
                self._database and self._database.execute("SELECT value FROM results WHERE key = ?", (key,)).fetchone()
            )
            text = zlib.decompress(row[0]).decode("utf-8", "surrogatepass") if row else ""
        except (sqlite3.Error, zlib.error, TypeError, ValueError) as error:
            self._give_up(error)
            return None
        # The key is stored under zlib's checksum too, so a damaged index cannot hand over another value.
        return text[len(key) :] if text.startswith(key) else None

    def put(self, key: str, value: str) -> None:
        if self._database:
            self._fresh[key] = zlib.compress((key + value).encode("utf-8", "surrogatepass"), 1)

    def _store(self, database: sqlite3.Connection) -> None:
        with database:
            database.executemany("REPLACE INTO results VALUES (?, ?)", self._fresh.items())
            total, free, size = (
                database.execute(f"PRAGMA {name}").fetchone()[0]
                for name in ("page_count", "freelist_count", "page_size")
            )
            if (total - free) * size > MOST_BYTES:
                # Row ids rise with time, so this drops the older half.
                database.execute("DELETE FROM results WHERE rowid <= (SELECT avg(rowid) FROM results)")

    def _give_up(self, error: Exception) -> None:
        if self._database:
            self._database.close()
        self._database = None
        if not isinstance(error, OSError) and "locked" not in str(error):
            with contextlib.suppress(OSError):
                self._file.unlink()
