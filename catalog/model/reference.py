"""A mention of something else, and where it leads."""

from typing import Literal, NamedTuple

from catalog.model.basics import Severity, Span, record

Status = Literal["resolved", "missing", "ambiguous", "external"]


@record
class Lookup:
    """How to find an entry by its name."""

    name: str
    kinds: tuple[str, ...]
    scopes: tuple[str, ...] = ()  # tried in order, before the host's built-ins
    anywhere: bool = False  # then the rest of the tree
    loose: bool = False  # letter case and separators do not matter
    by_title: bool = False  # the host matches `Entry.title`; a hit on the name alone is a fault


class Answer(NamedTuple):
    """What the graph found for a reference."""

    status: Status = "missing"
    target: str | None = None  # an entry's id; None for a plain file
    target_path: str | None = None
    suggestions: tuple[str, ...] = ()
    exact: bool = False  # the first suggestion differs only in letter case or extension
    may_be_made: bool = False  # missing, at a path that is built or that git ignores
    candidates: tuple[str, ...] = ()  # ids or paths of rivals (ambiguous), or of namesakes out of reach (missing)


class Reference(NamedTuple):
    """A mention of something else, as a dialect's question: where to look, and how much a miss matters."""

    text: str
    span: Span
    relation: str  # what the target is to this entry: "task", "agent", "tool", "member", "link"...
    severity: Severity | None  # the grade of a miss; None: an edge when it resolves, and otherwise nothing
    paths: tuple[str, ...] = ()  # candidates from the root, first hit wins
    lookup: Lookup | None = None  # tried after `paths`
    path: str | None = None  # the file that `span` is in, when that is not the entry's own
    remote: str = ""  # the web address of the repository that holds the target, then `#` and its folder there
    declared: bool = False  # in a field, not in prose
    optional: bool = False  # a miss means that it lives outside the tree
    outside_code: bool = False  # a miss inside Markdown code is an example
    if_near: bool = False  # a miss counts only when there is something to suggest
    automatic: bool = False  # the host loads the target itself, so that must not be `Usage.manual`
    delegates: bool = False  # the target acts for this entry, with its own capabilities
    expands: bool = False  # one of several that the same text stands for
    via: str = ""  # the `Command.name` or `Step.key` that it belongs to
    answer: Answer = Answer()
