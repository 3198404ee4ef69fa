"""Agents and skills that a prompt names in plain words, as in "use the `tide-checker` agent"."""

import re

from catalog.dialects.kit.reader import Reader, is_placeholder
from catalog.model import Lookup, Severity
from catalog.tree import ancestors

# A pattern that starts with a letter is found ten times as fast as one that starts with a space or a choice.
_NOUNS = {
    noun: re.compile(rf"{noun}\b(?!-)(?:(?<= {noun})|(?<= sub{noun})|(?<= sub-{noun}))") for noun in ("agent", "skill")
}
_NAME_BEFORE = re.compile(r"(?<![\w:/.-])(`|\*\*|)([a-z][\w:-]*)\1\Z")
_ORDER_BEFORE = re.compile(
    r"\b(?:use|call|invoke|launch|spawn|run|ask|load|(?:delegate|hand)\b[^.\n]{0,30} to) the \Z", re.I
)
_HEDGE = re.compile(
    r"\be\.g\b|\bexample|such as|\bif\b.{0,60}\b(?:available|installed|exists|present)|optional", re.IGNORECASE
)


def is_hedged(text: str, offset: int) -> bool:
    """Whether the line calls the thing an example, or allows for its absence."""
    line = text[max(offset - 200, 0) : offset].rpartition("\n")[2] + text[offset : offset + 200].partition("\n")[0]
    return _HEDGE.search(line) is not None


def _nouns(text: str, start: int) -> list[tuple[int, str]]:
    """Each noun that follows more than a plain word, with the offset of the space between them."""
    found = [
        (text.rfind(" ", 0, match.start()), noun)
        for noun, pattern in _NOUNS.items()
        for match in pattern.finditer(text, start)
    ]
    return sorted((end, noun) for end, noun in found if not text[max(end - 80, 0) : end].rpartition(" ")[2].isalpha())


def scan_names(reader: Reader) -> None:
    text = reader.text
    for end, noun in _nouns(text, reader.body_start):
        match = _NAME_BEFORE.search(text, max(end - 80, reader.body_start), end)
        compound = match is not None and bool(re.search("[-_:]", match[2]))
        if match is None or not (match[1] or compound):
            continue
        ordered = _ORDER_BEFORE.search(text, max(match.start() - 60, 0), match.start())
        meant = compound and not is_placeholder(match[2]) and not is_hedged(text, match.start())
        severity: Severity | None = "warning" if meant and ordered and match[1] else None
        kinds = ("agent",) if noun == "agent" else ("skill", "command")
        lookup = Lookup(name=match[2], kinds=kinds, scopes=(reader.scope, *ancestors(reader.scope)), anywhere=compound)
        span = reader.source.span(*match.span(2))
        # Prompts often send the model to a skill of some other collection.
        reader.refer(match[2], span, noun, severity, lookup=lookup, if_near=noun == "skill")
