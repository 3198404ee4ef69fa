"""Agents and skills that a prompt names in plain words, as in "use the `tide-checker` agent"."""

import re

from catalog.dialects.kit.reader import Reader, is_placeholder
from catalog.model import Lookup, Severity
from catalog.tree import ancestors

_NOUN = re.compile(r" (?:sub-?)?(agent|skill)\b(?!-)")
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


def scan_names(reader: Reader) -> None:
    text = reader.text
    for noun in _NOUN.finditer(text, reader.body_start):
        match = _NAME_BEFORE.search(text, max(noun.start() - 80, reader.body_start), noun.start())
        compound = match is not None and bool(re.search("[-_:]", match[2]))
        if match is None or not (match[1] or compound):
            continue
        ordered = _ORDER_BEFORE.search(text, max(match.start() - 60, 0), match.start())
        meant = compound and not is_placeholder(match[2]) and not is_hedged(text, match.start())
        severity: Severity | None = "warning" if meant and ordered and match[1] else None
        kinds = ("agent",) if noun[1] == "agent" else ("skill", "command")
        lookup = Lookup(name=match[2], kinds=kinds, scopes=(reader.scope, *ancestors(reader.scope)), anywhere=compound)
        span = reader.source.span(*match.span(2))
        # Prompts often send the model to a skill of some other collection.
        reader.refer(match[2], span, noun[1], severity, lookup=lookup, if_near=noun[1] == "skill")
