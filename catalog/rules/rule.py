"""What a rule is. Dialects raise its faults as they read a file; a rule with a `check` also looks at the whole graph."""

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, Protocol

from catalog.config import Config
from catalog.model import Category, Clash, Entry, Fault, Finding, Fix, ListingBudget, Reach, RulePage, Severity, Stage
from catalog.routing.offers import HostOffer, offers
from catalog.syntax.files import Files


class HostFacts(Protocol):
    """The part of a host's table that a check may look at."""

    @property
    def label(self) -> str: ...

    @property
    def listing(self) -> ListingBudget | None: ...


@dataclass(frozen=True)
class Graph:
    """What a check may look at."""

    entries: Sequence[Entry]
    by_id: Mapping[str, Entry]
    used_by: Mapping[str, tuple[str, ...]]
    clashes: Mapping[str, Clash]
    hosts: Mapping[str, HostFacts]
    files: Files
    reach: Mapping[str, tuple[Reach, ...]]
    open_ended: frozenset[str]
    config: Config

    @cached_property
    def offers(self) -> list[HostOffer]:
        return offers(self.entries)


@dataclass(frozen=True)
class Rule:
    category: Category
    id: str
    severity: Severity | Literal["off"]  # of a fault that no host grades. Off: until the configuration grades it
    text: str  # its page in the manual: a summary line, then the explanation
    check: Callable[[Graph], Iterable[Finding]] | None = None
    fix: Callable[[Finding, Files], Fix | None] | None = None
    stage: Stage = Stage.MEANING

    @property
    def page(self) -> RulePage:
        summary, _, explanation = inspect.cleandoc(self.text).partition("\n\n")
        return RulePage(self.id, self.category, summary, explanation.rstrip())

    def fault(self, variant: str, wording: str, advice: str = "", severity: Severity | None = None) -> Fault:
        """With no advice, the remedy is to write the suggestion. Advice that does not name it is for having none."""
        if_near = (
            "" if "{suggestion}" in advice else "Did you mean `{suggestion}`?" if advice else "Write `{suggestion}`."
        )
        return Fault(
            self.id,
            variant,
            wording,
            advice,
            severity or ("note" if self.severity == "off" else self.severity),
            if_near,
        )
