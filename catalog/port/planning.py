"""A whole port: pack the entries, check and mend them in memory, leave out what may not arrive, and write the rest."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from catalog import config as configuration
from catalog.dialects.kit.host import Host
from catalog.fix.loop import mend
from catalog.fix.transaction import Write, commit
from catalog.model import Catalog, CatalogError, Entry
from catalog.port.packing import Packer, Parcel
from catalog.port.verdicts import Verdicts
from catalog.scan.selection import asked_for
from catalog.tree.base import Tree
from catalog.tree.disk import DiskTree
from catalog.tree.overlay import MemoryTree, OverlayTree


class Request(NamedTuple):
    host: Host
    root: Path  # of the catalogue
    into: Path
    allow_wider: bool = False
    force: bool = False


class PortPlan(NamedTuple):
    parcels: Sequence[Parcel]  # those asked for, then those that they need
    writes: Sequence[Write]

    def carry_out(self, into: Path) -> None:
        if self.writes:
            commit(into, self.writes)


def plan(catalog: Catalog, asked: Sequence[Entry], request: Request) -> PortPlan:
    host, into = request.host, request.into
    if os.path.lexists(into) and not into.is_dir():
        raise CatalogError(f"{into} is not a folder. Give --into the top folder of the project that is to get them.")
    # A host loads its folders even where git ignores them.
    folders = dict.fromkeys(form.path.partition("/")[0] for form in host.writing.forms.values())
    config = replace(configuration.parse({}), include=tuple(f"/{folder}" for folder in folders))
    tree: Tree = DiskTree(into, asked_for(config)) if into.is_dir() else MemoryTree({})
    verdicts = Verdicts(catalog)
    groups = {entry.id: verdicts.with_callees(entry) for entry in asked}
    entries = {entry.id: entry for entry in (*asked, *(one for group in groups.values() for one in group))}
    packer = Packer(verdicts, host, tree, in_place=into.resolve() == request.root.resolve())
    parcels = packer.pack(list(entries.values()))
    moving = [parcel for parcel in parcels.values() if parcel.files]
    for parcel in moving:
        _refuse_wider(parcel, request)
    _check([parcel for parcel in moving if not parcel.refusal], tree, config, request)
    present = {path: _present(into, path) for parcel in moving for path in parcel.files}
    for parcel in moving:
        _refuse_wider(parcel, request)
        _refuse_overwriting(parcel, present, request)
    _refuse_callers(parcels, verdicts)
    arriving = {one.id for key, group in groups.items() if not parcels[key].refusal for one in group}
    standing_in = (parcels[same].entry for key in arriving if (same := parcels[key].same_as))
    arriving |= {one.id for entry in standing_in for one in verdicts.with_callees(entry)}
    for key, parcel in parcels.items():
        if key not in arriving and not parcel.refusal:
            parcel.refusal = "Only definitions that are not written need it."
    writes = {
        path: Write(path, data, old, _is_program(request.root, parcel.origins.get(path), data) or None)
        for parcel in moving
        for path, data in parcel.files.items()
        if not parcel.refusal and (old := present[path]) != data
    }
    return PortPlan(list(parcels.values()), list(writes.values()))


def _check(parcels: Sequence[Parcel], tree: Tree, config: configuration.Config, request: Request) -> None:
    """By the target's own rules. What it gains is then taken from the result, as `list` would find it."""
    if not parcels:
        return
    files = {path: data for parcel in parcels for path, data in parcel.files.items()}
    for path in {parcel.path for parcel in parcels if parcel.shares_file}:
        files[path] = b"\n".join(dict.fromkeys(parcel.files[path] for parcel in parcels if parcel.path == path))
    outcome = mend(OverlayTree(tree, files), config, {parcel.path for parcel in parcels})
    result = outcome.catalog
    arrived = {entry.path: entry for entry in result.entries if not entry.placement.keys}
    for parcel in parcels:
        path, entry = parcel.path, arrived.get(parcel.path)
        parcel.files[path] = outcome.edits.get(path, files[path])
        parcel.notes += (f"Mended: {one.finding.message}" for one in outcome.mended if one.finding.path == path)
        findings = [finding for finding in result.findings if finding.path == path]
        parcel.notes += (
            f"Line {one.span.line} of the new file: {one.message}" for one in findings if one.severity == "warning"
        )
        if error := next((finding for finding in findings if finding.severity == "error"), None):
            parcel.refusal = f"It would not pass the checks of {request.host.label}: {error.message}"
        elif entry is None:
            parcel.refusal = f"{request.host.label} is not known to load a file at {path}."
        else:
            had = parcel.entry.abilities.capabilities
            gains = tuple(capability for capability in entry.abilities.capabilities if capability not in had)
            parcel.verdict = parcel.verdict._replace(gains=gains)
            rivals = (
                (result.by_id[one] for one in result.clashes[entry.id].entries) if entry.id in result.clashes else ()
            )
            rival = next((one for one in rivals if one.dialect == entry.dialect and one.path not in files), None)
            if rival and not request.force:
                parcel.refusal = f"{rival.path} has the same name. Rename one of them, or give --force to have both."


def _refuse_wider(parcel: Parcel, request: Request) -> None:
    if parcel.verdict.is_wider and not (request.allow_wider or parcel.refusal):
        parcel.refusal = (
            f"It could do more in {request.host.label} than it can now. To accept that, give --allow-wider."
        )


def _present(into: Path, path: str) -> bytes | None:
    file = into / path
    return file.read_bytes() if file.is_file() and not file.is_symlink() else None


def _refuse_overwriting(parcel: Parcel, present: Mapping[str, bytes | None], request: Request) -> None:
    changed = [path for path, data in parcel.files.items() if present[path] != data]
    parcel.is_there = not changed
    for path in () if parcel.refusal else changed:
        steps = [request.into / step for step in (path, *map(str, Path(path).parents[:-1]))]
        if link := next((step for step in steps if step.is_symlink()), None):
            parcel.refusal = (
                f"{link.relative_to(request.into).as_posix()} is a symbolic link, and links are not written through."
            )
        elif steps[0].is_dir() or any(step.is_file() for step in steps[1:]):
            parcel.refusal = f"A file or folder is in the way of {path}. Move it away."
        elif present[path] is not None and not request.force:
            parcel.refusal = f"{path} is there already, and differs. To replace it, give --force."


def _refuse_callers(parcels: Mapping[str, Parcel], verdicts: Verdicts) -> None:
    """An entry arrives with all that it needs, or not at all."""
    refused = {key for key, parcel in parcels.items() if parcel.refusal}
    for parcel in parcels.values() if refused else ():
        needed = () if parcel.refusal or parcel.stays else verdicts.with_callees(parcel.entry)
        if missing := next((one for one in needed if one.id in refused), None):
            parcel.refusal = f"It needs {missing.id}, which is not written."
    copies = [one for one in parcels.values() if one.same_as and not one.refusal and parcels[one.same_as].refusal]
    for parcel in copies:
        parcel.refusal = f"It is the same as {parcel.same_as}, which is not written."
    if copies:
        _refuse_callers(parcels, verdicts)


def _is_program(root: Path, origin: str | None, data: bytes) -> bool:
    """A file from a git source is not on disk, so its first line has to tell."""
    if origin is None:
        return False
    return bool((root / origin).stat().st_mode & 0o100) if (root / origin).is_file() else data.startswith(b"#!")
