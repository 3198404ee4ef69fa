"""`check --fix` and `check --diff`. Only a diff goes to standard output, which otherwise belongs to the report."""

import os
import re
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from click import style

from catalog.cli import roots, terminal
from catalog.fix import diffs, loop
from catalog.fix.loop import Outcome, Repair
from catalog.fix.writing import ChangedMeanwhile, HardLinked, write_atomically
from catalog.project import Project
from catalog.reports.text import printable, printable_path
from catalog.syntax.source import Source
from catalog.text.wording import counted
from catalog.tree.base import Tree

_COLOURS = {"+": "green", "-": "red", "@": "cyan"}
_LISTED = 10


def mend(project: Project, only: Collection[str] | None, *, write: bool, unsafe: bool) -> bool:
    """Mend the files, or print the diff. `only` holds paths from the root; None means all.

    Returns whether anything changed, or would.
    """
    tree = project.tree()
    outcome = loop.mend(tree, project.config, only, unsafe=unsafe)
    if only is None:
        roots.require_content(outcome.catalog, project)
    prefix = roots.prefix(project)
    if write:
        changed = {path for path in outcome.edits if _write(project.root / path, prefix + path, outcome, path)}
    else:
        changed = set(outcome.edits)
        _print_diff(outcome, "" if project.root.is_absolute() else prefix.replace(os.sep, "/"))
    terminal.say(_account(outcome, tree, changed, prefix, write), err=True)
    return bool(changed)


def _write(file: Path, shown: str, outcome: Outcome, path: str) -> bool:
    try:
        write_atomically(file, outcome.edits[path], expected=outcome.originals[path])
    except ChangedMeanwhile:
        terminal.complain(f"{shown} changed while it was being mended, and was left alone. Run the command again.")
    except HardLinked:
        terminal.complain(
            f"{shown} was not mended: it is a hard link, and a new file would part it from its other names. "
            "Make the edits that --diff shows by hand, or use a copy or a symbolic link instead."
        )
    except OSError as error:
        terminal.complain(f"{shown} was not mended: {error.strerror}. Check that it and its folder can be written.")
    else:
        return True
    return False


def _print_diff(outcome: Outcome, prefix: str) -> None:
    prompts = {entry.path for entry in outcome.catalog.entries if entry.prompt.language != "markdown"}
    for path, after in outcome.edits.items():
        before = outcome.originals[path]
        lines, is_masked = diffs.unified(prefix + path, before, after, is_prompt=path in prompts)
        shown = say_diff(lines)
        if not Source.decode(path, before).is_utf8:
            why = "is not UTF-8"
        elif is_masked or shown != lines:
            why = "has control codes, or values that may be secret, which are masked"
        else:
            continue
        terminal.say(printable(f"The file {prefix}{path} {why}, so its diff cannot be applied as a patch."), err=True)


def say_diff(lines: Sequence[str]) -> list[str]:
    """Returns the lines as they were printed."""
    shown = list(map(_harmless, lines))
    terminal.say(style(line, _COLOURS[line[0]]) if line[0] in _COLOURS else line for line in shown)
    return shown


def _harmless(line: str) -> str:
    """Tabs and CRLF line ends are part of a patch. After spaces, `::` would start a command to a CI runner."""
    text = "\t".join(map(printable, line.removesuffix("\r").split("\t")))
    return re.sub(r"^(\s*:):", r"\1 :", text) + ("\r" if line.endswith("\r") else "")


def _account(outcome: Outcome, tree: Tree, changed: Collection[str], prefix: str, written: bool) -> Iterator[str]:
    mended = [c for c in outcome.mended if tree.real_path(c.finding.path) in changed]
    if written:
        yield from _lines(mended, prefix)
    if mended:
        done = f"{'Mended' if written else 'Would mend'} {counted(len(mended), 'finding')} in {counted(len(changed), 'file')}"
        yield style(f"{done}.", "green", bold=True)
    elif not outcome.edits:
        yield "Nothing can be mended safely." if outcome.held_back else "Nothing to mend."
    if not outcome.settled:
        yield f"Stopped after {loop.MAX_ROUNDS} rounds with more to mend. Run the command again."
    for repair in outcome.discarded[:_LISTED]:
        yield printable(
            f"{_place(repair, prefix)} left as it was, since the fix did not make the file better [{repair.finding.rule}]"
        )
    if outcome.held_back:
        count = len(outcome.held_back)
        yield f"Held back {count:,} {'guess' if count == 1 else 'guesses'}; see {'it' if count == 1 else 'them'} with --diff --unsafe-fixes."
    if written:
        yield ""


def _lines(repairs: Sequence[Repair], prefix: str) -> Iterator[str]:
    said = set()
    for repair in sorted(repairs, key=lambda repair: repair.finding.path):
        # Two findings may share one fix.
        if (identity := (repair.finding.path, repair.fix)) not in said:
            said.add(identity)
            mark = "" if repair.fix.safe else style(" (a guess)", "yellow")
            rule = style(f"[{repair.finding.rule}]", dim=True)
            yield f"{style(_place(repair, prefix), bold=True)} {printable(repair.fix.summary)}{mark} {rule}"


def _place(repair: Repair, prefix: str) -> str:
    return f"{printable_path(prefix + repair.finding.path)}:{repair.finding.span.line}:"
