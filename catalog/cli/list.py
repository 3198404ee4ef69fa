from pathlib import Path

import click

from catalog.cli import roots, terminal
from catalog.levels import Context
from catalog.reports import json_output, text


@click.command("list")
@terminal.root_argument
@terminal.format_option("text", "json")
def command(root: Path, output: str) -> None:
    """List what was found, and what was passed over."""
    project = roots.open_project(root)
    with terminal.progress() as progress:
        catalog = project.analyze(progress)
    roots.require_content(catalog, project)
    if output == "json":
        terminal.say(json_output.dumps(json_output.listing(Context(catalog))))
    else:
        terminal.say(text.listing(catalog))
        terminal.say(text.skipped(catalog.skipped, verbose=True))
        terminal.say(text.summary(catalog, catalog.findings, "`catalog check` shows them." if catalog.findings else ""))
