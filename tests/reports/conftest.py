import os

import pytest
from support import git, run, write


class Checkout:
    """A real repository, on a branch that has just left `main`."""

    def __init__(self, root, files):
        self.root = root
        root.mkdir(exist_ok=True)
        self.git("init", "-q", "-b", "main")
        self.commit(files)
        self.git("switch", "-qc", "change")

    def git(self, *arguments):
        return git(self.root, *arguments).strip()

    def edit(self, files):
        """None deletes a file."""
        for name in (name for name, content in files.items() if content is None):
            (self.root / name).unlink()
        write(self.root, {name: content for name, content in files.items() if content is not None})
        return self

    def commit(self, files=None):
        self.edit(files or {})
        self.git("add", "-A")
        self.git("commit", "-q", "--allow-empty", "-m", "Edit")
        return self.git("rev-parse", "HEAD")

    def report(self, *arguments):
        return run(self.root, "report", "--base", "main", *arguments)

    def json(self, *arguments):
        result = self.report("--format", "json", *arguments)
        assert result.code in (0, 1), result.err
        return result.json

    def changes(self, *arguments):
        return {change["name"]: change for change in self.json(*arguments)["changes"]}


@pytest.fixture
def checkout(tmp_path):
    return lambda files: Checkout(tmp_path / "repository", files)


@pytest.fixture(autouse=True)
def plain_git(monkeypatch, tmp_path):
    """Neither the developer's settings nor the CI system that runs these tests may reach them."""
    for name in list(os.environ):
        if name.startswith(("GITHUB_", "CI_", "GH_", "CATALOG_")):
            monkeypatch.delenv(name)
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path.parent))
