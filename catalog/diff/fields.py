"""How two versions of one entry differ, field by field."""

import hashlib
import re
from collections.abc import Callable, Iterable, Iterator

from catalog.diff.formatting import plain, same_prompt, words
from catalog.diff.model import FieldChange, FieldValue, Sources
from catalog.model import Entry, Hidden
from catalog.syntax import quotable, secrets
from catalog.syntax.files import Files
from catalog.text.cost import cost
from catalog.tree.base import Unreadable
from catalog.tree.paths import parent

PROMPT, COST, TOOLS, FILES, OTHER_KEYS = "prompt", "context_cost", "tools", "files", "other_keys"

_WORD = re.compile(r"\w+")
_LARGE_FILE_POINTER = re.compile(rb"version \S+git-lfs\S+\noid sha256:([0-9a-f]{64})\n")


def _text(text: str) -> str | None:
    return words(text) or None


def _items(items: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted({words(item) for item in items} - {""}))


def _labelled(*parts: str) -> str:
    return ": ".join(filter(None, parts))


def _notes(entry: Entry) -> tuple[str, ...]:
    notes = entry.notes
    texts = {name: getattr(notes, name) for name in ("advanced", "troubleshooting", "owner", "status")}
    return _items(
        [
            *(_labelled(name, text) for name, text in texts.items() if text),
            *(_labelled(*remedy) for remedy in notes.remedies),
            *(_labelled("example", example) for example in notes.examples),
            *(_labelled("former name", name) for name in notes.former_names),
        ]
    )


_FIELDS: dict[str, Callable[[Entry], FieldValue]] = {
    "name": lambda entry: entry.name,
    "path": lambda entry: entry.path,
    "title": lambda entry: _text(entry.title),
    "description": lambda entry: _text(entry.description),
    "when_to_use": lambda entry: _text(entry.usage.when_to_use),
    "model": lambda entry: _text(entry.model),
    TOOLS: lambda entry: None if entry.abilities.tools is None else _items(use.text for use in entry.abilities.tools),
    "capabilities": lambda entry: entry.abilities.capabilities,
    "shell_commands": lambda entry: _items(entry.abilities.shell_commands),
    "commands": lambda entry: _items(_labelled(command.usage, command.description) for command in entry.usage.commands),
    "parameters": lambda entry: _items(
        _labelled(item.name, item.type, "required" if item.required else "", item.description)
        for item in entry.usage.parameters
    ),
    "steps": lambda entry: tuple(words(_labelled(step.actor, step.label, step.detail)) for step in entry.outline.steps),
    "sections": lambda entry: _items(
        _labelled(part.title, *item) for part in entry.outline.sections for item in part.items
    ),
    "settings": lambda entry: _items(_labelled(*fact) for fact in entry.outline.facts),
    "variables": lambda entry: _items(entry.abilities.variables),
    "tags": lambda entry: _items(entry.tags),
    "notes": _notes,
}


def field_changes(old: Entry, new: Entry, sources: Sources) -> tuple[FieldChange, ...]:
    found = [] if old == new else [change for change in _modelled(old, new) if not _is_key_order(change, old, new)]
    return (*found, *_other_keys(old, new, found), *_bundled(old, new, sources))


def _modelled(old: Entry, new: Entry) -> Iterator[FieldChange]:
    for name, value in _FIELDS.items():
        if value(old) != value(new):
            yield FieldChange(name, value(old), value(new))
    rewritten = not same_prompt(old.prompt.text, new.prompt.text, new.prompt.language)
    introduced = any(_FIELDS[name](old) != _FIELDS[name](new) for name in ("name", "description", "when_to_use"))
    if old.basic != new.basic and old.notes.path and not (introduced or rewritten):
        yield FieldChange("basic", old.basic, new.basic)
    if (before := _dependencies(old, rewritten)) != (after := _dependencies(new, rewritten)):
        yield FieldChange("dependencies", before, after)
    if rewritten:
        yield FieldChange(PROMPT, masked_prompt(old), masked_prompt(new))
    if (rewritten or introduced or old.usage.preloaded != new.usage.preloaded) and sum(cost(old)) != sum(cost(new)):
        yield FieldChange(COST, sum(cost(old)), sum(cost(new)))


def masked_prompt(entry: Entry) -> str:
    return secrets.mask(entry.prompt.text, prose=entry.prompt.language == "markdown")


def _is_key_order(change: FieldChange, old: Entry, new: Entry) -> bool:
    """A dialect may word these fields from a mapping's keys, whose order means nothing."""
    return (
        change.field in ("description", "settings")
        and sorted(_WORD.findall(str(change.old))) == sorted(_WORD.findall(str(change.new)))
        and plain(_settings(old)) == plain(_settings(new)) != {}
    )


