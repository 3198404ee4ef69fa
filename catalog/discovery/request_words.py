"""Reads a plain request: what each word may mean in this collection, and how much it matters."""

from typing import NamedTuple

from catalog.discovery.english import FILLER, GENERIC, SUBJECTS, SYNONYMS, TAIL_OPENERS, term
from catalog.discovery.profiles import GENERIC_WEIGHT, Profiles
from catalog.search import SearchIndex
from catalog.search.terms import stem
from catalog.text.suggest import edit_distance

# How surely a word means a term, by how it comes to mean it.
MISSPELT, SYNONYM = 0.8, 0.7
_TAIL_WEIGHT = 0.6
_SUBJECT_WEIGHT = 0.7
_MOST_WORDS = 40


class Word(NamedTuple):
    meanings: dict[str, float]  # the terms that it may stand for
    weight: float
    demand: float  # how much it counts against an action that does not account for it
    generic: bool
    aside: bool  # it is about the user's own subject, and not about the job
    bodies: frozenset[str]  # the ids of the entries whose text has it


class RequestReader:
    def __init__(self, profiles: Profiles, index: SearchIndex, entry_count: int) -> None:
        self._profiles = profiles
        self._counts = profiles.counts
        self._index = index
        self._many = max(2, entry_count / 25)

    def read(self, typed: list[str]) -> list[Word]:
        joined = self._compounds(typed)
        asked: dict[str, Word] = {}
        in_tail = False
        for at, word in enumerate(typed):
            begun = any(not earlier.generic for earlier in asked.values())
            in_tail |= begun and word in TAIL_OPENERS
            empty = word in FILLER or (word.isdigit() and len(word) < 3)
            if term(word) not in asked and (joined[at] or not empty) and len(asked) < _MOST_WORDS:
                # In "refactor this messy class", the word before the subject only describes it.
                describes = begun and not SUBJECTS.isdisjoint(map(term, typed[at + 1 : at + 2]))
                asked[term(word)] = self._word(word, joined[at], in_tail, describes)
        return list(asked.values())

    def _word(self, word: str, compounds: list[str], in_tail: bool, describes: bool) -> Word:
        own = term(word)
        generic = own in GENERIC or word in FILLER
        meanings = (self._meanings(own) if word not in FILLER else {}) | dict.fromkeys(compounds, 1.0)
        bodies = frozenset() if generic else self._bodies(word)
        known = max(meanings, key=lambda found: (meanings[found], self._counts[found]), default=own)
        weight = GENERIC_WEIGHT if generic else self._profiles.rarity(known)
        weight *= (_TAIL_WEIGHT if in_tail else 1) * (_SUBJECT_WEIGHT if own in SUBJECTS else 1)
        # A word that the collection never uses suggests that the request is about something else.
        usual = own in SUBJECTS or len(bodies) > self._many
        demand = weight * (0.6 if usual else 1 if bodies or meanings else 1.3)
        return Word(meanings, weight, demand, generic, in_tail or describes, bodies)

    def _bodies(self, word: str) -> frozenset[str]:
        """The search also finds what a word may be a slip for, which is no evidence here."""
        start = stem(word).removesuffix("i")  # `polici` is not in "policy"
        return frozenset(hit.entry.id for hit in self._index.search(word) if start in hit.entry.prompt.text.lower())

    def _compounds(self, typed: list[str]) -> list[list[str]]:
        """For each word, the terms that it spells with its neighbours: `front end`, or the initials of a phrase."""
        found: list[list[str]] = [[] for _ in typed]
        for start, first in enumerate(typed):
            for end in range(start + 2, min(start + 4, len(typed)) + 1) if first not in FILLER else ():
                run = typed[start:end]
                compound = term("".join(run)) if len(run) == 2 else "".join(word[0] for word in run)
                phrase = all(word not in FILLER or word == "of" for word in run[:-1]) and run[-1] not in TAIL_OPENERS
                if self._counts[compound] and (phrase or len(run) == 2):
                    for at in range(start, end):
                        found[at].append(compound)
        return found

    def _meanings(self, own: str) -> dict[str, float]:
        meanings = {found: SYNONYM for found in sorted(SYNONYMS.get(own, ())) if self._counts[found]}
        if self._counts[own]:
            meanings[own] = 1.0
        return meanings or dict.fromkeys(self._corrections(own), MISSPELT)

    def _corrections(self, own: str) -> list[str]:
        """A slip is seldom in the first letter, and a short word has so many neighbours that only a swap counts."""
        if len(own) < 5:
            return []
        allowed = 1 if len(own) < 9 else 2
        near = (found for found in self._counts if found[0] == own[0] and edit_distance(own, found) <= allowed)
        return [found for found in near if len(own) > 6 or sorted(own) == sorted(found)]
