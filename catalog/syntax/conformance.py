"""A quick yes for data that fits its schema. Nearly all data does, and `jsonschema` takes ten times as long to say so.

It has the last word only on a yes. A no, or a keyword that is not known here, sends the data to `jsonschema`.
"""

import re
from collections.abc import Callable
from functools import cache
from typing import Any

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


class _Unsure(Exception):
    pass


def surely_fits(schema: Any, value: Any) -> bool:
    try:
        return _fits(schema, value)
    except _Unsure:
        return False


@cache
def expression(pattern: str) -> re.Pattern[str]:
    # Python's `$` also matches before a final line end; JSON Schema's does not.
    return re.compile(re.sub(r"(?<!\\)\$(?=$|[|)])", r"\\Z", pattern))


def _fits(schema: Any, value: Any) -> bool:
    if isinstance(schema, bool):
        return schema
    for keyword, wanted in schema.items():
        if keyword in _KEYWORDS:
            applies_to, holds = _KEYWORDS[keyword]
            if isinstance(value, applies_to) and not holds(wanted, value, schema):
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
