"""Permission rules that name the entry. One that missed the new name would stop applying, and no host says so."""

import glob
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from catalog.config import Config
from catalog.dialects.detection import DIALECTS
from catalog.dialects.kit.host import Host
from catalog.dialects.kit.permissions import fits
from catalog.model import Access, Catalog, Edit, Entry
from catalog.rename.mentions import pattern
from catalog.rename.moves import RenamedPaths
from catalog.scan.selection import Selection
from catalog.syntax.files import Files
from catalog.tree.base import Tree
from catalog.tree.paths import basename, parent

_STARTED_BY = {"agent": "delegate", "skill": "skill", "command": "skill"}  # the role of the tool
_FROM_TOP = r"""[(\s"'](?:\.?/)?"""  # before a path that counts from the top of the project
_ARGUMENTS = re.compile(r"(?::\*| .*)$")


class _Rule(NamedTuple):
    holder: Entry
    item: Access

    @property
    def host(self) -> Host:
        return DIALECTS.hosts[self.holder.dialect]

    @property
    def place(self) -> str:
        return f"{self.item.path}:{self.item.span.line}"

    def started(self, *roles: str) -> list[str]:
        """The names and patterns in its brackets, if its tool has one of these roles."""
        written, _, inside = self.item.subject.partition("(")
        tool = self.host.tools.get(self.host.tool_named(written))
        if not (tool and inside) or self.host.writing.roles.get(tool.name, tool.role) not in roles:
            return []
        return [name.strip().lstrip("/") for name in inside.removesuffix(")").split(",")]


def with_personal_settings(config: Config, tree: Tree) -> Config:
    """Git ignores such files as a rule, so a scan passes over them. Their host still goes by their rules."""
    selection = Selection(Files(tree), config)
    folders = {folder for host in DIALECTS.hosts.values() for folder in host.folders}
    personal = (
        f"/{glob.escape(path)}"
        for path in tree.listing.files
        if path.endswith(".local.json")
        and basename(parent(path)) in folders
        and not (config.excludes(path) or ((project := parent(parent(path))) and selection.reason(f"{project}/")))
    )
    return replace(config, include=(*config.include, *personal))


def _rules(catalog: Catalog, of_type: str = "grant") -> list[_Rule]:
    return [_Rule(one, item) for one in catalog.entries for item in one.abilities.access if item.type == of_type]


def _is_near(scope: str, other: str) -> bool:
    inner, outer = sorted((scope, other), key=len, reverse=True)
    return not outer or f"{inner}/".startswith(f"{outer}/")


def _is_seen(entry: Entry, rule: _Rule) -> bool:
    is_loaded = rule.host.name in entry.placement.hosts or rule.host.sees(entry.dialect)
    return is_loaded and bool(entry.group or _is_near(entry.scope, rule.holder.scope))


