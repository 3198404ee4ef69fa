"""One `.gitignore`, asked about one level of a path at a time, as git asks.

`pathspec` lets a pattern match through the folders below it, which differs from git once a line starts with `!`.
Its expressions can also take for ever on a line of many stars, and these files are untrusted.
"""

import re
from fnmatch import fnmatchcase, translate
from typing import NamedTuple

_LONGEST_LINE = 1000


class _Pattern(NamedTuple):
    parts: list[str]
    folders_only: bool
    ignores: bool


class IgnoreFile:
    def __init__(self, text: str) -> None:
        lines = (line for line in text.split("\n") if line.strip("!/ ") and line[0] != "#")
        self._patterns = [_pattern(line) for line in lines if len(line) < _LONGEST_LINE]
        # Few names fit any line, and one expression for all of them says so soonest.
        self._any_name = re.compile("|".join({translate(pattern.parts[-1]) for pattern in self._patterns}))

    def ignores(self, path: str) -> bool | None:
        """None if no line speaks of the path. A folder's path ends with `/`."""
        names = path.rstrip("/").split("/")
        for pattern in reversed(self._patterns) if self._any_name.match(names[-1]) else ():
            if (path.endswith("/") or not pattern.folders_only) and _fits(pattern.parts, names):
                return pattern.ignores
        return None


def _pattern(line: str) -> _Pattern:
    glob = re.sub(r"\\(.)", lambda match: f"[{match[1]}]" if match[1] in "*?[ " else match[1], line.removeprefix("!"))
    glob = glob.rstrip(" ").replace("[^", "[!")
    parts = glob.strip("/").split("/")
    if "/" not in glob.rstrip("/"):
        parts.insert(0, "**")
    if parts[-1] == "**":
        parts.append("*")  # everything inside a folder, but not the folder
    return _Pattern(parts, glob.endswith("/"), not line.startswith("!"))


def _fits(parts: list[str], names: list[str]) -> bool:
    if not fnmatchcase(names[-1], parts[-1]):
        return False
    reached = [0]
    for part in parts:
        if part == "**":
            reached = list(range(reached[0], len(names) + 1))
        elif not (reached := [at + 1 for at in reached if at < len(names) and fnmatchcase(names[at], part)]):
            return False
    return len(names) in reached
