"""Turns folders of AI-agent definitions into a checked, cross-linked, searchable site.

The names in `__all__` are public, and everything else is private. Start with `load`.
"""

import os
from importlib import import_module
from typing import TYPE_CHECKING

from catalog.version import __version__

__all__ = [
    "SCHEMAS",
    "AmbiguousName",
    "Catalog",
    "CatalogError",
    "Discoverable",
    "Entry",
    "Finding",
    "Match",
    "Parameter",
    "UnknownName",
    "__version__",
    "load",
]

if TYPE_CHECKING:
    from catalog.api import Catalog, Discoverable, Entry, Finding, load
    from catalog.discovery import AmbiguousName, Match, UnknownName
    from catalog.model import CatalogError, Parameter
    from catalog.resources import SCHEMAS
else:
    _HOMES = {
        **dict.fromkeys(("Catalog", "Discoverable", "Entry", "Finding", "load"), "api"),
        **dict.fromkeys(("AmbiguousName", "Match", "UnknownName"), "discovery"),
        **dict.fromkeys(("CatalogError", "Parameter"), "model"),
        "SCHEMAS": "resources",
    }

    def __getattr__(name: str) -> object:
        # Every command imports this package, so it loads nothing before it is asked to.
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


# The wheel holds themes/ and schemas/ inside the package; a checkout keeps them beside it.
if not os.path.isdir(os.path.join(__path__[0], "themes")):
    __path__.append(os.path.dirname(__path__[0]))
