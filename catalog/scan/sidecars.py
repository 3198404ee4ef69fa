"""`<stem>.catalog.yaml` beside a definition: the levels, tags and ownership that no host has fields for."""

from collections import defaultdict

from catalog.dialects import native
from catalog.dialects.kit.claim import NOT_A_DEFINITION
from catalog.dialects.kit.dialect import Dialects
from catalog.dialects.kit.notes import SUFFIX, with_notes
from catalog.dialects.kit.reader import Reader
from catalog.model import Detail, Entry, Finding
from catalog.rules.references import ORPHAN_SIDECAR
from catalog.syntax.files import Files
from catalog.text.suggest import nearest
from catalog.tree.paths import basename, parent

_SECOND = ORPHAN_SIDECAR.fault(
    "second-notes", "`{found}` already has its notes in {other}, so these are not used", "Keep one of the two files."
)
_UNREAD = ORPHAN_SIDECAR.fault(
    "notes-of-unread",
    "`{found}` is not read as a definition, so these notes are not used",
    "`catalog list` shows what was passed over, and why.",
    "note",
)
_ORPHAN = ORPHAN_SIDECAR.fault(
    "orphan",
    "No definition beside this file has its name",
    "Name it after a definition beside it, or give it `kind` and `name`.",
)


def is_sidecar(path: str, files: Files, dialects: Dialects) -> bool:
    """With `kind` and `name`, such a file is a whole definition. So is one with either and nothing to stand beside."""
    if not path.endswith(native.SUFFIXES):
        return False
    marks = [native.has_key(path, files, key) for key in ("kind", "name")]
    if all(marks) or native.has_key(path, files, "apiVersion"):
        return False
    return not any(marks) or bool(_namesakes(path, files, dialects))


def attach(
    entries: list[Entry], sidecars: list[str], files: Files, dialects: Dialects, findings: list[Finding]
) -> list[Entry]:
    owners = _owners(entries) if sidecars else {}
    real_path = files.whole_tree.real_path
    for path in sidecars:
        reader = Reader(path, NOT_A_DEFINITION, native.HOST, files)
        document = reader.data("sidecar")
        if failure := files.failure(path):
            reader.report(failure.fault, severity="error")
        if native.stem_of(path) not in owners:
            _report_orphan(reader, dialects, [basename(stem) for stem in owners if parent(stem) == reader.folder])
        for index in owners.get(native.stem_of(path), ()):
            entry = entries[index]
            if not entry.notes.path:
                entries[index] = with_notes(entry, document)
            elif real_path(entry.notes.path) != real_path(path):  # a linked folder shows one file twice
                reader.report(_SECOND.about(Detail(entry.name, other=entry.notes.path)))
        findings += reader.findings
    return entries


def _owners(entries: list[Entry]) -> dict[str, list[int]]:
    """`x.agent.md` answers to `x.agent.catalog.yaml`, and to `x.catalog.yaml` unless there is an `x.md`."""
    owners: dict[str, list[int]] = {}
    for dots in (2, 1):
        found = defaultdict(list)
        for index, entry in enumerate(entries):
            for path in (entry.path, *entry.placement.linked_from) if entry.path and not entry.key else ():
                if basename(path).count(".") >= dots:
                    found[path.rsplit(".", dots)[0]].append(index)
        owners |= found
    return owners


def _namesakes(path: str, files: Files, dialects: Dialects) -> list[str]:
    """The files beside it, by name, that it could be the notes of."""
    start = basename(native.stem_of(path)) + "."
    beside = (name for name in files.tree.children(parent(path)) if name.startswith(start))
    return [name for name in beside if dialects.may_read(name) and not name.endswith(native.SUFFIXES)]


def _report_orphan(reader: Reader, dialects: Dialects, stems: list[str]) -> None:
    if unread := _namesakes(reader.path, reader.files, dialects):  # it may be excluded on purpose
        reader.report(_UNREAD.about(Detail(unread[0])))
        return
    near = nearest(basename(native.stem_of(reader.path)), stems) or tuple(stems if len(stems) == 1 else ())
    fault = _ORPHAN.advising("Rename it to `{suggestion}`.") if near else _ORPHAN
    reader.report(fault.about(Detail(suggestions=tuple(stem + SUFFIX for stem in near))))
