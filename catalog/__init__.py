"""Turns folders of AI-agent definitions into a checked, cross-linked, searchable site.

The names in `__all__` are public, and everything else is private. Start with `load`.
"""

# Python has loaded these two already. Any other might come from the working folder, until the end of this file.
import os
import sys

from catalog.version import __version__

TYPE_CHECKING = False

__all__ = [
    "SCHEMAS",
    "Access",
    "AmbiguousName",
    "Catalog",
    "CatalogError",
    "Changed",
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
    from catalog.api import Access, Catalog, Changed, Discoverable, Entry, Finding, load
    from catalog.discovery import AmbiguousName, Match, UnknownName
    from catalog.model import CatalogError, Parameter
    from catalog.resources import SCHEMAS
else:
    _HOMES = {
        **dict.fromkeys(("Access", "Catalog", "Changed", "Discoverable", "Entry", "Finding", "load"), "api"),
        **dict.fromkeys(("AmbiguousName", "Match", "UnknownName"), "discovery"),
        **dict.fromkeys(("CatalogError", "Parameter"), "model"),
        "SCHEMAS": "resources",
    }

    def __getattr__(name: str) -> object:
        # Every command imports this package, so it loads nothing before it is asked to.
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from importlib import import_module

        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


# The wheel holds themes/ and schemas/ inside the package; a checkout keeps them beside it.
if not os.path.isdir(os.path.join(__path__[0], "themes")):
    __path__.append(os.path.dirname(__path__[0]))


def _is_run_as_module() -> bool:
    """Whether this import is for `python -m catalog...`, and not for a program that uses the library."""
    if sys.argv[:1] != ["-m"]:
        return False
    named = sys.orig_argv[-len(sys.argv)]
    module = named.partition("m")[2] if named.startswith("-") else named  # as in `-mcatalog`
    return module.partition(".")[0] == __name__


# `python -m` puts the working folder first on the import path, and that is often the tree to be scanned.
if _is_run_as_module() and not sys.flags.safe_path and sys.path[0] != os.path.dirname(__path__[0]):
    del sys.path[0]
