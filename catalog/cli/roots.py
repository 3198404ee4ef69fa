"""The folder that a command works on, and what to say when it is probably the wrong one.

The root is never moved for the user: ids, paths and URLs count from it.
"""

import os
import shlex
from collections.abc import Iterable
from pathlib import Path

import click

from catalog import project as projects
from catalog.cli import terminal
from catalog.model import SITE_MARKER, Catalog, CatalogError, Finding
from catalog.project import Project
from catalog.reports.text import printable
from catalog.text.wording import series
from catalog.tree.git import repository_of


def open_project(folder: Path) -> Project:
    # A site holds each prompt as Markdown, which would be taken for definitions.
    if (folder / SITE_MARKER).is_file():
        raise CatalogError(f"{folder.resolve()} is a site that catalog built. Give the folder that it was built from.")
    context = click.get_current_context(silent=True)
    return Project.open(folder)._replace(uses_cache=not (context and context.meta.get(terminal.NO_CACHE)))


def prefix(project: Project) -> str:
    """What leads from the working folder to the root, with a final slash."""
    return "" if project.root.resolve() == Path.cwd().resolve() else os.path.join(project.root, "")


def whole_repository(project: Project) -> str:
    """Advice for a root below the top of its repository. One that has a configuration was chosen on purpose."""
    root = project.root.resolve()
    top = repository_of(root)
    if project.config.file or top is None or top == root:
        return ""
    option = shlex.join(["--root", os.path.relpath(top)])
    return f"The root, {root.relative_to(top).as_posix()}/, is only part of its repository. To use all of it, give `{option}`."


def note_subfolder(project: Project, consequence: str = "") -> None:
    if advice := whole_repository(project):
        terminal.say(printable(f"note: {consequence}{advice}"), err=True)


def note_uncompared(project: Project) -> None:
    """A revision of this repository fixes only its own files, its submodules, and the `rev` of each git source."""
    clones = (one for one in project.config.sources if one.git or (project.root / one.folder / ".git").is_dir())
    if names := series([f"`{source.name}`" for source in clones]):
        said = f"note: Changes inside {names} are not compared, unless `rev` has changed. Gate them in their own repositories."
        terminal.say(printable(said), err=True)


def note_cut_references(project: Project, found: Iterable[Finding]) -> None:
    """A miss with no near name inside the root may well be sound in the rest of the repository."""
    if any(f.rule == "outside-root" or (f.rule == "missing-reference" and not f.detail.suggestions) for f in found):
        note_subfolder(project, "Some references may lead to files that were not read. ")


def require_content(catalog: Catalog, project: Project) -> None:
    try:
        projects.require_content(catalog, project.root)
    except CatalogError as error:
        raise CatalogError(f"{error}\n{whole_repository(project)}".rstrip()) from error
