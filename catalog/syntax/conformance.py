"""A quick verdict on data that fits its schema or plainly does not. Nearly all data is one or the other.

`jsonschema` takes ten times as long to say the same, and a tenth of a second to import. It gets the rest: keywords that
are not known here, and breaches of alternatives or conditions.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

from catalog.model import KeyPath

_TYPES: dict[type, set[str]] = {
    str: {"string"},
    dict: {"object"},
    list: {"array"},
    bool: {"boolean"},
    int: {"integer", "number"},
    float: {"number"},
    type(None): {"null"},
}
_ANNOTATIONS = ("x-", "$schema", "$comment", "title", "description", "default", "examples", "then", "else")
_PLAIN = {"type", "enum", "const", "required", "minItems", "minLength", "maxLength", "pattern", "exclusiveMinimum"}


class Misfit(NamedTuple):
    """One keyword that a value does not satisfy."""

    keys: KeyPath
    value: Any
    schema: dict[str, Any]
    keyword: str
    branches: Sequence[Sequence["Misfit"]] = ()  # why each alternative failed


class _Unsure(Exception):
    pass


def plain_misfits(schema: Any, value: Any) -> list[Misfit] | None:
    """None if it takes `jsonschema` to tell."""
    try:
        return list(_misfits(schema, value, ()))
    except _Unsure:
        return None


def _misfits(schema: Any, value: Any, keys: KeyPath) -> Iterator[Misfit]:
    if _fits(schema, value):
        return
    if schema is False:
        raise _Unsure
    for keyword, wanted in schema.items():
        if _fits(schema, value, keyword):
            continue
        if keyword == "properties":
            for key in filter(value.__contains__, wanted):
                yield from _misfits(wanted[key], value[key], (*keys, key))
        elif keyword in _PLAIN or (keyword == "additionalProperties" and wanted is False):
            yield Misfit(keys, value, schema, keyword)
        else:
            raise _Unsure


@cache
def expression(pattern: str) -> re.Pattern[str]:
    # Python's `$` also matches before a final line end; JSON Schema's does not.
    return re.compile(re.sub(r"(?<!\\)\$(?=$|[|)])", r"\\Z", pattern))


def _fits(schema: Any, value: Any, only: str = "") -> bool:
    if isinstance(schema, bool):
        return schema
    for keyword in (only,) if only else schema:
        if keyword in _KEYWORDS:
            applies_to, holds = _KEYWORDS[keyword]
            if isinstance(value, applies_to) and not holds(schema[keyword], value, schema):
                return False
        elif not keyword.startswith(_ANNOTATIONS):
            raise _Unsure
    return True


def _has_type(wanted: str | list[str], value: Any, schema: Any) -> bool:
    names = _TYPES.get(int if isinstance(value, float) and value.is_integer() else type(value), set())
    return wanted in names if isinstance(wanted, str) else not names.isdisjoint(wanted)


def _is_among(wanted: list[Any], value: Any, schema: Any) -> bool:
    if isinstance(value, dict | list) and any(isinstance(item, dict | list) for item in wanted):
        raise _Unsure
    return any(item == value and isinstance(item, bool) == isinstance(value, bool) for item in wanted)


def _other_keys_fit(wanted: Any, value: dict[str, Any], schema: Any) -> bool:
    if "patternProperties" in schema:
        raise _Unsure
    known = schema.get("properties", ())
    return all(_fits(wanted, item) for key, item in value.items() if key not in known)


def _items_fit(wanted: Any, value: list[Any], schema: Any) -> bool:
    if "prefixItems" in schema:
        raise _Unsure
    return all(_fits(wanted, item) for item in value)


_KEYWORDS: dict[str, tuple[Any, Callable[[Any, Any, Any], bool]]] = {
    "type": (object, _has_type),
    "enum": (object, _is_among),
    "const": (object, lambda wanted, value, schema: _is_among([wanted], value, schema)),
    "allOf": (object, lambda wanted, value, _: all(_fits(branch, value) for branch in wanted)),
    "anyOf": (object, lambda wanted, value, _: any(_fits(branch, value) for branch in wanted)),
    "oneOf": (object, lambda wanted, value, _: sum(_fits(branch, value) for branch in wanted) == 1),
    "not": (object, lambda wanted, value, _: not _fits(wanted, value)),
    "if": (
        object,
        lambda test, value, schema: _fits(schema.get("then" if _fits(test, value) else "else", True), value),
    ),
    "properties": (dict, lambda known, value, _: all(_fits(known[key], value[key]) for key in value if key in known)),
    "additionalProperties": (dict, _other_keys_fit),
    "required": (dict, lambda wanted, value, _: all(key in value for key in wanted)),
    "items": (list, _items_fit),
    "contains": (list, lambda wanted, value, _: any(_fits(wanted, item) for item in value)),
    "minItems": (list, lambda wanted, value, _: len(value) >= wanted),
    "minLength": (str, lambda wanted, value, _: len(value) >= wanted),
    "maxLength": (str, lambda wanted, value, _: len(value) <= wanted),
    "pattern": (str, lambda wanted, value, _: expression(wanted).search(value) is not None),
    "exclusiveMinimum": (int | float, lambda wanted, value, _: isinstance(value, bool) or not value <= wanted),
}
