"""Turns folders of AI-agent definitions into a checked, cross-linked, searchable site."""

import os

from catalog.version import __version__

__all__ = ["__version__"]

# The wheel holds themes/ and schemas/ inside the package; a checkout keeps them beside it.
if not os.path.isdir(os.path.join(__path__[0], "themes")):
    __path__.append(os.path.dirname(__path__[0]))
