"""The configuration as data, and what it says about a path."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import Any, NamedTuple

from catalog.model import CatalogError, KeyPath, Severity
from catalog.tree.paths import ancestors, join


class Policy(NamedTuple):
    """A house rule. Each map gives patterns by what they are about."""

    name: str
    where: Mapping[str, tuple[str, ...]]
    allow: Mapping[str, tuple[str, ...]]
    deny: Mapping[str, tuple[str, ...]]
    require: tuple[str, ...]
    max_tokens: int | None
    severity: Severity
    message: str


class SourceSetting(NamedTuple):
    """One item of `sources`."""

    name: str
    folder: str  # where its files stand among the root's: its path, or for git its name
    git: str = ""  # it may hold a password
    revision: str = "HEAD"


class OpenSource(NamedTuple):
    """A source that is ready to be read."""

    name: str
    folder: str
    config: "Config"
    clone: Path | None = None  # in the cache, for a git source
    commit: str = ""
    address: str = ""  # on the web


@dataclass(frozen=True, kw_only=True)
class Config:
    file: Path | None = None  # the mkdocs.yml that lists the plugin
    root: str = "."  # the folder to scan, from that file
    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    external: tuple[str, ...] = ()
    dialects: Mapping[str, str] = field(default_factory=dict)
    rules: Mapping[str, str] = field(default_factory=dict)
    overrides: tuple[tuple[tuple[str, ...], Mapping[str, str]], ...] = ()
    policy: tuple[Policy, ...] = ()
    sources: tuple[SourceSetting, ...] = ()
    open_sources: tuple[OpenSource, ...] = ()
    site: Mapping[str, Any] = field(default_factory=dict)
    line_of: Callable[[KeyPath], int] = field(default=lambda keys: 0, compare=False)

    def place(self, keys: KeyPath) -> str:
        return f"{self.file}:{line}" if (line := self.line_of(keys)) else "mkdocs.yml"

    def error(self, keys: KeyPath, message: str) -> CatalogError:
        return CatalogError(f"{self.place(keys)}: {message}")

    def source_of(self, path: str) -> OpenSource | None:
        folders = ancestors(path) if self.open_sources else ()
        return next(filter(None, map(self._by_folder.get, folders)), None)

    def governing(self, path: str) -> Iterator[tuple["Config", str]]:
        """This configuration, and then that of the path's source, each with the path as its own patterns count it."""
        yield self, path
        if source := self.source_of(path):
            yield source.config, path.removeprefix(join(source.folder, source.config.root) + "/")

    def excludes(self, path: str) -> bool:
        source = self.source_of(path)
        if source and not path.startswith(join(source.folder, source.config.root) + "/"):
            return True
        return any(matches(config.exclude, own) for config, own in self.governing(path))

    def includes(self, path: str) -> bool:
        return any(matches(config.include, own) for config, own in self.governing(path))

    def with_sources(self) -> Iterator["Config"]:
        yield self
        yield from (source.config for source in self.open_sources)

    @cached_property
    def _by_folder(self) -> dict[str, OpenSource]:
        return {source.folder: source for source in self.open_sources}


def matches(patterns: Sequence[str], path: str) -> bool:
    """Whether a path fits patterns written as in `.gitignore`."""
    return bool(patterns) and _matcher(tuple(patterns))(path)


@cache
def _matcher(patterns: tuple[str, ...]) -> Callable[[str], bool]:
    from pathspec import GitIgnoreSpec

    return GitIgnoreSpec.from_lines(patterns).match_file
