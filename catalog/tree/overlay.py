"""Trees held in memory."""

from collections.abc import Mapping

from catalog.model import Checkout
from catalog.tree.base import Listing, Tree


class OverlayTree(Tree):
    """Another tree with some files replaced or added, for trying edits in memory."""

    def __init__(self, base: Tree, edits: Mapping[str, bytes]) -> None:
        self._base = base
        self._edits = edits
        self.location = base.location
        links = {link: target for link, target in base.listing.links.items() if link not in edits}
        super().__init__(Listing(sorted({*base.listing.files, *edits}), links, base.listing.unlisted))

    def read_file(self, path: str) -> bytes:
        return self._edits[path] if path in self._edits else self._base.read_file(path)

    def is_ignored_by_git(self, path: str) -> bool:
        return self._base.is_ignored_by_git(path)

    def is_tracked(self, path: str) -> bool:
        return self._base.is_tracked(path)

    def checkout_folder(self, path: str) -> str:
        return self._base.checkout_folder(path)

    def checkout(self, path: str) -> Checkout:
        return self._base.checkout(path)


class MemoryTree(Tree):
    def __init__(self, files: Mapping[str, bytes]) -> None:
        self._contents = files
        super().__init__(Listing(list(files), {}, {}))

    def read_file(self, path: str) -> bytes:
        return self._contents[path]

    def file_version(self, path: str) -> object:
        return self._contents[path]
