"""The files behind a catalogue, and which of them may be published as they are."""

import hashlib
from collections.abc import Collection, Mapping

from catalog.model import HOLDS_A_CREDENTIAL, IMAGE_ENDINGS, Checkout, Commit, FileFacts, FileForm
from catalog.scan.selection import Selection
from catalog.syntax import credentials
from catalog.syntax.assigned_secrets import holds_a_secret, may_hide_a_secret
from catalog.syntax.files import Files
from catalog.syntax.source import Source
from catalog.tree.base import Tree, Unreadable


class TreeContents:
    def __init__(self, tree: Tree, files: Files, selection: Selection) -> None:
        self._tree, self._files, self._selection = tree, files, selection

    def read(self, path: str) -> bytes:
        return self._tree.read(path)

    def facts(self, path: str, *, is_definition: bool = False) -> FileFacts:
        if reason := self._selection.privacy(path):
            return FileFacts("binary", 0, "", reason)
        facts = self._files.once(_facts, path)
        if is_definition and not facts.withheld and self._files.once(_has_doubtful_settings, path):
            return facts._replace(withheld="its settings do not parse, or one of them may be a secret")
        return facts

    def commits(self, paths: Collection[str]) -> Mapping[str, tuple[Commit, ...]]:
        found = self._tree.commits(paths)
        shown = {commit: _without_credentials(commit) for commit in {one for own in found.values() for one in own}}
        return {path: tuple(shown[commit] for commit in own) for path, own in found.items()}

    def checkout_folder(self, path: str) -> str:
        return self._tree.checkout_folder(path)

    def checkout(self, path: str) -> Checkout:
        return self._tree.checkout(path)


def _without_credentials(commit: Commit) -> Commit:
    author, subject = (credentials.mask(text, credentials.find(text)) for text in (commit.author, commit.subject))
    return commit._replace(author=author, subject=subject)


def _has_doubtful_settings(files: Files, path: str) -> bool:
    is_doubtful = may_hide_a_secret(files, path)
    files.forget(path)  # a build asks nothing more of a definition's text
    return is_doubtful


def _facts(files: Files, path: str) -> FileFacts:
    try:
        data = files.read(path)
    except Unreadable as failure:
        return FileFacts("binary", 0, "", failure.reason)
    form: FileForm = "text"
    try:
        source = Source.decode(path, data)
        is_secret = bool(source.credentials) or holds_a_secret(path, source.text)
    except Unreadable:
        form = "binary"
        is_secret = holds_a_secret(path, "")
    if b"\0" in data:  # text in it may be one byte wide or wider, whatever its first bytes suggest
        is_secret = is_secret or any(
            credentials.find(one.decode("latin-1")) for one in (data, data.replace(b"\0", b""))
        )
    # Git LFS leaves a line of text under a picture's name.
    if path.lower().endswith(IMAGE_ENDINGS) and (form == "binary" or b"<svg" in data):
        form = "image"
    return FileFacts(form, len(data), hashlib.sha256(data).hexdigest(), HOLDS_A_CREDENTIAL if is_secret else "")
