"""While a site is served, a page that has moved leads on, so that the tab that shows it survives a rename."""

from collections.abc import Collection

from catalog.model import Catalog, Entry
from catalog.site.pages import Page


class MovedPages:
    def __init__(self) -> None:
        self._served: dict[str, Entry] = {}  # by every URL so far, the entry that it last led to

    def redirects(self, catalog: Catalog, taken: Collection[str]) -> list[Page]:
        """From the former pages of a build's entries, but for those that are `taken`."""
        self.remember(catalog)
        return [
            Page(url, entry.name, "redirect", {"target": entry.url}, size=500)
            for url, entry in self._served.items()
            if url not in taken and entry.id in catalog.by_id
        ]

    def remember(self, catalog: Catalog) -> None:
        from catalog.diff.pairing import pair

        gone = {entry.id: entry for entry in self._served.values() if entry.id not in catalog.by_id}
        known = {entry.id for entry in self._served.values()}
        fresh = [entry for entry in catalog.entries if entry.id not in known]
        successors = {old.id: new for old, new in pair([*gone.values()], fresh) if old and new} | {**catalog.by_id}
        self._served = {url: successors.get(entry.id, entry) for url, entry in self._served.items()}
        self._served |= {entry.url: entry for entry in catalog.entries}
