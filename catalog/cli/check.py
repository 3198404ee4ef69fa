import os
from pathlib import Path

import click

from catalog.cli import terminal
from catalog.pipeline import Project, require_content
from catalog.reports import json_output, text


@click.command("check")
@terminal.root_argument
@terminal.format_option("text", "json")
@terminal.strict_option
@click.option("--verbose", "-v", is_flag=True, help="Show notes, and every repeat of a fault.")
def command(root: Path, output: str, strict: bool, verbose: bool) -> None:
    """Report what is broken, and build nothing."""
    project = Project.open(root)
    with terminal.progress() as progress:
        catalog = project.analyze(progress)
    require_content(catalog, project.root)
    found = catalog.findings
    if output == "json":
        terminal.say(json_output.dumps(json_output.check(found, catalog.skipped)))
    else:
        prefix = "" if project.root.resolve() == Path.cwd().resolve() else os.path.join(project.root, "")
        hidden = not verbose and any(finding.severity == "note" for finding in found)
        terminal.say(text.findings(found, verbose=verbose, prefix=prefix))
        terminal.say(text.skipped(catalog.skipped, verbose=verbose))
        terminal.say(text.summary(catalog, found, "--verbose shows the notes." if hidden else ""))
    terminal.finish(terminal.fails(found, strict))
