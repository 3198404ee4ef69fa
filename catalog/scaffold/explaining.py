"""What the user is told about a new definition, in their language: a report, then an explanation for a newcomer."""

import shlex
from collections.abc import Iterator, Sequence

from catalog.scaffold.generation import NewDefinition
from catalog.scaffold.grants import Reason
from catalog.scaffold.languages import fill, language

_QUOTED_LENGTH = 160


def report(made: NewDefinition, *, dry_run: bool = False, prefix: str = "") -> Iterator[str]:
    """`prefix` leads from the working folder to the root."""
    texts = language(made.wanted.lang)
    lines, mode = texts["report"], made.place.form.tools
    values = _values(made, prefix) | {"dry_run": dry_run, "replaces": made.replaces, "round": made.round, "mode": mode}
    if not made.passed:
        yield fill(lines["failed"], values)
        return
    yield fill(lines["created"], values)
    yield fill(lines["passed" if made.entry else "unchecked"], values)
    yield fill(lines["no_list" if mode == "none" else mode if made.tools else "no_tools"], values)
    rows: dict[str, Sequence[Reason]] = {**made.tools}
    if made.toolless:
        rows[lines["needs_none"]] = made.toolless
    width = max(map(len, rows), default=0)
    for tool, reasons in rows.items():
        told = (f'"{_brief(reason)}"' if isinstance(reason, str) else lines[reason.key] for reason in reasons)
        yield f"  {tool:<{width}}  {', '.join(told)}"
    notes = (
        fill(texts["notes"][note.key], values | {key: _brief(str(value)) for key, value in note.values.items()})
        for note in made.notes
    )
    yield from (f"{lines['note']}: {note}" for note in dict.fromkeys(notes))


def explanation(made: NewDefinition, *, prefix: str = "") -> list[str]:
    wanted, form = made.wanted, made.place.form
    plugin = f"{made.entry.group}:" if made.entry and made.entry.group else ""
    call = form.call.format(name=wanted.name, prefix=plugin)
    values = _values(made, prefix) | {
        "kind": form.type,
        "listed": form.tools == "restrict",
        "syntax": form.syntax,
        "started": form.started,
        "call": f'"{call.removesuffix(":")}"' if call.endswith(":") else call,
        "example": f"{call} {_example_input(made)}".strip(),
        "description": _brief(wanted.description),
        "input": _brief(wanted.input),
        "folder": f"{prefix}{made.place.folder}/" if made.place.folder else prefix or "./",
        "placeholders": dict.fromkeys(("input", "file", "shell"), "") | dict(form.placeholders),
    }
    return [line for text in language(wanted.lang)["explanation"] if (line := fill(text, values))]


def _values(made: NewDefinition, prefix: str) -> dict[str, object]:
    return {
        "name": made.wanted.name,
        "host": made.place.form.label or made.place.starter.label,
        "type": language(made.wanted.lang)["types"][made.place.form.type],
        "path": prefix + made.path,
    }


def _example_input(made: NewDefinition) -> str:
    wanted, form = made.wanted, made.place.form
    if wanted.example:
        text = _brief(wanted.example)
    elif wanted.input:
        text = f"<{_brief(wanted.input)}>"
    else:
        # An agent waits for a request, and its first action is one that it can serve.
        text = _brief((*wanted.actions, wanted.description)[0]) if form.started in ("delegated", "picked") else ""
    return shlex.quote(text) if form.quotes_input else text


def _brief(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= _QUOTED_LENGTH else text[: _QUOTED_LENGTH - 1] + "…"
