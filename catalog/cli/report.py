import sys
from pathlib import Path

import click

from catalog.cli import roots, terminal
from catalog.diff import compare_revisions
from catalog.diff.gates import GATES, failures, parse_gates
from catalog.reports import json_output, report_json
from catalog.reports.links import Links, links_for
from catalog.reports.report_markdown import markdown
from catalog.text.wording import series


class _Unlinked(Links):
    """On a terminal, the address of each source line would bury the text."""

    def line(self, path: str, line: int = 0) -> str:
        return ""


@click.command("report")
@click.option("--base", required=True, metavar="REV", help="The branch or commit that the change will join.")
@click.option("--head", metavar="REV", help="The change.  [default: the working tree]")
@terminal.root_option
@click.option("--site-url", default="", metavar="URL", help="Link entries to the site built from this change.")
@click.option(
    "--source-url", default="", metavar="URL", help="Where the root's files are on the web.  [default: from `origin`]"
)
@terminal.format_option("markdown", "json", "html")
@click.option(
    "--fail-on",
    multiple=True,
    metavar=f"[{'|'.join(GATES)}]",
    help="Exit with 1 on new warnings, wider access or silenced findings as well as on new errors, or never. May be repeated.",
)
def command(
    base: str, head: str | None, root: Path, site_url: str, source_url: str, output: str, fail_on: tuple[str, ...]
) -> None:
    """Say what a change does to the agents.

    The head is compared with the commit where it left the base. Nothing in the repository is changed or run.
    """
    # Not in a search such as `:/and so on...`: no branch or tag can hold two dots.
    if ".." in base and not base.startswith(":"):
        raise click.UsageError("--base takes one revision. Give the ends of a range as --base and --head.")
    gates = parse_gates(fail_on)
    project = roots.open_project(root)
    with terminal.progress() as progress:
        report = compare_revisions(project, base, head, progress)
    if output == "json":
        terminal.say(json_output.dumps(report_json.report(report)))
    elif output == "html":
        from catalog.reports.report_html import html

        terminal.say(html(report, links_for(project, report, site_url, source_url)))
    elif sys.stdout and sys.stdout.isatty() and not (site_url or source_url):
        terminal.say(markdown(report, _Unlinked()))
    else:
        terminal.say(markdown(report, links_for(project, report, site_url, source_url)))
    if not (report.head.entries or report.changes):
        roots.note_subfolder(project)
    roots.note_uncompared(project)
    if reasons := failures(report, gates):
        terminal.say(f"Failed on {series(reasons)}.", err=True)
    terminal.finish(bool(reasons))
