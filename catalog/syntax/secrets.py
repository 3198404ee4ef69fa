"""Masks the values under `env`, `headers` and `auth`, in YAML, JSON and TOML alike.

It works on text, not on parsed data, because the lines most often quoted are those of files that do not parse.
"""

import re

SECRET_KEYS = ("env", "environment", "headers", "http_headers", "auth", "oauth")

_NAMES = "|".join(SECRET_KEYS)
_KEY = re.compile(rf"""(?<![\w-])["']?(?:{_NAMES})["']?(?:\.[\w."'-]{{1,200}})?[ \t]*+[:=]""", re.IGNORECASE)
_TABLE = re.compile(rf"""^[ \t]*\[\[?(?:[^\]\n]{{0,300}}\.)?["']?(?:{_NAMES})["']?(?:\.[^\]\n]*)?\]""", re.MULTILINE)
_NEXT_TABLE = re.compile(r"""^[ \t]*\[[\w."' \[-]+\]+[ \t]*$""", re.MULTILINE)
_FLOW_START = re.compile(r"\s*+(?:&\S+\s+)?[\[{]")
_FLOW_TOKEN = re.compile(r""""(?:[^"\\\n]|\\.)*+"|'[^'\n]*+'|[\[\]{}]""")
_LINE = re.compile(r"[^\n]*\n?")
_OWN_KEY = re.compile(r"""[ \t]*(?:- )?(?:"[\w.-]+"[ \t]*:|[A-Za-z_][\w.-]{0,60}(?::(?=\s)|[ \t]+=(?= )))""")


def mask(text: str) -> str:
    """The same text at the same offsets, with each character of a secret value turned into `*`."""
    pieces: list[str] = []
    done = 0
    for start, end in sorted(_regions(text)):
        if end > done:
            start = max(start, done)
            first, *rest = text[start:end].split("\n")
            pieces += text[done:start], "\n".join([_hide(first, 0), *map(_hide_value, rest)])
            done = end
    return "".join([*pieces, text[done:]])


def _hide(line: str, keep: int) -> str:
    value = line[keep:].strip()
    if not value.strip("[]{},"):
        return line
    at = line.index(value, keep)
    return line[:at] + "*" * len(value) + line[at + len(value) :]


def _hide_value(line: str) -> str:
    key = _OWN_KEY.match(line)
    return _hide(line, key.end() if key else 0)


def _regions(text: str) -> list[tuple[int, int]]:
    regions = []
    at = 0
    while table := _TABLE.search(text, at):
        following = _NEXT_TABLE.search(text, table.end())
        at = following.start() if following else len(text)
        regions.append((table.end(), at))
    at = 0
    while key := _KEY.search(text, at):
        at = _flow_end(text, key.end()) if _FLOW_START.match(text, key.end()) else _block_end(text, key)
        regions.append((key.end(), at))
    return regions


def _flow_end(text: str, start: int) -> int:
    depth = 0
    for token in _FLOW_TOKEN.finditer(text, start):
        depth += (token[0] in "[{") - (token[0] in "]}")
        if depth <= 0 and token[0] in "]}":
            # A stray bracket in an unquoted value must not unmask the rest of its line.
            end = text.find("\n", token.end())
            return end if end >= 0 else len(text)
    return len(text)


def _block_end(text: str, key: re.Match[str]) -> int:
    indent = key.start() - text.rfind("\n", 0, key.start()) - 1
    lines = _LINE.finditer(text, key.end())
    first = next(lines)
    end = first.end()
    unindented = indent > 0 and not first[0].strip()
    for line in lines:
        content = line[0].lstrip(" \t")
        depth = len(line[0].expandtabs()) - len(content.expandtabs()) if content.strip() else indent + 1
        inside = depth > indent or content.startswith("#") or (depth == indent and content.startswith("- "))
        # The author may have forgotten to indent the values: a key in capitals still belongs to them.
        if not inside and not (unindented and depth == indent and content[:1].isupper()):
            break
        end = line.end()
    return end
