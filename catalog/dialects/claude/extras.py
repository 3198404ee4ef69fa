"""Claude Code's output styles, and its workflows, which are scripts: only the name and description are read."""

import re

from catalog.dialects.claude.prompts import invocations
from catalog.dialects.kit.frontmatter import HeaderRules, facts, read_header
from catalog.dialects.kit.reader import Reader
from catalog.model import Abilities, Entry, Outline, Placement, Usage
from catalog.tree.paths import stem

_STYLE = HeaderRules(schema="claude-output-style", broken="warning", breach="warning", forgives="values")
_META = re.compile(r"\bmeta\s*=\s*\{")


def read_output_style(reader: Reader) -> None:
    document = read_header(reader, _STYLE)
    entry = Entry(
        name=document.text("name") or stem(reader.path),
        span=document.span("name"),
        description=document.text("description"),
        prompt=reader.prompt(),
        placement=Placement(".claude/output-styles/", "output-style"),
        usage=Usage(when_to_use="Choose it under Output style in /config."),
        outline=Outline(facts(document, "keep-coding-instructions", "force-for-plugin")),
    )
    reader.add(entry)


def is_workflow(text: str) -> bool:
    return _META.search(text) is not None


def read_workflow(reader: Reader) -> None:
    meta = _META.split(reader.text, maxsplit=1)[-1][:5000]

    def field(key: str) -> str:
        found = re.search(rf"""\b{key}["']?\s*:\s*(["'`])((?:\\.|(?!\1)[^\\])*+)\1""", meta)
        return re.sub(r"\\(.)", r"\1", found[2]) if found else ""

    name = field("name") or stem(reader.path)
    entry = Entry(
        name=name,
        description=field("description"),
        placement=Placement(".claude/workflows/", "workflow"),
        usage=Usage(invocations(reader, "/", name, "")),
        abilities=Abilities(("delegate",), open_delegation="general-purpose"),
    )
    reader.add(entry)
