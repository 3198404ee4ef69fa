"""What one host can hold of a definition, and so what is lost and gained. It writes and analyses nothing."""

from collections.abc import Mapping
from typing import NamedTuple

from catalog.dialects.kit.host import Host
from catalog.dialects.kit.permissions import granted
from catalog.dialects.kit.writing import Form
from catalog.model import Value
from catalog.port import placeholders
from catalog.port.definition import Definition, Remark
from catalog.port.naming import name_for
from catalog.port.serializing import Bare
from catalog.port.servers import server_fields
from catalog.port.tool_mapping import FittedTools, capabilities_of, fit_approved, fit_tools
from catalog.text.wording import noun

_NO_CHOICE = ("", "inherit")


class Fitted(NamedTuple):
    kind: str  # in the host
    name: str
    form: Form
    fields: Mapping[str, Value]
    prompt: str
    manual: bool
    capabilities: tuple[str, ...]  # as `list` will give them
    gains: tuple[str, ...]
    wider: tuple[Remark, ...]  # limits that the host cannot express
    losses: tuple[Remark, ...]

    @property
    def path(self) -> str:
        """From the top of a project."""
        return self.form.path.format(name=self.name.replace(":", "/"))


def kind_in(definition: Definition, host: Host) -> str:
    """A skill stands in for a command, and for instructions that the host cannot apply as they ask. Empty: nothing can."""
    form = host.writing.forms.get(definition.kind)
    if form and (definition.kind != "instructions" or definition.applies in form.applies):
        return definition.kind
    return "skill" if definition.kind != "agent" and "skill" in host.writing.forms else ""


def fit(definition: Definition, host: Host) -> Fitted:
    """The host must have a form for it: see `kind_in`."""
    return _Fitting(definition, host).fitted()


class _Fitting:
    def __init__(self, definition: Definition, host: Host) -> None:
        self.definition, self.host = definition, host
        self.kind = kind_in(definition, host)
        self.form = host.writing.forms[self.kind]
        self.fields: dict[str, Value] = {}
        self.losses = list(definition.left_behind)
        self.wider = list(definition.limits)

    def fitted(self) -> Fitted:
        definition, form = self.definition, self.form
        name = name_for(definition.name, self.kind, self.host)
        prompt = placeholders.render(definition.prompt, form.placeholders, self.host.label)
        had = definition.capabilities
        if had is None:
            own = definition.tools if self.kind == "agent" else (*(definition.tools or ()), *definition.approved)
            had = granted((), *capabilities_of(own, definition.denied), *self._injected(prompt))
        self._header(name)
        holds = self._tools(fit_tools(self.host, self.kind, definition.tools, definition.denied, had))
        if definition.approved:
            holds += self._tools(fit_approved(self.host, self.kind, definition.approved, had))
        if prompt.commands or prompt.has_files:
            holds = granted((), *holds, *self._injected(prompt))
            self._consent(prompt)
        self._model()
        self._companions()
        self._settings()
        self.losses += prompt.losses
        if self.kind == "agent" or not self.losses:
            said = {loss.what for loss in self.losses}.union(holds)
            self.losses += (Remark(lost, "is no longer among its capabilities") for lost in had if lost not in said)
        gains = tuple(capability for capability in holds if capability not in had)
        wider, losses = tuple(dict.fromkeys(self.wider)), tuple(dict.fromkeys(self.losses))
        return Fitted(self.kind, name, form, self.fields, prompt.text, definition.manual, holds, gains, wider, losses)

    def _no_place(self, what: str) -> Remark:
        return Remark(what, f"has no place in {self.host.label}'s {noun(self.kind, 2)}")

    def _header(self, name: str) -> None:
        definition, form = self.definition, self.form
        description = definition.description.strip()
        if definition.kind == "instructions" and self.kind == "skill" and definition.patterns:
            description = (
                f"Use when working on files that match {', '.join(definition.patterns)}. {description}".strip()
            )
            why = f"no longer applies by itself: {self.host.label} gets a skill, which the model may load"
            self.losses.append(Remark(", ".join(definition.patterns), why))
        if 0 < form.description_limit < len(description):
            description = description[: form.description_limit - 1] + "…"
            self.losses.append(Remark("description", f"is cut at {form.description_limit:,} characters"))
        if "name" in form.header:
            self.fields["name"] = name
        if "description" in form.header and (description or "name" in form.header):
            self.fields["description"] = description or name
        elif description:
            self.losses.append(self._no_place("description"))
        self.fields |= form.fixed
        if self.kind == "instructions":
            if definition.applies == "files":
                line = ",".join(definition.patterns)
                forms: dict[str, Value] = {"list": definition.patterns, "line": line, "bare": Bare(line)}
                self.fields[form.patterns_key] = forms[form.patterns_as]
            self.fields |= form.applies[definition.applies]

    def _tools(self, tools: FittedTools) -> tuple[str, ...]:
        self.fields |= tools.fields
        self.losses += tools.losses
        self.wider += tools.wider
        return tools.capabilities

    def _injected(self, prompt: placeholders.WrittenPrompt) -> tuple[str, ...]:
        return (*(self.form.placeholders.file_grants if prompt.has_files else ()), "shell" if prompt.commands else "")

    def _consent(self, prompt: placeholders.WrittenPrompt) -> None:
        runs, label = self.form.placeholders.shell_runs, self.host.label
        is_approved = any("shell" in tool.roles for tool in self.definition.approved)
        for command in prompt.commands:
            if runs == "unasked" and not self.definition.runs_unasked:
                self.wider.append(Remark(command, f"is run by {label} without asking"))
            elif runs == "by-rule" and not is_approved:
                self.losses.append(Remark(command, f"is run by {label} only once a permission rule allows it"))

    def _model(self) -> None:
        model, origin = self.definition.model, self.definition.origin
        if model in _NO_CHOICE:
            return
        if not self.form.model_key:
            self.losses.append(self._no_place("model"))
        elif origin in ("", self.host.name) or placeholders.compiled(self.host.writing.models).fullmatch(model):
            self.fields[self.form.model_key] = model
        else:
            self.losses.append(Remark("model", f"is `{model}`, which {self.host.label} is not known to have"))

    def _companions(self) -> None:
        definition, form, host = self.definition, self.form, self.host
        if definition.skills and form.skills_key:
            self.fields[form.skills_key] = definition.skills
        if definition.skills and not (form.skills_key and form.preloads_skills):
            self.losses.append(Remark("skills", f"are not loaded at the start by {host.label}"))
        if definition.agent and form.agent_key:
            self.fields |= {**form.with_agent, form.agent_key: definition.agent}
        elif definition.agent:
            self.wider.append(Remark("agent", f"cannot be chosen in {host.label}, so the main agent runs it"))
        if definition.servers:
            self.fields |= server_fields(definition.servers, form.servers, host.label, self.losses)

    def _settings(self) -> None:
        for name, value, written in self.definition.settings:
            if key := self.form.settings.get(name):
                self.fields[key] = value
            else:
                self.losses.append(self._no_place(written or name))
        if self.definition.manual and self.form.manual is None:
            self.wider.append(
                Remark("manual start", f"cannot be required in {self.host.label}, so a model may start it too")
            )
        elif self.definition.manual:
            self.fields |= self.form.manual or {}
