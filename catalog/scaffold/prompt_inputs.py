"""The files and shell output that a prompt needs: inserted by the host where it can, and otherwise left as steps."""

import re
import shlex
from dataclasses import dataclass, field

from catalog.model import CatalogError
from catalog.scaffold.action_needs import files_read, needs, shell_command
from catalog.scaffold.escaping import Escaper
from catalog.scaffold.languages import Note
from catalog.scaffold.markdown_text import code_span
from catalog.scaffold.requirements import Requirements
from catalog.scaffold.starters import StarterForm
from catalog.tree.base import Tree, Unreadable
from catalog.tree.paths import join, leaves_root

_CHANGING = frozenset({"create", "edit", "shell", "delegate"})
_PLAIN_PATH = re.compile(r"[\w./-]+")


@dataclass
class PromptInputs:
    files: list[str] = field(default_factory=list)
    shell: list[str] = field(default_factory=list)
    steps: list[str] = field(default_factory=list)
    unserved: list[str] = field(default_factory=list)  # the steps for which the model needs tools
    notes: list[Note] = field(default_factory=list)


def gather_inputs(wanted: Requirements, form: StarterForm, prose: Escaper, tree: Tree | None) -> PromptInputs:
    """`tree` is None when the prompt will run in other projects, whose files we cannot see."""
    context = PromptInputs()
    for given in wanted.files:
        path = join(given.replace("\\", "/"))
        if leaves_root(path) or not path:
            raise CatalogError(f"`{given}` is not a path inside the root. Give the file's path from there.")
        if _embeds_file(path, form, tree):
            context.files.append(path)
        else:
            context.steps.append(f"Read {code_span(path)}")
            if tree and "file" in form.placeholders and tree.find(path) is None:
                context.notes.append(Note("file_missing", {"path": path}))
    for command in wanted.shell:
        if not _embed_shell(command, context, form, prose):
            context.steps.append(f"Run {code_span(command)}")
    context.unserved += context.steps
    # The host fills placeholders in before the first step, so none may stand for a step that must wait for another.
    actions = list(wanted.actions)
    while actions and (command := shell_command(actions[0])) and _embed_shell(command, context, form, prose):
        context.steps.append(f"Study the output of {code_span(command)} above")
        del actions[0]
    changed = False
    for action in actions:
        context.steps.append(action)
        paths = files_read(action)
        if paths and not changed and all(_embeds_file(path, form, tree) for path in paths):
            context.files += paths
        else:
            context.unserved.append(action)
            changed = changed or not _CHANGING.isdisjoint(needs(action).roles)
        if not _balanced(action) and _is_shell_text(action, form):
            context.notes.append(Note("braces", {"command": shell_command(action) or action}))
    return context


def _is_shell_text(action: str, form: StarterForm) -> bool:
    opener = form.placeholders.get("shell", "").partition("command")[0]
    return bool(shell_command(action) or "shell" in needs(action).roles or (opener and opener in action))


def _embeds_file(path: str, form: StarterForm, tree: Tree | None) -> bool:
    if not (tree and "file" in form.placeholders and _PLAIN_PATH.fullmatch(path) and tree.is_file(path)):
        return False
    try:
        return not (form.file_hazard and re.search(form.file_hazard.encode(), tree.read(path)))
    except Unreadable:
        return False


def _embed_shell(command: str, context: PromptInputs, form: StarterForm, prose: Escaper) -> bool:
    written = prose.with_own_placeholder(command)
    if not _balanced(command):
        context.notes.append(Note("braces", {"command": command}))
    elif form.embeds_shell and re.fullmatch(form.embeds_shell, written) and _quotes_close(written):
        context.shell.append(written)
        context.notes.append(Note("shell_embedded", {"command": written}))
        return True
    elif form.embeds_shell:
        context.notes.append(Note("shell_as_step", {"command": command}))
    return False


def _balanced(text: str) -> bool:
    depth = 0
    for brace in re.findall(r"[{}]", text):
        depth += 1 if brace == "{" else -1
        if depth < 0:
            return False
    return depth == 0


def _quotes_close(command: str) -> bool:
    try:
        shlex.split(command)
    except ValueError:
        return False
    return True
