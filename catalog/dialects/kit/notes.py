"""The keys of a `*.catalog.yaml` that describe an entry, whether the file stands beside it or defines it."""

from dataclasses import replace

from catalog.model import Entry, Notes, Reference, Remedy
from catalog.syntax.document import Document

SUFFIX = ".catalog.yaml"
_LONGEST_NAME = 300


def with_notes(entry: Entry, document: Document) -> Entry:
    def strings(key: str) -> tuple[str, ...]:
        return tuple(text for text, _ in document.strings(key))

    items = document.items("troubleshooting")
    remedies = (Remedy(document.text(*item, "symptom"), document.text(*item, "fix")) for item in items)
    notes = Notes(
        path=document.source.path,
        advanced=document.text("advanced"),
        troubleshooting=document.text("troubleshooting"),
        remedies=tuple(remedy for remedy in remedies if any(remedy)),
        examples=strings("examples"),
        owner=document.text("owner"),
        status=document.text("status"),
        former_names=strings("aliases"),
        replaced_by=_successor(document),
    )
    tags = tuple(dict.fromkeys(entry.tags + strings("tags")))
    return replace(entry, notes=notes, basic=document.text("basic").strip() or entry.basic, tags=tags)


def _successor(document: Document) -> Reference | None:
    """The graph adds where to look, since it knows the kinds that there are."""
    name = " ".join(document.text("replaced_by").split())[:_LONGEST_NAME]
    if not name:
        return None
    span = document.find(("replaced_by",), name)
    return Reference(name, span, "successor", "warning", path=document.source.path, declared=True)
