"""What a change does to a model's choice: the examples that change hands, and what every session pays."""

from collections.abc import Iterator, Mapping

from catalog.diff.model import CostChange, Handover
from catalog.model import Catalog, Entry
from catalog.routing.examples import routes
from catalog.routing.offers import offers
from catalog.routing.session_cost import SessionCost, session_costs


def handovers(base: Catalog, head: Catalog, successors: Mapping[str, Entry]) -> Iterator[Handover]:
    """Only an example that both sides have can change hands. A renamed winner is the same winner."""
    now = routes(offers(head.entries))
    for old in routes(offers(base.entries)).values() if now else ():
        entry = successors.get(old.entry.id)
        if entry and (new := now.get((entry.id, old.example))):
            former = successors.get(old.winner.id, old.winner) if old.winner else None
            if former is not new.winner:
                yield Handover(entry, old.example, old.winner, new.winner)


def cost_changes(base: Catalog, head: Catalog) -> list[CostChange]:
    """Those that are over a budget come first, then the largest."""
    before, after = (
        {(offer.place, offer.host): (offer, paid) for offer, paid in session_costs(side)} for side in (base, head)
    )
    changes = []
    for key, (offer, _) in (before | after).items():
        old, new = (side[key][1] if key in side else SessionCost() for side in (before, after))
        if old != new:
            changes.append(CostChange(offer, old, new))
    return sorted(changes, key=lambda change: (not change.new.is_over, -abs(change.new.tokens - change.old.tokens)))
