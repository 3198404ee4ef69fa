"""Where the old name still stands after a rename. Only a person can tell whether it means the entry there."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from catalog.model import Catalog, Entry
from catalog.syntax.files import Files
from catalog.tree.paths import basename

_TOKEN_END = re.compile(r"[\w-]{0,200}", re.ASCII)


class Mention(NamedTuple):
    path: str
    lines: tuple[int, ...]
    in_name: bool  # of the file itself
    is_unread: bool = False  # too large, or not permitted: it may hold the word


def pattern(words: Collection[str]) -> re.Pattern[str]:
    """In any letter case, and with any separator: a heading has `Tide Auditor` for `tide-auditor`."""
    spellings = ("[-_ :/.]".join(map(re.escape, re.split(r"[-_ :/.]", word))) for word in words)
    # `\n` in a quoted text ends the word before it, and some scripts set no space between words.
    return re.compile(rf"(?:(?<![a-z0-9])|(?<=\\[nt]))(?:{'|'.join(spellings)})(?![a-z0-9])", re.IGNORECASE)


def mentions(words: Collection[str], renamed: Entry, catalog: Catalog, files: Files) -> Iterator[Mention]:
    word = pattern(words)
    other_names = {entry.name for entry in catalog.entries} - set(words)

    def places(text: str) -> list[int]:
        return [found.start() for found in word.finditer(text) if _token(text, found) not in other_names]

    for path in sorted(set(files.whole_tree.listing.files) - files.whole_tree.litter):
        source, failure = files.source(path), files.failure(path)
        found = places(source.text)
        if path == renamed.notes.path:
            kept = files.document(path).span("aliases")
            found = [at for at in found if not kept.start <= at < kept.end]
        lines = tuple(dict.fromkeys(source.span(at).line for at in found))
        is_unread = failure is not None and failure.fault.variant != "binary"
        if lines or is_unread or places(basename(path)):
            yield Mention(path, lines, bool(places(basename(path))), is_unread)
        files.forget(path)


def _token(text: str, found: re.Match[str]) -> str:
    """The whole hyphenated word that the match is part of."""
    before = _TOKEN_END.match(text[max(0, found.start() - 200) : found.start()][::-1])
    after = _TOKEN_END.match(text, found.end())
    return (before[0][::-1] if before else "") + found[0] + (after[0] if after else "")
