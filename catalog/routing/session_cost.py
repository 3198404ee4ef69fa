"""What every session pays for a project or a plugin, before anything is used."""

import sys
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from catalog.model import Catalog, Entry, ListingBudget
from catalog.routing.offers import HostOffer, offers
from catalog.text.cost import cost


class ListingSize(NamedTuple):
    """The size of a host's list against its budget, both in characters."""

    characters: int
    budget: int

    @property
    def is_over(self) -> bool:
        return self.characters > self.budget

    @property
    def text(self) -> str:
        return f"{self.characters:,} of {self.budget:,} characters{', over the budget' if self.is_over else ''}"


class SessionCost(NamedTuple):
    descriptions: int = 0  # in tokens
    instructions: int = 0
    listing: ListingSize | None = None  # None where we know of no budget

    @property
    def tokens(self) -> int:
        return self.descriptions + self.instructions

    @property
    def is_over(self) -> bool:
        return self.listing is not None and self.listing.is_over


def session_costs(catalog: Catalog) -> Iterator[tuple[HostOffer, SessionCost]]:
    for offer in offers(catalog.entries):
        if offer.place.is_installed:
            descriptions = sum(cost(entry).always for entry in offer.listed)
            instructions = sum(cost(entry).always for entry in offer.standing)
            yield offer, SessionCost(descriptions, instructions, listing(offer, catalog.listing_budgets))


def listing(offer: HostOffer, budgets: Mapping[str, ListingBudget]) -> ListingSize | None:
    budget = budgets.get(offer.host)
    if budget is None or not offer.place.is_installed:
        return None
    share = min(_setting(offer, budget.share_setting) or budget.share, 1)
    longest = int(min(_setting(offer, budget.longest_setting) or budget.longest_description, sys.maxsize))
    characters = sum(len(_line(entry, budget, longest)) for entry in offer.listed if entry.kind in budget.kinds)
    return ListingSize(characters, round(budget.characters * share / budget.share)) if characters else None


def place_name(offer: HostOffer) -> str:
    place = offer.place
    name = offer.plugin.name if offer.plugin else place.group or place.scope or place.source or "."
    return f"{place.source}: {name}" if place.source and not name.startswith(place.source) else name


def _line(entry: Entry, budget: ListingBudget, longest: int) -> str:
    description = f"{entry.description} {entry.usage.when_to_use}".strip()[:longest]
    return budget.line.format(name=entry.name, description=description, path=entry.path)


def _setting(offer: HostOffer, key: str) -> float | None:
    values = (setting.value for entry in offer.settings for setting in entry.settings if setting.key == key)
    return next((value for value in values if isinstance(value, int | float) and value > 0), None)