def _dependencies(entry: Entry, in_prose: bool) -> tuple[str, ...]:
    """As written. What prose refers to also depends on the rest of the tree, which is no change to this entry."""
    tools = {use.text for use in entry.abilities.tools or ()}
    counted = [one for one in entry.references if one.declared]
    if in_prose:
        counted += (one for one in entry.references if one.answer.target or one.severity in ("error", "warning"))
    return _items(one.text for one in counted if one.text not in tools)


def _other_keys(old: Entry, new: Entry, found: list[FieldChange]) -> list[FieldChange]:
    """Keys whose change no field shows, such as hooks or a server's arguments. Their values may be secret."""
    before, after = _settings(old), _settings(new)
    if before == after:
        return []
    shown = {change.field for change in found}
    if PROMPT in shown and new.prompt.language != "markdown":
        return []  # the data is the prompt

    def differs(key: str) -> bool:
        was, now = before.get(key), after.get(key)
        if (key in before, plain(was)) == (key in after, plain(now)):
            return False
        # A value can look modelled by chance, so some field must have changed, unless only its form did.
        explained = shown - {"path"} or (key in before and key in after and _names(was) == _names(now))
        return not (explained and _is_modelled(was, old) and _is_modelled(now, new))

    keys = [key for key in sorted({*before, *after} - shown) if differs(key)]
    if not keys:
        return []
    return [FieldChange(OTHER_KEYS, *(tuple(key for key in keys if key in side) for side in (before, after)))]


def _names(value: object) -> set[str]:
    """Names mean the same in a list as with commas or spaces between, and in any order."""
    items = value if isinstance(value, tuple) else [value]
    return {name for item in items for name in re.findall(r"[^,\s]+", str(plain(item)))}


def _settings(entry: Entry) -> dict[str, object]:
    return {setting.key: setting.value for setting in entry.settings}


def _is_modelled(value: object, entry: Entry) -> bool:
    """Whether all that a key says is in the entry's fields, where a change to it has been seen already."""
    if value is None:
        return True
    if isinstance(value, tuple):
        return all(_is_modelled(item, entry) for item in value)
    if isinstance(value, dict):
        return False
    known = {
        entry.name,
        *(words(text) for text in (entry.title, entry.description, entry.usage.when_to_use, entry.prompt.text)),
    }
    known |= {entry.model, *entry.tags, *(item.name for item in entry.usage.parameters)}
    known |= {use.text for use in entry.abilities.tools or ()} | {ref.text for ref in entry.references if ref.declared}
    known |= {part for _, fact in entry.outline.facts for part in (fact, *fact.split(", "))}
    if isinstance(value, Hidden):
        return value in (quotable.hidden_value(text, ()) for text in known)
    text = str(value).lower() if isinstance(value, bool) else words(str(value))
    return text in known or any(set(re.split(gap, text)) <= known for gap in (r" ?, ?", r",? "))


def _bundled(old: Entry, new: Entry, sources: Sources) -> list[FieldChange]:
    """Only the files that differ: one that is on both sides of the result was edited."""
    before, after = _digests(old, sources.base), _digests(new, sources.head)
    gone = tuple(name for name, digest in before.items() if after.get(name) != digest)
    come = tuple(name for name, digest in after.items() if before.get(name) != digest)
    return [FieldChange(FILES, gone, come)] if gone or come else []


def bundled_paths(entry: Entry) -> dict[str, str]:
    """By their names in the entry's folder, which stay the same when it moves."""
    folder = parent(entry.path or "")
    return {path.removeprefix(folder + "/"): path for path in entry.bundled}


def _digests(entry: Entry, files: Files) -> dict[str, str]:
    return {name: file_digest(path, files) for name, path in bundled_paths(entry).items()}


def is_large_file_pointer(data: bytes) -> bool:
    return bool(_LARGE_FILE_POINTER.match(data))


def file_digest(path: str, files: Files) -> str:
    if path in files.whole_tree.broken:
        return files.whole_tree.listing.links.get(path, "")
    try:
        data = files.whole_tree.read_file(files.whole_tree.real_path(path))
    except Unreadable:
        return ""
    if pointer := _LARGE_FILE_POINTER.match(data):
        return pointer[1].decode()  # a commit holds this pointer, where a checkout holds the file
    return hashlib.sha256(data if b"\0" in data else data.replace(b"\r\n", b"\n")).hexdigest()
