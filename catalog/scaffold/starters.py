"""The hosts that `new` writes for: each one's `writing` table, with what `dialects/starters/hosts.yaml` adds to it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Literal

import yaml

from catalog import dialects
from catalog.dialects.detection import DIALECTS
from catalog.dialects.kit.host import Host
from catalog.port.host_files import TARGETS

FOLDER = Path(dialects.__file__).with_name("starters")
Started = Literal["typed", "delegated", "picked", "loaded", "adopted"]
_USUAL_START: dict[str, tuple[Started, str]] = {
    "command": ("typed", "/{name}"),
    "agent": ("delegated", "Use the {name} agent:"),
    "skill": ("loaded", "Use the {name} skill:"),
}


@dataclass(frozen=True, kw_only=True)
class StarterForm:
    """One type of definition on one host."""

    type: str
    started: Started
    call: str  # what a user types, with `{name}`, and `{prefix}` for a plugin's name and colon
    path: str = ""  # from the top of a project, with `{name}`
    template: str = ""  # of the whole file, for a host that has no writer
    label: str = ""  # where only one of the host's programs reads it
    quotes_input: bool = False  # the call is a shell command
    syntax: str = "Markdown"  # "text" is a prompt with no header
    # What its tool list does. "approve" only skips a question; "mode" has no list, but a mode such as read-only.
    tools: Literal["restrict", "mode", "approve", "none"] = "none"
    takes_model: bool = False
    description_limit: int = 0
    placeholders: Mapping[str, str] = field(default_factory=dict)  # of `input`, `file` and `shell`
    embeds_shell: str = ""  # a pattern for the commands that can stand in the shell placeholder
    file_hazard: str = ""  # a pattern that makes a file unfit for the file placeholder
    file_link: str = ""  # brings in the file at `{path}`, where there is no placeholder for that

    @property
    def limits_tools(self) -> bool:
        return self.tools in ("restrict", "mode")


@dataclass(frozen=True, kw_only=True)
class Starter:
    dialect: str
    label: str
    types: Mapping[str, StarterForm]
    other_folders: Sequence[str] = ()  # used in place of `folder` where one exists
    folder_is_shared: bool = False  # having the folder is no sign of using the host
    needs_folder: bool = False  # having definitions of the dialect is no sign either, without the folder
    preferred: bool = False  # any file of it is a sign of use, and it wins a tie with a host that is not preferred
    fallback: bool = False  # the host of an empty tree
    portable: bool = False  # also serves hosts that have no starter
    input_pattern: str = ""  # its input placeholder, to be translated when a user writes it for another host
    other_tools: str = ""  # a pattern for valid items of a tool list that are in no table

    @property
    def host(self) -> Host:
        return DIALECTS.hosts[self.dialect]

    @property
    def folder(self) -> str:
        return next(iter(self.types.values())).path.partition("/")[0]


@cache
def starters() -> dict[str, Starter]:
    added = yaml.safe_load((FOLDER / "hosts.yaml").read_text(encoding="utf-8"))
    found = {}
    for name in sorted({*added, *TARGETS}):
        host, data = DIALECTS.hosts[name], added.get(name, {})
        own = data.pop("types", {})
        kinds = [kind for kind in _USUAL_START if kind in own or kind in host.writing.forms]
        types = {kind: replace(_form(host, kind), **own.get(kind, {})) for kind in kinds}
        types = {kind: _with_link(form) for kind, form in types.items()}
        found[name] = Starter(dialect=name, types=types, **{"label": host.label, **data})
    return found


def _form(host: Host, kind: str) -> StarterForm:
    started, call = _USUAL_START[kind]
    form = StarterForm(type=kind, started=started, call=call)
    if (written := host.writing.forms.get(kind)) is None:
        return form
    marks = written.placeholders
    shown = {
        "input": marks.arguments,
        "file": marks.file.replace("%s", "path"),
        "shell": marks.shell.replace("%s", "command"),
    }
    if written.tools:
        form = replace(form, tools="mode" if written.tools == "modes" else "restrict")
    elif written.approved_key:
        form = replace(form, tools="approve")
    return replace(
        form,
        path=written.path,
        syntax="TOML" if written.prompt_key else "Markdown" if written.header else "text",
        takes_model=bool(written.model_key),
        description_limit=written.description_limit,
        placeholders={sort: mark for sort, mark in shown.items() if mark},
        embeds_shell=marks.shell_fits,
    )


def _with_link(form: StarterForm) -> StarterForm:
    return replace(form, placeholders={**form.placeholders, "file": "[name](path)"}) if form.file_link else form
