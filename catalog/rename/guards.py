"""What a rename could switch off in silence, besides permission rules: an ignore pattern, or a hook that names the entry."""

import re
from collections.abc import Iterator, Mapping

from catalog.config import Config
from catalog.model import Catalog, Entry, Value
from catalog.rename.moves import RenamedPaths
from catalog.scan.selection import Selection
from catalog.syntax.files import Files
from catalog.tree.base import Tree


def exposed_files(before: Tree, after: Tree, moves: RenamedPaths, config: Config) -> Iterator[str]:
    """Git would take such a file for a new one, and the site would publish it."""
    was, now = Selection(Files(before), config), Selection(Files(after), config)
    for path in before.paths:
        if (new := moves.after(path)) != path and (reason := was.privacy(path)) and not now.privacy(new):
            yield f"{path}: It is private, since {reason}, and at {new} it might not be. Keep that path private too, or move the file away"


def parted_hooks(entry: Entry, name: str, catalog: Catalog) -> Iterator[str]:
    """A matcher is a pattern, so it is not rewritten."""
    for holder in catalog.entries if entry.kind == "agent" else ():
        for setting in holder.settings:
            for words in (set(re.findall(r"[\w-]+", matcher)) for matcher in _matchers({setting.key: setting.value})):
                if entry.name in words and name not in words:
                    place = f"{holder.path}:{setting.span.line}"
                    yield f"{place}: A hook's matcher names `{entry.name}`, and would no longer match. Add `|{name}` to it"


def _matchers(value: Value) -> Iterator[str]:
    if isinstance(value, Mapping) and isinstance(matcher := value.get("matcher"), str):
        yield matcher
    for inner in value.values() if isinstance(value, Mapping) else value if isinstance(value, tuple) else ():
        yield from _matchers(inner)
