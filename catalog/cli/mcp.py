import sys
from pathlib import Path

import click

from catalog.cli import terminal
from catalog.model import CatalogError

_SDK = "mcp>=2,<3"


@click.command("mcp", short_help="Serve the catalogue to a model, over MCP.")
@terminal.root_argument
def command(root: Path) -> None:
    """Serve the catalogue to a model, as a read-only MCP server on standard input and output."""
    try:
        from catalog.server import create_server
    except ImportError as error:
        if (error.name or "").partition(".")[0] not in ("mcp", "mcp_types", "pydantic"):
            raise
        raise CatalogError(
            "`catalog mcp` needs version 2 of the MCP SDK, in the environment that holds catalog.\n"
            f"Run: pip install '{_SDK}'\nOr, with pipx: pipx inject agent-catalog '{_SDK}'"
        ) from error
    if sys.stdin.isatty():
        terminal.say("Waiting for an MCP client on standard input. Ctrl+D ends it.", err=True)
    create_server(root).run("stdio")
