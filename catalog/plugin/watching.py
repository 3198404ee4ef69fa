"""Live reload. MkDocs would poll every file under the root, `.git` and `node_modules` too, so we look for ourselves."""

import atexit
import shutil
import tempfile
import threading
import time
from pathlib import Path

from mkdocs.livereload import LiveReloadServer

from catalog.model import CatalogError
from catalog.pipeline import Project

_PAUSE = 0.4


def watch(server: LiveReloadServer, project: Project, folder: Path | None = None) -> None:
    """Watches `folder`, or else the project's root."""
    bell = Path(tempfile.mkdtemp(prefix="catalog-"), "changed")
    atexit.register(shutil.rmtree, bell.parent, ignore_errors=True)
    server.watch(str(bell.parent))
    watched = project._replace(root=folder or project.root)

    def poll(seen: object) -> None:
        while True:
            started = time.monotonic()
            if (now := _state(watched)) != seen:
                seen = now
                bell.write_text(str(started))
            time.sleep(max(_PAUSE, 4 * (time.monotonic() - started)))

    threading.Thread(target=poll, args=(_state(watched),), daemon=True).start()


def _state(project: Project) -> object:
    try:
        return project.tree().state()
    except CatalogError:
        return None
