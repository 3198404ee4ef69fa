"""The bytes and lines that frame a definition: the encoding, the header's `---` lines and a block's fence."""

import re

from catalog.fixers import wrappers
from catalog.fixers.edits import LINE, insert, insert_line, line_end
from catalog.fixers.vocabulary import is_setting
from catalog.model import Edit, Finding, Fix
from catalog.syntax import header
from catalog.syntax.files import Files

_KEY = re.compile(r"^([A-Za-z_][\w.-]*):", re.MULTILINE)
_NEAR_MARKER = re.compile(r"[ \t]*(?:-{2,}|[-–—]*[–—][-–—]*|\.\.\.|===|\+\+\+|___|- - -)[ \t]*$", re.MULTILINE)
_CAPITALISED = ("name", "description", "tools", "model")  # any other such word starts prose
_TOOL_LIST = re.compile(r"^(?=[a-z])[\w-]*[Tt]ools:", re.MULTILINE)
_INDENTED_HEADER = re.compile(r"\n*([ \t]+)---[ \t]*\n(?:\1[^\n]*\n|[ \t]*\n)*?\1---[ \t]*$", re.MULTILINE)
_YAML_LINE = re.compile(r"[ \t]|-(?: |$)|[\w\"'.-]+:(?:\s|$)")


def byte_order_mark(finding: Finding, files: Files) -> Fix:
    return Fix("removed the byte order mark", as_utf8=True)


def encoding(finding: Finding, files: Files) -> Fix:
    guess = ", taking its other bytes for Windows-1252" if files.source(finding.path).garbled else ""
    return Fix(f"saved the file as UTF-8{guess}", safe=False, as_utf8=True)


def opening(finding: Finding, files: Files) -> Fix | None:
    text = files.source(finding.path).text
    found = header.split(text)
    if found is None:
        return None
    if not found.opened:
        return Fix("added the opening `---`", (insert(0, "---\n"),))
    if fix := _dedented(text):
        return fix
    start = text.index("---")
    edits = Edit(0, start), Edit(start + 3, start + 3 + len(found.after_opening))
    return Fix("made `---` the whole first line", tuple(edit for edit in edits if edit.start < edit.end))


def _dedented(text: str) -> Fix | None:
    found = _INDENTED_HEADER.match(text)
    if found is None:
        return None
    indents = re.compile(rf"(?m)\A\n*{found[1]}|^{found[1]}").finditer(text, 0, found.end())
    return Fix("moved the header to the margin", tuple(Edit(*indent.span()) for indent in indents))


def unrecognised_header(finding: Finding, files: Files) -> Fix | None:
    """The fields are there, but their opening line is mistyped or absent. A header is never made up."""
    text = files.source(finding.path).text
    if not finding.path.endswith(".md"):
        return None
    start = len(text) - len(text.lstrip())
    if marker := _NEAR_MARKER.match(text, start) or re.compile(r"---[ \t]*ya?ml[ \t]*$", re.M).match(text, start):
        start = marker.end() + 1
    elif text.startswith("---", start):
        start += 3 + (text[start + 3 : start + 4] == " ")
    key = _KEY.match(text[start : start + 100])
    if key is None or not is_setting(key[1]):
        return wrappers.unfence_header(text) or wrappers.hoist_header(text)
    return Fix("wrote the opening `---`", (Edit(0, start, "---\n"),))


def closing(finding: Finding, files: Files) -> Fix | None:
    text = files.source(finding.path).text
    found = header.split(text)
    return _dedented(text) or (close_header(text, found.start, len(text)) if found else None)


def close_header(text: str, start: int, limit: int) -> Fix | None:
    end = _fields_end(text, start, limit)
    if marker := _NEAR_MARKER.match(text, end, limit):
        return Fix("corrected the closing `---`", (Edit(*marker.span(), "---"),))
    if end == start and re.match(r"\s*\w+ *[:=：]", text[start:limit]):
        return None  # fields in a form that is not understood would all fall into the prompt
    prose = re.sub(r"(?ms)^```.*?^```", "", text[end:limit])
    if set(_TOOL_LIST.findall(prose)) - set(_TOOL_LIST.findall(text, start, end)):
        return None  # left in the body, the list would limit nothing
    return Fix("added the closing `---`", (insert_line(text, end, "---"),))


def _fields_end(text: str, start: int, limit: int) -> int:
    """Where the last field ends. Prose ends the header, unless a setting follows in the same paragraph."""
    end = start
    seen: set[str] = set()
    gap = stray = in_example = in_block = False
    for line in LINE.finditer(text, start, limit):
        content, key = line[0].strip(), _KEY.match(line[0])
        if in_example or (content.startswith("<example>") and seen):
            in_example = "</example>" not in content
        elif "<example>" in content and key:
            in_example = content.rfind("<example>") > content.rfind("</example>")
        if not content:
            if stray and not in_example:
                break
            gap = True
        elif _NEAR_MARKER.match(line[0]) and not (in_block and line[0][0] == " "):
            return end if stray or gap else line.start()
        elif key and (is_setting(key[1]) or (key[1][0].islower() and not (gap or stray))) and key[1] not in seen:
            seen.add(key[1])
            in_block = bool(re.search(r":\s*(?:[|>][-+\d]*)?\s*(?:#.*)?$", content))
            end, gap, stray = line.end(), False, False
        elif line[0][0] in " \t" and not stray and (in_block or not gap) and seen:
            end, gap = line.end(), False
        elif line[0][0] == " " and not seen and is_setting(content.partition(":")[0]):
            seen.add(content.partition(":")[0])
            end = line.end()
        elif line[0].startswith("- ") and not (gap or stray) and (in_block or not seen):
            end, in_block = line.end(), True
        elif key and not (gap or stray) and key[1].lower() in _CAPITALISED:
            end = line.end()
        elif content.startswith("#") or in_example or content.endswith("</example>"):
            gap = True  # part of the header only if a setting follows
        elif gap:
            break
        else:
            stray = True
    return end


def after_closing(finding: Finding, files: Files) -> Fix:
    start, end = finding.span.start, finding.span.end
    extra = files.source(finding.path).text[start:end]
    words = re.sub(r"^-*\s*", "", extra)
    if words:
        return Fix("moved the text after the closing `---` to the next line", (Edit(start, end - len(words), "\n"),))
    return Fix("left exactly `---` on the closing line", (Edit(start, end),))


def fence(finding: Finding, files: Files) -> Fix:
    text = files.source(finding.path).text
    end = line_end(text, finding.span.end) + 1
    for line in LINE.finditer(text, end):
        is_like_a_fence = re.fullmatch(r"[ \t]*(?:`+|~~~|''')\s*", line[0])
        if is_like_a_fence and not re.search(r"(?m)^[ \t]+\S", text[line.end() :][:200]):
            return Fix("corrected the closing fence", (Edit(line.start(), line_end(text, line.start()), "```"),))
        if line[0].strip() and not line[0].startswith("#"):
            after_gap = text[end : line.start()].startswith("\n")
            if not _YAML_LINE.match(line[0]) or (after_gap and re.match(r"- |[A-Z][a-z]+: ", line[0])):
                break
            end = line.end()
    return Fix("closed the fenced block", (insert_line(text, min(end, len(text)), "```"),))
