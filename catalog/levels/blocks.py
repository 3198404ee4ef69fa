"""The blocks that levels are made of. Strings are plain text, in which `backticks` mark code."""

from typing import NamedTuple

from catalog.model import Severity


class Link(NamedTuple):
    text: str
    url: str = ""  # from the catalogue's root, or a whole address; empty: nothing to link to
    kind: str = ""
    broken: bool = False
    image: str = ""  # the `src` of the picture that it is
    headings: tuple[str, ...] = ()  # ids on its page, which the text that holds the link points to


Text = tuple[str | Link, ...]


class Paragraph(NamedTuple):
    text: Text
    style: str = ""  # "lead", "aside", "clear" or "retired"


class Prose(NamedTuple):
    """An author's own Markdown, or a file in another language. `links` says where its references lead."""

    text: str
    language: str = "markdown"
    links: tuple[Link, ...] = ()
    names_are_links: bool = True  # also where they stand as plain words


class Typed(NamedTuple):
    """Something to copy."""

    label: str
    text: str


class Capabilities(NamedTuple):
    held: tuple[str, ...]
    reached: tuple[str, ...]
    not_known: tuple[str, ...] = ()


class Bullets(NamedTuple):
    items: tuple[Text, ...]
    style: str = ""  # "inline", "quotes" or "places"


class Table(NamedTuple):
    """With no head, each row is a label and its value."""

    head: tuple[str, ...]
    rows: tuple[tuple[Text, ...], ...]


class Trouble(NamedTuple):
    symptom: Text
    remedy: Text
    severity: Severity | None = None
    rule: str = ""
    place: Link | None = None
    excerpt: tuple[str, str, str] = ("", "", "")  # before, at and after the fault
    advice: Prose | None = None  # an author's own remedy


class TreeRow(NamedTuple):
    folder: str
    link: Link
    why_not_shown: str
    is_current: bool


class FileTree(NamedTuple):
    rows: tuple[TreeRow, ...]  # in order of folder


class Neighbours(NamedTuple):
    """Drawn on the site. Text outputs leave it out: the lists beside it say the same."""

    centre: str
    users: tuple[Link, ...]
    used: tuple[Link, ...]


class FlowStep(NamedTuple):
    label: str
    detail: str
    phase: str
    links: tuple[Link, ...]


class Flow(NamedTuple):
    steps: tuple[FlowStep, ...]


Block = Paragraph | Prose | Typed | Capabilities | Bullets | Table | Trouble | Neighbours | Flow | FileTree


class Part(NamedTuple):
    title: str
    blocks: tuple[Block, ...]
    origin: str = ""  # who says so, where that matters
    beside: bool = False  # on a wide screen, it stands in a column of its own


def aside(*text: str | Link) -> Paragraph:
    return Paragraph(text, "aside")


def bullets(items: list[Text], style: str = "") -> tuple[Block, ...]:
    return (Bullets(tuple(items), style),) if items else ()


def table(head: tuple[str, ...], rows: list[tuple[Text, ...]]) -> tuple[Block, ...]:
    """Columns that are empty throughout are left out."""
    if not rows:
        return ()
    kept = [at for at in range(len(rows[0])) if not head or any(any(row[at]) for row in rows)]
    return (Table(tuple(head[at] for at in kept if head), tuple(tuple(row[at] for at in kept) for row in rows)),)


def joined(pieces: list[Link] | list[str], separator: str = ", ") -> Text:
    return tuple(item for piece in pieces for item in (separator, piece))[1:]


def code(text: str) -> str:
    return "`" + " ".join(text.replace("`", "'").split()) + "`"
