"""Scores actions against a plain request, and refuses those that explain too little of it.

Search always has a best hit; this must be able to have none. So an action is judged first by how much of the request
its names and descriptions account for, and only then ordered, with the help of the search's own ranking.
"""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise

from catalog.discovery.actions import Action
from catalog.discovery.english import DEFINITIONS, FILLER, FREE_TEXT, GENERIC, VIEWING, jobs, split, term, terms
from catalog.discovery.profiles import BODY, CONTEXT, DETAIL, Profile, Profiles
from catalog.discovery.request_words import SYNONYM, RequestReader, Word
from catalog.model import Catalog
from catalog.search import SearchIndex
from catalog.tree.paths import basename

_LEAST_FIT = 0.62
_OTHER_JOB = 0.8
_RUNNABLE = ("command", "skill", "agent", "tool", "task", "workflow")
_RETIRED = re.compile(r"\W*(?:deprecated|retired|obsolete)\b", re.IGNORECASE)

Scored = list[tuple[float, Action]]


class Ranking:
    def __init__(self, catalog: Catalog, index: SearchIndex, actions: Sequence[Action]) -> None:
        self._index = index
        self._profiles = Profiles(actions)
        self._reader = RequestReader(self._profiles, index, len(catalog.entries))
        self._core_depth: dict[str, int] = {}
        for agent in (action.entry for action in actions if action.command):
            depth = agent.scope.count("/")
            self._core_depth[agent.dialect] = min(depth, self._core_depth.get(agent.dialect, depth))

    def rank(self, request: str, actions: Iterable[Action]) -> Scored:
        """The actions that fit, best first."""
        typed = split(request)
        asked = self._reader.read(typed)
        hits = self._index.search(" ".join(word for word in typed if word not in FILLER and term(word) not in GENERIC))
        top = max((hit.score for hit in hits), default=0) or 1
        searched = {hit.entry.id: hit.score / top for hit in hits}
        viewing = is_viewing(request)
        vague = all(word.generic for word in asked)
        wanted = jobs(map(term, typed))
        meant: dict[str, float] = {}
        for word in asked:
            meant |= {found: max(strength, meant.get(found, 0)) for found, strength in word.meanings.items()}
        ranked = []
        for action in actions:
            profile = self._profiles.of(action)
            if profile.terms.keys().isdisjoint(meant):
                continue
            strengths = [(word, _strength(word, profile, action)) for word in asked]
            named = self._named(profile, meant)
            fits = _is_whole_name(strengths, profile, meant) if vague else _fits(strengths, named)
            if fits or _takes_the_rest(action, asked):
                covered = sum(word.weight * part for word, part in strengths) / sum(word.weight for word in asked)
                found = max((searched.get(target.id, 0) for target in action.targets), default=covered * 0.8)
                score = 0.58 * covered + 0.3 * named + 0.12 * found
                score *= _OTHER_JOB if wanted and profile.jobs and wanted.isdisjoint(profile.jobs) else 1
                ranked.append((score * _kind_weight(action, viewing) * self._generality(action, meant), action))
        return sorted(ranked, key=lambda pair: -pair[0])

    def _named(self, profile: Profile, meant: dict[str, float]) -> float:
        """How much of the action's name the request says. An unsaid word marks a more special one than was asked for."""
        loaded, on_menu = (
            max((self._share(name, meant) for name in names), default=0)
            for names in (profile.names, profile.menu_names)
        )
        return 0.65 * loaded + 0.35 * on_menu if profile.names and profile.menu_names else loaded + on_menu

    def _share(self, name: list[str], meant: dict[str, float]) -> float:
        said = [meant.get(found, 0) for found in name]
        for at, pair in enumerate(pairwise(name)):
            if whole := meant.get(term("".join(pair))):
                said[at] = said[at + 1] = whole
        weights = list(map(self._profiles.rarity, name))
        return sum(weight * part for weight, part in zip(weights, said, strict=True)) / sum(weights)

    def _generality(self, action: Action, meant: dict[str, float]) -> float:
        """A pack that lies deeper than the core is a specialised one, and yields unless the request names its field."""
        entry = action.entry
        depth = entry.scope.count("/")
        if depth <= self._core_depth.get(entry.dialect, depth):
            return 1
        field = terms(entry.group or basename(entry.scope))
        return 1 if any(meant.get(found, 0) > SYNONYM for found in field) else 0.88


def is_viewing(request: str) -> bool:
    """Whether the request is to see a file, and not to put it to use."""
    return not VIEWING.isdisjoint(terms(request + " ")[:1])


def _kind_weight(action: Action, viewing: bool) -> float:
    entry = action.entry
    if action.command:
        prior = (0.97 if action.argument else 1) * (0.9 if viewing else 1) * (1 if action.targets else 0.92)
    elif entry.kind in _RUNNABLE:
        # An agent with a menu does its work through the menu.
        prior = 0.75 if entry.usage.commands else 0.96 if entry.kind == "agent" else 0.98
    else:
        prior = 1 if viewing else 0.85
    retired = any(target.notes.is_deprecated or _RETIRED.match(target.summary) for target in action.targets)
    return prior * (0.8 if retired else 1)


def _strength(word: Word, profile: Profile, action: Action) -> float:
    best = max((part * profile.terms.get(found, 0) for found, part in word.meanings.items()), default=0)
    return max(best, BODY) if any(target.id in word.bodies for target in action.targets) else best


def _is_whole_name(strengths: list[tuple[Word, float]], profile: Profile, meant: dict[str, float]) -> bool:
    """Words that fit any job fit only what has no others in its name: "run it" is `*run`, and not `*run-tests`."""
    for name in (*profile.names, *profile.menu_names):
        said = [found for found in name if found in meant]
        # In "make a skill", the kind of definition is what is worked on.
        whole = said == name or (len(said) > 1 and not DEFINITIONS.isdisjoint(said))
        if whole and any(meant[found] > SYNONYM for found in said):
            return min(part for _, part in strengths) >= CONTEXT
    return False


def _fits(strengths: list[tuple[Word, float]], named: float) -> bool:
    specific = [(word, strength) for word, strength in strengths if not word.generic]
    met = [strength for _, strength in specific if strength >= CONTEXT]
    # One word of several, deep in a description, is chance.
    if not met or (len(specific) > len(met) == 1 and met[0] <= DETAIL and not named):
        return False
    # The more of its name the opening says, the less it matters what the rest is about.
    opening = _explained([pair for pair in specific if not pair[0].aside]) * (0.5 + 0.5 * named)
    return max(_explained(specific), opening) + 0.15 * named >= _LEAST_FIT


def _explained(strengths: list[tuple[Word, float]]) -> float:
    parts = [(word, min(1, strength / DETAIL)) for word, strength in strengths]
    met = sum(word.weight * part for word, part in parts)
    return met / (met + sum(word.demand * (1 - part) for word, part in parts))


def _takes_the_rest(action: Action, asked: list[Word]) -> bool:
    """`*research {topic}` fits "research" followed by anything."""
    command = action.command
    if command is None or FREE_TEXT.isdisjoint(command.parameters):
        return False
    verb = next((word for word in asked if not word.generic), None)
    return verb is not None and any(verb.meanings.get(found, 0) > SYNONYM for found in terms(command.name)[:1])
