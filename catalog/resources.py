"""Finds the folders of data that ship with the package, and the user's cache."""

import hashlib
import os
import sys
from functools import cache
from importlib.util import find_spec
from pathlib import Path

_PACKAGE = Path(__file__).parent
_DATA = _PACKAGE if (_PACKAGE / "themes").is_dir() else _PACKAGE.parent

SCHEMAS = _DATA / "schemas"
THEME = _DATA / "themes" / "catalog"
_LIBRARIES = (
    "jinja2",
    "jsonschema",
    "markdown_it",
    "pathspec",
    "pygments",
    "rapidfuzz",
    "Stemmer",
    "tree_sitter_bash",
    "yaml",
)


def cache_folder() -> Path:
    if base := os.environ.get("XDG_CACHE_HOME"):
        return Path(base, "agent-catalog").absolute()
    from platformdirs import user_cache_path

    return user_cache_path("agent-catalog", appauthor=False)


@cache
def code_version() -> str:
    """Changes with our code and with the libraries that it uses, even where a version number does not."""
    files = [str(spec.origin) for spec in map(find_spec, _LIBRARIES) if spec]
    for top in dict.fromkeys((_PACKAGE, SCHEMAS)):
        for folder, inner, names in os.walk(top):
            inner[:] = [name for name in inner if name != "__pycache__"]
            files += (os.path.join(folder, name) for name in names)
    stamps = sorted(
        (file, status.st_mtime_ns, status.st_size) for file, status in zip(files, map(os.stat, files), strict=True)
    )
    return hashlib.sha256(ascii((sys.version, stamps)).encode()).hexdigest()
