"""Cursor's hooks, in a project or a plugin."""

from catalog.dialects.cursor.tables import HOST
from catalog.dialects.kit import hooks
from catalog.dialects.kit.programs import scan_programs
from catalog.dialects.kit.reader import Reader
from catalog.model import Detail, KeyPath
from catalog.rules.lint import BROKEN_HOOK
from catalog.rules.references import MISSING_REFERENCE
from catalog.rules.settings import MISSING_KEY
from catalog.syntax.document import Document
from catalog.tree.paths import join

_NO_VERSION = MISSING_KEY.fault(
    "cursor-hooks-version",
    "The file has no `version`, and Cursor is reported to refuse a project's hooks without it",
    'Add `"version": 1`.',
    "warning",
)
_BESIDE = MISSING_REFERENCE.fault(
    "cursor-script-beside",
    "`{found}` lies beside this file, but Cursor runs these hooks from the root of the {other}",
    "Write `{suggestion}`.",
    "warning",
)
_CLAUDES_FORMAT = BROKEN_HOOK.fault(
    "cursor-hooks-format",
    "These hooks are in Claude Code's format, which Cursor does not document for its plugins",
    "Use Cursor's events, each with a flat list of handlers.",
    "note",
)


def has_own_events(document: Document) -> bool:
    """Copilot has some of the same events, but other keys for a command."""
    events, handlers = hooks.events_of(document), hooks.handlers_in(document)
    if any(document.mapping(*handler.keys).keys() & {"bash", "powershell"} for handler in handlers):
        return False
    return any(event in HOST.hooks.events for event in events) and not any(event[:1].isupper() for event in events)


def is_in_claudes_format(document: Document, top: KeyPath = ("hooks",)) -> bool:
    return any(event[:1].isupper() and document.sequence(*top, event, 0, "hooks") for event in document.mapping(*top))


def check_events(reader: Reader, document: Document, top: KeyPath) -> None:
    if reader.claim.form == "plugin" and is_in_claudes_format(document, top):
        reader.report(_CLAUDES_FORMAT, document.key_span(*top))
        scan_programs(reader, document, top)
        return
    if document.get(*top) is not None:
        reader.validate(document, "cursor-hook-events", "warning", top)
    start, tree = len(reader.references), reader.files.tree
    hooks.check_hooks(reader, document, top)
    for reference in reader.references[start:]:
        if len(paths := reference.paths) == 2 and not tree.is_file(paths[0]) and tree.is_file(paths[1]):
            right = join(paths[1].removeprefix(reader.scope).lstrip("/"))
            detail = Detail(reference.text, other=reader.claim.form or "project", suggestions=(right,))
            reader.report(_BESIDE.about(detail), reference.span)


def read_hooks(reader: Reader) -> None:
    document = reader.lenient_data("cursor-hooks")
    if reader.claim.form != "plugin" and hooks.events_of(document) and "version" not in document.mapping():
        reader.report(_NO_VERSION)
    check_events(reader, document, ("hooks",))
    reader.add(hooks.hook_entry(reader, document, f"{reader.group or 'cursor'}-hooks"))
