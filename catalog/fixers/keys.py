"""Keys that are misspelt, absent or unknown."""

import re
import unicodedata

from catalog.fixers.edits import insert, line_end, line_start
from catalog.fixers.quoting import is_plain_yaml, is_yaml
from catalog.fixers.vocabulary import is_misspelt, switches_access
from catalog.model import Edit, Finding, Fix, KeyPath
from catalog.syntax import header
from catalog.syntax.document import Document
from catalog.syntax.files import Files
from catalog.text.suggest import fold, nearest
from catalog.tree.paths import stem


def unknown(finding: Finding, files: Files) -> Fix | None:
    if finding.detail.suggestions:
        old, new = finding.detail.found, finding.detail.suggestions[0]
        if finding.detail.keys and str(finding.detail.keys[-1]) != old:
            return None  # the key holds a value too, as in `name=x`, which may be a secret
        # A list that limits tools must not turn into one that approves them.
        if new.startswith("allow") and re.match(r"dis|den|ex|un|no", old, re.IGNORECASE):
            return None
        may_approve = new.startswith("allow") and not fold(old).startswith("al")
        # A name from another host's format is vouched for by the schema; a longer or shorter word is only near.
        safe = finding.detail.exact and not may_approve and (is_misspelt(old, new) or not nearest(old, (new,)))
        return _rename(files.source(finding.path).text, finding.span.start, finding.span.end, old, new, safe)
    # A note means that the host ignores the key, so it may as well stay.
    if finding.severity == "note" or switches_access(finding.detail):
        return None
    return drop(files.document(finding.path), finding.detail.keys)


def missing(finding: Finding, files: Files) -> Fix | None:
    document, key = files.document(finding.path), finding.detail.found
    present = document.mapping(*finding.detail.keys)
    near = nearest(key, present.keys(), limit=1, typos_only=True)
    if written := finding.detail.hint or "".join(near if key not in present else ()):
        place = document.places.get((*finding.detail.keys, written))
        text = document.source.text
        return place and _rename(text, place.key_start, place.key_end, written, key, is_misspelt(written, key))
    return add_name(document) if key == "name" and not finding.detail.keys else None


def add_name(document: Document) -> Fix | None:
    path, text = document.source.path, document.source.text
    name = _name_from(path)
    if not name or not isinstance(document.data, dict | None):
        return None
    value = name if is_yaml(path) and is_plain_yaml(name) else f'"{name}"'
    firsts = [place.key_start for keys, place in document.places.items() if len(keys) == 1]
    if place := document.places.get(("name",)):
        edit = Edit(place.start, place.end, f" {value}" if text[place.start - 1] == ":" else value)
    elif not firsts:
        found = header.split(text)
        if not found:
            return None
        edit = insert(found.start, f"name: {value}\n")
    elif path.endswith(".toml"):
        edit = insert(line_start(text, min(firsts)), f"name = {value}\n")
    else:
        lead = text[line_start(text, min(firsts)) : min(firsts)]
        comma = "," if text[document.place(()).start] == "{" else ""
        gap = " " if lead.strip() else f"\n{lead}"
        edit = insert(min(firsts), f"name: {value}{comma}{gap}" if is_yaml(path) else f'"name": {value},{gap}')
    return Fix(f"named it `{name}`, after its path", (edit,))


def _name_from(path: str) -> str:
    """The name that a definition's place gives it, in the form that every host accepts."""
    *folders, file = path.split("/")
    if stem(file).lower() == "skill":
        name = "".join(folders[-1:])
    elif file.endswith(".json"):  # a manifest, perhaps in a host's dot-folder
        hidden = [at for at, folder in enumerate(folders) if folder.startswith(".") and at >= len(folders) - 2]
        name = "".join(folders[: hidden[0] if hidden else None][-1:])
    else:
        name = re.sub(r"\.(?:agent|catalog)$", "", stem(file))
    return plain_name(name)


def plain_name(name: str) -> str:
    """Empty if it cannot be spelt in plain letters."""
    letters = unicodedata.normalize("NFKD", name.lower().replace("đ", "d"))
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return re.sub(r"[^a-z0-9_-]+", "-", plain).strip("-_") if fold(plain).isascii() else ""


def drop(document: Document, keys: KeyPath) -> Fix | None:
    place, text = document.places.get(keys), document.source.text
    if place is None or not keys or len(document.mapping(*keys[:-1])) < 2:
        return None
    start, end = line_start(text, place.key_start), place.end
    alone = not text[start : place.key_start].strip()
    if document.source.path.endswith((".json", ".jsonc")):
        if following := re.compile(r"\s*,\s*").match(text, end):
            start, end = place.key_start, following.end()
        else:
            start = text.rfind(",", 0, place.key_start)
    elif not alone:
        return None
    else:
        # A block's place runs on to the next key, over blank lines and that key's comments.
        value = re.sub(r"(?:\n[ \t]*+(?:#[^\n]*+)?)+\Z", "", text[start:end])
        end = min(line_end(text, start + len(value)) + 1, len(text))
    return Fix(f"removed `{keys[-1]}`", (Edit(start, end),), safe=False)


def _rename(text: str, start: int, end: int, old: str, new: str, safe: bool) -> Fix | None:
    at = text.find(old, start, end)
    return Fix(f"renamed `{old}` to `{new}`", (Edit(at, at + len(old), new),), safe) if at >= 0 else None
