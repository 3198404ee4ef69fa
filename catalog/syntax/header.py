"""Finds a Markdown file's YAML header even when its markers are wrong, and says how they are wrong.

Hosts differ on which slips they forgive, so nothing is judged here.
"""

import re
from typing import NamedTuple

_OPENING = re.compile(r"(\s*+)---(-*[ \t]*)(?:\n|\Z)")
_CLOSING = re.compile(r"^---(.*)$", re.MULTILINE)
_UNOPENED = re.compile(r"(?:name|description):")
_FIELDS = re.compile(r"(?:(?:[\w.-]+:|[ \t]+\S|- |# ?[a-z])[^\n]*(?:\n|\Z)|\n(?=[ \t]+\S|[a-z_-]+:))*+")
_FIELD = re.compile(r"^(?:- )?[A-Za-z_][\w.-]*:", re.MULTILINE)


class Header(NamedTuple):
    start: int
    end: int
    body_start: int
    opened: bool = True
    closed: bool = True
    late: bool = False  # blank lines or spaces come first
    after_opening: str = ""  # the rest of each marker's line
    after_closing: str = ""


def split(text: str) -> Header | None:
    if opening := _OPENING.match(text):
        header = Header(opening.end(), 0, 0, late=bool(opening[1]), after_opening=opening[2])
    elif _UNOPENED.match(text):
        header = Header(0, 0, 0, opened=False)
    else:
        return None
    fields = _FIELDS.match(text, header.start)
    fields_end = fields.end() if fields else header.start
    closing = _CLOSING.search(text, header.start)
    if closing and (header.opened or not text[fields_end : closing.start()].strip()):
        if header.late and not _FIELD.search(text, header.start, closing.start()):
            return None  # a horizontal rule
        return header._replace(
            end=closing.start(), body_start=min(closing.end() + 1, len(text)), after_closing=closing[1]
        )
    return header._replace(end=fields_end, body_start=fields_end, closed=False)
