"""Which parts of the tree are passed over, and why."""

import re
from collections.abc import Callable
from itertools import pairwise
from typing import Any

from catalog.config import Config, matches
from catalog.syntax.files import Files
from catalog.tree import basename, parent

# Inside these, a folder called `build` or `fixtures` is a definition's name, not a place for output or test data.
DEFINITION_FOLDERS = frozenset(
    {
        "agents",
        "agent",
        "commands",
        "command",
        "skills",
        "plugins",
        "prompts",
        "instructions",
        "rules",
        "workflows",
        "categories",
    }
)
_LEFT_OUT = {
    **dict.fromkeys(("fixtures", "__fixtures__", "testdata"), "fixture folder"),
    **dict.fromkeys(("dist", "build", "out", "site", "_site", "target"), "output folder"),
    **dict.fromkeys(("vendor", "third_party"), "dependency folder"),
}


def asked_for(config: Config) -> Callable[[str], bool]:
    """Whether `include` names a dependency folder, which the walk otherwise never enters."""
    return lambda folder: any(basename(folder) in pattern.split("/") for pattern in config.include)


class Selection:
    def __init__(self, files: Files, config: Config) -> None:
        self._files = files
        self._config = config
        self._folders = {"": ""}
        self._ignore_files = {parent(path): path for path in files.tree.named(".gitignore") if files.source(path).text}

    def reason(self, path: str) -> str:
        """Why a file is left out; empty if it is not."""
        if matches(self._config.exclude, path):
            return "matches `exclude`"
        if matches(self._config.include, path):
            return ""
        return self._folder_reason(parent(path)) or self._ignored(path)

    def _folder_reason(self, folder: str) -> str:
        unknown = []
        while folder not in self._folders:
            unknown.append(folder)
            folder = parent(folder)
        reason = self._folders[folder]
        for folder in reversed(unknown):
            sort = _LEFT_OUT.get(basename(folder))
            if not reason and sort and not self._names_a_definition(folder):
                reason = f"in the {sort} {folder}/"
            reason = self._folders[folder] = reason or self._ignored(folder + "/")
        return reason

    def _names_a_definition(self, folder: str) -> bool:
        above = parent(folder).split("/")
        in_host_folder = any(part.startswith(".") and later in DEFINITION_FOLDERS for part, later in pairwise(above))
        return above[-1] in DEFINITION_FOLDERS or (in_host_folder and _LEFT_OUT[basename(folder)] != "fixture folder")

    def _ignored(self, path: str) -> str:
        folder = path.rstrip("/")
        while folder and self._ignore_files:
            folder = parent(folder)
            if ignore_file := self._ignore_files.get(folder):
                verdict = self._files.once(_ignore_rules, ignore_file)(path[len(folder) :].lstrip("/"))
                if verdict is not None:
                    return f"ignored by {ignore_file}" if verdict else ""
        return ""


def _ignore_rules(files: Files, path: str) -> Callable[[str], bool | None]:
    from pathspec import GitIgnoreSpec

    patterns: list[Any] = []
    for line in files.source(path).text.split("\n"):
        try:
            # Git skips a pattern that it cannot read; one with many stars could also take forever to match.
            patterns += GitIgnoreSpec.from_lines([line]).patterns if len(re.findall(r"\*+", line)) < 7 else ()
        except (ValueError, re.error):
            continue
    spec = GitIgnoreSpec(patterns)
    return lambda relative: spec.check_file(relative).include
