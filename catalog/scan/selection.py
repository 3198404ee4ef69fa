"""Which parts of the tree are passed over, and why."""

from collections.abc import Callable, Iterable
from itertools import pairwise

from catalog.config import Config
from catalog.scan.built_sites import BuiltSites
from catalog.scan.gitignore import IgnoreFile
from catalog.syntax.files import Files
from catalog.tree.base import DEPENDENCY_FOLDERS
from catalog.tree.paths import basename, parent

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
    **dict.fromkeys(("vendor", "third_party", *DEPENDENCY_FOLDERS), "dependency folder"),
}


def asked_for(config: Config) -> Callable[[str], bool]:
    """Whether to walk a folder with a dependency folder's name: `include` names it, or it is a skill called `venv`."""
    patterns = (pattern for own in config.with_sources() for pattern in own.include)
    named = {part for pattern in patterns if not pattern.startswith("!") for part in pattern.split("/")}
    return lambda folder: (
        basename(folder) in DEPENDENCY_FOLDERS and (basename(folder) in named or _names_a_definition(folder))
    )


def _names_a_definition(folder: str) -> bool:
    *above, name = folder.split("/")
    if name in DEPENDENCY_FOLDERS:
        return name == "venv" and above[-1:] == ["skills"]
    in_host_folder = any(part.startswith(".") and later in DEFINITION_FOLDERS for part, later in pairwise(above))
    return not DEFINITION_FOLDERS.isdisjoint(above[-1:]) or (in_host_folder and _LEFT_OUT[name] != "fixture folder")


class Selection:
    def __init__(self, files: Files, config: Config) -> None:
        self._files = files
        self._config = config
        self.sites = BuiltSites(files)
        # A source is read whatever the folders above it are called, and whatever their `.gitignore` says.
        self._tops = {"", *(source.folder for source in config.open_sources)}
        self._left_out_folders = dict.fromkeys(self._tops, "")
        self._ignored_folders = dict.fromkeys(self._tops, "")
        self._privacy: dict[str, str] = {}
        self._ignore_files = {parent(path): path for path in files.tree.named(".gitignore")}

    def reason(self, path: str) -> str:
        """Why a file is left out; empty if it is not."""
        if self._config.excludes(path):
            return "matches `exclude`"
        if self._config.includes(path):
            return ""
        if reason := _inherited(parent(path), self._left_out_folders, self._left_out):
            return reason
        if site := self.sites.holding(path):
            return f"in the built site {site}/"
        return self.ignoring(path) if self.is_ignored(path) else ""

    def privacy(self, path: str) -> str:
        """Why a file that is part of an entry is not for publishing; empty if it is."""
        if path not in self._privacy:
            self._privacy[path] = self._privacy_through_links(path)
        return self._privacy[path]

    def _privacy_through_links(self, path: str) -> str:
        real = self._files.whole_tree.real_path(path)
        # Skills are often linked from one tool's dot-folder into another's.
        if real != path and "/skills/" not in f"/{real}" and "/." in f"/{real}":
            return "it is a link into a dot-folder, or to a dot-file"
        return self._own_privacy(path) or (self._own_privacy(real) if real != path else "")

    def _own_privacy(self, path: str) -> str:
        if basename(path).startswith("."):
            return "it is a dot-file"
        if self._config.excludes(path):
            return "it matches `exclude`"
        is_ignored = self.is_ignored(path) or self._files.whole_tree.is_ignored_by_git(path)
        return "git ignores it" if is_ignored and not self._config.includes(path) else ""

    def is_ignored(self, path: str) -> bool:
        # As in git, `.gitignore` has no say over a tracked file.
        return bool(self.ignoring(path)) and not self._files.whole_tree.is_tracked(path)

    def ignoring(self, path: str) -> str:
        """Which `.gitignore` has a line for the path, which need not exist; empty if none has."""
        ignored = _inherited(parent(path), self._ignored_folders, lambda folder: self._ignored(folder + "/"))
        return ignored or self._ignored(path)

    def take_in(self, plugin_folders: Iterable[str]) -> None:
        """What the tree's own marketplace offers is no dependency or output, whatever the folders above are called."""
        self._left_out_folders = dict.fromkeys((*self._tops, *plugin_folders), "")

    def _left_out(self, folder: str) -> str:
        sort = _LEFT_OUT.get(basename(folder))
        if sort and not _names_a_definition(folder) and not self._is_project(folder):
            return f"in the {sort} {folder}/"
        return ""

    def _is_project(self, folder: str) -> bool:
        """In a monorepo, `site` is often the source of the website."""
        return basename(folder) == "site" and "package.json" in self._files.tree.children(folder)

    def _ignored(self, path: str) -> str:
        folder = path.rstrip("/")
        while folder not in self._tops and self._ignore_files:
            folder = parent(folder)
            if ignore_file := self._ignore_files.get(folder):
                verdict = self._files.once(_ignore_file, ignore_file).ignores(path[len(folder) :].lstrip("/"))
                if verdict is not None:
                    return f"ignored by {ignore_file}" if verdict else ""
        return ""


def _inherited(folder: str, known: dict[str, str], own_reason: Callable[[str], str]) -> str:
    """The reason of the outermost folder that has one. `known` remembers the answers."""
    unknown = []
    while folder not in known:
        unknown.append(folder)
        folder = parent(folder)
    reason = known[folder]
    for folder in reversed(unknown):
        reason = known[folder] = reason or own_reason(folder)
    return reason


def _ignore_file(files: Files, path: str) -> IgnoreFile:
    return IgnoreFile(files.source(path).text)
