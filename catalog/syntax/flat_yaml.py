"""The commonest header, read without the YAML parser in a fifth of the time: lines of `key: text`, and nothing else."""

import re
from collections.abc import Callable
from typing import Any

from catalog.syntax.document import Document, Place, Places
from catalog.syntax.source import Source

_FIELD = re.compile(r"""([A-Za-z][\w-]{0,99}+): ('[^'\n]*+'|"[^"\\\n]*+"|([A-Za-z][^\n]*+))\n""")


def parse(source: Source, start: int, text: str, plain: Callable[[str], Any]) -> Document | None:
    """None if the text is anything more. `plain` gives the value of an unquoted text."""
    data: dict[str, Any] = {}
    places: Places = {(): Place(start, start, start, start + len(text))}
    at = 0
    while field := _FIELD.match(text, at):
        key, value, bare = field.groups()
        if key in data or not value.isprintable() or (bare and (": " in bare or " #" in bare or bare[-1] in ": ")):
            return None
        data[key] = plain(bare) if bare else value[1:-1]
        places[key,] = Place(start + at, start + field.end(1), start + field.start(2), start + field.end(2))
        at = field.end()
    return Document(source, data, lambda: places, start=start) if data and at == len(text) else None
