"""The texts that a user reads and the words that an action is read by: one file for each language."""

import re
import unicodedata
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import yaml
from jinja2 import Environment, StrictUndefined

from catalog.model import CatalogError
from catalog.text.wording import series

_FOLDER = Path(__file__).with_name("texts")
_TEXTS = Environment(undefined=StrictUndefined)


class Note(NamedTuple):
    """Something to tell the user, in no language yet. `key` names a text under `notes`."""

    key: str
    values: Mapping[str, object] = {}


def codes() -> list[str]:
    return sorted(path.stem for path in _FOLDER.glob("*.yaml"))


@cache
def language(code: str) -> dict[str, Any]:
    if code not in codes():
        raise CatalogError(f"There are no texts in the language `{code}`. Use {series(codes(), 'or')}.")
    texts: dict[str, Any] = yaml.safe_load((_FOLDER / f"{code}.yaml").read_text(encoding="utf-8"))
    return texts


def language_of(text: str) -> str:
    """The code of the language whose `signs` the text shows, or of English."""
    text = unicodedata.normalize("NFC", text).lower()
    if re.search(language("en")["signs"], text):
        return "en"
    return next((code for code in codes() if re.search(language(code)["signs"], text)), "en")


def fill(text: str, values: Mapping[str, object]) -> str:
    return _TEXTS.from_string(text).render(values).strip()
