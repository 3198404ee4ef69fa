"""The texts of a change that are shown as diffs: its prompt, and its bundled files. They are read when asked for."""

from collections.abc import Collection, Iterator
from typing import Literal, NamedTuple

from catalog.diff.fields import FILES, PROMPT, bundled_paths, is_large_file_pointer, masked_prompt
from catalog.diff.lines import Version
from catalog.diff.masking import shown_text
from catalog.diff.model import Change, Sources
from catalog.syntax.files import Files
from catalog.tree.base import Unreadable

MOST_BYTES = 200_000


class TextDiff(NamedTuple):
    path: str  # empty for the prompt
    type: Literal["added", "edited", "removed"]
    old: Version
    new: Version
    withheld: str = ""  # why the file is only named


def prompt_text(change: Change) -> TextDiff | None:
    old, new = change.old, change.new
    if old and new and not any(field.field == PROMPT for field in change.fields):
        return None
    before, after = (Version(masked_prompt(one), one.prompt.line) if one else Version() for one in (old, new))
    return TextDiff("", _type(bool(old), bool(new)), before, after) if before.shown or after.shown else None


def file_texts(change: Change, sources: Sources, only: Collection[str] = ()) -> Iterator[TextDiff]:
    """All the files of a new entry, and none of a removed one. `only` narrows them to some paths."""
    if not change.new:
        return
    before, after = bundled_paths(change.old) if change.old else {}, bundled_paths(change.new)
    differing = [side for field in change.fields if field.field == FILES for side in (field.old, field.new)]
    names = {name for side in differing if isinstance(side, tuple) for name in side} if change.old else after
    for name in sorted(names):
        was, now = before.get(name, ""), after.get(name, "")
        if only and now not in only:
            continue
        kind = _type(bool(was), bool(now))
        if reason := _withheld(sources.head, now) or _withheld(sources.base, was):
            yield TextDiff(now or was, kind, Version(), Version(), reason)
        else:
            yield TextDiff(now or was, kind, _version(sources.base, was), _version(sources.head, now))


def _type(was: bool, is_now: bool) -> Literal["added", "edited", "removed"]:
    return "removed" if not is_now else "edited" if was else "added"


def _withheld(files: Files, path: str) -> str:
    if not path:
        return ""
    try:
        data = files.read(path)
    except Unreadable as failure:
        return failure.reason
    if len(data) > MOST_BYTES:
        return f"it is over the limit of {MOST_BYTES // 1000} kB"
    # Without a byte order mark, what passes for wide text is seldom text.
    is_binary = files.failure(path) or files.source(path).encoding.endswith(("-be", "-le"))
    return "it is binary" if is_binary or is_large_file_pointer(data) else ""


def _version(files: Files, path: str) -> Version:
    if not path:
        return Version()
    return Version(shown_text(files, path), marks=tuple(map(hash, files.source(path).text.split("\n"))))
