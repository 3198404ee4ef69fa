"""The terms of every document, in the shards that a browser loads.

A shard lists, document by document, the terms that fall in it. Nothing has to be inverted, so a rebuild only joins what it
already has: the rows of single documents, and blocks of those. A shard also gives the stems of the words that fall in it,
so the browser needs no stemmer. The shards of pairs are laid out alike.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from rapidfuzz.distance import Prefix

from catalog.levels import Context
from catalog.search.index import SHARDS, shard_of, stems_by_shard
from catalog.search.pairs import PAIR_CODES, PAIR_SHARDS, pairs_of
from catalog.search.weights import Fields, fields_of, weigh
from catalog.site.cache import Cache, digest
from catalog.site.recording import PageMemo
from catalog.site.workers import Workers

_BLOCK = 64  # documents
_BLOCKS_AT_ONCE = 16
# Two characters for each code, none of which parts a shard.
_CODES = [chr(63 + code // 64) + chr(63 + code % 64) for code in range(PAIR_CODES)]


class Terms(NamedTuple):
    shards: list[str]  # of terms, and then of pairs
    stems: list[str]  # for each shard of terms
    head: str  # the words outside the bodies


def gather(memo: PageMemo, articles: Sequence[Fields], workers: Workers, cache_folder: Path | None) -> Terms:
    columns: list[list[str]] = []
    head: set[str] = set()
    used: set[str] = set()
    for block in _blocks(memo, workers, cache_folder):
        heads, words, *pieces = block.split("\n")
        head.update(heads.split())
        used.update(words.split())
        columns.append(pieces)
    if articles:
        _, words, *pieces = _joined(_rows([*articles])).split("\n")
        used.update(words.split())
        columns.append(pieces)
    shards = [";".join(pieces).rstrip(";") for pieces in zip(*columns, strict=True)] or [""] * (SHARDS + PAIR_SHARDS)
    key = digest("stems", " ".join(sorted(used)))
    with Cache(cache_folder) as stored:
        if (stems := stored.get(key)) is None:
            stems = "\n".join(" ".join(map(_with_stem, own.items())) for own in stems_by_shard(used))
            stored.put(key, stems)
    return Terms(shards, stems.split("\n"), " ".join(sorted(head)))


def _blocks(memo: PageMemo, workers: Workers, cache_folder: Path | None) -> Iterator[str]:
    """Each has the form of a row."""
    entries = memo.context.catalog.entries
    for start in range(0, len(entries), _BLOCK * _BLOCKS_AT_ONCE):
        keyed = [(memo.key(_fields, one.id), one) for one in entries[start : start + _BLOCK * _BLOCKS_AT_ONCE]]
        groups = [keyed[at : at + _BLOCK] for at in range(0, len(keyed), _BLOCK)]
        names = [digest("block", *(key for key, _ in group)) for group in groups]
        with Cache(cache_folder) as stored:
            blocks = list(map(stored.get, names))
            wanted = {key: one for group, block in zip(groups, blocks, strict=True) if not block for key, one in group}
            rows = {key: stored.get(f"row {key}") or "" for key in wanted}
            missing = {key: fields_of(wanted[key]) for key, row in rows.items() if not row}
            work = [(fields, sum(map(len, (fields.body, *fields.documents))) // 3) for fields in missing.values()]
            for key, row in zip(missing, (row for batch in workers.run(_rows, work) for row in batch), strict=True):
                rows[key] = row
                stored.put(f"row {key}", row)
            for name, group, block in zip(names, groups, blocks, strict=True):
                if not block:
                    stored.put(name, block := _joined([rows[key] for key, _ in group]))
                yield block


def _fields(context: Context, identifier: str) -> Fields:
    return fields_of(context.catalog.by_id[identifier])


def _joined(rows: Sequence[str]) -> str:
    heads, words, *columns = zip(*(row.split("\n") for row in rows), strict=True)
    unique = (" ".join(sorted({*" ".join(texts).split()})) for texts in (heads, words))
    return "\n".join((*unique, *map(";".join, columns)))


def _with_stem(pair: tuple[str, str]) -> str:
    """What the two share, the rest of the word, and the rest of the stem: `fix-ing`, `polic-y-i`."""
    shared = pair[0][: Prefix.similarity(*pair)]
    return "-".join((shared, *(text.removeprefix(shared) for text in pair))).rstrip("-")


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
