"""An entry's examples as routing tests: which of the entries that are offered with it does each one lead to?"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from catalog.model import Entry, Usage
from catalog.routing.offers import HostOffer, are_one_choice, distinct_lists


class Route(NamedTuple):
    entry: Entry
    example: str
    winner: Entry | None  # None: no description matches

    @property
    def is_lost(self) -> bool:
        return self.winner is not None and self.winner is not self.entry


def routes(offers: Iterable[HostOffer]) -> dict[tuple[str, str], Route]:
    """By the entry's id and the example. Where hosts differ, a loss in any of them counts."""
    found: dict[tuple[str, str], Route] = {}
    for listed in distinct_lists(offer for offer in offers if any(entry.notes.examples for entry in offer.listed)):
        for route in _routes_among(listed):
            key = route.entry.id, route.example
            if key not in found or (route.is_lost and not found[key].is_lost):
                found[key] = route
    return found


def _routes_among(listed: Sequence[Entry]) -> Iterator[Route]:
    from catalog.search import SearchIndex  # it loads the stemmer, which a tree with no examples does without

    index = SearchIndex([_as_listed(entry) for entry in listed])
    by_id = {entry.id: entry for entry in listed}
    for entry in listed:
        for example in entry.notes.examples:
            if _is_direct_call(example, entry):
                yield Route(entry, example, entry)
            elif hits := index.search(example):
                best = [by_id[hit.entry.id] for hit in hits if hit.score == hits[0].score]
                is_kept = any(are_one_choice(entry, other) for other in best)
                yield Route(entry, example, entry if is_kept else best[0])
            else:
                yield Route(entry, example, None)


def _as_listed(entry: Entry) -> Entry:
    """All that a model has seen of it when it chooses: no prompt, no notes, and so no examples."""
    usage = Usage(when_to_use=entry.usage.when_to_use)
    return Entry(id=entry.id, name=entry.name, kind=entry.kind, description=entry.description, usage=usage)


def _is_direct_call(example: str, entry: Entry) -> bool:
    """As in `/tides Thursday`, which leaves the model no choice."""
    first = example.strip().partition(" ")[0]
    return first.startswith(("/", "@", "$")) and first.endswith(entry.name)
