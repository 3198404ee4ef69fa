"""What a browser must be told about a text in order to set it properly. Definitions do not declare their language."""

import re

_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
_HANGUL = re.compile("[\uac00-\ud7af]")
_UNSPACED = re.compile("[\u3040-\u30ff\u3400-\u9fff]")


def has_right_to_left(text: str) -> bool:
    return not text.isascii() and bool(_RIGHT_TO_LEFT.search(text))


def is_korean(text: str) -> bool:
    """Korean breaks between words. The same style would spoil Chinese and Japanese, which have no spaces."""
    return bool(_HANGUL.search(text)) and len(_HANGUL.findall(text)) >= len(_UNSPACED.findall(text))
