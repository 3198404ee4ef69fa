"""Values of the wrong type or spelling."""

import re

from catalog.fixers import keys, names, yaml_repair
from catalog.fixers.edits import insert, line_start
from catalog.fixers.quoting import is_plain_yaml, is_yaml, quote_basic, quote_yaml
from catalog.fixers.vocabulary import LIST_PIECE, PROSE_KEY, is_same_word, switches_access
from catalog.model import Detail, Edit, Finding, Fix, key_label
from catalog.syntax import header
from catalog.syntax.document import Document, Place
from catalog.syntax.files import Files

_TRUTHS = {"true": "true", "yes": "true", "on": "true", "false": "false", "no": "false", "off": "false"}
_LIST_ITEM = re.compile(r"\s*[^\s,()\[\]{}\"'\\#]+(?:\([^()\"'\\]*\))?\s*")


def truncated(finding: Finding, files: Files) -> Fix | None:
    document = files.document(finding.path)
    place, text = document.places.get(finding.detail.keys), document.source.text
    if place is None:
        return None
    end = finding.span.start + len(text[finding.span.start : finding.span.end].rstrip())
    # `# words` may really be a comment; `#words` is not.
    safe = bool(text[finding.span.start + 1 : finding.span.start + 2].strip())
    return Fix(f"quoted {key_label(finding.detail.keys)} with its `#`", tuple(quote_yaml(text, place.start, end)), safe)


def wrong_type(finding: Finding, files: Files) -> Fix | None:
    document, detail = files.document(finding.path), finding.detail
    text, wanted, met = document.source.text, detail.expected, detail.kind
    name, start, end = key_label(detail.keys), finding.span.start, finding.span.end
    if met == "string" and not detail.keys and (found := header.split(text)):
        return yaml_repair.key_signs(text, found.start, found.end)
    if met == "string" and (bare := _bare_value(detail)):
        return Fix(f"wrote {name} as {bare}, not as text", (Edit(start, end, bare),))
    if met == "string" and "array" in wanted:
        return _as_list(finding, text)
    if met == "null" and "string" in wanted and document.is_commented_out(detail.keys):
        words = re.compile(r"#.*\S").search(text, document.place(detail.keys).key_end)
        return words and Fix(f"quoted {name} with its `#`", tuple(quote_yaml(text, *words.span())))
    if met == "null" and detail.keys == ("name",):
        return keys.add_name(document)
    if met == "null":
        # With no tool list at all, an agent gets every tool.
        named = detail.keys and isinstance(detail.keys[-1], str) and not PROSE_KEY.fullmatch(detail.keys[-1])
        return keys.drop(document, detail.keys) if named and not switches_access(detail) else None
    if "string" not in wanted or not detail.keys:
        return None
    if met in ("array", "map"):
        place = document.places.get(detail.keys)
        return place and _as_text(finding, document, place)
    if met == "boolean" and switches_access(detail):
        return None
    return Fix(f"quoted {name}", tuple(quote_basic(text, start, end)))


def _bare_value(detail: Detail) -> str:
    """The number or truth value that was written as text."""
    if "boolean" in detail.expected and detail.found.lower() in _TRUTHS:
        return _TRUTHS[detail.found.lower()]
    number = re.fullmatch(r"-?(?:0|[1-9][0-9]*)(\.[0-9]+)?", detail.found)
    fits = number and ("number" in detail.expected or ("integer" in detail.expected and not number[1]))
    return detail.found if fits else ""


def _is_comma_list(detail: Detail) -> bool:
    """Whether the text is single words with commas between."""
    pieces = LIST_PIECE.findall(detail.found)
    one_argument = detail.keys[-1:] == ("args",) and len(pieces) > 1
    return bool(pieces) and not one_argument and all(map(_LIST_ITEM.fullmatch, pieces))


def invalid(finding: Finding, files: Files) -> Fix | None:
    text, detail = files.source(finding.path).text, finding.detail
    if detail.suggestions:
        safe = is_same_word(detail)
        # The nearest mode may be a freer one than was meant.
        if not safe and switches_access(detail):
            return None
        return names.replace(finding, text, detail.suggestions[0], safe)
    name = keys.plain_name(detail.found)
    if detail.keys[-1:] == ("name",) and finding.severity == "error" and name and name != detail.found:
        return names.replace(finding, text, name, safe=False)  # whatever calls it by the old name will miss
    return None


