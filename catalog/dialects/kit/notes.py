"""The keys of a `*.catalog.yaml` that describe an entry, whether the file stands beside it or defines it."""

from dataclasses import replace

from catalog.model import Entry, Notes, Remedy
from catalog.syntax.document import Document

SUFFIX = ".catalog.yaml"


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
    )
    tags = tuple(dict.fromkeys(entry.tags + strings("tags")))
    return replace(entry, notes=notes, basic=document.text("basic").strip() or entry.basic, tags=tags)
