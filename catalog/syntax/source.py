"""A file's text, however it was saved, and the way from offsets to lines."""

import codecs
import re
from bisect import bisect_right
from functools import cached_property

from catalog.model import TOP, Span
from catalog.tree import Unreadable

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_CONTROL_BYTES = bytes([*range(9), *range(14, 27)])
_UTF8_SEQUENCE = re.compile(rb"[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}")


class Source:
    """`text` has no byte order mark and only `\\n` line ends; the other attributes say what the file had."""

    def __init__(self, path: str, text: str, *, encoding: str = "utf-8", bom: bool = False) -> None:
        self.path = path
        self.encoding = encoding
        self.bom = bom
        self.crlf = "\r" in text
        self._counted = 0
        self._last = TOP
        self._pieces: tuple[str, ...] = (text.replace("\r\n", "\n").replace("\r", "\n") if self.crlf else text,)

    @classmethod
    def decode(cls, path: str, data: bytes) -> "Source":
        text, encoding, bom = decode(data)
        return cls(path, text, encoding=encoding, bom=bom)

    @cached_property
    def text(self) -> str:
        return "".join(self._pieces)

    def share(self, body: str) -> None:
        """Hold the end of the text as this string, which an entry keeps anyway. Prompts take most of our memory."""
        cut = len(self.text) - len(body)
        if 0 < cut < len(self.text) and self.text[cut - 1] == "\n" and self.text.endswith(body):
            self._pieces = self.text[:cut], body
            del self.text

    def has(self, words: str) -> bool:
        """Whether some line holds the words. Asking `text` would join what `share` took apart."""
        return any(words in piece for piece in self._pieces)

    @cached_property
    def line_starts(self) -> list[int]:
        return [0, *map(re.Match.end, re.finditer("\n", self.text))]

    def span(self, start: int, end: int | None = None) -> Span:
        start = min(start, len(self.text))
        if start == len(self.text) and self.text.endswith("\n"):
            start -= 1  # the empty "line" after the last line end is in no editor
        end = start if end is None else max(start, min(end, len(self.text)))
        known = self._last if self._last.start <= start else TOP
        self._counted += start - known.start + known.column + 20
        if self._counted < 10 * len(self.text):
            # Most files need a few places only, and counting on to each is cheaper than indexing every line.
            line = known.line + self.text.count("\n", known.start, start)
            self._last = Span(start, end, line, start - self.text.rfind("\n", 0, start))
            return self._last
        line = bisect_right(self.line_starts, start)
        return Span(start, end, line, start - self.line_starts[line - 1] + 1)

    def line_bounds(self, number: int) -> tuple[int, int]:
        """The offsets of a line, without its line end."""
        starts = self.line_starts
        number = max(1, min(number, len(starts)))
        return starts[number - 1], starts[number] - 1 if number < len(starts) else len(self.text)


def decode(data: bytes) -> tuple[str, str, bool]:
    """The text with its own line ends, its encoding, and whether it had a byte order mark."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            try:
                return (
                    data[len(mark) :].decode(encoding, "strict" if encoding == "utf-8" else "replace"),
                    encoding,
                    True,
                )
            except UnicodeDecodeError:
                return data[len(mark) :].decode(errors="catalog-cp1252"), "mixed", True
    # Real text files hold the odd NUL, left by a damaged paste.
    if b"\0" in data and len(data.translate(None, _CONTROL_BYTES)) < len(data) * 0.95:
        return *_unmarked_utf16(data), False
    try:
        return data.decode(), "utf-8", False
    except UnicodeDecodeError:
        # UTF-8 with a few stray Windows bytes would be garbled if all of it were read as Windows-1252.
        if len(_UTF8_SEQUENCE.findall(data)) > data.decode(errors="replace").count("\ufffd"):
            return data.decode(errors="catalog-cp1252"), "mixed", False
        return data.decode("cp1252", "replace"), "cp1252", False


def _unmarked_utf16(data: bytes) -> tuple[str, str]:
    for encoding, high, low in (("utf-16-le", data[1::2], data[::2]), ("utf-16-be", data[::2], data[1::2])):
        if len(data) % 2 == 0 and high.count(0) > len(high) / 2 and low.count(0) < len(low) / 50:
            return data.decode(encoding, "replace"), encoding
    raise Unreadable("unreadable-file", "The file is binary, not text", "Save it as UTF-8 text, or move it elsewhere.")


def _as_cp1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("catalog-cp1252", _as_cp1252)
