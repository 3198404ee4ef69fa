import os
import re
import sys
from functools import partial
from pathlib import Path

import click

from catalog import limits
from catalog.cli import roots, terminal
from catalog.model import CatalogError
from catalog.reports import text

_ANSWERS = {
    "read": ("read", "list", "search"),
    "write": ("read", "list", "create", "edit"),
    "shell": ("shell",),
    "web": ("web-search", "fetch"),
    "none": (),
}


@click.command("new")
@click.argument("name", required=False)
@click.option("--type", type=click.Choice(["command", "agent", "skill"]), help="What to make.  [default: command]")
@click.option("--host", metavar="HOST", help="The dialect to write.  [default: the one that the tree has]")
@click.option("--description", help="One line on what it does and when to use it.")
@click.option("--model", help="The model that runs it, by the host's own name for it.")
@click.option("--input", help="What the user gives it.")
@click.option("--example", help="A sample input, for the explanation.")
@click.option("--action", "actions", multiple=True, help="A step, starting with a verb. Repeat it for each step.")
@click.option("--output", help="What its answer looks like.")
@click.option("--require", "special_requirements", multiple=True, help="Something that it must always or never do.")
@click.option("--request", "original_request", help="The user's own words, to be quoted in the file.")
@click.option(
    "--tool", "tools", multiple=True, metavar="TOOL", help="A tool to grant besides those that the actions need."
)
@click.option("--file", "files", multiple=True, metavar="PATH", help="A file that it always needs.")
@click.option("--shell", multiple=True, metavar="COMMAND", help="A shell command whose output it always needs.")
@click.option("--from", "source", metavar="FILE", help="Requirements as YAML or JSON; - is standard input.")
@click.option("--lang", metavar="CODE", help="The language of the explanation, such as vi.  [default: en]")
@click.option("--force", is_flag=True, help="Use a name that is taken, and replace its file.")
@click.option("--dry-run", is_flag=True, help="Print the file, and write nothing.")
@terminal.root_option
def command(source: str | None, force: bool, dry_run: bool, root: Path, **flags: str | tuple[str, ...] | None) -> None:
    """Generate a command, agent or skill.

    It gets the fewest tools that serve its actions, and is checked before it is written.
    """
    from catalog.scaffold import explaining, generation, requirements

    document = None if source is None else requirements.read(*_read(source))
    wanted = requirements.gather(flags, document)
    project = roots.open_project(root)
    made = generation.make(project, wanted, force=force, ask=partial(_ask, wanted.lang) if _at_terminal() else None)
    prefix = os.path.join(Path(os.path.relpath(project.root)).as_posix(), "").removeprefix("./")
    if dry_run:
        click.echo(made.content.decode(), nl=False)
    elif made.passed:
        generation.write(made)
    aside = dry_run or not made.passed
    terminal.say(map(text.printable, explaining.report(made, dry_run=dry_run, prefix=prefix)), err=aside)
    terminal.say(text.findings(made.findings, prefix=prefix), err=aside)
    if not aside:
        gap = [] if made.findings else [""]
        terminal.say([*gap, *map(text.printable, explaining.explanation(made, prefix=prefix))])
    roots.note_subfolder(project)
    terminal.finish(not made.passed)


def _at_terminal() -> bool:
    return sys.stdin is not None and sys.stdin.isatty() and sys.stderr.isatty()


def _ask(lang: str, action: str) -> list[str]:
    from catalog.scaffold.languages import fill, language

    texts = language(lang)["question"]
    question = text.printable(fill(texts["text"], {"action": action}))
    while True:
        words = re.findall(r"\w+", click.prompt(question, err=True).lower())
        words = [word for word in words if word != "and"]
        if words and set(words) <= _ANSWERS.keys():
            return [role for word in words for role in _ANSWERS[word]]
        click.echo(texts["again"], err=True)


def _read(source: str) -> tuple[str, bytes]:
    if source != "-":
        with open(source, "rb") as file:
            return source, file.read(limits.FILE_BYTES + 1)
    if sys.stdin is None or sys.stdin.isatty():
        raise CatalogError("Nothing is piped to standard input. Pipe the requirements in, or give --from a file.")
    return "<stdin>", sys.stdin.buffer.read(limits.FILE_BYTES + 1)
