"""Descriptions that a model could not tell apart. Each is compared with a bounded number of others.

Words are not stemmed, since this runs in every `check`, which does without the stemmer.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from catalog.model import Entry
from catalog.routing.offers import are_one_choice

_LEAST_SHARED = 0.7  # of the words in either description, the share that is in both
_RIVALS_PER_WORD = 10
_WORD_START = 5  # letters that stand for a word in any of its forms
_READ = 2_000  # characters; hosts cut a description before this
_FILLERS = frozenset(
    "a an and any are as at be by for from in is it its of on or that the this to use used when with you your".split()  # noqa: SIM905
)
_SEPARATORS = bytes(code if chr(code).isalnum() or code > 127 or chr(code) in "+#" else 32 for code in range(256))
# Chinese and Japanese have no spaces to go by, so each character stands for a word.
_WORD = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]|[^\W_\u3040-\u30ff\u3400-\u9fff]+[+#]*")


class Collision(NamedTuple):
    entry: Entry
    first: Entry  # the one that all of its kind are reported against
    is_exact: bool


class _Described(NamedTuple):
    entry: Entry
    words: frozenset[str]


def collisions(listed: Sequence[Entry]) -> Iterator[Collision]:
    described = [_Described(entry, _words(_text(entry))) for entry in listed if entry.description.strip()]
    counts = Counter(chain.from_iterable(one.words for one in described))
    unshared = {word for word, count in counts.items() if count == 1}
    by_words: dict[frozenset[str], _Described] = {}
    by_rare_word: dict[str, list[_Described]] = defaultdict(list)
    for one in described:
        # Two that share enough words share one of their rarest few.
        few = len(one.words) - int(_LEAST_SHARED * len(one.words)) + 1
        if len(one.words & unshared) >= few:
            continue
        rarest = sorted(sorted(one.words), key=counts.__getitem__)[:few]
        rivals = chain([by_words.get(one.words, one)], *(by_rare_word[word] for word in rarest))
        if first := next((rival for rival in rivals if rival is not one and _collide(one, rival)), None):
            by_words.setdefault(one.words, first)
            yield Collision(one.entry, first.entry, _text(one.entry).split() == _text(first.entry).split())
            continue
        by_words.setdefault(one.words, one)
        for word in rarest:
            if len(by_rare_word[word]) < _RIVALS_PER_WORD:
                by_rare_word[word].append(one)


def _collide(one: _Described, other: _Described) -> bool:
    shared = len(one.words & other.words)
    if not shared or shared < _LEAST_SHARED * (len(one.words) + len(other.words) - shared):
        return False
    if _says_its_name(one, other) or _says_its_name(other, one):
        return False
    if one.entry.kind == "instructions" and one.entry.usage.when_to_use != other.entry.usage.when_to_use:
        return False  # they apply to different files
    return not (
        are_one_choice(one.entry, other.entry) or _wraps(one.entry, other.entry) or _wraps(other.entry, one.entry)
    )


def _says_its_name(one: _Described, other: _Described) -> bool:
    """Descriptions from one template differ in a single word, which is all a model needs if it is their subject."""
    own, others = _text(one.entry).lower(), _text(other.entry).lower()
    subjects = _words(one.entry.name) - _words(other.entry.name)
    starts = (word[:_WORD_START] for word in subjects if len(word) > 2)
    if any(own.count(start) > others.count(start) for start in starts):
        return True
    # A name may be too short for that, or run its words together.
    return any(
        word in subjects or any(word in subject for subject in subjects if len(word) > 2)
        for word in one.words - other.words
    )


def _wraps(one: Entry, other: Entry) -> bool:
    """A command that hands over to a skill leads to the same work, whichever is chosen."""
    return one.kind != other.kind and any(reference.answer.target == other.id for reference in one.references)


def _text(entry: Entry) -> str:
    return f"{entry.description[:_READ]} {entry.usage.when_to_use[:_READ]}"


def _words(text: str) -> frozenset[str]:
    text = text.lower()
    # The pattern alone would do, at several times the cost.
    found = text.encode().translate(_SEPARATORS).decode().split() if text.isascii() else _WORD.findall(text)
    return frozenset(found) - _FILLERS
