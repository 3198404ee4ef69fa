"""A slip in a filter must not pass for an empty answer."""

from collections import defaultdict

from catalog.discovery.entry_names import UnknownName, quoted
from catalog.model import CAPABILITIES, Catalog
from catalog.search.filters import Filters
from catalog.text.suggest import nearest
from catalog.text.wording import KIND_ORDER, series

_MOST_NAMED = 20


def check_filters(filters: Filters, catalog: Catalog) -> None:
    """Raises `UnknownName`. That nothing has a real kind, host, capability or source is an answer, and no slip."""
    if not any(filters):
        return
    real = Filters(KIND_ORDER, tuple(catalog.hosts), CAPABILITIES, source=tuple(catalog.source_folders))
    known: dict[str, set[str]] = defaultdict(set)
    for values in (real, *map(Filters.of, catalog.entries)):
        for name, value in values.pairs():
            known[name].add(value)
    for name, value in filters.pairs():
        if value not in known[name]:
            near = nearest(value, known[name])
            raise UnknownName(f"Nothing has the {name} {quoted(value)}. {_remedy(name, near, known[name])}", near)


def _remedy(name: str, near: tuple[str, ...], known: set[str]) -> str:
    if near:
        return f"Did you mean {series(list(map(quoted, near)), 'or')}?"
    if not known:
        return f"No entry has any {name}, so leave that filter out."
    if len(known) > _MOST_NAMED:
        return "`catalog list --format json` gives those of each entry."
    return f"Give {series(list(map(quoted, sorted(known))), 'or')}."
