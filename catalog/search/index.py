"""The ranking. Change it together with ranking.js.

The browser has no stemmer, so a typed word is never stemmed here either: it is looked up among the collection's words.
"""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from catalog.model import Entry
from catalog.search.pairs import Pairs, pair_number, pairs_of
from catalog.search.terms import STOP_WORDS, is_cjk, query_words, stem, words
from catalog.search.weights import fields_of, weigh

SHARDS = 256
# What may follow a stem in a word that the collection never uses, such as `fixing` where it has only `fix`.
ENDING = "[bdglmnprt]?(?:ed|er|ing)|e?s|ie[sd]|y|(?:at|iz|izat)?(?:e[ds]?|ing|ions?)|e?ments?|e?ly"
# The endings that are long enough to be told with a slip in them, as in `fixign`.
LONG_ENDINGS = ("ing", "ion", "ation", "ment")
_PREFIX_WEIGHT = 0.7
_TYPO_WEIGHT = 0.6
_EXPANSIONS = 12
_NAME_START_SCORE = 40.0
_HEAD_PAIR_SCORE = 25
_BODY_PAIR_SCORE = 15
_DOCUMENT_COVERAGE = 0.5


class Hit(NamedTuple):
    entry: Entry
    score: float


class Reading(NamedTuple):
    """What a typed word was taken for."""

    word: str
    meanings: list[tuple[str, float]]  # indexed terms, each with its strength
    is_found: bool  # as it was typed, in another form, or as the start of a word
    correction: str  # the likeliest of the words that it may be a slip for


def shard_of(term: str) -> int:
    """By the first letters, so that a term, its completions and most of its typos load together."""
    number = 0
    for letter in term[: 1 if is_cjk(term) else 3]:
        number = (number * 31 + ord(letter)) % 65521
    return number % SHARDS


def stems_by_shard(used: Iterable[str]) -> list[dict[str, str]]:
    """The stem of each word that is not its own, in the shards of both."""
    shards: list[dict[str, str]] = [{} for _ in range(SHARDS)]
    for word in sorted(used):
        if (term := stem(word)) != word:
            shards[shard_of(word)][word] = shards[shard_of(term)][word] = term
    return shards


