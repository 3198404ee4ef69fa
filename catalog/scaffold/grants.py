"""Least privilege: from what the actions need to the fewest of a host's tools, each with its reason."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from catalog.dialects.detection import DIALECTS
from catalog.dialects.kit.tools import counterpart
from catalog.port.tool_mapping import tool_for
from catalog.scaffold.action_needs import Needs, needs
from catalog.scaffold.description_needs import JobNeeds
from catalog.scaffold.languages import Note
from catalog.scaffold.starters import Starter, StarterForm, starters

ASKED_FOR = Note("asked_for")
GUESSED = Note("guessed")
ANSWERED = Note("answered")
Ask = Callable[[str], Sequence[str]]  # from an action that is not understood to the roles that the user gives it
Reason = str | Note  # an action, or one of the three above


@dataclass
class Grants:
    starter: Starter
    form: StarterForm
    ask: Ask | None = None
    reasons: dict[str, list[Reason]] = field(default_factory=dict)  # by tool, in the order earned
    renamed: dict[str, str] = field(default_factory=dict)  # a wrong name in an action, to the host's own
    toolless: list[str] = field(default_factory=list)  # actions that need no tool
    notes: list[Note] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.table = {} if self.form.tools == "mode" else self.starter.host.tools

    def for_actions(self, actions: Sequence[str]) -> bool:
        """Whether any of them was understood."""
        return any(list(map(self._for_action, actions, map(needs, actions))))

    def for_job(self, job: JobNeeds, description: str) -> bool:
        """Whether any of the description was understood."""
        understood = [self._for_action(words, needed) for words, needed in job.found]
        # What is written into a project has to fit what is there.
        for words, needed in job.found:
            if "create" in needed.roles:
                self.for_roles(("read", "list"), words)
        if job.doubts and self.form.limits_tools:
            if not self.ask:
                self.notes += [Note("unsure", {"word": word, "role": power}) for word, power in job.doubts]
            elif all(needed.understood for _, needed in job.found):  # or else the user has just been asked
                self.for_roles(self.ask(description), ANSWERED)
        return any(understood)

    def for_roles(self, roles: Sequence[str], reason: Reason) -> None:
        for tool in filter(None, map(self._tool_for, roles)):
            self._earn(tool, reason)

    def by_name(self, given: str) -> None:
        if self.form.tools == "none":
            self.notes.append(Note("tool_unlisted", {"given": given}))
        elif tool := self._same(given) or self._nearest(given):
            if tool != given:
                self.notes.append(Note("tool_mapped", {"given": given, "tool": tool}))
            self.grant(tool, ASKED_FOR)
        else:
            self.notes.append(Note("tool_unknown", {"given": given}))

    def grant(self, tool: str, reason: Reason) -> None:
        if tool in self.table and self.table[tool].caveat:
            self.notes.append(Note("tool_withheld", {"tool": tool}))
        elif reason not in self.reasons.setdefault(tool, []):
            self.reasons[tool].append(reason)

    def _for_action(self, action: str, needed: Needs) -> bool:
        named = {given: tool for given in needed.tools if (tool := self._same(given))}
        for given, tool in named.items():
            self._earn(tool, action)
            if tool != given:
                self.renamed[given] = tool
                self.notes.append(Note("tool_mapped", {"given": given, "tool": tool}))
        if self.ask and self.form.limits_tools and not (needed.understood or named):
            needed = needed._replace(roles=tuple(self.ask(action)), understood=True)
        self.for_roles(needed.roles, action)
        if self.form.limits_tools and not needed.roles and not named:
            if needed.understood:
                self.toolless.append(action)
            else:
                self.notes.append(Note("not_understood", {"action": action}))
        return needed.understood or bool(named)

    def _earn(self, tool: str, reason: Reason) -> None:
        capabilities = self.table[tool].capabilities if tool in self.table else ("unknown",)
        if self.form.limits_tools or (self.form.tools == "approve" and capabilities == ("read",)):
            self.grant(tool, reason)
        elif self.form.tools == "approve" and capabilities and tool not in self.reasons:
            # Such a list restricts nothing, so to put a shell in it would only take the user's say away.
            self.notes.append(Note("tool_asks", {"tool": tool, "action": reason}))

    def _tool_for(self, role: str) -> str:
        """Under a mode there are no tools to name, so the role stands for itself."""
        if not role or self.form.tools == "mode":
            return role
        withheld = (tool.name for tool in self.table.values() if tool.role == role)
        return tool_for(self.starter.host, role) or next(withheld, "")

    def _same(self, given: str) -> str:
        """The host's name for exactly this tool, whichever host's name was given."""
        own = self.starter
        if given in self.table or (own.other_tools and re.fullmatch(own.other_tools, given)):
            return given
        writing = own.host.writing
        # Some hosts' names for a server's tool are so plain that they would match any `two_words`.
        others = (other.host.writing for other in starters().values() if other.preferred)
        for pattern in (other.server_tool_pattern for other in others if other.server_tool and writing.server_tool):
            if parts := re.fullmatch(pattern, given):
                written = writing.server_tool.format(server=parts["server"], tool=parts["tool"] or "*")
                return written if re.fullmatch(writing.server_tool_pattern, written) else ""
        for tools in (self.table, *(dialect.tools for dialect in DIALECTS.hosts.values())):
            near, exact = ((given,), True) if given in tools else counterpart(given, tools)
            if exact and (tool := near[0] if tools is self.table else self._tool_for(tools[near[0]].role)):
                return tool
        return ""

    def _nearest(self, given: str) -> str:
        """By spelling, and failing that by what the name says: `search_web` searches the web."""
        bare = given.partition("(")[0].strip()
        if tool := self._same(bare) or next(iter(counterpart(bare, self.table)[0]), ""):
            return tool
        roles = needs(re.sub(r"[_-]+|(?<=[a-z])(?=[A-Z])", " ", bare)).roles
        return self._tool_for("edit" if "edit" in roles else roles[0]) if roles else ""