class Permissions:
    def __init__(self, entry: Entry, name: str, catalog: Catalog, moves: RenamedPaths) -> None:
        self._entry, self._name, self._moves, self._rules = entry, name, moves, _rules(catalog)
        self._catalog = catalog
        self._alike = [
            other
            for other in catalog.entries
            if other.path
            and other.name == entry.name
            and _STARTED_BY.get(other.kind, other.kind) == _STARTED_BY.get(entry.kind, entry.kind)
        ]

    def edits(self, files: Files) -> Iterator[tuple[str, Edit]]:
        """For the rules that surely mean it. `harms` finds any other."""
        old = self._entry.name
        for rule in self._rules:
            text = files.source(rule.item.path).text
            if self._meant(rule) == [self._entry]:
                for written in self._names(rule):
                    if spelt := self._respelt(written):
                        yield from _edit(rule.item, text, written, spelt)
                if self._entry.kind == "mcp-server" and old in self._names(rule):
                    yield from _edit(rule.item, text, old, self._name, is_joined=True)
            top = f"{rule.holder.scope}/".lstrip("/")
            for move in self._moves.on_disk:
                path = move.path.removeprefix(top)
                is_named = re.search(rf"{_FROM_TOP}{re.escape(path)}(?![\w.-])", rule.item.subject)
                if move.path.startswith(top) and "/" in path and is_named:
                    yield from _edit(rule.item, text, path, move.to.removeprefix(top))
        if self._entry.kind == "plugin":
            yield from self._server_edits(files)

    def _server_edits(self, files: Files) -> Iterator[tuple[str, Edit]]:
        """A plugin's name is part of those of its servers' tools, in rules and in tool lists."""
        members = map(self._catalog.by_id.__getitem__, self._catalog.members.get(self._entry.id, ()))
        servers = [one.name for one in members if one.kind == "mcp-server"]
        for rule in (*self._rules, *_rules(self._catalog, "server")):
            form, item = rule.host.writing.plugin_server, rule.item
            for server in servers if form else ():
                old, new = (
                    re.sub(r"[^A-Za-z0-9_-]", "_", form.format(plugin=name, server=server))
                    for name in (self._entry.name, self._name)
                )
                if f"{item.subject or item.value}__".startswith(f"{old}__") and self._meant(rule) == [self._entry]:
                    yield from _edit(item, files.source(item.path).text, old, new, is_joined=True)

    def harms(self, after: Catalog) -> Iterator[str]:
        """The rules of one file and one effect must hold for the new name just as they did for the old."""
        old, new, later = self._entry.name, self._name, _rules(after)
        held = {self._group(rule): rule for rule in self._rules if self._meant(rule) and self._covers(rule, old)}
        holding = {self._group(rule): rule for rule in later if self._covers(rule, new)}
        for group, rule in held.items():
            if group not in holding:
                yield (
                    f"{rule.place}: The permission rule `{rule.item.value}` would no longer apply to it, and cannot be "
                    f"rewritten safely, since {self._doubt(rule)}. Add the same rule for `{new}` beside it"
                )
        for rule in self._rules:
            is_new = self._group(rule) not in held and self._covers(rule, new) and new not in rule.item.value
            if is_new and self._meant(rule):
                yield f"{rule.place}: The permission rule `{rule.item.value}` would begin to apply to it"
        yield from self._unread(later, set(holding))

    def _unread(self, later: list[_Rule], holding: set[tuple[str, int]]) -> Iterator[str]:
        """Restrictions that still have the old name, in a form that is not followed here."""
        ends = (f"{basename(parent(move.path))}/{basename(move.path)}".lstrip("/") for move in self._moves.on_disk)
        paths = [re.compile(rf"(?<![\w.-]){re.escape(end)}(?![\w.-])") for end in ends if "/" in end]
        word, is_provider = pattern([self._entry.name]), self._entry.kind in ("mcp-server", "plugin")
        for rule in later:
            subject = rule.item.subject
            if rule.item.level >= 0 or not self._meant(rule):
                continue
            is_other = rule.host.tool_named(subject.partition("(")[0]) in rule.host.tools or self._names(rule)
            is_named = is_provider and not is_other and word.search(subject) and self._group(rule) not in holding
            if is_named or any(path.search(subject) for path in paths):
                yield (
                    f"{rule.place}: The permission rule `{rule.item.value}` may refer to it, and would no longer apply. "
                    f"Change `{self._entry.name}` to `{self._name}` in it"
                )

    def _group(self, rule: _Rule) -> tuple[str, int]:
        return self._moves.after(rule.item.path), rule.item.level

    def _meant(self, rule: _Rule) -> list[Entry]:
        """It and its namesakes, as far as the rule can mean them. Empty if it cannot mean this one."""
        seen = [one for one in self._alike if _is_seen(one, rule)]
        if self._entry.group and any(name.startswith(f"{self._entry.group}:") for name in self._names(rule)):
            seen = [one for one in seen if one.group == self._entry.group]
        own = [one for one in seen if one.dialect == rule.host.name]
        if self._entry not in own and rule.host.name not in self._entry.placement.hosts:
            seen = own or seen
        seen = [one for one in seen if one.scope == rule.holder.scope or one.group] or seen
        return seen if self._entry in seen else []

    def _doubt(self, rule: _Rule) -> str:
        if others := [one.id for one in self._meant(rule) if one is not self._entry]:
            return f"it may also refer to {others[0]}"
        return "it is a pattern" if "*" in "".join(self._names(rule)) else "catalog does not know its form"

    def _names(self, rule: _Rule) -> list[str]:
        """The names, and patterns of names, that it gives for entries of this kind."""
        kind, subject, host = self._entry.kind, rule.item.subject, rule.host
        if kind == "mcp-server":
            if subject.startswith("server "):
                return [subject.removeprefix("server ")]
            is_own = host.tool_named(subject) in host.tools
            found = None if is_own else re.fullmatch(host.writing.server_tool_pattern or "(?!)", subject)
            return [found["server"]] if found else []
        if kind == "plugin":
            names = rule.started("delegate", "skill")
            return [name.partition(":")[0] + ":" for name in names if ":" in name or name.endswith("*")]
        if kind not in _STARTED_BY:
            return []
        # Some hosts offer each agent as a tool of its name.
        is_tool = kind == "agent" and rule.holder.kind != "mcp-server" and subject == rule.item.value
        if is_tool and subject in (self._entry.name, self._name) and subject not in host.tools:
            return [subject]
        return [
            name if name == f"{self._entry.group}:*" else _ARGUMENTS.sub("", name)
            for name in rule.started(_STARTED_BY[kind])
        ]

    def _spellings(self, name: str) -> tuple[str, ...]:
        if self._entry.kind == "plugin":
            return (f"{name}:",)
        return (name, f"{self._entry.group}:{name}") if self._entry.group else (name,)

    def _respelt(self, written: str) -> str:
        pairs = zip(self._spellings(self._entry.name), self._spellings(self._name), strict=True)
        return "" if self._entry.kind == "mcp-server" else dict(pairs).get(written, "")

    def _covers(self, rule: _Rule, name: str) -> bool:
        return any(fits(written, one) for written in self._names(rule) for one in self._spellings(name))


def _edit(item: Access, text: str, old: str, new: str, *, is_joined: bool = False) -> Iterator[tuple[str, Edit]]:
    """`is_joined`: it is a server's name, which comes first in that of its tool, between underscores."""
    letter = "[A-Za-z0-9-]" if is_joined else r"[\w-]"
    word = rf"(?<!{letter})(?<!:){re.escape(old)}" + ("" if old.endswith(":") else f"(?!{letter})")
    start, end = item.span[:2]
    found = list(re.compile(word).finditer(text, start, end))
    if not found:  # in a map, the rule's place is that of its effect, and the name is in the key before that
        key = re.compile(rf"""{word}(?=[^\s"':,{{]*["']?\s*:\s*["']?\Z)""")
        found = list(key.finditer(text, text.rfind("\n", 0, start) + 1, start))
    for one in found[:1] if is_joined else found:
        yield item.path, Edit(*one.span(), new)
