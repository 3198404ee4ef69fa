"""A tree seen as text and data, each file decoded and parsed once."""

from typing import Any

from catalog.syntax import header, json, toml, yaml
from catalog.syntax.document import Document
from catalog.syntax.markdown import CodeMap
from catalog.syntax.source import Source
from catalog.tree.base import Unreadable
from catalog.tree.recorded import TreeMemo

DATA_ENDINGS = (".json", ".jsonc", ".hook", ".toml", ".yaml", ".yml")


class Files(TreeMemo):
    def source(self, path: str) -> Source:
        """Empty for a file that is absent or cannot be read."""
        return self.once(_source, path)[0]

    def failure(self, path: str) -> Unreadable | None:
        """Why a file that is there cannot be read."""
        return self.once(_source, path)[1]

    def was_opened(self, path: str) -> bool:
        return self.was_needed(_source, path)

    def forget(self, path: str) -> None:
        """Free the text of a file that is unlikely to be asked for again."""
        for form in (_source, _document, _recovered):
            self.release(form, path)

    def is_worth_storing(self, value: object) -> bool:
        """A file's whole text is large, may hold secrets, and is quickly read again."""
        is_text = _holds_text(value) or (isinstance(value, str) and len(value) > 200)
        return not is_text and super().is_worth_storing(value)

    def document(self, path: str) -> Document:
        """A data file by its extension, or the header of any other file."""
        return self.once(_document, path).anew()

    def fields(self, path: str) -> dict[str, Any]:
        """The top-level keys of `document`, as far as they can be made out."""
        return self.once(_recovered, path).mapping()

    def recovered(self, path: str) -> Document:
        """`document`, with the fields of a broken header read one by one."""
        return self.once(_recovered, path).anew()

    def in_code(self, path: str, offset: int) -> bool:
        return offset in self.once(_code_map, path)


def _holds_text(value: object) -> bool:
    if type(value) is dict:
        value = [*value.values()]
    return (
        any(map(_holds_text, value))
        if isinstance(value, list | tuple)
        else isinstance(value, Source | Document | CodeMap)
    )


def _source(files: Files, path: str) -> tuple[Source, Unreadable | None]:
    if not (files.tree.is_file(path) or files.tree.is_broken_link(path)):
        return Source(path, ""), None
    try:
        return Source.decode(path, files.read(path)), None
    except Unreadable as failure:
        return Source(path, ""), Unreadable(failure.fault)  # without the traceback, which holds the bytes


def _document(files: Files, path: str) -> Document:
    source = files.source(path)
    extension = path.rpartition(".")[2].lower()
    if extension in ("json", "jsonc", "hook"):
        return json.parse(source, comments=extension == "jsonc")
    if extension == "toml":
        return toml.parse(source)
    if extension in ("yaml", "yml"):
        return yaml.parse(source)
    found = header.split(source.text)
    return yaml.parse(source, found.start, found.end) if found else Document(source, None, dict)


def _recovered(files: Files, path: str) -> Document:
    document = files.document(path)
    if (
        document.problem
        and document.problem.fault.rule != "limit-exceeded"
        and (found := header.split(document.source.text))
    ):
        document = yaml.recover(document.source, found.start, found.end, (), None)
    return document


def _code_map(files: Files, path: str) -> CodeMap:
    text = files.source(path).text
    found = header.split(text)
    return CodeMap(text, found.body_start if found else 0)
