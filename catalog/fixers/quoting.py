"""Puts text that is already in a file between quotes, by insertions alone, so its own bytes are not touched."""

import re

from catalog.fixers.edits import insert
from catalog.model import Edit
from catalog.syntax import yaml
from catalog.syntax.source import Source

_ESCAPE = re.compile(r"\\(?:u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|[ \t]*\n|.|\Z)", re.DOTALL)
# An item between the brackets of a list. `bare` is one with no quotes.
LIST_ITEM = r""""(?:[^"\\]|\\.)*"|'[^']*'|(?P<bare>[^\s,\[\]](?:[^,\[\]\n]*[^\s,\[\]])?)"""
_WINDOWS_PATH = re.compile(r"(?:\b[A-Za-z]:|%\w+%|(?<![\w.])\.{1,2})\\[^\s\"]*")


def is_yaml(path: str) -> bool:
    return not path.lower().endswith((".toml", ".json", ".jsonc"))


def quote_yaml(text: str, start: int, end: int) -> list[Edit]:
    """Double quotes where nothing inside would need an escape, and otherwise single ones."""
    if not re.search(r'["\\]', text[start:end]):
        return [insert(start, '"'), insert(end, '"')]
    doubled = [Edit(at, at + 1, "''") for at in range(start, end) if text[at] == "'"]
    return [insert(start, "'"), *doubled, insert(end, "'")]


def quote_basic(text: str, start: int, end: int) -> list[Edit]:
    """A one-line string of TOML or JSON."""
    escaped = [Edit(at, at + 1, "\\" + text[at]) for at in range(start, end) if text[at] in '"\\']
    return [insert(start, '"'), *escaped, insert(end, '"')]


def mend_backslashes(text: str, start: int, end: int) -> list[Edit]:
    """Double those that were meant as themselves, inside a string that takes escapes."""
    found = list(_ESCAPE.finditer(text, start, end))
    if all(len(match[0]) > 2 or match[0][1:] in tuple('\\"btnfr\n') for match in found):
        return []
    # An author who wrote `\d` meant `\b` for a word boundary, and the `\n` of `C:\new` for a folder.
    paths = [range(*match.span()) for match in _WINDOWS_PATH.finditer(text, start, end)]
    return [
        Edit(match.start(), match.start() + 1, "\\\\")
        for match in found
        if len(match[0]) <= 2
        and match[0][1:] not in ("\\", '"', "\n")
        and (match[0][1:] not in ("n", "t", "r") or any(match.start() in path for path in paths))
    ]


def escape_quotes(text: str, start: int, end: int) -> list[Edit]:
    """Escape the double quotes that are not escaped yet."""
    found = re.compile(r'\\.|"', re.DOTALL).finditer(text, start, end)
    return [Edit(*match.span(), '\\"') for match in found if match[0] == '"']


def is_plain_yaml(word: str) -> bool:
    """Whether it reads back as the same text, in a list or on its own."""
    document = yaml.parse(Source("", f"- {word}\n- [{word}]"))
    return document.problem is None and document.data == [word, [word]]
