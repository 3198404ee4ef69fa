"""Lays a level out as Markdown, for a model or a terminal."""

import re
from collections.abc import Iterable, Iterator

from catalog.levels.blocks import (
    Block,
    Bullets,
    Capabilities,
    FileTree,
    Flow,
    Link,
    Paragraph,
    Part,
    Prose,
    Table,
    Text,
    Trouble,
    Typed,
    code,
)
from catalog.syntax.invisible import by_number

_ODD = re.compile("[\x0b-\r\x1c-\x1f\x85\u2028\u2029\ud800-\udfff]")
# A code span is matched only to be left alone.
_MARKUP = re.compile(r"(?<!`)(`++)(?:[^`]++|(?!\1(?!`))`++)*+\1(?!`)|(\\(?=[^\w\s])|`++|<(?=[A-Za-z/!?])|(?<=\])[(:])")
_BLOCK_START = re.compile(r"^(?=#{1,6}(?: |$)|>|~~~)")


def to_markdown(name: str, parts: Iterable[Part]) -> str:
    return "\n\n".join(chunks(name, parts)) + "\n"


def chunks(name: str, parts: Iterable[Part], *, fence_prose: bool = True) -> list[str]:
    """One piece of Markdown for each block. A renderer that takes them one by one may have authors' prose unfenced."""
    found = [f"# {_text((name,))}"]
    for part in parts:
        if lines := [text for block in part.blocks for text in _block(block, fence_prose)]:
            adds = part.origin and not part.title.endswith(part.origin.rpartition(" ")[2])
            origin = f" ({part.origin[0].lower()}{part.origin[1:]})" if adds else ""
            found += [f"## {_text((part.title,))}{origin}", *lines] if part.title else lines
    # Nothing in a file may steer the terminal that this is printed on.
    return [by_number(_ODD.sub(lambda match: " " if match[0].isspace() else "\ufffd", chunk)) for chunk in found]


def backticks_round(text: str, least: int = 1) -> str:
    """A run that nothing in the text can close."""
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])


def fenced(text: str, language: str = "") -> str:
    fence = backticks_round(text, 3)
    return f"{fence}{language}\n{text.strip(chr(10))}\n{fence}"


def _text(text: Text) -> str:
    """Plain text on one line, escaped only where it would become a tag, a link or a block of its own."""
    pieces = (piece if isinstance(piece, str) else _link(piece) for piece in text)
    line = " ".join("".join(pieces).split())
    line = _MARKUP.sub(lambda match: "".join(f"\\{mark}" for mark in match[2]) if match[2] else match[0], line)
    return _BLOCK_START.sub(r"\\", line)


def _link(link: Link) -> str:
    if not (link.kind or link.url) or link.kind == "download":
        return link.text
    return f"{code(link.text)} (missing)" if link.broken else code(link.text)


def _block(block: Block, fence_prose: bool) -> Iterator[str]:
    match block:
        case Paragraph():
            yield _text(block.text)
        case Prose():
            # Fenced, so that an author's HTML, links and headings stay text wherever this is rendered.
            yield fenced(block.text, block.language) if fence_prose or block.language != "markdown" else block.text
        case Typed():
            yield _text((f"{block.label}: {code(block.text)}",))
        case Capabilities():
            held = ", ".join(block.held) or ("none known" if block.not_known else "none")
            yield f"Capabilities: {held}." + (f" Not known: {', '.join(block.not_known)}." if block.not_known else "")
        case Bullets(style="inline"):
            yield ", ".join(map(_text, block.items))
        case Bullets():
            yield "\n".join(f"- {_text(item)}" for item in block.items)
        case Table():
            yield "\n".join(
                f"- {_text(row[0])}: {'; '.join(filter(None, map(_text, row[1:])))}".rstrip(": ") for row in block.rows
            )
        case FileTree():
            yield ", ".join(code(f"{row.folder}/{row.link.text}".removeprefix("/")) for row in block.rows)
        case Flow():
            steps = (filter(None, (step.label, step.detail, *map(_link, step.links))) for step in block.steps)
            yield "\n".join(f"{number}. {_text(('; '.join(step),))}" for number, step in enumerate(steps, 1))
        case Trouble():
            grade = f"{block.severity} `{block.rule}` at {_link(block.place)}: " if block.place else ""
            line = "".join(block.excerpt).strip()
            if block.advice and "\n" not in block.advice.text.strip():
                block = block._replace(remedy=(block.advice.text,), advice=None)
            yield (
                f"- {grade}{_text(block.symptom)}"
                + (f"\n  - Line: {code(line)}" if line else "")
                + (f"\n  - Remedy: {remedy}" if (remedy := _text(block.remedy)) else "")
            )
            if block.advice:
                yield from _block(block.advice, fence_prose)
