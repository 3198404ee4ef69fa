import sys
from pathlib import Path

import click

from catalog.cli import terminal
from catalog.model import CatalogError


@click.command("mcp")
@terminal.root_option
def command(root: Path) -> None:
    """Serve the catalogue to a model, as a read-only MCP server on standard input and output."""
    try:
        from catalog.server import create_server
    except ImportError as error:
        if (error.name or "").partition(".")[0] not in ("mcp", "mcp_types", "pydantic"):
            raise
        raise CatalogError(
            "`catalog mcp` needs version 2 of the MCP SDK. Install it with: pip install 'agent-catalog[mcp]'"
        ) from error
    if sys.stdin.isatty():
        terminal.say("Waiting for an MCP client on standard input. Ctrl+D ends it.", err=True)
    create_server(root).run("stdio")
