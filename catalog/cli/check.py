import os
from collections.abc import Collection, Sequence
from pathlib import Path

import click

from catalog.cli import roots, terminal
from catalog.model import Catalog, CatalogError, Finding, Skipped
from catalog.project import Project
from catalog.reports import text
from catalog.scan import Progress
from catalog.text.wording import counted
from catalog.tree.git import repository_of
from catalog.tree.paths import ancestors


class _Check(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        return super().parse_args(ctx, _with_files_set_apart(args) if args[:1] == ["--pre-commit"] else args)


def _with_files_set_apart(arguments: list[str]) -> list[str]:
    """pre-commit gives the user's options and then bare file names, so a hook's entry has no place for `--`."""
    files: set[str] = set()
    first_dashed = len(arguments)
    for at in range(len(arguments) - 1, 0, -1):
        if arguments[at] in files or not os.path.lexists(arguments[at]):
            break
        files.add(arguments[at])
        if arguments[at].startswith("-"):
            first_dashed = at
    options, rest = arguments[:first_dashed], arguments[first_dashed:]
    return [*options, "--", *rest] if rest and "--" not in options else arguments


@click.command("check", cls=_Check)
@click.option("--pre-commit", is_flag=True, hidden=True)
@click.argument("paths", nargs=-1, type=click.Path(path_type=Path), metavar="[ROOT or FILE...]")
@click.option("--root", type=terminal.FOLDER, metavar="DIR", help="The tree that FILEs belong to.  [default: .]")
@terminal.format_option("text", "json", "github", "gitlab", "sarif")
@terminal.strict_option
@click.option("--base", metavar="REV", help="Report only the findings that are new since this revision.")
@click.option("--fix", is_flag=True, help="Mend what can be mended safely, and report what is left.")
@click.option("--diff", is_flag=True, help="Print what --fix would change, and change nothing.")
@click.option("--unsafe-fixes", is_flag=True, help="With --fix or --diff: also make changes that may alter meaning.")
@click.option(
    "--verbose", "-v", is_flag=True, help="Show notes, every repeat of a fault, and all that was passed over."
)
def command(
    paths: tuple[Path, ...],
    root: Path | None,
    output: str,
    strict: bool,
    base: str | None,
    fix: bool,
    diff: bool,
    unsafe_fixes: bool,
    verbose: bool,
    pre_commit: bool,
) -> None:
    """Report what is broken, and build nothing.

    With FILEs, references are resolved against the whole tree, and only those files are reported on. A single
    folder is the ROOT; to report on one folder of a tree, give --root as well.
    """
    if unsafe_fixes and not (fix or diff):
        raise click.UsageError("--unsafe-fixes needs --fix, or --diff for a preview.")
    if diff and output != "text":
        raise click.UsageError(f"--diff prints a diff, so it cannot be combined with --format {output}.")
    if base is not None and (fix or diff):
        raise click.UsageError("--fix and --diff mend old findings too, so they cannot be combined with --base.")
    project, only = _target(paths, root)
    if fix or diff:
        from catalog.cli.fixing import mend

        changed = mend(project, only, write=not diff, unsafe=unsafe_fixes)
        if diff:
            terminal.finish(changed)
            return
    with terminal.progress() as progress:
        catalog, found, skipped = _analyze(project, base, pre_commit, progress)
    if (
        only is None and base is None and not pre_commit
    ):  # a hook may be installed before the first definition is written
        roots.require_content(catalog, project)
    found = [finding for finding in found if only is None or finding.path in only]
    skipped = [item for item in skipped if only is None or item.path in only]
    if output == "text":
        _print_text(project, catalog, found, skipped, only, verbose, base)
    elif output == "json":
        from catalog.reports import json_output

        terminal.say(json_output.dumps(json_output.check(found, skipped)))
    else:
        _print_for_ci(output, project, catalog, found, verbose)
    if base is not None:
        roots.note_uncompared(project)
    terminal.finish(terminal.fails(found, strict))


def _analyze(
    project: Project, base: str | None, pre_commit: bool, progress: Progress | None
) -> tuple[Catalog, Sequence[Finding], Sequence[Skipped]]:
    """The catalogue, and what to report of it."""
    if base is not None:
        from catalog.diff import compare_revisions
        from catalog.tree.revision import Repository

        # Before the first commit, everything is new.
        if not (pre_commit and base == "HEAD" and not Repository(project.root).find(base)):
            report = compare_revisions(project, base, None, progress)
            new = sorted(report.new_findings, key=lambda finding: (finding.path, finding.span))
            return report.head, new, [Skipped(one.path, one.reason) for one in report.passed_over]
    catalog = project.analyze(progress)
    return catalog, catalog.findings, catalog.skipped


def _target(paths: Sequence[Path], root: Path | None) -> tuple[Project, set[str] | None]:
    """The project, and the paths from its root to report on; None means all."""
    for path in paths:
        if not os.path.lexists(path):
            raise CatalogError(f"{path} does not exist. Give the folder that holds your definitions, or files in it.")
    if not paths or (root is None and len(paths) == 1 and paths[0].is_dir()):
        return roots.open_project(paths[0] if paths else root or Path()), None
    # A link is named for itself, wherever it leads.
    places = [path.resolve() if path.is_dir() else path.parent.resolve() / path.name for path in paths]
    folder = root or _folder_holding(places[0])
    for path, place in zip(paths, places, strict=True):
        if not place.is_relative_to(folder.resolve()):
            raise CatalogError(f"{path} is outside {folder.resolve()}. Give the tree that it belongs to with --root.")
    project = roots.open_project(folder)
    top = project.root.resolve()
    if any(top.is_relative_to(place) for place in places):
        return project, None
    named = {place.relative_to(top).as_posix() for place in places if place.is_relative_to(top)}
    tree = project.tree()
    only = {path for path in tree.paths if path in named or not named.isdisjoint(ancestors(path))}
    return project, only | {tree.aliases[path] for path in only if path in tree.aliases}


def _folder_holding(place: Path) -> Path:
    """The working folder, as for every command; for a file elsewhere, its own repository."""
    if place.is_relative_to(Path.cwd().resolve()):
        return Path()
    return repository_of(place) or Path()


def _print_text(
    project: Project,
    catalog: Catalog,
    found: Sequence[Finding],
    skipped: Sequence[Skipped],
    only: Collection[str] | None,
    verbose: bool,
    base: str | None,
) -> None:
    prefix = roots.prefix(project)
    hints = []
    if base is not None:
        old = max(len(catalog.findings) - len(found), 0) if only is None else 0
        left_out = f"; {counted(old, 'older finding')} {'is' if old == 1 else 'are'} left out" if old else ""
        hints.append(text.printable(f"That is what is new since {base}{left_out}."))
    if only is not None:
        hints.append(f"Reported on {counted(len(only), 'file')} only.")
        if not (found or skipped or _has_definition(catalog, only)):
            hints.append("None of the given files is a definition; `catalog list` shows where the definitions are.")
    if base is None and (fixable := sum(finding.fixable for finding in found)):
        hints.append(f"--fix can mend {fixable:,}.")
    if not verbose and any(finding.severity == "note" for finding in found):
        hints.append("--verbose shows the notes.")
    if skipped:
        hints.append(f"Passed over {text.skipped_count(skipped)}" + ("." if verbose else "; --verbose lists them all."))
    terminal.say(text.findings(found, catalog, verbose=verbose, prefix=prefix))
    terminal.say(text.skipped(skipped, verbose=verbose))
    terminal.say(text.summary(catalog, found, " ".join(hints)))
    roots.note_cut_references(project, found)


def _has_definition(catalog: Catalog, paths: Collection[str]) -> bool:
    return any(path in paths for entry in catalog.entries for path in (entry.path, entry.notes.path, *entry.bundled))


def _print_for_ci(output: str, project: Project, catalog: Catalog, found: Sequence[Finding], verbose: bool) -> None:
    from catalog.reports import github, gitlab, json_output, sarif
    from catalog.tree.revision import path_in_repository

    prefix = path_in_repository(project.root)
    if output == "github":
        terminal.say(github.annotations([f for f in found if verbose or f.severity != "note"], prefix))
    elif output == "gitlab":
        terminal.say(json_output.dumps(gitlab.issues(found, prefix)))
    else:
        terminal.say(json_output.dumps(sarif.log(found, catalog.rules, prefix)))
