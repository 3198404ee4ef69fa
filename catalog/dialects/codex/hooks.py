"""Codex's hooks, in a file of their own, in its configuration or in a manifest."""

import re
from dataclasses import replace

from catalog.dialects.codex.tables import HOST
from catalog.dialects.kit import hooks
from catalog.dialects.kit.reader import Reader
from catalog.model import Detail, KeyPath, Reference
from catalog.rules.lint import BROKEN_HOOK
from catalog.syntax.document import Document
from catalog.tree.paths import join

# The manual's way to reach a project's script, since Codex may be started in a subfolder.
_FROM_GIT_ROOT = re.compile(
    r"""\$\(git rev-parse --show-toplevel[^()]{0,40}\)["']?/([\w./@+-]{1,300}\.(?:sh|bash|py|[mc]?[jt]s|rb|ps1))"""
    r"""(?![^\s"';&|)])"""
)
_GUARDED = re.compile(r"(?:\[|\btest) +(?:! +)?-[efx] |\|\| *(?:true|:|exit 0)")
_SKIPPED = BROKEN_HOOK.fault(
    "codex-hook-type", "Codex skips a hook of type `{found}`", "Make it a hook of type `command`.", "warning"
)
_UNGROUPED = BROKEN_HOOK.fault(
    "codex-hook-ungrouped",
    "Codex runs only the handlers in a group's `hooks`, so this one never runs",
    "Put it in a list under `hooks`.",
    "error",
)


def check_events(reader: Reader, document: Document, top: KeyPath) -> None:
    if document.get(*top) is not None:
        reader.validate(document, "codex-hook-events", keys=top)
    known = {event for event in document.mapping(*top) if event in HOST.hooks.events}
    start = len(reader.findings)
    hooks.check_hooks(reader, document, top)
    # In config.toml, this table records which hooks the user trusts.
    reader.findings[start:] = [one for one in reader.findings[start:] if one.detail.found != "state"]
    for handler in hooks.handlers_in(document, top):
        if handler.event not in known:
            continue
        sort, command = document.text(*handler.keys, "type"), document.text(*handler.keys, "command")
        if len(handler.keys) == len(top) + 2 and command:
            reader.report(_UNGROUPED, document.key_span(*handler.keys, "command"))
        elif sort in ("prompt", "agent"):
            reader.report(_SKIPPED.about(Detail(sort)), document.span(*handler.keys, "type"))
        if not (reader.claim.form or reader.claim.bare):
            _refer_to_scripts(reader, document, (*handler.keys, "command"))


def _refer_to_scripts(reader: Reader, document: Document, keys: KeyPath) -> None:
    command = document.text(*keys)[:2000]
    for match in _FROM_GIT_ROOT.finditer(command):
        if not any(reference.text.endswith(match[1]) for reference in reader.references):
            paths = tuple(join(root, match[1]) for root in reader.scopes)
            span, is_optional = document.find(keys, match[1]), _GUARDED.search(command)
            reader.refer(Reference(match[1], span, "file", None if is_optional else "error", paths, declared=True))


def read_hooks(reader: Reader) -> None:
    document = reader.data("codex-hooks")
    check_events(reader, document, ("hooks",))
    entry = hooks.hook_entry(reader, document, f"{reader.group or 'codex'}-hooks")
    reader.add(replace(entry, description=document.text("description") or entry.description))
