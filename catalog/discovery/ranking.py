"""Scores actions against a plain request, and refuses those that explain too little of it.

Search always has a best hit; this must be able to have none. So an action is judged first by how much of the request
its names and descriptions account for, and only then ordered, with the help of the search's own ranking.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from catalog.discovery.actions import Action
from catalog.discovery.names import file_name
from catalog.discovery.vocabulary import FILLER, GENERIC, SYNONYMS, TAIL_OPENERS, VIEWING, root, split, term, terms
from catalog.model import Catalog, Entry
from catalog.search import Index

# How strongly a term stands for an action, by where it is written.
_NAME, _SUMMARY, _DETAIL, _CONTEXT, _BODY = 1.0, 0.75, 0.6, 0.5, 0.25
# How much of that a word of the request gets, by how it comes to mean the term.
_DERIVED, _MISSPELT, _SYNONYM = 0.85, 0.8, 0.7
_GENERIC_WEIGHT = 0.2
_TAIL_WEIGHT = 0.6
_LEAST_FIT = 0.45
_MOST_WORDS = 40
_RUNNABLE = ("command", "skill", "agent", "tool", "task", "workflow")
_RETIRED = re.compile(r"\W*(?:deprecated|retired|obsolete)\b", re.IGNORECASE)


class Word(NamedTuple):
    """One word of a request."""

    meanings: dict[str, float]  # the terms that it may stand for
    weight: float
    generic: bool
    in_tail: bool
    bodies: frozenset[str]  # the ids of the entries in which the search finds it


class Profile(NamedTuple):
    terms: dict[str, float]
    names: list[list[str]]  # of what it loads
    menu_names: list[list[str]]


class Ranking:
    def __init__(self, catalog: Catalog, index: Index, actions: Sequence[Action]) -> None:
        self._catalog = catalog
        self._index = index
        self._of_entry: dict[str, Profile] = {}
        documents = [self._profile(action).terms for action in actions if not action.argument]
        self._size = len(documents)
        self._counts = Counter(found for document in documents for found in document)
        self._by_root = defaultdict(list)
        for found in self._counts:
            self._by_root[root(found)].append(found)

    def rank(self, request: str, actions: Iterable[Action]) -> list[tuple[float, Action]]:
        """The actions that fit, best first."""
        typed = split(request[:1000])
        asked = self._read(typed)
        if not asked:
            return []
        hits = self._index.search(" ".join(word for word in typed if word not in FILLER and term(word) not in GENERIC))
        top = max((hit.score for hit in hits), default=0) or 1
        searched = {hit.entry.id: hit.score / top for hit in hits}
        viewing = is_viewing(request)
        meant: dict[str, float] = {}
        for word in asked:
            meant |= {found: max(strength, meant.get(found, 0)) for found, strength in word.meanings.items()}
        ranked = []
        for action in actions:
            profile = self._profile(action)
            if profile.terms.keys().isdisjoint(meant):
                continue
            strengths = [_strength(word, profile, action) for word in asked]
            named = max((self._share(name, meant) for name in profile.names), default=0)
            if profile.menu_names:
                on_menu = max(self._share(name, meant) for name in profile.menu_names)
                named = 0.35 * on_menu + 0.65 * named if profile.names else on_menu
            if _fits(asked, strengths, named):
                covered = sum(w.weight * s for w, s in zip(asked, strengths, strict=True)) / sum(
                    w.weight for w in asked
                )
                found = max((searched.get(target.id, 0) for target in action.targets), default=covered * 0.8)
                score = 0.6 * covered + 0.22 * named + 0.18 * found
                ranked.append((score * self._prior(action, viewing), action))
        return sorted(ranked, key=lambda pair: -pair[0])

    def _read(self, typed: list[str]) -> list[Word]:
        typed = typed[: _MOST_WORDS * 2]
        joined = self._compounds(typed)
        asked: dict[str, Word] = {}
        in_tail = False
        for at, word in enumerate(typed):
            in_tail |= word in TAIL_OPENERS and any(not earlier.generic for earlier in asked.values())
            own = term(word)
            if own in asked or (word in FILLER and not joined[at]) or (word.isdigit() and not self._counts[own]):
                continue
            bodies = frozenset(hit.entry.id for hit in self._index.search(word)) if own not in GENERIC else frozenset()
            meanings = self._meanings(own) if word not in FILLER else {}
            meanings |= dict.fromkeys(joined[at], 1.0)
            generic = own in GENERIC or word in FILLER
            known = max(meanings, key=lambda found: (meanings[found], self._counts[found]), default=own)
            weight = _GENERIC_WEIGHT if generic else self._rarity(known)
            asked[own] = Word(meanings, weight * (_TAIL_WEIGHT if in_tail else 1), generic, in_tail, bodies)
        return list(asked.values())[:_MOST_WORDS]

    def _compounds(self, typed: list[str]) -> list[list[str]]:
        """For each word, the terms that it spells with its neighbours: `front end`, or the initials of a phrase."""
        found: list[list[str]] = [[] for _ in typed]
        for start in range(len(typed)):
            for length in (2, 3, 4):
                run = typed[start : start + length]
                if len(run) < length or run[0] in FILLER:
                    continue
                initials = "".join(word[0] for word in run)
                plain = all(word not in FILLER or word == "of" for word in run[:-1]) and run[-1] not in TAIL_OPENERS
                spelt = [term("".join(run))] * (length == 2)
                if plain and (length > 2 or initials in ("pr", "ml", "qa", "ui", "ux")):
                    spelt.append(initials)
                for compound in spelt:
                    for at in range(start, start + length) if self._counts[compound] else ():
                        found[at].append(compound)
        return found

    def _meanings(self, own: str) -> dict[str, float]:
        meanings = {found: _SYNONYM for other in SYNONYMS.get(own, ()) for found in self._by_root.get(root(other), ())}
        meanings |= dict.fromkeys(self._by_root.get(root(own), ()), _DERIVED)
        if self._counts[own]:
            meanings[own] = 1.0
        return meanings or dict.fromkeys(self._corrections(own), _MISSPELT)

    def _corrections(self, own: str) -> list[str]:
        """Short words have too many neighbours, and a slip is seldom in the first letter."""
        from rapidfuzz.distance import OSA

        allowed = 1 if len(own) < 9 else 2
        return [
            found
            for found in (self._counts if len(own) > 4 else ())
            if found[0] == own[0]
            and OSA.distance(own, found, score_cutoff=allowed) <= allowed
            and (len(own) > 6 or sorted(own) == sorted(found))
        ]

    def _rarity(self, found: str) -> float:
        if found in GENERIC:
            return _GENERIC_WEIGHT
        return 0.3 + 0.7 * math.log((self._size + 1) / max(self._counts[found], 1)) / math.log(self._size + 2)

    def _share(self, name: list[str], meant: dict[str, float]) -> float:
        """How much of a name the request says."""
        said = [meant.get(found, 0) for found in name]
        for at, pair in enumerate(pairwise(name)):
            if whole := meant.get(term("".join(pair))):
                said[at] = said[at + 1] = whole
        weights = list(map(self._rarity, name))
        return sum(weight * part for weight, part in zip(weights, said, strict=True)) / sum(weights)

    def _prior(self, action: Action, viewing: bool) -> float:
        entry = action.entry
        if action.command:
            prior = (0.97 if action.argument else 1.0) * (0.9 if viewing else 1.0) * (1.0 if action.targets else 0.92)
        elif entry.kind in _RUNNABLE:
            prior = 0.85 if entry.commands else 0.96 if entry.kind == "agent" else 0.98
        else:
            prior = 1.0 if viewing else 0.85
        if any(_RETIRED.match(target.notes.status or target.basic) for target in action.targets):
            prior *= 0.8
        # Between equals, the one that lies nearer the root is the more general.
        return prior * (1 - 0.01 * min(entry.scope.count("/") + bool(entry.scope), 3))

    def _profile(self, action: Action) -> Profile:
        loaded = [self._entry_profile(target) for target in action.targets]
        command = action.command
        if command is None:
            return loaded[0]
        names = [name for text in (command.name, *command.aliases) if (name := terms(text))]
        agent = action.entry
        found = _weighed(
            (_CONTEXT, f"{agent.name} {agent.title}"),
            (_DETAIL, command.description[160:600]),
            (_SUMMARY, command.description[:160]),
        )
        # A code such as `CP` says nothing, so the description's opening words are the name.
        if command.name.isupper():
            names = [name for name in [terms(re.split(r"[:,—]| - ", command.description)[0])] if name]
        for profile in loaded:
            # What a general task says of itself must not outweigh the template that it is handed.
            scale = 0.7 if len(loaded) > 1 and profile is not loaded[-1] else 1
            found |= {key: max(strength * scale, found.get(key, 0)) for key, strength in profile.terms.items()}
        found |= {key: _NAME for name in names if len(name) < 5 for key in _with_compounds(name)}
        own = loaded[-1:] if action.argument else loaded
        return Profile(found, [name for profile in own for name in profile.names], names)

    def _entry_profile(self, entry: Entry) -> Profile:
        if entry.id not in self._of_entry:
            spellings = (entry.name, file_name(entry), *entry.aliases, *entry.notes.former_names)
            names = [name for text in dict.fromkeys(spellings) if (name := _name_terms(text))]
            found = _weighed(
                (_CONTEXT, f"{entry.group} {entry.kind}"),
                (_DETAIL, f"{entry.description[:1500]} {entry.when_to_use[:1500]}"),
                (_SUMMARY, " ".join((entry.basic, *entry.tags, *entry.notes.examples))),
                (0.9, entry.title),
            )
            found |= {key: _NAME for name in names for key in _with_compounds(name)}
            self._of_entry[entry.id] = Profile(found, names, [])
        return self._of_entry[entry.id]


def is_viewing(request: str) -> bool:
    """Whether the request is to see a file, and not to put it to use."""
    return not VIEWING.isdisjoint(terms(request + " ")[:1])


def _name_terms(name: str) -> list[str]:
    return list(dict.fromkeys(terms(name)))


def _with_compounds(name: list[str]) -> list[str]:
    return [*name, *(term("".join(pair)) for pair in pairwise(name))]


def _weighed(*texts: tuple[float, str]) -> dict[str, float]:
    """Give the weakest first."""
    return {found: strength for strength, text in texts for found in terms(text + " ")}


def _strength(word: Word, profile: Profile, action: Action) -> float:
    best = max((part * profile.terms.get(found, 0) for found, part in word.meanings.items()), default=0)
    return max(best, _BODY * any(target.id in word.bodies for target in action.targets))


def _fits(asked: list[Word], strengths: list[float], named: float) -> bool:
    pairs = [(word, strength) for word, strength in zip(asked, strengths, strict=True) if not word.generic]
    if not pairs:
        return min(strengths) >= _SUMMARY and max(strengths) >= _NAME
    explained = [(word, min(1, strength / _DETAIL)) for word, strength in pairs]
    if max(strength for _, strength in pairs) < _CONTEXT:
        return False
    head = [(word, part) for word, part in explained if not word.in_tail]
    whole, opening = (
        sum(w.weight * part for w, part in some) / sum(w.weight for w, _ in some) for some in (explained, head)
    )
    return max(whole, opening * (0.5 + 0.5 * named)) + 0.15 * named >= _LEAST_FIT + 0.17
