"""An entry as a neutral `Definition`, by the table of its own host. What that cannot hold is named."""

import re
from collections.abc import Collection, Iterator, Mapping
from functools import cached_property

from catalog.dialects.detection import DIALECTS
from catalog.dialects.kit import writing
from catalog.dialects.kit.writing import Form, When
from catalog.model import HOLDS_A_CREDENTIAL, Catalog, Entry, Hidden, Value
from catalog.port import placeholders, servers, tool_reading
from catalog.port.definition import SETTINGS, Definition, Piece, PortableSetting, Remark, Server
from catalog.port.imports import pattern_for
from catalog.syntax import secrets
from catalog.syntax.files import Files
from catalog.tree.overlay import MemoryTree
from catalog.tree.paths import parent

# For a dialect with no table of its own.
_COMMON = Form("", settings={**writing.MENU_SETTINGS, **writing.SKILL_SETTINGS}, guards=("hooks",))
_PATTERN_KEYS = ("paths", "globs", "applyTo", "fileMatchPattern")
_PATTERN = re.compile(r"(?:\{[^{}]*\}|[^,\n])+")
_ALWAYS_READ = ("name", "description", "model", "prompt", "when_to_use", *writing.ONLY_BY_HAND)
_CONDITION_KEYS = (*_PATTERN_KEYS, "alwaysApply", "trigger", "inclusion")


def read(entry: Entry, catalog: Catalog, prompt: str, names: Mapping[str, str], imports: Collection[str]) -> Definition:
    """`prompt` is the entry's, with its references as they are to be. `names` are the new ones of what it calls.

    `imports` are the marks in it that take a file in.
    """
    return _EntryReader(entry, catalog, names).definition(prompt, imports)


def texts(value: Value) -> tuple[str, ...]:
    """Of a list, or of a line with commas."""
    items = value if isinstance(value, tuple) else (value,)
    found = (part.strip(" \"'") for item in items if isinstance(item, str) for part in _PATTERN.findall(item))
    return tuple(filter(None, found))


def _is_readable(value: Value) -> bool:
    inner = value.values() if isinstance(value, Mapping) else value if isinstance(value, tuple) else ()
    return not isinstance(value, Hidden) and all(map(_is_readable, inner))


