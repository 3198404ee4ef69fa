"""Lays a level out as Markdown, for a model or a terminal."""

import re
from collections.abc import Iterable, Iterator

from catalog.levels.blocks import (
    Block,
    Bullets,
    Capabilities,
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


def to_markdown(name: str, parts: Iterable[Part]) -> str:
    chunks = [f"# {name}"]
    for part in parts:
        if lines := [text for block in part.blocks for text in _block(block)]:
            origin = f" ({part.origin[0].lower()}{part.origin[1:]})" if part.origin else ""
            chunks += [f"## {part.title}{origin}"] * bool(part.title) + lines
    return "\n\n".join(chunks) + "\n"


def fenced(text: str, language: str = "") -> str:
    fence = "`" * max(3, 1 + max(map(len, re.findall("``+", text)), default=0))
    return f"{fence}{language}\n{text.strip(chr(10))}\n{fence}"


def _text(text: Text) -> str:
    pieces = (piece if isinstance(piece, str) else _link(piece) for piece in text)
    return " ".join("".join(pieces).split())


def _link(link: Link) -> str:
    return code(link.text) + " (missing)" * link.broken if link.kind or link.url else link.text


def _block(block: Block) -> Iterator[str]:
    match block:
        case Paragraph():
            yield _text(block.text)
        case Prose():
            # Fenced, so that an author's HTML, links and headings stay text wherever this is rendered.
            yield fenced(block.text, block.language)
        case Typed():
            yield f"{block.label}: {code(block.text)}"
        case Capabilities():
            yield f"Capabilities: {', '.join(block.held) or 'none'}."
        case Bullets():
            yield (
                ", ".join(map(_text, block.items))
                if block.style == "inline"
                else "\n".join(f"- {_text(item)}" for item in block.items)
            )
        case Table():
            yield "\n".join(
                f"- {_text(row[0])}: {'; '.join(filter(None, map(_text, row[1:])))}".rstrip(": ") for row in block.rows
            )
        case Flow():
            steps = (filter(None, (step.label, step.detail, *map(_link, step.links))) for step in block.steps)
            yield "\n".join(f"{number}. {_text(('; '.join(step),))}" for number, step in enumerate(steps, 1))
        case Trouble():
            grade = f"{block.severity} `{block.rule}` at {_link(block.place)}: " if block.place else ""
            line = "".join(block.excerpt).strip()
            yield (
                f"- {grade}{_text(block.symptom)}"
                + (f"\n  - Line: {code(line)}" if line else "")
                + f"\n  - Remedy: {_text(block.remedy)}"
            )
