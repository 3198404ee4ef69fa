"""Fills a starter template from the requirements."""

import re
from functools import cache
from typing import NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from catalog.port.serializing import yaml_value
from catalog.port.tool_mapping import tool_for
from catalog.scaffold import markdown_text
from catalog.scaffold.action_needs import is_vague
from catalog.scaffold.description_actions import job_of
from catalog.scaffold.description_needs import JobNeeds, job_needs
from catalog.scaffold.escaping import Escaper, with_tool_names
from catalog.scaffold.grants import GUESSED, Ask, Grants, Reason
from catalog.scaffold.host_file import host_file, marked
from catalog.scaffold.languages import Note
from catalog.scaffold.originals import ABILITIES, Originals
from catalog.scaffold.prompt_inputs import PromptInputs, gather_inputs
from catalog.scaffold.requirements import Requirements
from catalog.scaffold.starters import FOLDER, Starter, StarterForm
from catalog.tree.base import Tree

_INITIALS = frozenset({"ai", "api", "cli", "css", "html", "json", "pdf", "pr", "qa", "seo", "sql", "ui", "ux"})
_PROMPTS = {"agent": "common/agent.md.j2"}
_GENERAL_STEPS = (
    "Work out from the request what is wanted, and what it applies to",
    "Do the job, one part at a time",
    "Check the result against the request before you answer",
)
_REVIEW_NOTE = (
    "These instructions are a best guess from a vague request, and need review. Say what you assumed when you answer."
)


class DraftText(NamedTuple):
    text: str
    tools: dict[str, list[Reason]]
    toolless: list[str]
    notes: list[Note]


def draft(
    wanted: Requirements, starter: Starter, form: StarterForm, tree: Tree | None, ask: Ask | None = None
) -> DraftText:
    prose = Escaper(form)
    context = gather_inputs(wanted, form, prose, tree)
    job = job_of(wanted.description)
    needed = job_needs(job)
    grants = Grants(starter, form, ask)
    understood = _earn_tools(grants, wanted, needed, context)
    vague = is_vague([wanted.description, *context.steps]) or not (understood or context.steps or job.steps)
    notes = [Note("vague")] if vague else []
    summary = wanted.description
    if 0 < form.description_limit < len(summary):
        summary = summary[: form.description_limit - 1] + "…"
        notes.append(Note("shortened", {"limit": form.description_limit}))
    if wanted.model and not form.takes_model:
        notes.append(Note("model_unlisted", {"model": wanted.model}))
    elif wanted.model not in ("", "inherit") and not re.fullmatch(starter.host.writing.models or ".+", wanted.model):
        notes.append(Note("model_unknown", {"model": wanted.model}))
    originals = Originals()
    # Steps that were made from the description say it all, so it is not said again above them.
    own_steps = () if wanted.actions or vague or summary != wanted.description else job.steps
    stated = " ".join(f"{step}." for step in job.steps) if summary == wanted.description else ""
    stated = "" if own_steps else originals.english(stated or wanted.description, "Job", "See {}.")
    steps = originals.steps([*context.steps, *(() if wanted.actions else own_steps or _GENERAL_STEPS)])
    given = originals.english(wanted.input, "Input", "what {} names")
    rules = originals.rules(wanted.special_requirements)
    output = originals.english(wanted.output, "Output", "Answer as {} says.")
    request = originals.english(wanted.original_request, "As first asked", "")
    if originals.texts:
        notes.append(Note("not_translated"))
    template = _templates().get_template(form.template or _PROMPTS.get(form.type, "common/prompt.md.j2"))
    text = template.render(
        name=wanted.name,
        summary=summary,
        tools=list(grants.reasons),
        by_mode=form.tools == "mode",
        type=form.type,
        title=_title(wanted),
        job=prose.safe(stated),
        input=prose.safe(given),
        input_placeholder=form.placeholders.get("input", ""),
        steps=[prose.safe(with_tool_names(step, grants.renamed)) for step in steps],
        output=prose.safe(output),
        special_requirements=[prose.safe(requirement) for requirement in rules],
        original_request=prose.safe(request),
        language=originals.language,
        originals={label: prose.safe(with_tool_names(text, grants.renamed)) for label, text in originals.texts.items()},
        files={path: form.file_link.format(path=path) or marked("file", path) for path in context.files},
        shell={prose.safe(markdown_text.code_span(command)): marked("shell", command) for command in context.shell},
        abilities={
            tool: ABILITIES.get(grants.table[tool].role if tool in grants.table else tool) for tool in grants.reasons
        },
        read_only=needed.read_only and not wanted.actions and not wanted.tools,
        vague=vague,
        review_note=_REVIEW_NOTE,
    )
    if not form.template:
        hint = " ".join(prose.with_own_placeholder(wanted.input).split())
        model = wanted.model if form.takes_model else ""
        text, remarks = host_file(grants, name=wanted.name, description=summary, prompt=text, hint=hint, model=model)
        notes += remarks
    return DraftText(text, grants.reasons, grants.toolless, [*notes, *grants.notes, *context.notes, *prose.notes])


def _title(wanted: Requirements) -> str:
    """A word keeps the capitals that the user gave it, as in `PDF`."""
    spelt = {word.lower(): word for word in re.findall(r"\w+", wanted.description) if word[1:] != word[1:].lower()}
    words = wanted.name.split("-")
    return " ".join(spelt.get(word) or (word.upper() if word in _INITIALS else word.capitalize()) for word in words)


def _earn_tools(grants: Grants, wanted: Requirements, job: JobNeeds, context: PromptInputs) -> bool:
    """Returns whether anything said what it needs."""
    form = grants.form
    for name in filter(None, wanted.tools):
        grants.by_name(name)
    for command in context.shell if form.tools == "approve" else ():
        host = grants.starter.host
        grants.grant(host.writing.limited_tool.format(tool=tool_for(host, "shell"), pattern=command), f"run {command}")
    understood = grants.for_actions(context.unserved)
    # Actions or tools that are given say what is wanted more exactly than a description does.
    described = not (wanted.actions or wanted.tools)
    if described:
        understood = grants.for_job(job, wanted.description) or understood
    if not understood and (described or context.unserved) and not grants.reasons and form.limits_tools:
        grants.for_roles(("read", "list"), GUESSED)
    return understood or bool(wanted.tools)


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=FileSystemLoader(FOLDER),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    templates.filters |= {
        "yaml": yaml_value,
        "sentence": markdown_text.sentence,
    }
    return templates
