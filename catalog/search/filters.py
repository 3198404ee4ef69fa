"""The filters that the site, the terminal, the MCP server and the Python API share."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from catalog.model import Entry


class Filters(NamedTuple):
    """Values for each filter: those that are asked for, or those that an entry has."""

    kind: Sequence[str] = ()
    host: Sequence[str] = ()
    capability: Sequence[str] = ()
    owner: Sequence[str] = ()
    source: Sequence[str] = ()
    tag: Sequence[str] = ()

    @classmethod
    def of(cls, entry: Entry) -> "Filters":
        return cls(
            kind=(entry.kind,),
            host=tuple(dict.fromkeys((entry.dialect, *entry.placement.hosts))),
            capability=entry.abilities.capabilities,
            owner=entry.owners,
            source=(entry.source,) if entry.source else (),
            tag=entry.tags,
        )

    @classmethod
    def asked(cls, *given: str | Iterable[str] | None) -> "Filters":
        """For each filter in turn, one value, several or none."""
        return cls(*((one,) if one and isinstance(one, str) else tuple(one or ()) for one in given))

    def pairs(self) -> Iterator[tuple[str, str]]:
        """Each value, after its filter's name."""
        return ((name, value) for name, values in zip(self._fields, self, strict=True) for value in values)

    def admits(self, entry: Entry) -> bool:
        """Values of one filter widen the result, and different filters narrow it, as in browse.js."""
        return all(
            not wanted or any(value in own for value in wanted)
            for wanted, own in zip(self, Filters.of(entry), strict=True)
        )


NO_FILTERS = Filters()
