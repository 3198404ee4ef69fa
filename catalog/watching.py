"""A catalogue that follows the disk, for a process that outlives an edit: `serve`, `mkdocs serve` and `mcp`."""

import atexit
import contextlib
import shutil
import tempfile
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from catalog.model import Catalog, CatalogError
from catalog.project import Project
from catalog.scan import Progress
from catalog.session import Session
from catalog.tree.clones import Clone
from catalog.tree.disk import DiskTree

_PAUSE = 0.5


@dataclass(frozen=True, eq=False)
class Snapshot:
    project: Project
    tree: DiskTree
    catalog: Catalog


class Watched:
    def __init__(self) -> None:
        self.session = Session()
        self._lock = threading.Lock()
        self._last: tuple[object, Snapshot] | None = None

    def current(self, project: Project, progress: Progress | None = None) -> Snapshot:
        """Looks at the disk now, so no answer is stale. With no edit since the last call, it is the same snapshot."""
        with self._lock:
            tree = project.tree()
            # Taken before the files are read, so that an edit during the reading shows next time.
            state = project, tree.state()
            if self._last is None or self._last[0] != state:
                self._last = state, Snapshot(project, tree, self.session.analyze(tree, project.config, progress))
            return self._last[1]


def signal_edits(project: Project, watch_folder: Callable[[str], None]) -> None:
    """MkDocs would poll `.git` and `node_modules` too. So it watches one file, which we write after any edit."""
    signal_file = Path(tempfile.mkdtemp(prefix="catalog-"), "changed")
    atexit.register(shutil.rmtree, signal_file.parent, ignore_errors=True)
    watch_folder(str(signal_file.parent))
    stirred = _stirrings(project.root)

    def poll(seen: object) -> None:
        while True:
            started = time.monotonic()
            now = _state(project)
            if has_changed := now != seen:
                seen = now
                signal_file.write_text(str(started))
            took = time.monotonic() - started
            time.sleep(took)  # a folder that never rests must not take a whole core
            # The poll is for where no events come, as on some shared folders. During a rebuild it would slow that down.
            stirred.wait(max(_PAUSE, (60 if has_changed else 20) * took))
            stirred.clear()

    threading.Thread(target=poll, args=(_state(project),), daemon=True).start()


def _stirrings(root: Path) -> threading.Event:
    """Set as soon as the system tells of a change below the root."""
    from watchdog import events
    from watchdog.observers import Observer

    stirred = threading.Event()

    class Handler(events.FileSystemEventHandler):
        def on_any_event(self, event: events.FileSystemEvent) -> None:
            stirred.set()

    # Without this list, every file that a rebuild opens would be told of too.
    changes: list[type[events.FileSystemEvent]] = [
        events.FileCreatedEvent,
        events.FileModifiedEvent,
        events.FileMovedEvent,
        events.FileDeletedEvent,
        events.DirCreatedEvent,
        events.DirMovedEvent,
        events.DirDeletedEvent,
    ]
    observer = Observer()
    observer.schedule(Handler(), str(root.resolve()), recursive=True, event_filter=changes)
    with contextlib.suppress(OSError):  # the system limits how many folders are watched
        observer.start()
    return stirred


def _state(project: Project) -> object:
    try:
        return project.tree().state(), [
            Clone(one.git, one.revision).commit for one in project.config.sources if one.git
        ]
    except CatalogError:
        return None
