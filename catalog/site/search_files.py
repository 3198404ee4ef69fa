"""The search index as scripts, which load from `file://` where JSON cannot. `ranking.js` reads them.

A shard lists, document by document, the terms that fall in it. Nothing has to be inverted here, so a rebuild only
joins rows that it already has. It also gives the stems of the words that fall in it, so the browser needs no stemmer.
The shards of pairs are laid out alike.
"""

import json
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import zip_longest
from typing import NamedTuple

from rapidfuzz.distance import Prefix

from catalog.graph.copies import families
from catalog.levels import Context
from catalog.model import Entry
from catalog.search.filters import Filters
from catalog.search.index import ENDING, LONG_ENDINGS, SHARDS, shard_of, stems_by_shard
from catalog.search.pairs import PAIR_CODES, PAIR_SHARDS, pairs_of
from catalog.search.terms import STOP_WORDS
from catalog.search.weights import Fields, fields_of, weigh
from catalog.site.cache import Cache, digest
from catalog.site.overview import Row
from catalog.site.search_texts import Passage, Quotable, quotable_texts
from catalog.site.workers import Workers
from catalog.syntax.invisible import by_number
from catalog.text import slugs
from catalog.text.wording import noun

FOLDER = "search-index"
_CARDS = 16
_AT_ONCE = 1_000
# Two characters for each code, none of which parts a shard.
_CODES = [chr(63 + code // 64) + chr(63 + code % 64) for code in range(PAIR_CODES)]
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


def search_files(
    context: Context, listed: Sequence[Row], articles: Sequence[Article], workers: Workers
) -> Iterator[tuple[str, str]]:
    """Documents are numbered as in `Catalog.entries`, which is how the terminal breaks ties. Articles come last."""
    entries = context.catalog.entries
    rows = {row.id: row for row in listed}
    extra = [Fields("page", article.title, "", article.summary, article.text) for article in articles]
    shards: list[list[str]] = [[] for _ in range(SHARDS + PAIR_SHARDS)]
    head: set[str] = set()
    used: set[str] = set()
    for start in range(0, len(entries), _AT_ONCE):
        head.update(_add(list(map(fields_of, entries[start : start + _AT_ONCE])), shards, used, workers))
    _add(extra, shards, used, workers)
    for number, (pieces, stems) in enumerate(zip(shards[:SHARDS], stems_by_shard(used), strict=True)):
        yield _script(f"terms-{number}", (";".join(pieces).rstrip(";"), " ".join(map(_with_stem, stems.items()))))
    for number, pieces in enumerate(shards[SHARDS:]):
        yield _script(f"pairs-{number}", ";".join(pieces).rstrip(";"))

    for entry in entries:
        for part, text in enumerate(quotable_texts(entry, context)):
            yield _script(f"texts/{_text_key(entry.url)}-{part}", text)
    for page in articles:
        yield _script(f"texts/{_text_key(page.url)}-0", Quotable(page.url, "", [Passage("", "", page.text)]))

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
        "head": " ".join(sorted(head)),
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


def _with_stem(pair: tuple[str, str]) -> str:
    """What the two share, the rest of the word, and the rest of the stem: `fix-ing`, `polic-y-i`."""
    shared = pair[0][: Prefix.similarity(*pair)]
    return "-".join((shared, *(text.removeprefix(shared) for text in pair))).rstrip("-")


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


def _add(documents: Sequence[Fields], shards: list[list[str]], used: set[str], workers: Workers) -> list[str]:
    """Appends the documents to every shard and their words to `used`, and gives their head words."""
    keys = [digest("row", *fields) for fields in documents]
    with Cache() as stored:
        rows = [stored.get(key) or "" for key in keys]
        missing = [at for at, row in enumerate(rows) if not row]
        work = [(documents[at], sum(map(len, (documents[at].body, *documents[at].documents))) // 3) for at in missing]
        made = (row for batch in workers.run(_rows, work) for row in batch)
        for at, row in zip(missing, made, strict=True):
            rows[at] = row
            stored.put(keys[at], row)
    if not rows:
        return []
    heads, words, *columns = zip_longest(*(row.split("\n") for row in rows))
    for shard, column in zip(shards, columns, strict=True):
        shard.append(";".join(column))
    for own in words:
        used.update(own.split())
    return " ".join(heads).split()


def _rows(batch: list[Fields]) -> list[str]:
    rows = []
    for fields in batch:
        weights = weigh(fields)
        pieces = [""] * SHARDS
        for term, weight in weights.terms.items():
            pieces[_shard_of(term)] += (
                f"{term} {weight}.{part} " if (part := weights.parts.get(term)) else f"{term} {weight} "
            )
        rows.append("\n".join((" ".join(weights.head), " ".join(weights.words), *pieces, *_pair_pieces(fields))))
    return rows


def _pair_pieces(fields: Fields) -> list[str]:
    """For each shard, the codes of the body's pairs, and after a space those of the head's."""
    pairs = pairs_of(fields)
    pieces = [""] * PAIR_SHARDS
    for pair in sorted(pairs.body):
        pieces[pair // PAIR_CODES] += _CODES[pair % PAIR_CODES]
    for pair in sorted(pairs.head):
        shard = pair // PAIR_CODES
        pieces[shard] += ("" if " " in pieces[shard] else " ") + _CODES[pair % PAIR_CODES]
    return pieces


_shard_of = cache(shard_of)
