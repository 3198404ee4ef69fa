"""The files that instructions take in. Such a path counts from the file that holds it, so it changes with a move."""

import re
from collections.abc import Collection, Iterator

from catalog.dialects.detection import DIALECTS
from catalog.model import Catalog, Entry, Reference
from catalog.syntax.files import Files
from catalog.tree.overlay import MemoryTree

_MARK = "@"  # of an import in a prompt on its way, whatever its own host has
_END = r"(?![\w/-]|\.\w)"


def imports_of(entry: Entry, catalog: Catalog) -> Iterator[tuple[str, Reference]]:
    """Each as it is written. A sample in Markdown code takes nothing in."""
    if entry.kind != "instructions" or not entry.path:
        return
    found = [one for one in entry.references if one.relation == "file" and one.outside_code and one.answer.target_path]
    files = Files(MemoryTree({entry.path: catalog.contents.read(entry.path)} if found else {}))
    for reference in found:
        written = DIALECTS.hosts[entry.dialect].writing.imports % reference.text
        if written in entry.prompt.text and not files.in_code(entry.path, reference.span.start):
            yield written, reference


def marked(path: str) -> str:
    return _MARK + path


def as_written(written: str) -> str:
    """A pattern for one import."""
    return rf"(?<!\w){re.escape(written)}{_END}"


def pattern_for(marks: Collection[str]) -> str:
    """For `Placeholders.pattern`, from what `marked` gave. Empty if there are none."""
    paths = sorted((mark.removeprefix(_MARK) for mark in marks if mark), key=len, reverse=True)
    return rf"(?<!\w){_MARK}(?P<file2>{'|'.join(map(re.escape, paths))}){_END}" if paths else ""
