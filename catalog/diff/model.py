"""The result of a comparison."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from catalog.config import Config
from catalog.model import Catalog, Entry, Finding, Reach, Severity, Widening, record
from catalog.routing.offers import HostOffer
from catalog.routing.session_cost import SessionCost
from catalog.syntax.files import Files

ChangeType = Literal["added", "removed", "renamed", "changed"]
FieldValue = str | int | tuple[str, ...] | None


class FieldChange(NamedTuple):
    """None stands for a field that is not set. For `tools` that is not the same as an empty list."""

    field: str
    old: FieldValue
    new: FieldValue


class Break(NamedTuple):
    """A line of the head that led to an entry, and now leads nowhere in the tree."""

    entry: str
    path: str
    line: int
    text: str


class PassedOver(NamedTuple):
    """A file that looks like a definition and was not read. A `hidden` one is as it was, but used to be read."""

    path: str
    type: Literal["added", "edited", "hidden"]
    reason: str


class Silenced(NamedTuple):
    """A finding of the head that the change hides."""

    finding: Finding  # with the grade that it would have had
    by: Literal["comment", "configuration"]
    now: Severity | None = None  # the lower grade at which it is still reported


class Handover(NamedTuple):
    """An example that now leads to another entry. None stands for no match."""

    entry: Entry  # whose example it is, in the head
    example: str
    old: Entry | None  # in the base
    new: Entry | None


class CostChange(NamedTuple):
    """What every session of one host pays for a project or a plugin, before and after."""

    offer: HostOffer  # in the head, unless it is gone
    old: SessionCost
    new: SessionCost


class Sources(NamedTuple):
    base: Files
    head: Files


class Regrading(NamedTuple):
    """What it takes to tell the effect of changed settings."""

    head_findings: tuple[Finding, ...]  # by the head's own settings
    head_by_old_settings: Catalog
    base_by_old_settings: Callable[[], Catalog]


@record
class Change:
    type: ChangeType  # renamed: its name or its place differs, and perhaps more
    old: Entry | None
    new: Entry | None
    fields: tuple[FieldChange, ...] = ()
    gains: tuple[str, ...] = ()  # capabilities that are new to it, its own or by delegation
    delegated: tuple[Reach, ...] = ()  # those of `gains` that come by delegation
    widens: tuple[Widening, ...] = ()
    affects: tuple[str, ...] = ()  # ids in the head, nearest first
    breaks: tuple[Break, ...] = ()

    @property
    def entry(self) -> Entry:
        """As it is now, or as it last was."""
        entry = self.new or self.old
        assert entry
        return entry

    @property
    def is_edited(self) -> bool:
        """One that is not has only gained something from an entry that it calls."""
        return self.type != "changed" or bool(self.fields or self.widens)


@record
class Report:
    head: Catalog
    changes: tuple[Change, ...]  # wider access first, then gains, then whatever breaks a line
    new_findings: tuple[Finding, ...]  # errors first
    fixed_findings: tuple[Finding, ...]  # at their places in the base
    base_commit: str
    head_commit: str = ""  # empty for the working tree
    config_changed: bool
    passed_over: tuple[PassedOver, ...]
    silenced: tuple[Silenced, ...]  # errors first
    handovers: tuple[Handover, ...]
    costs: tuple[CostChange, ...]
    sources: Sources


@record
class Baseline:
    """The base of a comparison, with the files of both sides for what no `Entry` holds."""

    catalog: Catalog
    sources: Sources
    commit: str
    config_changed: bool
    passed_over: Callable[[Catalog], tuple[PassedOver, ...]]  # given the head
    regrading: Callable[[Catalog], Regrading | None]  # given the head
    settings: tuple[Config, Config]  # of the base, and of the head
