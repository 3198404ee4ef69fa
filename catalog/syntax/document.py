"""Parsed data that still knows where each key and value stands."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Any, NamedTuple

from catalog import limits
from catalog.model import Detail, Fault, KeyPath, Span
from catalog.syntax import spaces
from catalog.syntax.secrets import SECRET_KEYS
from catalog.syntax.source import Source

# Text that was written with escapes is never found, and each search for it reads the whole value.
_MISSES = 100


class Place(NamedTuple):
    """Offsets in the source. A value's include its quotes; a list item's key is the item itself."""

    key_start: int
    key_end: int
    start: int
    end: int


class Problem(NamedTuple):
    fault: Fault
    offset: int
    still_loads: bool = False  # a host's parser takes the text, but not as it was meant


Places = dict[KeyPath, Place]


_TOO_DEEP = Fault("limit-exceeded", "nesting", "The data is nested past the limit of {other} levels", "Flatten it.")
_ODD_SPACE = Fault("invalid-syntax", "odd-space", "Invalid {noun}: {other} stands where a plain one belongs")


def too_deep(offset: int) -> Problem:
    return Problem(_TOO_DEEP.about(Detail(other=str(limits.NESTING))), offset)


def odd_space(language: str, space: str, offset: int) -> Problem:
    """A parser's own words would leave the author staring at a space."""
    name = spaces.name_of(space)
    detail = Detail(kind=language, other=f"an {name}" if name[0] in "ei" else f"a {name}")
    return Problem(_ODD_SPACE.advising(spaces.advice_for(space)).about(detail), offset)


class Document:
    """With a `problem`, `data` is whatever could be read in spite of it."""

    def __init__(
        self, source: Source, data: Any, locate: Callable[[], Places], problem: Problem | None = None, start: int = 0
    ) -> None:
        self.source = source
        self.data = data
        self.problem = problem
        self.start = start
        self._locate = locate
        self._cursors: dict[KeyPath, int] = {}
        self._misses: Counter[KeyPath] = Counter()

    @cached_property
    def places(self) -> Places:
        return self._locate()

    def get(self, *keys: str | int) -> Any:
        value = self.data
        for key in keys:
            if isinstance(value, dict):
                value = value.get(key)
            elif isinstance(value, list) and isinstance(key, int) and key < len(value):
                value = value[key]
            else:
                return None
        return value

    def text(self, *keys: str | int) -> str:
        """A scalar as text; anything else as nothing."""
        value = self.get(*keys)
        if isinstance(value, str):
            return value
        return "" if value is None or isinstance(value, dict | list) else scalar_text(value)

    def mapping(self, *keys: str | int) -> dict[str, Any]:
        value = self.get(*keys)
        return value if isinstance(value, dict) else {}

    def sequence(self, *keys: str | int) -> list[Any]:
        value = self.get(*keys)
        return value if isinstance(value, list) else []

    def items(self, *keys: str | int) -> list[KeyPath]:
        """The key path of each item of a list."""
        return [(*keys, index) for index in range(len(self.sequence(*keys)))]

    def column(self, *keys: str | int, of: str) -> list[str]:
        """The text under one key in each map of a list."""
        return [self.text(*item, of) for item in self.items(*keys)]

    def strings(self, *keys: str | int) -> Iterator[tuple[str, KeyPath]]:
        """The strings of a list, or a lone string, each with its key path."""
        value = self.get(*keys)
        if isinstance(value, str):
            yield value, keys
        for index, item in enumerate(value if isinstance(value, list) else ()):
            if isinstance(item, str):
                yield item, (*keys, index)

    def walk(self, *keys: str | int) -> Iterator[tuple[KeyPath, Any]]:
        """Every value at or below the keys, in the order written."""
        stack: list[tuple[KeyPath, Any]] = [(keys, self.get(*keys))]
        while stack:
            path, value = stack.pop()
            yield path, value
            if isinstance(value, dict | list):
                items = value.items() if isinstance(value, dict) else enumerate(value)
                stack += [((*path, key), item) for key, item in items][::-1]

    def place(self, keys: KeyPath) -> Place:
        """The place of the keys, or of the nearest thing that holds them."""
        while keys and keys not in self.places:
            keys = keys[:-1]
        return self.places.get(keys) or Place(self.start, self.start, self.start, self.start)

    def span(self, *keys: str | int) -> Span:
        place = self.place(keys)
        return self.source.span(place.start, place.end)

    def key_span(self, *keys: str | int) -> Span:
        place = self.place(keys)
        return self.source.span(place.key_start, place.key_end)

    def is_commented_out(self, keys: KeyPath) -> bool:
        """Whether a value that starts with `#` left its key with none."""
        starts_with_hash = re.compile(r":[ \t]+#\S").match(self.source.text, self.place(keys).key_end)
        return self.get(*keys) is None and starts_with_hash is not None

    def anew(self) -> "Document":
        """For a reader of its own, whose `find` starts from the top."""
        return Document(self.source, self.data, lambda: self.places, self.problem, self.start)

    def find(self, keys: KeyPath, text: str) -> Span:
        """Where some text stands inside a value. Asking again for the same value moves on through it."""
        place = self.place(keys)
        at = -1
        if self._misses[keys] < _MISSES:
            at = self.source.text.find(text, self._cursors.get(keys, place.start), place.end)
            if at < 0:
                self._misses[keys] += 1
                at = self.source.text.find(text, place.start, place.end)
        if at < 0:
            return self.source.span(place.start, place.end)
        self._cursors[keys] = at + len(text)
        return self.source.span(at, at + len(text))


def scalar_text(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def flatten(value: object) -> str:
    """Any data as one run of text. `- NOTE: x` in a list of prose parses as a map, and reads back as written."""
    if isinstance(value, dict):
        shown = ((key, "(hidden)" if key in SECRET_KEYS else item) for key, item in value.items())
        return "; ".join(f"{key}: {flatten(item)}" if item is not None else key for key, item in shown)
    if isinstance(value, list):
        return "; ".join(map(flatten, value))
    return "" if value is None else scalar_text(value).strip()
