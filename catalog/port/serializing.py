"""Writes any text or settings as YAML or TOML that reads back the same, in every host's parser."""

import json
import re
from collections.abc import Iterator, Mapping

from catalog.model import Value

_PLAIN = re.compile(r"[^\W\d_](?:[\w ./()'-]|,(?= )|[:;](?=\w))*(?<! )")
_BARE_KEY = re.compile(r"[A-Za-z_][A-Za-z0-9_-]*")
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")
_NOT_A_STRING = frozenset({"true", "false", "null", "yes", "no", "on", "off", "y", "n"})
# Simple readers end a header or a fenced block at these marks wherever they stand, and a list item at `" -`.
_ENDS_EARLY = re.compile(r'---|```|"(?= *-)')


def yaml_value(text: str) -> str:
    """One line, in the plainest style that YAML 1.1 and 1.2 read alike."""
    if text.isprintable() and not _ENDS_EARLY.search(text):
        plain = _PLAIN.fullmatch(text) and text.lower() not in _NOT_A_STRING
        return text if plain else "'" + text.replace("'", "''") + "'"
    pieces = re.split(f"({_ENDS_EARLY.pattern})", text)
    escaped = (
        "".join(f"\\u{ord(mark):04x}" for mark in piece) if index % 2 else toml_value(piece)[1:-1]
        for index, piece in enumerate(pieces)
    )
    return f'"{"".join(escaped)}"'


def toml_value(text: str) -> str:
    return _by_number(json.dumps(text, ensure_ascii=False))


def toml_lines(text: str) -> str:
    """The inside of a triple-quoted string whose closing quotes have a line of their own."""
    return _by_number(text.replace("\\", "\\\\").replace('"""', '""\\"'))


def _by_number(text: str) -> str:
    return _CONTROL.sub(lambda control: f"\\u{ord(control[0]):04x}", text)


class Bare(str):
    """Written with no quotes, for a host that takes the rest of the line as it stands."""


def yaml_lines(fields: Mapping[str, Value], indent: str = "") -> Iterator[str]:
    for key, value in fields.items():
        start = f"{indent}{key if _BARE_KEY.fullmatch(key) and key.lower() not in _NOT_A_STRING else yaml_value(key)}:"
        if value and isinstance(value, Mapping):
            yield start
            yield from yaml_lines(value, indent + "  ")
        elif value and isinstance(value, tuple):
            yield start
            for item in value:
                if item and isinstance(item, Mapping):
                    first, *rest = yaml_lines(item, indent + "    ")
                    yield from (f"{indent}  - {first.lstrip()}", *rest)
                else:
                    yield f"{indent}  - {_yaml_scalar(item)}"
        else:
            yield f"{start} {_yaml_scalar(value)}"


def _yaml_scalar(value: Value) -> str:
    if isinstance(value, Bare):
        return value
    return yaml_value(value) if isinstance(value, str) else json.dumps(value)


def toml_pair(key: str, value: Value) -> str:
    return f"{key if _BARE_KEY.fullmatch(key) else toml_value(key)} = {_toml_inline(value)}"


def _toml_inline(value: Value) -> str:
    if isinstance(value, Mapping):
        return "{ " + ", ".join(toml_pair(*pair) for pair in value.items()) + " }"
    if isinstance(value, tuple):
        return f"[{', '.join(map(_toml_inline, value))}]"
    return toml_value(value) if isinstance(value, str) else json.dumps(value)
