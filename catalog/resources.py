"""Finds the folders of data that ship with the package, and the user's cache."""

import os
from pathlib import Path

_PACKAGE = Path(__file__).parent
_DATA = _PACKAGE if (_PACKAGE / "themes").is_dir() else _PACKAGE.parent

SCHEMAS = _DATA / "schemas"
THEME = _DATA / "themes" / "catalog"


def cache_folder() -> Path:
    if base := os.environ.get("XDG_CACHE_HOME"):
        return Path(base, "agent-catalog").absolute()
    from platformdirs import user_cache_path

    return user_cache_path("agent-catalog", appauthor=False)
