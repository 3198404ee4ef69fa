"""Words that stand for something else: tools, references and placeholders."""

import re

from catalog.fixers.edits import insert, line_end, line_start
from catalog.fixers.quoting import is_plain_yaml
from catalog.fixers.vocabulary import LIST_PIECE, is_misspelt, is_same_word
from catalog.model import Edit, Finding, Fix
from catalog.syntax import header
from catalog.syntax.files import Files
from catalog.text.suggest import fold

_PROGRAM = re.compile(r"\.(?:sh|py|[mc]?js|ts)$", re.IGNORECASE)


def replace(finding: Finding, text: str, new: str, safe: bool) -> Fix | None:
    """Write `new` for the finding's subject."""
    old = finding.detail.found
    start = text.find(old, finding.span.start, finding.span.end) if old else -1
    if start < 0 or old == new:
        return None
    return Fix(f"wrote `{new}` for `{old}`", (Edit(start, start + len(old), new),), safe)


def tool(finding: Finding, files: Files) -> Fix | None:
    """Never a wider grant: no pattern loses its limits, and no server's tools are all named at once."""
    text = files.source(finding.path).text
    if fix := _split_item(finding, text):
        return fix
    if not finding.detail.suggestions:
        return None
    old, new = finding.detail.found, finding.detail.suggestions[0]
    safe = is_same_word(finding.detail)
    prefixed = fold(new).endswith(fold(old)) and "__" in old
    slip = len(finding.detail.suggestions) == 1 and is_misspelt(old, new)
    if not safe and ("(" in old or ("*" in new and "*" not in old) or not (slip or prefixed)):
        return None
    fix = replace(finding, text, new, safe)
    if fix is None:
        return None
    document, edit = files.document(finding.path), fix.edits[0]
    holders = (keys for keys, place in document.places.items() if place.start <= edit.start < place.end)
    keys = max((keys for keys in holders if keys and isinstance(keys[-1], str)), key=len, default=())
    value = document.get(*keys)
    listed = value if isinstance(value, list) else LIST_PIECE.findall(value) if isinstance(value, str) else []
    if new in (str(item).strip() for item in listed) and (removal := _without_item(text, edit.start, edit.end)):
        return Fix(f"removed `{old}`, since `{new}` is listed", (removal,), safe)
    return fix._replace(item=(*keys, new))


def _split_item(finding: Finding, text: str) -> Fix | None:
    """`- one, two` is one item to YAML."""
    start, end = finding.span.start, finding.span.end
    lead = text[line_start(text, start) : start]
    if not (re.fullmatch(r" *- +", lead) and re.fullmatch(r"[\w./-]+(?: *, *[\w./-]+)+", text[start:end])):
        return None
    commas = re.compile(r" *, *").finditer(text, start, end)
    return Fix("gave each tool its own line", tuple(Edit(*comma.span(), f"\n{lead}") for comma in commas))


def _without_item(text: str, start: int, end: int) -> Edit | None:
    """None where a comment or the layout would suffer."""
    if text[start - 1] in "\"'" and text[end : end + 1] == text[start - 1]:
        start, end = start - 1, end + 1
    first, last = line_start(text, start), line_end(text, end)
    before, after = text[first:start], text[end:last]
    if re.fullmatch(r" *- +", before) and not after.strip():
        return Edit(first, min(last + 1, len(text)))
    if comma := re.search(r", *$", before):
        return Edit(first + comma.start(), end)
    comma = re.match(r", *(?=[^\s#])", after)
    return comma and Edit(start, end + comma.end())


def reference(finding: Finding, files: Files) -> Fix | None:
    detail = finding.detail
    if not detail.suggestions:
        return None
    text, old, new = files.source(finding.path).text, detail.found, detail.suggestions[0]
    # Another extension needs another interpreter.
    safe = detail.exact and not (_PROGRAM.search(old) and old.lower() != new.lower())
    # A note may be about the user's own project, and a namesake elsewhere is named by a path from the root.
    if not safe and (finding.severity == "note" or detail.hint in detail.suggestions):
        return None
    if old.endswith("/") and not new.endswith("/"):
        new += "/"
    # Several names in one text are not one misspelt name.
    if not safe and (re.search(r"""["'\\\n]""", new) or "," in old):
        return None
    fix = replace(finding, text, new, safe)
    found = header.split(text)
    if fix and found and (edit := fix.edits[0]).end <= found.end and not safe:
        bare = text[edit.start - 1] in " [," and text[edit.end : edit.end + 1] in ("\n", ",", "]", " ")
        if bare and not is_plain_yaml(new):
            return fix._replace(edits=(edit._replace(text=f'"{new}"'),))
    return fix


def placeholder(finding: Finding, files: Files) -> Fix | None:
    if not finding.detail.suggestions:
        return None
    text, new = files.source(finding.path).text, finding.detail.suggestions[0]
    fix = replace(finding, text, new, finding.detail.exact)
    if fix is None or not re.match(r"[\w\[]", text[finding.span.end : finding.span.end + 1]):
        return fix
    if not finding.detail.exact:
        return None if new[-1].isalnum() else fix  # `$NAME` would run into the letter after it
    if not finding.detail.found[-1].isalnum():
        return fix
    # The span is on a longer word that starts alike, so the one that was meant is elsewhere in the value.
    places = files.document(finding.path).places.values()
    value = next((place for place in places if place.start <= finding.span.start < place.end), None)
    whole = re.compile(rf"{re.escape(finding.detail.found)}(?![\w\[])")
    return value and fix._replace(
        edits=tuple(Edit(*m.span(), new) for m in whole.finditer(text, value.start, value.end))
    )


def brace(finding: Finding, files: Files) -> Fix | None:
    """Close a block where its line ends, or a file's at the end of its path."""
    document = files.document(finding.path)
    place, text = document.places.get(finding.detail.keys), document.source.text
    if place is None:
        return None
    limit = place.end - (3 if text.startswith(('"""', "'''"), place.start) else 1)
    start = _unclosed(text, finding.detail.found[:2], place.start, limit)
    if start is None:
        return None
    line = text[start : min(line_end(text, start), limit)].partition("\\n")[0].rstrip()
    if line.startswith("@"):
        line = re.split(r"(?<=[^\s{])[.,;:]?(?:\s|$)", line)[0]
    # A brace between quotes belongs to the shell text, which then needs a script file.
    outside_quotes = re.sub(r"""'[^']*'|"[^"]*\"""", "", line)
    if not line[2:].strip() or any(part.count("{") - part.count("}") != 1 for part in (line, outside_quotes)):
        return None
    return Fix(f"closed `{line[:2]}` with `}}`", (insert(start + len(line), "}"),), safe=False)


def _unclosed(text: str, opener: str, start: int, end: int) -> int | None:
    opened, depth = None, 0
    for match in re.compile(rf"{re.escape(opener)}|[{{}}]").finditer(text, start, end):
        if depth or match[0] == opener:
            opened = opened if depth else match.start()
            depth += -1 if match[0] == "}" else 1
    return opened if depth else None
