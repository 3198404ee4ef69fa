"""Reads `dialects/starters/<dialect>/starter.yaml`: where a host's files go, and what may stand in them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Literal

import yaml

from catalog import dialects

FOLDER = Path(dialects.__file__).with_name("starters")


@dataclass(frozen=True, kw_only=True)
class Form:
    """One type of definition on one host."""

    type: str
    path: str  # below the host's folder, with `{name}`
    template: str
    started: Literal["typed", "delegated", "picked", "loaded", "adopted"]
    call: str  # what a user types, with `{name}`, and `{prefix}` for a plugin's name and colon
    label: str = ""  # where only one of the host's programs reads it
    quotes_input: bool = False  # the call is a shell command
    syntax: str = "Markdown"
    tools: Literal["restrict", "approve", "none"] = "none"  # what its tool list does; "approve" only skips a question
    takes_model: bool = False
    description_limit: int = 0
    placeholders: Mapping[str, str] = field(default_factory=dict)  # of `input`, `file` and `shell`
    embeds_shell: str = ""  # a pattern for the commands that can stand in the shell placeholder
    file_hazard: str = ""  # a pattern that makes a file unfit for the file placeholder
    shell_rule: str = ""  # the item of the tool list that allows one `{command}`
    escapes: Sequence[Sequence[str]] = ()  # pattern and replacement, for prose that the host would act on


@dataclass(frozen=True, kw_only=True)
class Starter:
    dialect: str
    label: str
    folder: str
    types: Mapping[str, Form]
    other_folders: Sequence[str] = ()  # used in place of `folder` where one exists
    packages: Sequence[str] = ()  # manifests beside which definitions go, with no host folder
    folder_is_shared: bool = False  # having the folder is no sign of using the host
    needs_folder: bool = False  # having definitions of the dialect is no sign either, without the folder
    fallback: bool = False  # the host of an empty tree
    portable: bool = False  # also serves hosts that have no starter
    input_pattern: str = ""  # its input placeholder, to be translated when a user writes it for another host
    server_tool: Mapping[str, str] = field(default_factory=dict)  # an MCP tool's `pattern`, and how it is `written`
    other_tools: str = ""  # a pattern for valid items of a tool list that are in no table


@cache
def starters() -> dict[str, Starter]:
    found = {}
    for path in sorted(FOLDER.glob("*/starter.yaml")):
        data = yaml.safe_load(path.read_text(encoding="utf-8"))
        types = {name: Form(type=name, **form) for name, form in data.pop("types").items()}
        found[path.parent.name] = Starter(dialect=path.parent.name, types=types, **data)
    return found
