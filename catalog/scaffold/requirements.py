"""What the user asks for, from flags or from a file, checked and cleaned."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any

from catalog import limits
from catalog.model import CatalogError, Fault
from catalog.syntax import json, schema, yaml
from catalog.syntax.document import Document
from catalog.syntax.source import Source
from catalog.tree.base import Unreadable

# Some hosts cut a longer name short.
NAME_LENGTH = 50
_KEBAB_CASE = re.compile(r"[a-z0-9]+(?:-[a-z0-9]+)*")
_LINE_END = re.compile("\r\n|[\r\x0b\x0c\x85\u2028\u2029]")
_NOT_TEXT = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ufeff\ufffe\uffff]")
_HALF_CHARACTER = re.compile("[\ud800-\udfff]")


@dataclass(frozen=True, kw_only=True)
class Requirements:
    """`schemas/requirements.json` describes each field."""

    name: str
    description: str
    type: str = ""
    host: str = ""
    model: str = ""
    input: str = ""
    example: str = ""
    actions: tuple[str, ...] = ()
    output: str = ""
    special_requirements: tuple[str, ...] = ()
    original_request: str = ""
    tools: tuple[str, ...] = ()
    files: tuple[str, ...] = ()
    shell: tuple[str, ...] = ()
    lang: str = "en"


_LISTS = {field.name for field in fields(Requirements) if field.default == ()}


def read(label: str, data: bytes) -> Document:
    """A requirements file, as JSON or YAML. `label` is what messages call it."""
    if len(data) > limits.FILE_BYTES:
        raise CatalogError(f"{label} is over the size limit of {limits.FILE_BYTES >> 20} MiB. Is it the right file?")
    try:
        source = Source.decode(label, data)
    except Unreadable as error:
        raise CatalogError(f"{label} is not text. Give the requirements as YAML or JSON.") from error
    if source.garbled:
        raise CatalogError(f"{label} is not UTF-8, so some of its letters would be lost. Save it as UTF-8.")
    # JSON goes first: YAML refuses its tabs, and the pairs of escapes in which it writes an emoji.
    document = json.parse(source)
    if document.problem:
        as_yaml = yaml.parse(source)
        document = document if as_yaml.problem and source.text.lstrip().startswith("{") else as_yaml
    if problem := document.problem:
        raise CatalogError(
            f"{label}:{source.span(problem.offset).line}: {problem.fault.message}. {problem.fault.remedy}"
        )
    if not isinstance(document.data, dict):
        raise CatalogError(f"{label} holds no requirements. Give a map with at least `name` and `description`.")
    return document


def gather(flags: Mapping[str, Any], document: Document | None = None) -> Requirements:
    """A flag that is given takes the place of the same key in the file."""
    given = {key: list(value) if isinstance(value, tuple) else value for key, value in flags.items() if value}
    written = {key: value for key, value in document.mapping().items() if value is not None} if document else {}
    values = {key: _cleaned(value) for key, value in (written | given).items()}
    if problems := [_problem(breach, given, document) for breach in schema.breaches("requirements", values)]:
        raise CatalogError("\n".join(problems))
    _check_name(values["name"])
    for key in _LISTS & values.keys():
        values[key] = tuple(filter(None, [values[key]] if isinstance(values[key], str) else values[key]))
    values["tools"] = tuple(
        name.strip() for text in values.get("tools", ()) for name in re.findall(r"(?:\([^)]*\)|[^,])+", text)
    )
    return Requirements(**{key: value for key, value in values.items() if value})


def unaccented(text: str) -> str:
    letters = unicodedata.normalize("NFD", text.replace("đ", "d").replace("Đ", "D"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def _cleaned(value: Any) -> Any:
    if isinstance(value, list):
        return [_cleaned(item) for item in value]
    if not isinstance(value, str):
        return value
    return _HALF_CHARACTER.sub("\ufffd", _NOT_TEXT.sub("", _LINE_END.sub("\n", value))).strip()


def _problem(breach: Fault, given: Mapping[str, Any], document: Document | None) -> str:
    if document is None and breach.rule == "missing-key":
        wanted = "NAME" if breach.detail.found == "name" else f"--{breach.detail.found}"
        return f"{wanted} is missing. Give it, or give the requirements with --from."
    if document is None or (breach.detail.keys and breach.detail.keys[0] in given):
        return f"{breach.message}. {breach.remedy}"
    return f"{document.source.path}:{document.key_span(*breach.detail.keys).line}: {breach.message}. {breach.remedy}"


def _check_name(name: str) -> None:
    if _KEBAB_CASE.fullmatch(name) and len(name) <= NAME_LENGTH:
        return
    words = re.findall(r"[a-z0-9]+", re.sub(r"(?<=[a-z])(?=[A-Z])", "-", unaccented(name)).lower())
    better = "-".join(words)[:NAME_LENGTH].strip("-") or "tide-checker"
    raise CatalogError(
        f"The name `{name[:80]}` is not kebab-case: up to {NAME_LENGTH} lower-case letters, digits and single hyphens. "
        f"Try `{better}`."
    )
