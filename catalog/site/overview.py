"""The collection as rows, and the pages that list them."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from catalog.levels import Context
from catalog.model import SEVERITIES, Catalog, Entry
from catalog.search.origins import origins
from catalog.site.pages import BROWSE, Page, paginated
from catalog.text.slugs import named_url
from catalog.text.wording import kind_rank, noun

_ROWS = 100
RISKY = ("write", "shell", "network")


class Row(NamedTuple):
    id: str
    url: str
    name: str
    kind: str
    host: str
    group: str
    basic: str
    worst: str  # the gravest of its errors and warnings
    change: str
    origin: str  # what tells it from its namesakes
    is_deprecated: bool


def kind_url(kind: str) -> str:
    return named_url("browse/kind", kind)


def worst(entry: Entry, catalog: Catalog) -> str:
    found = {finding.severity for finding in catalog.findings_of.get(entry.id, ())}
    return next((severity for severity in SEVERITIES[:2] if severity in found), "")


def rows(context: Context, changes: Mapping[str, str]) -> list[Row]:
    catalog = context.catalog
    origin = origins(catalog.entries, context.holders)
    return [
        Row(
            e.id,
            e.url,
            e.name,
            e.kind,
            context.host_labels(e),
            e.group,
            e.summary if e.notes.replaced_by else e.basic,
            worst(e, catalog),
            changes.get(e.id, ""),
            origin[e.id],
            e.notes.is_deprecated,
        )
        for e in sorted(catalog.entries, key=lambda entry: (kind_rank(entry.kind), entry.name.lower(), entry.id))
    ]


def listings(listed: Sequence[Row]) -> Iterator[Page]:
    kinds = kind_tiles(listed)
    # The rows are in order of kind.
    for kind, own in [("", listed), *((kind, list(own)) for kind, own in groupby(listed, lambda row: row.kind))]:
        title = noun(kind, 2) if kind else "browse"
        for url, part, pager in paginated(kind_url(kind) if kind else BROWSE, own, _ROWS):
            data = {"rows": part, "pager": pager, "kinds": kinds, "kind": kind}
            yield Page(url, title[0].upper() + title[1:], "browse", data, BROWSE)


def kind_tiles(listed: Sequence[Row]) -> list[tuple[str, int, str]]:
    return [(kind, count, kind_url(kind)) for kind, count in Counter(row.kind for row in listed).items()]
