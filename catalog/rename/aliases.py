"""Keeps the former name in the entry's notes, so that look-ups take it and its page redirects."""

import json
from dataclasses import replace

from catalog.fixers.edits import insert, insert_line, line_end, line_start
from catalog.fixers.quoting import is_plain_yaml
from catalog.model import Edit, Entry
from catalog.syntax.document import Document
from catalog.text.slugs import former_url, page_url

_KEY = "aliases"


def former_names(entry: Entry, name: str, path: str) -> list[str]:
    """The name, and each former path that a name alone would not lead from. `path` is the new one."""
    renamed = replace(entry, name=name, path=path)
    url = page_url(path, stands_for_folder=entry.placement.stands_for_folder)
    is_enough = entry.url in (url, former_url(renamed, entry.name))
    wanted = [entry.name] if is_enough else [entry.name, entry.path if "/" in (entry.path or "") else f"./{entry.path}"]
    return [one for one in wanted if one and one not in entry.notes.former_names]


def addition(document: Document, names: list[str]) -> Edit:
    """The edit to a file of notes, which may be empty."""
    text = document.source.text
    items = [name if is_plain_yaml(name) else json.dumps(name, ensure_ascii=False) for name in names]
    listed, place = ", ".join(items), document.place((_KEY,))
    if _KEY not in document.mapping():
        if not document.mapping():
            return insert_line(text, len(text), f"{_KEY}: [{listed}]")
        # Before the first key, since a block of text at the end may own the line ends that follow it.
        first = document.place((next(iter(document.mapping())),)).key_start
        lead = text[line_start(text, first) : first]
        is_flow = text[document.place(()).start] == "{"
        return insert(first, f"{_KEY}: [{listed}], " if is_flow else f"{_KEY}: [{listed}]\n{lead}")
    if document.get(_KEY) is None:
        colon = text.index(":", place.key_end) + 1
        return Edit(colon, max(colon, place.end), f" [{listed}]")
    if not isinstance(document.get(_KEY), list):
        return Edit(place.start, place.end, f"[{text[place.start : place.end]}, {listed}]")
    if not (old := document.items(_KEY)):
        return insert(place.start + 1, listed)
    last = document.place(old[-1])
    if text[place.start] == "[":
        return insert(last.end, f", {listed}")
    lead = text[line_start(text, last.start) : last.start]
    return insert(line_end(text, last.end), "".join(f"\n{lead}{item}" for item in items))
