"""Picks the names that a misspelt one probably meant, and none when nothing is near."""

import re
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache

_EXTENSION = re.compile(r"\.(?:md|mdc|ya?ml|json|toml|xml|txt|csv|sh|py|[mc]?js|ts)$", re.IGNORECASE)
_WORD = re.compile(r"[^\W_]+")
_SHORTLIST = 30
_SHORTENED = 80  # the best score of a name that is more than mistyped


def without_extension(name: str) -> str:
    return _EXTENSION.sub("", name)


def fold(name: str) -> str:
    """The name without letter case or separators."""
    return "".join(_WORD.findall(name.lower()))


def nearest(
    name: str, candidates: Collection[str], *, noise: Iterable[str] = (), limit: int = 3, typos_only: bool = False
) -> tuple[str, ...]:
    """Best first. `noise` holds words that may have crept into the name, as `task` has in `shard-task`.

    `typos_only` is for open sets, where a shorter or longer name is likely to be another one.
    """
    if len(name) > 200 or not (words := words_of(name)):
        return ()
    if len(candidates) > _SHORTLIST:
        candidates = _shortlist(words, candidates)
    plain = tuple(word for word in words if word not in noise)
    scored = []
    for candidate in candidates:
        other = words_of(candidate)
        score = _closeness(words, other)
        if not score and plain and plain != words:
            score = _closeness(plain, other) * 0.8
        if score > (_SHORTENED if typos_only else 0) and candidate != name:
            scored.append((-score - (candidate.lower() == name.lower()), candidate))
    scored.sort()
    return tuple(candidate for score, candidate in scored[:limit] if score <= scored[0][0] + 5)


def same_but_for_case_or_extension(one: str, other: str) -> bool:
    return without_extension(one).lower() == without_extension(other).lower()


@lru_cache(maxsize=32_768)
def words_of(name: str) -> tuple[str, ...]:
    return tuple(_WORD.findall(without_extension(name).lower()))


def _shortlist(words: Sequence[str], candidates: Collection[str]) -> set[str]:
    from rapidfuzz import fuzz, process

    # Sorted, so that ties at the cut fall the same way on every run.
    choices = sorted(candidates)
    return {
        hit[0]
        for query in {"-".join(words), "-".join(reversed(words))}
        for hit in process.extract(query, choices, scorer=fuzz.ratio, processor=str.lower, limit=_SHORTLIST)
    }


def edit_distance(one: str, other: str) -> int:
    from rapidfuzz.distance import OSA

    return OSA.distance(one, other)


def _closeness(words: Sequence[str], other: Sequence[str]) -> float:
    one, two = "".join(words), "".join(other)
    if one == two:
        return 100
    if sorted(words) == sorted(other):
        return 94
    shorter, longer = sorted((one, two), key=len)
    allowed = 0 if len(longer) < 4 else 1 if len(shorter) < 8 else 2 if len(shorter) < 18 else 3
    if len(longer) - len(shorter) <= allowed and (distance := edit_distance(one, two)) <= allowed:
        return 91 - 3 * distance
    if len(one) == 3 and sorted(one) == sorted(two) and edit_distance(one, two) == 1:  # two letters swapped
        return 85
    share = len(shorter) / len(longer)
    if len(one) >= 4 and two.startswith(one) and (len(words) > 1 or share > 0.35):
        return 70 + 10 * share
    few, many = sorted((set(words), set(other)), key=len)
    if few and few <= many and len(few) > 1 and share >= 0.45:
        return 60 + 10 * share
    return 0
