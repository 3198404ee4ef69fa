"""A definition that is whole, but pasted with its code fence, placed below other text, or in another host's layout."""

import json
import re

from catalog.fixers.edits import insert
from catalog.fixers.vocabulary import is_setting
from catalog.model import Edit, Fix
from catalog.syntax import header, yaml
from catalog.syntax.source import Source

_OPENING_FENCE = re.compile(r"\s*(`{3,}|~{3,})[ \t]*\w*[ \t]*\n")
_HEADER = re.compile(r"^---[ \t]*\n(?P<fields>(?:[^\n]*\n)+?)---[ \t]*(?:\n|\Z)", re.MULTILINE)
_PREAMBLE = re.compile(r"(?:\s|<!--(?:(?!-->).)*+-->|#[^\n]*+)*+", re.DOTALL)
_NEAR_THE_TOP = 2000


def unfence(text: str) -> Fix | None:
    """Remove a fence that holds the whole file."""
    opening = _OPENING_FENCE.match(text)
    closing = opening and re.compile(rf"(?m)^{opening[1]}\s*\Z").search(text, opening.end())
    if not (opening and closing):
        return None
    return Fix("removed the code fence round the file", (Edit(*opening.span()), Edit(*closing.span())))


def unfence_header(text: str) -> Fix | None:
    opening = _OPENING_FENCE.match(text)
    if opening is None:
        return None
    closer = re.compile(rf"(?m)^{opening[1]}[ \t]*(?:\n|\Z)")
    if found := _HEADER.match(text, opening.end()):
        if not _defines(found["fields"]):
            return None
        if closing := closer.match(text, found.end()):
            return Fix("removed the code fence round the header", (Edit(*opening.span()), Edit(*closing.span())))
        return unfence(text)
    closing = closer.search(text, opening.end())
    if closing is None or not _defines(text[opening.end() : closing.start()]):
        return None
    edits = Edit(*opening.span(), "---\n"), Edit(*closing.span(), "---\n")
    return Fix("wrote `---` for the header's code fence", edits)


def hoist_header(text: str) -> Fix | None:
    """Below prose, a header may be an example. Below comments and a title it is the file's own."""
    found = _HEADER.search(text)
    if found is None or found.start() > _NEAR_THE_TOP or not _defines(found["fields"]):
        return None
    lead = text[: found.start()]
    if "```" in lead or "~~~" in lead:
        return None
    edits = insert(0, found[0].removesuffix("\n") + "\n"), Edit(*found.span())
    return Fix("moved the header to the top", edits, safe=bool(_PREAMBLE.fullmatch(lead)))


def header_to_toml(text: str) -> Fix | None:
    """A header of texts becomes settings, and the body the prompt, unless it sets one."""
    found = header.split(text)
    if not (found and found.opened and found.closed):
        return None
    fields, body = text[found.start : found.end], text[found.body_start :]
    document = yaml.parse(Source("", fields))
    if document.problem or not isinstance(document.data, dict) or re.search(r"(?:^|\s)#", fields):
        return None
    if not all(is_setting(str(key)) and isinstance(value, str) for key, value in document.data.items()):
        return None
    settings = "".join(f"{key} = {json.dumps(value, ensure_ascii=False)}\n" for key, value in document.data.items())
    edits = [Edit(0, found.body_start, settings)]
    if body.strip() and "prompt" not in document.data and not re.search(r"(?m)^[a-z_]+ *= *[\"']", body):
        quotes = "'''" if "\\" in body or '"""' in body else '"""'
        if quotes in body or not re.fullmatch(r"\s*description:[^\n]*\s*(?:^[ \t][^\n]*\s*)*", fields, re.MULTILINE):
            return None  # other keys suggest another kind of definition, whose text goes by another key
        edits = [Edit(0, found.body_start, f"{settings}prompt = {quotes}\n")]
        edits.append(insert(len(text), f"{quotes}\n" if text.endswith("\n") else f"\n{quotes}\n"))
    return Fix("wrote the `---` header as TOML", tuple(edits))


def _defines(fields: str) -> bool:
    keys = re.findall(r"(?m)^([\w-]+):", fields)
    return bool(keys) and fields.lstrip().startswith(keys[0]) and is_setting(keys[0]) and "description" in keys
