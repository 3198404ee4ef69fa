"""Where a site shows the files that belong to its entries."""

import base64
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from catalog import limits
from catalog.model import IMAGE_ENDINGS, BundledDocument, Catalog, Entry
from catalog.scan.documents import own_files
from catalog.text.slugs import page_url
from catalog.text.wording import file_size
from catalog.tree.paths import parent


class Shown(NamedTuple):
    """A bundled file as a site has it."""

    path: str
    owner: Entry
    page: str = ""  # its own, if it has one
    document: BundledDocument | None = None
    why_not: str = ""  # it has no page


class Bundles:
    def __init__(self, catalog: Catalog, *, are_published: bool) -> None:
        self._catalog = catalog
        self._are_published = are_published

    @cached_property
    def files(self) -> dict[str, Shown]:
        """By path. A script that several entries run is shown under the first."""
        found: dict[str, Shown] = {}
        defined = {entry.path for entry in self._catalog.entries}
        for entry in self._catalog.entries if self._are_published else ():
            for shown in self._of(entry):
                if shown.path not in defined:
                    found.setdefault(shown.path, shown)
        return found

    def image(self, path: str) -> str:
        """The `src` of an image of the tree; empty for any other file. Its name is its digest, so copies are one file."""
        if not self._are_published or not path.lower().endswith(IMAGE_ENDINGS):
            return ""
        facts = self._catalog.contents.facts(path)
        if facts.form != "image" or facts.withheld or facts.size > limits.SHOWN_IMAGE_BYTES:
            return ""
        if not path.lower().endswith(".svg"):
            return f"images/{facts.digest[:20]}.{path.rpartition('.')[2].lower()}"
        if facts.size > limits.SHOWN_FILE_BYTES:
            return ""
        # As a file of the site, it could be opened by itself, and would then run its scripts.
        return "data:image/svg+xml;base64," + base64.b64encode(self._catalog.contents.read(path)).decode()

    def image_files(self) -> dict[str, str]:
        """The path of each image that some page may show, by its address in the site."""
        paths = set(self.files)
        for entry in self._catalog.entries:
            paths.update(reference.answer.target_path or "" for reference in entry.references)
            paths.update(target for document in entry.documents for _, target in document.links)
        found = {self.image(path): path for path in sorted(paths) if not path.lower().endswith(".svg")}
        return {address: path for address, path in found.items() if address}

    def _of(self, entry: Entry) -> Iterator[Shown]:
        documents = {document.path: document for document in entry.documents}
        if entry.placement.owns_scope:  # a README is on its plugin's page
            yield from (Shown(path, entry, document=document) for path, document in documents.items())
        for number, path in enumerate(sorted(own_files(entry), key=lambda path: path not in documents)):
            why_not = "" if path in documents else self._obstacle(path)
            if number >= limits.FILE_PAGES:
                why_not = f"only {limits.FILE_PAGES} files of one entry get pages"
            yield Shown(path, entry, "" if why_not else page_url(path), documents.get(path), why_not)

    def _obstacle(self, path: str) -> str:
        facts = self._catalog.contents.facts(path)
        if facts.withheld:
            return facts.withheld
        if facts.form == "image":
            return "" if self.image(path) else "the image is too large to show"
        if facts.form == "binary":
            return "it is not text"
        return f"it is over {file_size(limits.SHOWN_FILE_BYTES)}" if facts.size > limits.SHOWN_FILE_BYTES else ""


def name_in(entry: Entry, path: str) -> str:
    """A file's path from its entry's folder, if it lies there."""
    return path.removeprefix(parent(entry.path or "") + "/")
