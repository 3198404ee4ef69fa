"""The dialects, in the order in which they are asked to claim a path."""

from importlib import import_module

from catalog.dialects.kit.protocol import Dialect

_MODULES = (
    "native",
    "bmad",  # before the hosts, since it installs launchers into their folders
    "skill",  # next, so that a skill's own files are not taken for definitions
    "gemini",
    "opencode",
    "codex",
    "cursor",
    "claude",
    "copilot",  # after those with folders of their own, since its suffixes count anywhere
    "generic",
)

DIALECTS: dict[str, Dialect] = {name: import_module(f"{__name__}.{name}").DIALECT for name in _MODULES}