class SearchIndex:
    def __init__(self, entries: Sequence[Entry]) -> None:
        self._entries = entries
        self._postings: dict[str, list[tuple[int, int, bool]]] = defaultdict(list)
        self._pairs: dict[int, Pairs] = {}
        self._head: set[str] = set()
        used: set[str] = set()
        for number, entry in enumerate(entries):
            weights = weigh(fields_of(entry))
            self._head.update(weights.head)
            used.update(weights.words)
            for term, weight in weights.terms.items():
                self._postings[term].append((number, weight, term in weights.parts))
        self._shards = stems_by_shard(used)
        for term in self._postings:
            self._shards[shard_of(term)].setdefault(term, term)

    def read(self, query: str) -> list[Reading]:
        terms = {self._term(word): word for word in query_words(query)}
        return [self._read(word, term) for term, word in terms.items()]

    def search(self, query: str) -> list[Hit]:
        readings = self.read(query)
        matches = list(map(self._matches, readings))
        scores: dict[int, float] = defaultdict(float)
        matched: dict[int, int] = defaultdict(int)
        covered: dict[int, float] = defaultdict(float)
        for match in matches:
            for number, (score, is_in_document) in match.items():
                scores[number] += score
                matched[number] += 1
                covered[number] += _DOCUMENT_COVERAGE if is_in_document else 1
        for (first, one), (second, other) in pairwise(zip(readings, matches, strict=True)):
            if first.meanings and second.meanings:
                (left, left_strength), (right, right_strength) = first.meanings[0], second.meanings[0]
                pair = pair_number(left, right)
                for number in one.keys() & other.keys():
                    scores[number] += (left_strength + right_strength) * self._pair_score(number, pair)
        ranked = []
        typed = words(query[:200])
        stems = sorted(word if word in STOP_WORDS else self._term(word) for word in typed)
        for number, score in scores.items():
            if matched[number] / len(readings) > 0.3:
                entry = self._entries[number]
                score = math.floor(score * (covered[number] / len(readings)) * 1000)
                ranked.append((-_name_match(entry.name, query, typed, stems), -score, number, Hit(entry, score / 1000)))
        return [hit for *_, hit in sorted(ranked)]

    def _matches(self, reading: Reading) -> dict[int, tuple[float, bool]]:
        """Each entry's best score for the word, and whether only a bundled document earned it."""
        best = dict.fromkeys(self._names_starting(reading.word), (_NAME_START_SCORE, False))
        for term, strength in reading.meanings:
            for number, weight, is_in_document in self._postings[term]:
                if number not in best or strength * weight > best[number][0]:
                    best[number] = strength * weight, is_in_document
        return best

    def _pair_score(self, number: int, pair: int) -> int:
        if number not in self._pairs:
            self._pairs[number] = pairs_of(fields_of(self._entries[number]))
        head, body = self._pairs[number]
        return _HEAD_PAIR_SCORE if pair in head else _BODY_PAIR_SCORE if pair in body else 0

    def _term(self, word: str) -> str:
        """Its stem. A word that the collection neither has nor continues gets the longest stem that it is a form of."""
        stems = self._shards[shard_of(word)]
        if any(other.startswith(word) for other in stems):
            return stems.get(word, word)
        fitting = (term for term in stems.values() if _is_form_of(word, term))
        return min(fitting, key=lambda term: (-len(term), term), default=word)

    def _names_starting(self, term: str) -> list[int]:
        """The first letter or two that are typed complete only names: their terms are in every shard."""
        if not _is_short(term):
            return []
        return [
            at for at, entry in enumerate(self._entries) if any(word.startswith(term) for word in words(entry.name))
        ]

    def _count(self, term: str) -> int:
        return len(self._postings.get(term, ()))

    def _rarity(self, term: str) -> float:
        count = max(self._count(term), 1)
        return math.log(1 + (len(self._entries) - count + 0.5) / (count + 0.5))

    def _read(self, word: str, term: str) -> Reading:
        from rapidfuzz.distance import OSA

        beside = self._shards[shard_of(word)]
        # A word that some name or description has, or that several bodies have, is taken as meant.
        known = word in self._head or self._count(term) > 2
        allowed = 0 if known or len(word) < 4 else 1 if len(word) < 8 else 2
        longer = {beside[other] for other in beside if not _is_short(word) and other.startswith(word)} - {term}

        def near(others: Iterable[str]) -> list[str]:
            return [other for other in others if OSA.distance(word, other, score_cutoff=allowed) <= allowed]

        # The browser loads a shard for each typo that is found among the head words.
        slips = [*sorted(near(self._head))[:_EXPANSIONS], *near(beside)] if allowed else []
        is_found = bool(self._count(term) or longer or self._names_starting(word))
        if allowed and not (slips or is_found):
            slips = [other for other in beside if _has_slip_in_ending(word, other)]
        typos = set(map(self._term, slips)) - {term}
        # Some body has `sec`, but whoever types it is on the way to `security`.
        rivals = [] if word in self._head else [other for other in longer if self._count(other) > 3 * self._count(term)]
        own = min(map(self._rarity, (term, *rivals)))
        expanded = [(term, own)] if self._count(term) else []
        for others, weight in ((longer, _PREFIX_WEIGHT / (2 if known and not rivals else 1)), (typos, _TYPO_WEIGHT)):
            commonest = sorted(others, key=lambda other: (-self._count(other), other))[:_EXPANSIONS]
            # A rare completion must not outweigh the word that was more likely meant.
            rarity = min(own, self._rarity(commonest[0])) if commonest else 0
            expanded += [(other, weight * rarity) for other in commonest]
        likeliest = (slip for slip in slips if commonest and self._term(slip) == commonest[0])
        return Reading(
            word, expanded, is_found, min(likeliest, key=lambda slip: (abs(len(slip) - len(word)), slip), default="")
        )


def _has_slip_in_ending(word: str, other: str) -> bool:
    """Whether it is nearly a form of the other word that the collection never uses."""
    from rapidfuzz.distance import OSA

    base = other.removesuffix("e")
    if len(base) < 3 or len(word) < len(base) + 2 or not word.startswith(base):
        return False
    rest = word[len(base) :]
    return any(OSA.distance(end, ending) < 2 for end in (rest, rest.removeprefix(base[-1])) for ending in LONG_ENDINGS)


def _is_form_of(word: str, term: str) -> bool:
    base = term[:-1] if term.endswith(("e", "i")) else term  # as in `make` and `polici`
    return len(base) > 2 and word.startswith(base) and re.fullmatch(ENDING, word[len(base) :]) is not None


def _is_short(term: str) -> bool:
    return len(term) < 3 and not is_cjk(term)


def _name_match(name: str, query: str, typed: list[str], stems: list[str]) -> int:
    if name.lower() == query.strip().lower():
        return 3
    own = words(name)
    return 2 if own == typed else 1 if len(own) == len(typed) and sorted(map(stem, own)) == stems else 0
