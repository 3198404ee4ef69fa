"""The cache's copies of git sources. Nothing is ever checked out: files are read from the objects of HEAD."""

import hashlib
import os
import re
import subprocess
import sys
from collections.abc import Sequence
from datetime import UTC, datetime

from catalog.model import CatalogError
from catalog.resources import cache_folder
from catalog.tree import git

_INCOMING = "refs/catalog/incoming"
_USER = re.compile(r"(?<=://)[^\s/]*@")


class Clone:
    def __init__(self, address: str, revision: str) -> None:
        self._address, self._revision = address, revision
        self.shown = _USER.sub("", address).partition("?")[0]  # with no password, which may change
        name = hashlib.sha256(f"{self.shown}\n{revision}".encode(errors="replace")).hexdigest()[:24]
        self.folder = cache_folder() / "sources" / name
        self._head = self.folder / ".git" / "HEAD"

    @property
    def commit(self) -> str:
        """Empty until a fetch has finished."""
        head = self._head.read_text().strip() if self._head.is_file() else ""
        return "" if head.startswith("ref:") else head

    @property
    def fetched(self) -> datetime:
        return datetime.fromtimestamp(self._head.stat().st_mtime, UTC)

    def fetch(self, transports: Sequence[str], *, is_watched: bool) -> None:
        """HEAD moves last, so a failure leaves the last good copy. Git may prompt only if somebody `is_watched`."""
        from filelock import FileLock

        self.folder.mkdir(parents=True, exist_ok=True)
        with FileLock(self.folder / "fetching.lock"):
            self._run("init", "--quiet", "--template=")
            for left in (self.folder / ".git").rglob("*.lock"):  # by a fetch that was killed
                left.unlink()
            self._download(transports, is_watched)
            self._run("update-ref", "--no-deref", "HEAD", f"{_INCOMING}^{{commit}}")
            self._head.touch()

    def _download(self, transports: Sequence[str], is_watched: bool) -> None:
        quiet = {"GIT_TERMINAL_PROMPT": "0", "GCM_INTERACTIVE": "never", "SSH_ASKPASS_REQUIRE": "never"}
        environment = git.environment() | {"GIT_ALLOW_PROTOCOL": ":".join(transports)} | ({} if is_watched else quiet)
        options = ("--no-tags", "--no-recurse-submodules", "--no-write-fetch-head", "--no-auto-gc")
        command = git.command("fetch", "--progress" if is_watched else "--quiet", *options, "--", self._address)
        done = subprocess.run(
            [*command, f"+{self._revision}:{_INCOMING}"],
            cwd=self.folder,
            env=environment,
            stdin=None if is_watched else subprocess.DEVNULL,
            stderr=sys.stderr if is_watched else subprocess.PIPE,
            start_new_session=not is_watched,  # with no terminal, ssh cannot ask either
        )
        if done.returncode:
            raise CatalogError(_without_passwords(done.stderr) if done.stderr else "git failed, and said why above.")

    def _run(self, *arguments: str) -> None:
        if (done := git.run(self.folder, *arguments)).returncode:
            raise CatalogError(_without_passwords(done.stderr))


def _without_passwords(said: bytes) -> str:
    return re.sub(r"(://\S*?)\?[^\s']*", r"\1", _USER.sub("", os.fsdecode(said).strip()))
