"""Writes any text as Markdown that reads back the same."""

import re

from catalog.levels.as_markdown import backticks_round


def code_span(text: str) -> str:
    ticks = backticks_round(text)
    padding = " " if "`" in text or text.endswith("!") else ""
    return f"{ticks}{padding}{text}{padding}{ticks}"


def sentence(text: str) -> str:
    """With a capital and a full stop, where neither can change a name, a path or a command."""
    if re.match(r"[^\W\d_]+ ", text) and text.split()[0].islower():
        text = text[0].upper() + text[1:]
    return text + "." if re.search(r"(?:^| )[^\W\d_]+\Z|\w`\Z", text) and "\n" not in text else text
