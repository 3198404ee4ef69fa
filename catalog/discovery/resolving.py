"""From a request to the agent, the command and the files. No model and no network take part."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from catalog.discovery.actions import ENTRY_SIGILS, Action, Actions
from catalog.discovery.literal import QUOTES, NamedActions, command_in, literal, misspelt, synonymous
from catalog.discovery.needed_files import files_for
from catalog.discovery.ranking import Ranking, Scored, is_viewing
from catalog.model import Catalog, Entry
from catalog.search import SearchIndex

LONGEST_REQUEST = 2000
_CLOSE = 0.85  # of the best score
_MOST_CLOSE = 5
_MOST_EXACT = 20


@dataclass(frozen=True, slots=True, kw_only=True)
class Match:
    """One way to meet a request. Paths count from the root."""

    agent: str | None  # the name of the agent to ask, if one is needed
    command: str | None  # what to type, if there is anything to type
    paths: tuple[str, ...]  # every file that must be loaded, in order
    on_demand: tuple[str, ...]  # further files that those refer to
    missing: tuple[str, ...]  # what it needs and the tree does not have, as written
    id: str  # of the entry that answers; for an item of a menu, the agent
    name: str
    kind: str
    basic: str
    exact: bool  # the request named it outright


class RequestMatcher:
    def __init__(self, catalog: Catalog, index: Callable[[], SearchIndex]) -> None:
        """`index` is called only for a plain request: a literal command needs none."""
        self._catalog = catalog
        self._index = index
        self._actions = Actions(catalog)

    @cached_property
    def _ranking(self) -> Ranking:
        return Ranking(self._catalog, self._index(), self._actions.all)

    def resolve(self, request: str, agents: Sequence[Entry] = ()) -> list[Match]:
        """Best first. With `agents`, only what they can do."""
        pool = [action for agent in agents for action in self._actions.of(agent)] if agents else self._actions.all
        request = " ".join(request[:LONGEST_REQUEST].split()).strip(QUOTES)
        typed = command_in(request, self._actions.menu_sigils)
        if named := literal(typed, pool, self._actions.menu_sigils):
            return self._with_arguments(named, exact=True)
        if request.startswith(ENTRY_SIGILS + self._actions.menu_sigils):
            if near := misspelt(typed, pool) or synonymous(typed, pool):
                return self._with_arguments(near, exact=False)
            # `*create` may mean the command that runs `create-next-story`, but its arguments must not make a match.
            ranked = self._ranking.rank(request, [action for _, action in self._ranking.rank(request.split()[0], pool)])
        else:
            ranked = self._ranking.rank(request, pool)
        return self._matches(_close(_as_files(ranked) if is_viewing(request) else _through_menus(ranked)), exact=False)

    def _with_arguments(self, named: NamedActions, *, exact: bool) -> list[Match]:
        if named.rest:
            # `@pm make a plan` is a request to that agent.
            agents = [action.entry for action in named.actions if not action.command and action.entry.usage.commands]
            if agents and (inner := self.resolve(named.rest, agents)):
                return inner
            choices = [action for action in named.actions if action.argument]
            if choices := choices or [other for action in named.actions for other in self._actions.handovers(action)]:
                by_name = [Action(action.agent, None, action.targets[-1:]) for action in choices]
                chosen = literal(named.rest, by_name, self._actions.menu_sigils)
                fitting = chosen.actions if chosen else _close(self._ranking.rank(named.rest, by_name))
                if fitting:
                    original = dict(zip(by_name, choices, strict=True))
                    return self._matches([original[action] for action in fitting], exact=exact and bool(chosen))
        plain = [action for action in named.actions if not action.argument]
        return self._matches(sorted(plain, key=lambda action: action.entry.scope.count("/")), exact=exact)

    def _matches(self, actions: list[Action], *, exact: bool) -> list[Match]:
        return [self._match(action, exact) for action in actions[:_MOST_EXACT]]

    def _match(self, action: Action, exact: bool) -> Match:
        entry, load = action.entry, files_for(action, self._catalog)
        about = action.targets[-1].summary if action.targets else ""
        if action.command and not action.argument:
            about = action.command.description or about
        return Match(
            agent=action.agent.name if action.agent else None,
            command=action.usage,
            paths=load.paths,
            on_demand=load.on_demand,
            missing=load.missing,
            id=entry.id,
            name=entry.name,
            kind=entry.kind,
            basic=about if len(about) <= 240 else about[:239].rpartition(" ")[0] + "…",
            exact=exact,
        )


def _as_files(ranked: Scored) -> Scored:
    """A command that is handed a file puts it to use, so it yields to the file itself where that fits too."""
    alone = {action.entry.id for _, action in ranked if not action.command}
    return [(score, action) for score, action in ranked if not action.argument or action.argument.id not in alone]


def _through_menus(ranked: Scored) -> Scored:
    """A file that a fitting command loads is reached through that command, which takes over its score."""
    alone = {action.entry.id: score for score, action in ranked if not action.command}
    best: dict[str, Action] = {}
    for _, action in ranked:
        for target in action.targets if action.command else ():
            best.setdefault(target.id, action)
    raised = [
        (max([score, *(alone.get(target.id, 0) for target in action.targets if best.get(target.id) is action)]), action)
        for score, action in ranked
        if action.command or action.entry.id not in best
    ]
    return sorted(raised, key=lambda pair: -pair[0])


def _close(ranked: Scored) -> list[Action]:
    """The best and its near rivals, without those that load the same files, or copies of them."""
    kept: dict[object, Action] = {}
    for score, action in ranked:
        if score < ranked[0][0] * _CLOSE or len(kept) == _MOST_CLOSE:
            break
        if any(target is action.argument for other in kept.values() for target in other.targets):
            continue
        same = frozenset((target.kind, target.name, target.basic) for target in action.targets)
        kept.setdefault(same or (action.usage, action.command and action.command.description), action)
    return list(kept.values())
