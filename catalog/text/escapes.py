"""Generators of agents write `\\n` into descriptions, where it stays two characters. So does a Windows path."""

import re

_PATH_OR_CODE = r"(?:(?<!\w)[A-Za-z]:|%\w+%|(?<!\S)\.{1,2}|(?<!\S)\\)\\\S*+|`[^`\n]{1,200}+`"
_ANY_LINE_END = re.compile(rf"{_PATH_OR_CODE}|(\\n)")
_SURE_LINE_END = re.compile(rf"{_PATH_OR_CODE}|(?<=\S)(\\n)(?![a-z])")


def with_line_ends(text: str) -> str:
    if "\\n" not in text:
        return text
    is_generated = "\\n\\n" in text or "<example>" in text
    return (_ANY_LINE_END if is_generated else _SURE_LINE_END).sub(lambda found: "\n" if found[1] else found[0], text)
