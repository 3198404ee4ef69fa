import gc
import signal
import socket
import tempfile
import threading
import time
from pathlib import Path

import click

from catalog.cli import roots, terminal
from catalog.model import CatalogError
from catalog.reports import text
from catalog.session import without_collecting
from catalog.watching import Watched, signal_edits

_LOOPBACK = "127.0.0.1"
_RELOAD_SECONDS = 0.5


@click.command("serve")
@terminal.root_argument
@click.option("--port", type=click.IntRange(1, 65535), default=8000, metavar="PORT", help="The port.  [default: 8000]")
@click.option("--open", "open_browser", is_flag=True, help="Open the site in a browser.")
def command(root: Path, port: int, open_browser: bool) -> None:
    """Serve the site on this machine, and rebuild it on every edit."""
    from mkdocs.livereload import LiveReloadServer

    from catalog.plugin.moved_pages import MovedPages
    from catalog.plugin.running import build_site

    watched, moved = Watched(), MovedPages()
    with tempfile.TemporaryDirectory(prefix="catalog-") as folder:

        @without_collecting()
        def build() -> None:
            project = roots.open_project(root)
            with terminal.progress() as progress:
                catalog = watched.current(project, progress).catalog
                roots.require_content(catalog, project)
                built = build_site(
                    project,
                    catalog,
                    Path(folder),
                    server.url,
                    progress=progress,
                    moved=moved,
                    memos=watched.session.memos,
                )
            terminal.say((f"warning: {text.printable(warning)}" for warning in built.warnings), err=True)
            terminal.say(f"{time.strftime('%X')} {' '.join(text.summary(catalog, catalog.findings))}", err=True)

        def rebuild() -> None:
            gc.disable()
            try:
                build()
            except (CatalogError, OSError) as error:
                terminal.complain(f"{error}\nThe last good site is still being served.")
            finally:
                threading.Timer(_RELOAD_SECONDS, gc.enable).start()  # the browser gets its page first

        server = LiveReloadServer(rebuild, _LOOPBACK, port, folder, polling_interval=0.02)  # it polls one file
        server.build_delay = 0.02
        server.error_handler = lambda code: _error_page(Path(folder), code)
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the temporary site is removed then too
        try:
            _require_free(port)
            signal_edits(roots.open_project(root)._replace(root=root), server.watch)  # mkdocs.yml may lie above `root`
            build()
            terminal.say(f"Serving on {server.url} until you press Ctrl+C.")
            server.serve(open_in_browser=open_browser)  # type: ignore[no-untyped-call]
        except KeyboardInterrupt:
            terminal.say("Stopped.", err=True)
        finally:
            server.shutdown()


def _error_page(site: Path, code: int) -> bytes | None:
    page = site / f"{code}.html"
    return page.read_bytes() if page.is_file() else None


def _require_free(port: int) -> None:
    """Fails now, and not after a long build."""
    try:
        socket.create_server((_LOOPBACK, port)).close()
    except OSError as error:
        raise CatalogError(f"Cannot serve on port {port}, which may be in use. Give another with --port.") from error
