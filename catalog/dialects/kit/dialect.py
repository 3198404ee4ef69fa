"""What a dialect is: it turns the files that it claims into entries. It does no I/O of its own, and resolves nothing."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import NamedTuple

from catalog.dialects.kit.claim import Claim, Detector
from catalog.dialects.kit.host import Host
from catalog.dialects.kit.loose_files import is_companion, is_named_as_template, is_retired, is_template
from catalog.dialects.kit.plugins import plugin_group
from catalog.dialects.kit.reader import Reader
from catalog.syntax.files import Files
from catalog.tree.base import Tree
from catalog.tree.paths import basename

Readers = Mapping[str, Callable[[Reader], None]]  # by a claim's `kind/form` or `kind`; `*` is any kind


class Dialect(NamedTuple):
    host: Host
    readers: Readers
    kinds: tuple[str, ...] = ()  # what it can read when the configuration assigns a file to it
    group_of: Callable[[Reader], str] = plugin_group

    def read(self, reader: Reader) -> None:
        reader.group = self.group_of(reader)
        kind, form = reader.claim.kind, reader.claim.form
        keys = (f"{kind}/{form}", f"*/{form}", kind, "*")
        next(self.readers[key] for key in keys if key in self.readers)(reader)


class Dialects:
    """Dialects, each with a test of whether a file is its own. The first test that claims a file decides."""

    def __init__(self, *tests: tuple[Dialect, Detector], plugin_order: tuple[str, ...] = ()) -> None:
        self.plugin_order = plugin_order  # of several manifests in one folder, whose gives the plugin its id
        self.tests = tests
        self.by_name = {dialect.host.name: dialect for dialect, _ in tests}
        self.hosts = {name: dialect.host for name, dialect in self.by_name.items()}
        self.folders = {folder for host in self.hosts.values() for folder in host.folders}
        self.shared_places = [(f"/{place}/", name) for name, host in self.hosts.items() for place in host.also_loads]
        self._endings = tuple({ending for host in self.hosts.values() for ending in host.endings})
        self._more_files = [re.compile(host.more_files) for host in self.hosts.values() if host.more_files]
        self._instructions_files = {host.instructions_file for host in self.hosts.values()}

    def detect(self, files: Files, path: str) -> tuple[str, Claim] | None:
        found = next(((dialect.host.name, claim) for dialect, test in self.tests if (claim := test(path, files))), None)
        if found and found[1].misplaced and self._is_left_on_purpose(files, path):
            return found[0], replace(found[1], misplaced=found[1].misplaced._replace(severity="note"))
        return found

    def _is_left_on_purpose(self, files: Files, path: str) -> bool:
        """Nobody means the file to load, or it is a link to one that has the finding already."""
        real = files.ask(Tree.real_path, path)
        twin = files.once(self.detect, real) if real != path else None
        is_material = is_template(path, files) or is_named_as_template(path) or is_companion(path, files)
        return is_material or is_retired(path) or bool(twin and twin[1].misplaced)

    def may_read(self, path: str) -> bool:
        return path.lower().endswith(self._endings) or any(pattern.search(path) for pattern in self._more_files)

    def is_instructions_file(self, path: str) -> bool:
        return basename(path) in self._instructions_files
