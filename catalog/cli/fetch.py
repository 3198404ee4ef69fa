import os
import sys
from datetime import UTC, datetime
from pathlib import Path

import click

from catalog import config as configuration
from catalog.cli import terminal
from catalog.config.sources_and_policies import TRANSPORTS
from catalog.model import CatalogError
from catalog.reports.text import printable
from catalog.text.wording import counted, series
from catalog.tree.clones import Clone


@click.command("fetch")
@terminal.root_argument
def command(root: Path) -> None:
    """Bring the git sources into the cache.

    This is the only command that uses the network. It runs your own git, with your credentials.
    """
    sources = [source for source in configuration.load(root).sources if source.git]
    if not sources:
        terminal.say("There is nothing to fetch: `sources` in mkdocs.yml names no git repository.")
    is_watched = sys.stdin.isatty() and sys.stderr.isatty() and not os.environ.get("CI")
    failed = []
    for number, source in enumerate(sources, 1):
        clone = Clone(source.git, source.revision)
        before = clone.commit
        terminal.say(printable(f"Fetching {source.name} ({number} of {len(sources)}) from {clone.shown}"), err=True)
        try:
            clone.fetch(TRANSPORTS, is_watched=is_watched)
        except FileNotFoundError as error:
            raise CatalogError("Fetching needs git. Install it, and put it on PATH.") from error
        except CatalogError as error:
            failed.append(f"`{source.name}`")
            terminal.complain(f"{error}\n{_what_is_left(source.name, clone)}")
        except KeyboardInterrupt:
            terminal.say(_what_is_left(source.name, clone), err=True)
            raise
        else:
            change = "unchanged" if before == clone.commit else f"was {before[:12]}" if before else "new"
            terminal.say(f"{source.name}: {clone.commit[:12]} ({change})")
    if failed:
        raise CatalogError(
            f"Could not fetch {series(failed)}. Check the address and your access to it, and that `rev` is a branch, a tag or a commit's whole id."
        )


def _what_is_left(name: str, clone: Clone) -> str:
    if not clone.commit:
        return f"There is no earlier copy of `{name}`."
    minutes = max(int((datetime.now(UTC) - clone.fetched).total_seconds()) // 60, 0)
    units = ((minutes // 1440, "day"), (minutes // 60, "hour"))
    age = counted(*next((unit for unit in units if unit[0]), (minutes, "minute")))
    return f"The last good copy of `{name}` is kept: {clone.commit[:12]}, fetched {age} ago."