class _EntryReader:
    def __init__(self, entry: Entry, catalog: Catalog, names: Mapping[str, str]) -> None:
        self.entry, self.catalog, self.names = entry, catalog, names
        self.host = DIALECTS.hosts[entry.dialect]
        self.form = self.host.writing.forms.get(entry.kind, _COMMON)
        # A prompt in YAML is the whole file, so its keys go with it.
        is_whole = entry.prompt.language != "markdown"
        # In a form, an empty key stands for one that the host does not have.
        self.values = {} if is_whole else {setting.key or '""': setting.value for setting in entry.settings}
        self.unread = {key: value for key, value in self.values.items() if key not in _ALWAYS_READ}
        self.losses: list[Remark] = []
        self.limits: list[Remark] = []

    def definition(self, prompt: str, imports: Collection[str]) -> Definition:
        entry, form = self.entry, self.form
        callees = texts(self.unread.pop(form.callees_key)) if form.callees_key in self.unread else None
        tools = tool_reading.read_tools(entry, self.host, form, self.values, callees, self._new_name)
        for key in (form.prompt_key, form.model_key, *tools.keys):
            self.unread.pop(key, None)
        applies, patterns = self._condition() if entry.kind == "instructions" else ("always", ())
        marks = "|".join(filter(None, (form.placeholders.pattern, pattern_for(imports))))
        pieces = placeholders.pieces(self._without_secrets(prompt), form.placeholders._replace(pattern=marks))
        if sum(piece.sort == "shell" for piece in pieces) < len(entry.abilities.shell_commands) and not self.values.get(
            "hooks"
        ):
            self.losses.append(Remark("a command in the prompt", "could not be read, and stays as plain words"))
        skills = tuple(map(self._new_name, texts(self.unread.pop(form.skills_key, None))))
        agent, own_servers, settings = self._agent(), tuple(self._servers()), tuple(self._settings())
        if agent and not prompt.strip():  # it only hands the request on
            pieces = (Piece("arguments", written="the request"),)
        self._rest()
        by_hand = any(self.values.get(key) is True for key in writing.ONLY_BY_HAND)
        is_typed = entry.kind == "command" and entry.usage.preloaded == "nothing"
        return Definition(
            kind=entry.kind,
            name=entry.name,
            description=self._description(applies),
            prompt=pieces,
            tools=tools.listed,
            denied=tools.denied,
            approved=tools.approved,
            model=entry.model,
            servers=own_servers,
            skills=skills,
            agent=agent,
            manual=bool(entry.usage.manual) or by_hand or is_typed or applies == "manual",
            applies=applies,
            patterns=patterns,
            settings=settings,
            origin=entry.dialect,
            capabilities=entry.abilities.capabilities,
            runs_unasked=form.placeholders.shell_runs == "unasked" or _covers_commands(tools, entry),
            left_behind=(*self.losses, *tools.losses),
            limits=(*tools.limits, *self.limits),
        )

    def _new_name(self, name: str) -> str:
        return self.names.get(name) or name.rpartition(":")[2]

    def _description(self, applies: When) -> str:
        entry = self.entry
        if entry.kind == "instructions":
            return entry.description or (entry.basic if applies == "manual" else "")
        when = self.values.get("when_to_use")
        return f"{entry.description or entry.basic} {when if isinstance(when, str) else ''}".strip()

    def _without_secrets(self, prompt: str) -> str:
        if self.catalog.contents.facts(self.entry.path or "").withheld != HOLDS_A_CREDENTIAL:
            return prompt
        self.losses.append(Remark("a credential", "seems to be in its file, and is not copied"))
        return secrets.mask(prompt, prose=True)

    def _condition(self) -> tuple[When, tuple[str, ...]]:
        entry = self.entry
        patterns = tuple(pattern for key in _PATTERN_KEYS for pattern in texts(self.values.get(key)))
        for key in _CONDITION_KEYS:
            self.unread.pop(key, None)
        folder = parent(entry.path or "")
        if entry.usage.preloaded == "body":
            return "always", ()
        if not patterns and folder and folder == entry.scope and entry.placement.at_home:
            patterns = (f"{folder}/**",)  # the standing instructions of one folder
        return "files" if patterns else "model" if entry.description else "manual", patterns

    def _agent(self) -> str:
        """A built-in agent is its host's own, and holds the entry back unless it can do everything."""
        name = self.values.get(self.form.agent_key)
        if not isinstance(name, str) or any(self.values.get(key) != one for key, one in self.form.with_agent.items()):
            return ""
        builtin = self.host.builtins.get(("agent", name))
        if builtin is not None and name not in self.names:
            if "write" not in builtin or "shell" not in builtin:
                self.limits.append(Remark(self.form.agent_key, f"is `{name}`, which only {self.host.label} has"))
            return ""
        for key in (self.form.agent_key, *self.form.with_agent):
            del self.unread[key]
        return self._new_name(name)

    @cached_property
    def _as_saved(self) -> Mapping[str, object]:
        """The settings with the values that an entry hides. Empty if any of them may be a secret."""
        path, contents = self.entry.path or "", self.catalog.contents
        if contents.facts(path, is_definition=True).withheld:
            return {}
        return Files(MemoryTree({path: contents.read(path)})).recovered(path).mapping(*self.entry.placement.keys)

    def _servers(self) -> Iterator[Server]:
        key = self.form.servers.key if self.form.servers else ""
        if not (hidden := self.unread.pop(key, None)):
            return
        if self.entry.group and key in self.host.plugins.ignored_in_agents:
            self.losses.append(Remark(key, "has no effect in a plugin, and so is left out"))
        elif key not in self._as_saved:
            why = "is a server in a file that may hold a secret, so declare it again by hand"
            self.losses += (Remark(name, why) for name, _ in servers.declared(hidden))
        else:
            for name, settings in servers.declared(self._as_saved[key]):
                if server := servers.read_server(name, settings, self.losses, self.limits):
                    yield server

    def _settings(self) -> Iterator[PortableSetting]:
        for name, key in self.form.settings.items():
            if key not in self.unread:
                continue
            value = self.unread[key]
            if name == "hint" and self.entry.usage.parameters and not isinstance(value, str):
                value = self.entry.usage.parameters[0].name  # in brackets, which YAML takes for a list
            elif not _is_readable(value):
                value = _plain(self._as_saved.get(key))
            if SETTINGS[name](value):
                del self.unread[key]
                yield PortableSetting(name, value, key)

    def _rest(self) -> None:
        for key, value in self.unread.items():
            # A list that its own host fails to read still tells what the author meant.
            if key in (*self.form.guards, self.form.tools_key) and value and value != "agent":
                self.limits.append(Remark(key, "may restrict what it does, and is not carried over"))
            elif value not in (None, "", ()) and self.form.fixed.get(key) != value:
                self.losses.append(Remark(key, "is not carried over"))
        if self.entry.title and self.values.get("name") == self.entry.title != self.entry.name:
            self.losses.append(Remark("name", f"is `{self.entry.title}`, and the file's name is used instead"))


def _covers_commands(tools: tool_reading.Tools, entry: Entry) -> bool:
    """Whether its own approvals already let each command in its prompt run."""
    shells = [tool for tool in tools.approved if "shell" in tool.roles]
    return all(any(tool_reading.allows(tool, command) for tool in shells) for command in entry.abilities.shell_commands)


def _plain(value: object) -> Value:
    if isinstance(value, Mapping):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, list):
        return tuple(map(_plain, value))
    return value if value is None or isinstance(value, bool | int | float) else str(value)
