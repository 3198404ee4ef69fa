"""Finds the folders of data that ship with the package."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
_DATA = _PACKAGE if (_PACKAGE / "themes").is_dir() else _PACKAGE.parent

SCHEMAS = _DATA / "schemas"
THEME = _DATA / "themes" / "catalog"
