"""The search index as scripts, which load from `file://` where JSON cannot. `ranking.js` reads them."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from catalog.graph.copies import families
from catalog.levels import Context
from catalog.model import Entry
from catalog.search.filters import Filters
from catalog.search.index import ENDING, LONG_ENDINGS, SHARDS
from catalog.search.terms import STOP_WORDS
from catalog.search.weights import Fields
from catalog.site import search_shards
from catalog.site.destination import Destination, write
from catalog.site.overview import Row
from catalog.site.recording import PageMemo
from catalog.site.search_texts import Passage, Quotable, quotable_texts
from catalog.site.workers import Workers
from catalog.syntax.invisible import by_number
from catalog.text import slugs
from catalog.text.wording import noun

FOLDER = "search-index"
_CARDS = 16
_FACETS = {
    "kind": "Kind",
    "host": "Host",
    "plugin": "Plugin or pack",
    "source": "Source",
    "owner": "Owner",
    "status": "Status",
    "capability": "Capability",
    "findings": "Findings",
    "change": "Change",
    "model": "Model",
    "tool": "Tool",
    "tag": "Tag",
}


class Article(NamedTuple):
    """A hand-written page."""

    url: str  # from the catalogue's root
    title: str
    summary: str
    text: str


def write_search_files(
    memo: PageMemo,
    listed: Sequence[Row],
    articles: Sequence[Article],
    workers: Workers,
    destination: Destination,
    prefix: str,
) -> None:
    """Documents are numbered as in `Catalog.entries`, which is how the terminal breaks ties. Articles come last."""
    for entry in memo.context.catalog.entries:
        paths = [f"{prefix}{FOLDER}/{_text_name(entry.url, part)}.js" for part in range(len(entry.documents) + 1)]
        if destination.needs(memo.key(_text_scripts, entry.id), *paths):
            for path, text in memo.made(_text_scripts, entry.id):
                write(destination.folder, prefix + path, text)
    extra = [Fields("page", article.title, "", article.summary, article.text) for article in articles]
    terms = search_shards.gather(memo, extra, workers, destination.cache)
    for path, text in _shared_scripts(memo.context, listed, articles, terms):
        destination.put(prefix + path, text)


def _text_scripts(context: Context, identifier: str) -> list[tuple[str, str]]:
    entry = context.catalog.by_id[identifier]
    return [_script(_text_name(entry.url, part), text) for part, text in enumerate(quotable_texts(entry, context))]


def _text_name(url: str, part: int) -> str:
    return f"texts/{_text_key(url)}-{part}"


def _shared_scripts(
    context: Context, listed: Sequence[Row], articles: Sequence[Article], terms: search_shards.Terms
) -> Iterator[tuple[str, str]]:
    entries = context.catalog.entries
    rows = {row.id: row for row in listed}
    for number, (shard, stems) in enumerate(zip(terms.shards[:SHARDS], terms.stems, strict=True)):
        yield _script(f"terms-{number}", (shard, stems))
    for number, shard in enumerate(terms.shards[SHARDS:]):
        yield _script(f"pairs-{number}", shard)
    for page in articles:
        yield _script(_text_name(page.url, 0), Quotable(page.url, "", [Passage("", "", page.text)]))

    cards = [
        *((e.id, e.url, by_number(e.basic), by_number(rows[e.id].origin), _text_key(e.url)) for e in entries),
        *((None, page.url, page.summary, "", _text_key(page.url)) for page in articles),
    ]
    for start in range(0, len(cards), _CARDS):
        yield _script(f"cards-{start // _CARDS}", cards[start : start + _CARDS])

    values: dict[tuple[str, str, str], int] = {}
    traits = [list(_traits(entry, rows[entry.id], context)) for entry in entries]
    traits += [[("kind", "page", "manual page")] for _ in articles]
    numbers = {entry.id: number for number, entry in enumerate(entries)}
    documents = {
        "entries": len(entries),
        "names": [*(by_number(entry.name) for entry in entries), *(article.title for article in articles)],
        "traits": [[values.setdefault(trait, len(values)) for trait in dict.fromkeys(own)] for own in traits],
        "values": [tuple(map(by_number, trait)) for trait in values],
        "order": [numbers[row.id] for row in listed],
        "families": {
            numbers[own]: numbers[first] for own, first in families(context.catalog.by_id, context.copies).items()
        },
        "head": terms.head,
        "ending": ENDING,
        "longEndings": LONG_ENDINGS,
        "facets": _FACETS,
        "stopWords": sorted(STOP_WORDS),
        "shards": SHARDS,
        "cards": _CARDS,
    }
    yield _script("documents", documents)


def _script(name: str, data: object) -> tuple[str, str]:
    return f"{FOLDER}/{name}.js", f'catalogIndex("{name}",{json.dumps(data, separators=(",", ":"))})\n'


def _text_key(url: str) -> str:
    """Not its number, which another entry's coming would change. One digest is too short to keep thousands apart."""
    return slugs.digest(url) + slugs.digest(f"{url}#")[:4]


def _traits(entry: Entry, row: Row, context: Context) -> Iterator[tuple[str, str, str]]:
    """Facet, value in the URL, and label where that differs."""
    labels = {("kind", entry.kind): noun(entry.kind)}
    labels |= {("host", dialect): label for dialect, label in context.hosts(entry).items()}
    yield from ((*pair, labels.get(pair, "")) for pair in Filters.of(entry).pairs() if pair[1])
    tools = (use.tool or use.server or use.text for use in entry.abilities.tools or () if not use.refusal)
    severities = sorted({finding.severity for finding in context.catalog.findings_of.get(entry.id, ())})
    facets: Mapping[str, Sequence[str]] = {
        "plugin": [entry.group, *(holder.name for holder in context.holders.get(entry.id, ()))],
        "status": ["deprecated" if row.is_deprecated else entry.notes.status],
        "findings": ["any", *severities] if severities else [],
        "change": [row.change],
        "model": [entry.model],
        "tool": list(tools),
    }
    yield from ((facet, value, "") for facet, own in facets.items() for value in own if value)
