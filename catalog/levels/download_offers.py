"""What can be downloaded of each entry, and which skills an installer is offered."""

import re
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

from catalog import limits
from catalog.dialects.kit.loose_files import is_retired
from catalog.dialects.kit.reader import SKILL_FILE
from catalog.levels.bundles import name_in
from catalog.model import Catalog, Entry
from catalog.scan.documents import own_files
from catalog.text.slugs import slug
from catalog.text.wording import file_size
from catalog.tree.paths import basename

# Settings, hooks and lists of servers are where secrets are kept, in any form.
_KINDS_OF_SETTINGS = ("settings", "hook", "mcp-server", "plugin", "marketplace")
_PROMPT_FILE = re.compile(r"\.(?:mdc?|toml|ya?ml|json|txt|csv|\w+rules)$")
_SKILL_NAME = re.compile(r"(?=.{1,64}$)[a-z0-9]+(?:-[a-z0-9]+)*")
_UNSAFE_NAME = re.compile(r"[\\\x00-\x1f\ud800-\udfff]|^[A-Za-z]:")
LONGEST_DESCRIPTION = 1024


class Download(NamedTuple):
    url: str = ""  # empty if there is none
    why_not: str = ""
    files: Mapping[str, str] = {}  # the path of each, by its name in the archive; empty for a single file
    size: int = 0  # unpacked
    left_out: tuple[tuple[str, str], ...] = ()  # names and reasons

    @property
    def name(self) -> str:
        """Under which a browser saves it."""
        return basename(self.url).removesuffix(".txt")


class Downloads:
    def __init__(self, catalog: Catalog, *, are_published: bool) -> None:
        self._catalog = catalog
        self._are_published = are_published

    @cached_property
    def by_id(self) -> dict[str, Download]:
        entries = self._catalog.entries if self._are_published else ()
        return {entry.id: self._download(entry, entry.path) for entry in entries if entry.path and _is_a_file(entry)}

    @cached_property
    def indexed(self) -> dict[str, Entry]:
        """By name. Of namesakes, it is the one in use that lies nearest the root."""
        found: dict[str, Entry] = {}
        for entry in sorted(self._skills(), key=_preference):
            if not self._flaw(entry):
                found.setdefault(entry.name, entry)
        return dict(sorted(found.items()))

    def why_not_indexed(self, entry: Entry) -> str:
        if not (flaw := self._flaw(entry)) and (chosen := self.indexed[entry.name]) is not entry:
            return f"the index holds one skill of each name, and that is `{chosen.path}`"
        return flaw

    def _skills(self) -> Iterator[Entry]:
        return (self._catalog.by_id[identifier] for identifier, download in self.by_id.items() if download.files)

    def _flaw(self, entry: Entry) -> str:
        header = {setting.key: setting.value for setting in entry.settings}
        if header.get("name") != entry.name or not _SKILL_NAME.fullmatch(entry.name):
            return "an installer needs a `name` of at most 64 lower-case letters, digits and single hyphens"
        if not header.get("description"):
            return "an installer needs a `description`"
        return ""

    def _download(self, entry: Entry, path: str) -> Download:
        contents = self._catalog.contents
        own, place = (
            contents.facts(path, is_definition=True),
            "downloads/" + entry.url.removeprefix("entries/").removesuffix(".html"),
        )
        if own.withheld or entry.prompt.is_masked:
            return Download(why_not=own.withheld or "one of its settings may be a secret")
        if not entry.placement.stands_for_folder:
            # Under its own name, a host or a later scan would take the copy for a definition.
            return Download(f"{place}/{_file_name(path)}.txt", size=own.size)
        files, size, left_out = {SKILL_FILE: path}, own.size, []
        for other in own_files(entry):
            name, facts = name_in(entry, other), contents.facts(other)
            if reason := facts.withheld or _misfit(name, other, path):
                left_out.append((name, reason))
            else:
                files[name] = other
                size += facts.size
        if len(files) > limits.ARCHIVE_FILES or size > limits.ARCHIVE_BYTES:
            most = f"{limits.ARCHIVE_FILES:,} files or {file_size(limits.ARCHIVE_BYTES)}"
            return Download(why_not=f"it is over the limit of {most}")
        return Download(f"{place}/{slug(entry.name)}.zip", "", files, size, tuple(left_out))


def _is_a_file(entry: Entry) -> bool:
    """Whether its file is the definition and nothing else."""
    return (
        not (entry.key or entry.placement.keys)
        and entry.kind not in _KINDS_OF_SETTINGS
        and bool(_PROMPT_FILE.search(entry.path or ""))
    )


def _file_name(path: str) -> str:
    """Letter case is kept where it can be, since hosts look for some files by their exact name."""
    return basename(path) if re.fullmatch(r"\w[\w.-]{0,100}", basename(path), re.ASCII) else slug(basename(path))


def _misfit(name: str, path: str, skill: str) -> str:
    if name == path and "/" in skill:
        return "it lies outside the skill's folder"
    return "its name cannot be unpacked safely" if _UNSAFE_NAME.search(name) else ""


def _preference(entry: Entry) -> tuple[bool, int, str]:
    path = entry.path or ""
    is_unused = entry.notes.is_deprecated or entry.placement.is_misplaced or is_retired(path)
    return is_unused, path.count("/"), path
