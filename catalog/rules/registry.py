"""Writing a rule registers it. Its docstring is its manual page: a summary line, then the explanation."""

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from catalog.model import Category, Clash, Entry, Finding
from catalog.syntax.files import Files


@dataclass(frozen=True)
class Graph:
    """What a rule may look at."""

    entries: Sequence[Entry]
    by_id: Mapping[str, Entry]
    used_by: Mapping[str, tuple[str, ...]]
    clashes: Mapping[str, Clash]
    files: Files


Check = Callable[[Graph], Iterable[Finding]]


class Rule(NamedTuple):
    id: str
    category: Category
    summary: str
    explanation: str
    check: Check | None  # None: dialects report it as they read a file


RULES: dict[str, Rule] = {}


def describe(identifier: str, category: Category, text: str, check: Check | None = None) -> None:
    if identifier in RULES:
        raise ValueError(f"two rules are called {identifier}")
    summary, _, explanation = inspect.cleandoc(text).partition("\n\n")
    RULES[identifier] = Rule(identifier, category, summary, explanation, check)


def rule(category: Category) -> Callable[[Check], Check]:
    def register(check: Check) -> Check:
        describe(check.__name__.replace("_", "-"), category, check.__doc__ or "", check)
        return check

    return register
