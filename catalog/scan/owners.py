"""Who looks after each entry: its notes say, or else CODEOWNERS, or else its plugin's manifest."""

import re
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from catalog.model import Entry, KeyPath
from catalog.scan.gitignore import IgnoreFile
from catalog.syntax.files import Files
from catalog.tree.history import without_addresses
from catalog.tree.paths import ancestors

OWNERS_FILE = "CODEOWNERS"
_FOLDERS = (".github/", "", "docs/", ".gitlab/")  # the first that has the file is used
# GitLab's: a name, perhaps a number of approvals, and the owners of lines below that name none.
_SECTION = re.compile(r"\^?\[([^\]]+)\](?:\[\d+\])?(?=\s|$)(.*)")
_LINE = re.compile(r"((?:\\.|[^\s\\])+)(.*)")
_matcher = lru_cache(maxsize=4096)(IgnoreFile)


class _Line(NamedTuple):
    section: str
    pattern: str
    word: str  # every path that fits holds it, and asking that is far quicker than matching
    is_flat: bool  # `docs/*` does not reach into the folders of `docs`
    owners: tuple[str, ...]


def assign_owners(entries: list[Entry], files: Files) -> list[Entry]:
    makers = {entry.scope: _maker(entry, files) for entry in reversed(entries) if entry.placement.owns_scope}
    has_file = bool(files.tree.named(OWNERS_FILE))
    done = []
    for entry in entries:
        listed = files.once(_listed, entry.path) if has_file and entry.path else ()
        own = _maker(entry, files) if entry.kind in ("plugin", "marketplace") else ()
        owners = (entry.notes.owner,) if entry.notes.owner else listed or own
        owners = owners or (makers.get(entry.scope, ()) if entry.group else ())
        done.append(replace(entry, owners=owners) if owners else entry)
    return done


def _maker(entry: Entry, files: Files) -> tuple[str, ...]:
    return files.once(_author, entry.path or "", entry.placement.keys)


def _author(files: Files, path: str, keys: KeyPath) -> tuple[str, ...]:
    document = files.document(path)
    names = (document.text(*keys, key, "name") or document.text(*keys, key) for key in ("author", "owner"))
    name = next(filter(None, names), "")
    name = without_addresses(re.sub(r"\s*[<(][^>)]*[@/][^>)]*[>)]", "", name[:200])).strip()
    return (name,) if name else ()


def _listed(files: Files, path: str) -> tuple[str, ...]:
    top = files.tree.checkout_folder(path)
    file = next(filter(files.tree.is_file, (f"{top}{folder}{OWNERS_FILE}" for folder in _FOLDERS)), None)
    inner = path.removeprefix(top)
    folders = [f"{folder}/" for folder in ancestors(inner) if folder]
    by_section: dict[str, tuple[str, ...]] = {}
    for line in files.once(_lines, file) if file else ():
        if line.word in inner and any(
            map(_matcher(line.pattern).ignores, (inner,) if line.is_flat else (inner, *folders))
        ):
            by_section[line.section] = line.owners
    return tuple(dict.fromkeys(owner for owners in by_section.values() for owner in owners))


def _lines(files: Files, path: str) -> list[_Line]:
    found, section, usual = [], "", tuple[str, ...]()
    for text in map(str.strip, files.source(path).text.split("\n")):
        if heading := _SECTION.match(text):
            section, usual = heading[1].lower(), _names(heading[2])
        elif not text.startswith("#") and (line := _LINE.match(text)):
            pattern = line[1].removeprefix("!")
            owners = () if line[1].startswith("!") else _names(line[2]) or usual
            found.append(_Line(section, pattern, _longest_word(pattern), pattern.endswith("/*"), owners))
    return found


def _longest_word(pattern: str) -> str:
    return max(re.split(r"[*?/!]", re.split(r"[\[\\]", pattern)[0]), key=len)


def _names(text: str) -> tuple[str, ...]:
    return tuple(without_addresses(word) for word in text.partition("#")[0].split() if "@" in word)