def _as_list(finding: Finding, text: str) -> Fix | None:
    """The items stay where they are, so that a fix to one of them can be made in the same round."""
    start, end = finding.span.start, finding.span.end
    quote = text[start] if text[start] in "\"'" else ""
    if not finding.detail.found.strip(", \n") or text[start] in "*&!":
        return None
    marked = re.fullmatch(r"(?:\s*(?:-|• *)[A-Za-z][\w.*-]+[ \t]*(?:\n|\Z))+", text[start:end])
    if marked and finding.detail.keys[-1] != "args" and not text[line_start(text, start) : start].strip():
        marks = re.compile(r"(?<!\S)(?:-|• *)").finditer(text, start, end)
        return Fix("started list items with `- `", tuple(Edit(*mark.span(), "- ") for mark in marks))
    summary, safe = f"made {key_label(finding.detail.keys)} a list", _is_comma_list(finding.detail)
    if ("\n" in text[start:end] and (text[start] in "|>" or quote)) or text.startswith(('"""', "'''"), start):
        items = ", ".join(f'"{item.strip()}"' for item in LIST_PIECE.findall(finding.detail.found))
        stop = start + len(text[start:end].rstrip())
        return Fix(summary, (Edit(start, stop, f"[{items}]"),)) if safe else None
    edits, at = [], start
    for number, piece in enumerate(LIST_PIECE.finditer(text, start + len(quote), end - len(quote))):
        item = piece[0].rstrip()
        words = list(re.finditer(r"\S+", item)) if not safe and re.fullmatch(r"[\w\s*./@=-]+", item) else []
        if not safe and re.search(r"""["'\\\[\]]""", item):
            return None
        for index, (left, right) in enumerate([word.span() for word in words] or [(0, len(item))]):
            mark = quote or ("" if is_plain_yaml(item[left:right]) else '"')
            between = text[at : piece.start() + left]
            lead = "[" if not number and not index else between if "\n" in between and "," in between else ", "
            edits += [Edit(at, piece.start() + left, lead + mark), insert(piece.start() + right, mark)]
            at = piece.start() + right
    edits.append(Edit(at, end, "]"))
    return Fix(summary, tuple(edit for edit in edits if edit.text != text[edit.start : edit.end]), safe)


def _as_text(finding: Finding, document: Document, place: Place) -> Fix | None:
    text, path, name = document.source.text, finding.path, key_label(finding.detail.keys)
    value = document.get(*finding.detail.keys)
    written = text[place.start : place.end]
    items = [document.place((*finding.detail.keys, at)) for at in range(len(value))] if isinstance(value, list) else []
    prose = bool(PROSE_KEY.fullmatch(str(finding.detail.keys[-1])))
    # `[file]` is text that YAML took for a list.
    is_text = written.startswith(("[", "{") if prose else "{{") and not re.match(r"""\[\s*["']""", written)
    if is_yaml(path) and is_text:
        return Fix(f"quoted {name}", tuple(quote_yaml(text, place.start, place.end)))
    if len(items) == 1 and written.startswith("[") and isinstance(value[0], str):
        return Fix(f"took {name} out of its list", (Edit(place.start, items[0].start), Edit(items[0].end, place.end)))
    if items and not prose and all(isinstance(item, str) and not re.search(r'["\\\n]', item) for item in value):
        end = place.end if written.startswith("[") else items[-1].end
        start = place.start if written.startswith("[") else text.index(":", place.key_end) + 1
        gap = " " if text[start - 1] == ":" and is_yaml(path) else ""
        joined = f'{gap}"{", ".join(value)}"'
        if "#" not in text[start:end] and finding.detail.keys[-1] not in ("name", "model", "command"):
            return Fix(f"joined the items of {name} with commas", (Edit(start, end, joined),), safe=len(items) == 1)
    return _table_as_text(finding, document, place) if path.endswith(".toml") else None


def _table_as_text(finding: Finding, document: Document, place: Place) -> Fix | None:
    """A `[prompt]` table with one text in it, and no table above that the key would fall into."""
    text, table = document.source.text, document.mapping(*finding.detail.keys)
    start = line_start(text, place.key_start)
    if len(finding.detail.keys) != 1 or len(table) != 1 or not text.startswith("[", start):
        return None
    [(key, value)] = table.items()
    inner = document.place((*finding.detail.keys, key))
    in_tables = (found for other, found in document.places.items() if len(other) > 1 and isinstance(other[-1], str))
    if not isinstance(value, str) or any(found.key_start < start for found in in_tables):
        return None
    heading = re.compile(r"\[[^\n]*?\][ \t]*\n?").match(text, start)
    assert heading
    edits = Edit(*heading.span()), Edit(inner.key_start, inner.key_end, str(finding.detail.keys[0]))
    return Fix(f"made {key_label(finding.detail.keys)} a string, not a table", edits)
