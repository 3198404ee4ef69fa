"""From requirements to a checked file: choose its place, draft it, validate and mend it in memory, then write it."""

import os
from dataclasses import dataclass, replace
from pathlib import Path

from catalog.config import Config
from catalog.fix.loop import mend
from catalog.fix.writing import HardLinked, write_atomically
from catalog.model import Catalog, CatalogError, Entry, Finding
from catalog.project import Project
from catalog.scaffold.drafting import draft
from catalog.scaffold.grants import Ask, Reason
from catalog.scaffold.languages import Note, fill, language
from catalog.scaffold.placing import FileLocation, choose
from catalog.scaffold.requirements import Requirements
from catalog.scaffold.starters import starters
from catalog.session import analyze
from catalog.tree.overlay import OverlayTree


@dataclass(frozen=True, kw_only=True)
class NewDefinition:
    """A definition that is not on disk yet."""

    wanted: Requirements
    place: FileLocation
    path: str
    content: bytes
    replaces: bool
    tools: dict[str, list[Reason]]
    toolless: list[str]  # the actions that need no tool
    notes: list[Note]
    round: int  # the last round of validation
    findings: list[Finding]  # the errors and warnings that are left
    entry: Entry | None

    @property
    def passed(self) -> bool:
        return not any(finding.severity == "error" for finding in self.findings)


def make(project: Project, wanted: Requirements, *, force: bool = False, ask: Ask | None = None) -> NewDefinition:
    language(wanted.lang)  # an unknown one is refused before any work is done
    tree, config = project.tree(), _with_host_folders(project.config)
    catalog = analyze(tree, config)
    starter, form, notes = choose(wanted, catalog, tree, project.root)
    place = FileLocation(project.root, tree, starter, form)
    path, replaces, namesakes = _claim_name(wanted, place, catalog, force)
    _check_destination(project, path)
    drafted = draft(wanted, starter, form, None if place.in_package else tree, ask)
    content = drafted.text.encode()
    config = replace(config, include=(*config.include, f"/{path}"), exclude=(*config.exclude, f"!/{path}"))
    outcome = mend(OverlayTree(tree, {path: content}), config, {path})
    return NewDefinition(
        wanted=wanted,
        place=place,
        path=path,
        content=outcome.edits.get(path, content),
        replaces=replaces,
        tools=drafted.tools,
        toolless=drafted.toolless,
        notes=[*notes, *namesakes, *drafted.notes],
        round=outcome.rounds,
        findings=[found for found in outcome.catalog.findings if found.path == path and found.severity != "note"],
        entry=next((entry for entry in outcome.catalog.entries if entry.path == path), None),
    )


def write(made: NewDefinition) -> None:
    target = made.place.root / made.path
    if not made.replaces and target.exists():
        raise CatalogError(f"{made.path} appeared while the new file was being checked, and was left alone.")
    try:
        write_atomically(target, made.content)
    except HardLinked:
        raise CatalogError(
            f"{made.path} was left alone: it is a hard link, and replacing it would separate it from its other names. "
            "Remove it first, or print the new text with --dry-run."
        ) from None


def _with_host_folders(config: Config) -> Config:
    """A host loads its folder even where git ignores it, so the names in it are taken."""
    return replace(config, include=(*config.include, *(f"/{starter.folder}/" for starter in starters().values())))


def _claim_name(
    wanted: Requirements, place: FileLocation, catalog: Catalog, force: bool
) -> tuple[str, bool, list[Note]]:
    """The path to write, whether a file is there already, and a note if something else keeps the name too."""
    path = place.path(wanted.name)
    holders = list(place.holders(wanted.name, catalog))
    if not holders:
        return path, False, [Note("also_builtin")] if place.shadows_builtin(wanted.name) else []
    first = holders[0]
    # Beside a file that declares the same name, a second one might never load.
    replaces = first == path or any(entry.path == first and place.is_home_of(entry) for entry in catalog.entries)
    texts = language(wanted.lang)["taken"]
    shown = [holder or fill(texts["builtin"], {"host": place.starter.label}) for holder in holders]
    if not force:
        free = place.free_name(wanted.name, catalog)
        values = {"name": wanted.name, "holder": shown[0], "free": free, "replaces": replaces}
        raise CatalogError(fill(texts["refusal"], values))
    others = shown[1:] if replaces else shown
    return first if replaces else path, replaces, [Note("also_taken", {"holder": holder}) for holder in others[:1]]


def _check_destination(project: Project, path: str) -> None:
    target = project.root / path
    for step in (target, *(project.root / folder for folder in Path(path).parents)):
        shown = step.relative_to(project.root).as_posix()
        if not Path(os.path.realpath(step)).is_relative_to(project.root.resolve()):
            raise CatalogError(
                f"{path} would be written outside the root, through a link. Run the command in the folder that the link leads to."
            )
        if os.path.lexists(step) and not (step.is_file() if step == target else step.is_dir()):
            raise CatalogError(f"{shown} is in the way: it is not a {'file' if step == target else 'folder'}. Move it.")
