"""Which terms stand next to each other in a document, stop words aside.

The pairs themselves would triple the index, so each is kept as a number. About one look-up in a thousand then finds a
pair that is not there, which costs little: it earns credit only in a document that has both terms.
"""

from functools import lru_cache
from itertools import chain, pairwise
from typing import NamedTuple

from catalog.search.terms import STOP_WORDS, pieces, split_piece, stem
from catalog.search.weights import Fields

PAIR_SHARDS = 256
PAIR_CODES = 4096  # in each shard


class Pairs(NamedTuple):
    head: set[int]  # in either order
    body: set[int]


def pairs_of(fields: Fields) -> Pairs:
    head = _neighbours(fields.name) | _neighbours(fields.description)
    head |= {(second, first) for first, second in head}
    return Pairs({_joined(*pair) for pair in head}, {_joined(*pair) for pair in _neighbours(fields.body) - head})


def pair_number(first: str, second: str) -> int:
    return _joined(_number(first), _number(second))


def _joined(first: int, second: int) -> int:
    """The first term alone decides the shard, so typing the second loads nothing more."""
    return first % PAIR_SHARDS * PAIR_CODES + (first // PAIR_SHARDS * 2731 + second) % PAIR_CODES


def _neighbours(text: str) -> set[tuple[int, int]]:
    return set(pairwise(chain.from_iterable(map(_numbers, pieces(text)))))


@lru_cache(maxsize=50_000)
def _numbers(piece: str) -> tuple[int, ...]:
    return tuple(_number(stem(word)) for word in split_piece(piece[:200]) if word not in STOP_WORDS)


def _number(term: str) -> int:
    number = 0
    for letter in term:
        number = (number * 8191 + ord(letter)) % 1048573
    return number
