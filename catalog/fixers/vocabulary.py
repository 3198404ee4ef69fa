"""What words mean to a fixer: settings, prose, permissions and slips of the hand."""

import re
from functools import cache

from catalog.model import Detail
from catalog.resources import SCHEMAS
from catalog.syntax import schema
from catalog.text.suggest import fold, nearest

PROSE_KEY = re.compile(r"description|when_?to_?use|argument-hint|title|basic|display_name|prompt", re.IGNORECASE)
LIST_PIECE = re.compile(r"(?:[^,(\s]|\([^)]*+\)?)(?:[^,(\n]|\([^)]*+\)?)*+")
_ACCESS_KEY = re.compile(r"tool|permi|allow|deny|denied|exclude|sandbox|read.?only|approv|trust", re.IGNORECASE)


def switches_access(detail: Detail) -> bool:
    """Whether the key decides what an agent may do, so that to lose it, or its meaning, could grant something."""
    return _ACCESS_KEY.search(str(detail.keys[-1]) if detail.keys else detail.found) is not None


def is_misspelt(old: str, new: str) -> bool:
    return bool(nearest(old, (new,), typos_only=True))


def is_same_word(detail: Detail) -> bool:
    """Whether the first suggestion can stand in for a tool or a value with no guess involved."""
    old, new = detail.found, detail.suggestions[0]
    word = re.fullmatch(r"[“‘`]?\w[\w .:-]*\*?[”’`,;]?", old) and ("*" in old) == ("*" in new)
    return (detail.exact and not old.startswith("-")) or (bool(word) and fold(old) == fold(new))


def is_setting(word: str) -> bool:
    """Whether some format has this top-level key. Prose starts with a capital, as in `Context: ...`."""
    return word[:1].islower() and fold(word) in _keys()


@cache
def _keys() -> frozenset[str]:
    keys: list[str] = []
    for path in SCHEMAS.glob("*.json"):
        if not path.stem.startswith(("output-", "config", "requirements")):
            keys += *schema.known_keys(path.stem), *schema.load(path.stem).get("x-renamed", ())
    return frozenset(map(fold, keys))
