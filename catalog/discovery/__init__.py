"""Progressive discovery: what the terminal, the MCP server and the Python API ask of a catalogue."""

from collections.abc import Collection
from functools import cached_property

from catalog.discovery.entry_names import AmbiguousName, Names, UnknownName
from catalog.discovery.filter_values import check_filters
from catalog.discovery.resolving import LONGEST_REQUEST, Match, RequestMatcher
from catalog.graph.copies import families
from catalog.levels import Context
from catalog.model import Catalog, Entry
from catalog.search import SearchIndex
from catalog.search.filters import NO_FILTERS, Filters
from catalog.search.results import Result, remarks, with_copies

__all__ = ["AmbiguousName", "Discovery", "Match", "UnknownName"]

_MOST_OFFERED = 5


class Discovery:
    """One catalogue and its indexes, each built when it is first needed."""

    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self.context = Context(catalog)

    def find(self, name: str, kinds: Collection[str] = ()) -> Entry:
        return self._names.find(name, kinds)

    def search(self, query: str, filters: Filters = NO_FILTERS) -> list[Entry]:
        check_filters(filters, self.catalog)
        return [hit.entry for hit in self._index.search(query) if filters.admits(hit.entry)]

    def results(self, query: str, filters: Filters = NO_FILTERS) -> list[Result]:
        """As `search`, with what repeats what."""
        return with_copies(self.search(query, filters), self._families)

    def offers(self, request: str) -> list[Entry]:
        """The best search results, for a request that `resolve` has no match for. Each has a file to load."""
        found = self.results(request[:LONGEST_REQUEST])
        return [result.entry for result in found if result.entry.path and not result.copy_of][:_MOST_OFFERED]

    def remarks(self, query: str) -> list[str]:
        """On the words that were corrected, or that nothing has."""
        return list(remarks(self._index.read(query)))

    def resolve(self, request: str, agent: str | None = None) -> list[Match]:
        """Agents that share the name are all asked, since each match says whose it is."""
        return self._matcher.resolve(request, self._names.find_all(agent, ("agent",)) if agent else ())

    @cached_property
    def _names(self) -> Names:
        return Names(self.catalog.entries)

    @cached_property
    def _families(self) -> dict[str, str]:
        return families(self.catalog.by_id, self.context.copies)

    @cached_property
    def _index(self) -> SearchIndex:
        return SearchIndex(self.catalog.entries)

    @cached_property
    def _matcher(self) -> RequestMatcher:
        return RequestMatcher(self.catalog, lambda: self._index)
