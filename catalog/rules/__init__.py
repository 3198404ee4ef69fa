"""The rules, by family. Writing one in a family's module registers it."""

from collections.abc import Iterable

from catalog.rules import access, content, lint, parsing, policy, references, retiring, routing, settings
from catalog.rules.rule import Rule


def by_id(rules: Iterable[Rule]) -> dict[str, Rule]:
    found: dict[str, Rule] = {}
    for rule in rules:
        if found.setdefault(rule.id, rule) is not rule:
            raise ValueError(f"two rules are called {rule.id}")
    return found


_FAMILIES = (parsing, settings, references, retiring, lint, routing, access, content, policy)
RULES = by_id(value for family in _FAMILIES for value in vars(family).values() if isinstance(value, Rule))
