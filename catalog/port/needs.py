"""What has to travel with an entry: the definitions that it calls, its own files, and the files that it names."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from catalog.dialects.detection import DIALECTS
from catalog.model import Catalog, Entry, Reference
from catalog.port.definition import KINDS, Remark
from catalog.port.imports import as_written, imports_of
from catalog.scan.documents import own_files
from catalog.syntax import secrets
from catalog.syntax.source import decode
from catalog.tree.paths import parent, paths_under

_CALLED = ("agent", "command", "skill")
_NO_FILES = ("tool", "mcp-server", "plugin", "member")


class PortNeeds(NamedTuple):
    calls: tuple[Reference, ...]  # each leads to a definition that is ported too
    bundled: tuple[str, ...]  # the files in its own folder
    named: tuple[Reference, ...]  # each leads to one of `resources`, or to a folder of them
    resources: tuple[str, ...]  # files of its plugin, pack or host folder, with those that they name
    left: tuple[Reference, ...]  # each leads to a file of the project, which stays
    losses: tuple[Remark, ...]
    imports: Mapping[str, Reference]  # those of all these that take a file in, by how they are written

    @property
    def callees(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(reference.answer.target or "" for reference in self.calls))


def is_portable(entry: Entry) -> bool:
    return entry.kind in KINDS and entry.path is not None


def needs_of(entry: Entry, catalog: Catalog) -> PortNeeds:
    own = f"{parent(entry.path or '')}/".lstrip("/") if entry.placement.stands_for_folder else None
    calls, named, left = [], [], []
    for reference in _resolved(entry):
        target, path = catalog.by_id.get(reference.answer.target or ""), reference.answer.target_path or ""
        if own is not None and f"{path}/".startswith(own):
            continue
        if target and target.kind in _CALLED and target.path:
            if (
                reference.declared
                or reference.delegates
                or reference.automatic
                or reference.relation in ("link", "file")
            ):
                calls.append(reference)
        elif path and _goes_along(path, target, entry):
            named.append(reference)
        elif path:
            left.append(reference)
    losses: list[Remark] = []
    bundled = tuple(path for path in own_files(entry) if _may_be_copied(path, catalog, losses))
    resources = tuple(path for path in _reached(named, entry, catalog) if _may_be_copied(path, catalog, losses))
    if entry.placement.is_at_top:
        losses.append(Remark("the rest of its repository", "is not copied, since the skill does not refer to it"))
    elif own:
        known = {*entry.bundled, entry.path, entry.notes.path}
        others = (path for path in paths_under(own.removesuffix("/"), catalog.paths) if path not in known)
        losses += (Remark(path, "is a dot-file or part of another definition, and is not copied") for path in others)
    if entry.notes.path and entry.notes.path != entry.path:
        losses.append(Remark(entry.notes.path, "holds notes for this catalogue, and is not copied"))
    return PortNeeds(
        tuple(calls), bundled, tuple(named), resources, tuple(left), tuple(losses), dict(imports_of(entry, catalog))
    )


def _resolved(entry: Entry) -> Iterator[Reference]:
    for reference in entry.references:
        answer = reference.answer
        is_wanted = reference.relation not in _NO_FILES and not reference.expands and answer.target != entry.id
        if answer.status == "resolved" and is_wanted and reference.path in (None, entry.path):
            yield reference


def _goes_along(path: str, target: Entry | None, entry: Entry) -> bool:
    if target and target.kind in (*KINDS, "plugin", "marketplace", "settings", "hook", "mcp-server"):
        return False
    if target and target.placement.resource:
        return True
    if entry.group:
        return path.startswith(f"{entry.scope}/".lstrip("/")) and path != entry.scope
    return any(f"/{folder}/" in f"/{path}" for folder in DIALECTS.hosts[entry.dialect].folders)


def _reached(named: list[Reference], entry: Entry, catalog: Catalog) -> dict[str, None]:
    found: dict[str, None] = {}
    waiting = list(named)
    for reference in waiting:
        path, target = reference.answer.target_path or "", catalog.by_id.get(reference.answer.target or "")
        if path in found:
            continue
        inside = paths_under(path, catalog.paths)
        found |= dict.fromkeys(
            one
            for one in inside or [path]
            if "/." not in one[len(path) :]
            if one not in catalog.by_id or not is_portable(catalog.by_id[one])
        )
        if target:
            found |= dict.fromkeys(target.bundled)
            for further in _resolved(target):
                next_one = catalog.by_id.get(further.answer.target or "")
                if further.answer.target_path and _goes_along(further.answer.target_path, next_one, entry):
                    waiting += [] if further in waiting else [further]
    return found


def _may_be_copied(path: str, catalog: Catalog, losses: list[Remark]) -> bool:
    if reason := catalog.contents.facts(path).withheld or _doubt_about_settings(path, catalog):
        losses.append(Remark(path, f"is not copied: {reason}"))
    return not reason


def _doubt_about_settings(path: str, catalog: Catalog) -> str:
    """Many templates and workflows do not parse, so only one with a key such as `env` stays behind for that."""
    reason = catalog.contents.facts(path, is_definition=True).withheld if path in catalog.by_id else ""
    text = decode(catalog.contents.read(path))[0] if reason else ""
    return reason if secrets.mask(text) != text else ""


def is_path(reference: Reference) -> bool:
    """It is written as a place, and not as a name."""
    return reference.relation == "link" or (reference.relation == "file" and "/" in reference.text)


def rewritten(text: str, links: Mapping[str, str], words: Mapping[str, str], imports: Mapping[str, str]) -> str:
    """With new addresses in its Markdown links and imports, and new words for some paths and names."""
    branches = [rf"(?<=\]\(){re.escape(old)}(?=[)\s])" for old in links]
    branches += map(as_written, imports)
    branches += (rf"(?<![\w.:]){re.escape(old)}(?![\w/:-]|\.\w)" for old in sorted(words, key=len, reverse=True))
    if not branches:
        return text

    def new(match: re.Match[str]) -> str:
        is_link = match[0] in links and text.endswith("](", 0, match.start())
        return (links if is_link else imports if match[0] in imports else words)[match[0]]

    return re.sub("|".join(branches), new, text)
