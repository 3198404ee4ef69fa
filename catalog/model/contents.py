"""What outputs may ask about the files behind a catalogue. It is looked up only when they do."""

from collections.abc import Collection, Mapping
from typing import Literal, NamedTuple, Protocol

FileForm = Literal["text", "image", "binary"]
IMAGE_ENDINGS = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif", ".svg")
HOLDS_A_CREDENTIAL = "it seems to hold a credential"


class Commit(NamedTuple):
    """It holds no address, so any of it may be published."""

    time: int  # the author's
    id: str
    author: str
    subject: str
    committed: int  # the time by which commits are ordered, since an author's may be long before


class Checkout(NamedTuple):
    """The repository that some of the files are in."""

    folder: str  # of those files, from the root, with its slash; empty for the root's own repository
    inside: str = ""  # what leads from the repository's top to that folder, with its slash
    remote: str = ""  # its address on the web, with no password; empty if there is none
    revision: str = "HEAD"  # at which its files can be seen there


class FileFacts(NamedTuple):
    form: FileForm
    size: int
    digest: str
    withheld: str = ""  # why its bytes may not be published


class Contents(Protocol):
    def read(self, path: str) -> bytes:
        """As it is saved, secrets included. Only for a file that `facts` does not withhold."""

    def facts(self, path: str, *, is_definition: bool = False) -> FileFacts:
        """A definition has settings, and so is withheld on less evidence."""

    def commits(self, paths: Collection[str]) -> Mapping[str, tuple[Commit, ...]]:
        """The latest few of each file, newest first. A file is left out where git cannot tell."""

    def checkout_folder(self, path: str) -> str:
        """`Checkout.folder`, which is known without running git."""

    def checkout(self, path: str) -> Checkout: ...
