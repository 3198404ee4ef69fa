"""`<stem>.catalog.yaml` beside a definition: the levels, tags and ownership that no host has fields for."""

from dataclasses import replace

from catalog.dialects import DIALECTS
from catalog.dialects.kit.notes import SUFFIX, note_fields
from catalog.dialects.kit.protocol import NOT_A_DEFINITION
from catalog.dialects.kit.reader import Reader
from catalog.model import TOP, Entry, Finding
from catalog.suggest import nearest
from catalog.syntax.files import Files
from catalog.tree import basename, parent


def is_sidecar(path: str, files: Files) -> bool:
    """With a `kind`, such a file is a whole definition."""
    return path.endswith(SUFFIX) and "kind" not in files.fields(path)


def attach(entries: list[Entry], sidecars: list[str], files: Files, findings: list[Finding]) -> list[Entry]:
    if not sidecars:
        return entries
    # `x.agent.md` answers to `x.agent.catalog.yaml`, and failing that to `x.catalog.yaml`.
    owners: dict[str, int] = {}
    for dots in (2, 1):
        for index, entry in enumerate(entries):
            if entry.path and not entry.key and basename(entry.path).count(".") >= dots:
                owners[entry.path.rsplit(".", dots)[0]] = index
    for path in sidecars:
        owner = owners.get(path.removesuffix(SUFFIX))
        reader = Reader(path, NOT_A_DEFINITION, next(iter(DIALECTS.values())), files)
        document = reader.data("sidecar")
        if failure := files.failures.get(path):
            reader.fault(failure.args[0], "error", TOP, *failure.args[1:])
        if owner is None:
            beside = [basename(other) for other in owners if parent(other) == parent(path)]
            near = tuple(name + SUFFIX for name in nearest(basename(path).removesuffix(SUFFIX), beside))
            remedy = (
                f"Rename it to `{near[0]}`."
                if near
                else "Name it after a definition beside it, or give it `kind` and `name`."
            )
            reader.fault(
                "orphan-sidecar",
                "warning",
                TOP,
                "No definition beside this file has its name",
                remedy,
                suggestions=near,
            )
        else:
            entries[owner] = replace(entries[owner], **note_fields(document, entries[owner].tags))
        findings += reader.findings
    return entries
