"""Which entries one host puts before a model together."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from catalog.model import Entry
from catalog.text.suggest import fold


class OfferScope(NamedTuple):
    """A project or a plugin."""

    source: str
    scope: str
    group: str
    is_installed: bool  # False for a collection whose files no host loads where they lie


class HostOffer(NamedTuple):
    place: OfferScope
    host: str  # its dialect
    listed: list[Entry]  # by their descriptions
    standing: list[Entry]  # whose whole text is in every session
    settings: list[Entry]
    plugin: Entry | None


def offers(entries: Iterable[Entry]) -> list[HostOffer]:
    loaded: dict[tuple[OfferScope, str], list[Entry]] = defaultdict(list)
    plugins: dict[OfferScope, Entry] = {}
    for entry in entries:
        if entry.placement.owns_scope:
            for group in (entry.group, *entry.placement.aliases):
                plugins[OfferScope(entry.source, entry.scope, group, is_installed=True)] = entry
        elif entry.path and (entry.usage.preloaded != "nothing" or entry.kind == "settings"):
            place = OfferScope(entry.source, entry.scope, entry.group, bool(entry.placement.hosts))
            for host in entry.placement.hosts or (entry.dialect,):
                loaded[place, host].append(entry)
    found = []
    for (place, host), own in sorted(loaded.items()):
        listed = [entry for entry in own if entry.usage.preloaded == "description"]
        standing = [entry for entry in own if entry.usage.preloaded == "body"]
        settings = [entry for entry in own if entry.kind == "settings"]
        if listed or standing:
            found.append(HostOffer(place, host, listed, standing, settings, plugins.get(place)))
    return found


def distinct_lists(found: Iterable[HostOffer]) -> Iterator[list[Entry]]:
    """Several hosts often list just the same entries."""
    yield from {tuple(entry.id for entry in offer.listed): offer.listed for offer in found}.values()


def are_one_choice(one: Entry, other: Entry) -> bool:
    """Whether they are copies of one definition, kept under one name or for different hosts."""
    names = fold(one.name), fold(other.name)
    if names[0] == names[1]:
        return True
    if (one.dialect, _top_folder(one)) == (other.dialect, _top_folder(other)):
        return False
    # Converters add a prefix to the name, or a preamble to the prompt.
    shorter, longer = sorted(names, key=len)
    return longer.endswith(shorter) or one.prompt.text.split() == other.prompt.text.split()


def _top_folder(entry: Entry) -> str:
    """The host's folder that it is kept in, if any."""
    return next((part for part in (entry.path or "").split("/") if part.startswith(".")), "")
