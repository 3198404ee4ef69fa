"""What a model carries all the time: one line per sub-agent, and one function definition per tool.

Both are made of `Entry.summary` and never of a composed level, so nothing of levels two and three can get in.
"""

import re
from collections.abc import Sequence
from itertools import count
from typing import Any

from catalog.discovery.entry_names import labels
from catalog.model import Catalog, Entry, Parameter
from catalog.search.terms import words
from catalog.syntax.invisible import by_number

HEADER = "=== SUB AGENTS ==="
_NAME_LENGTH = 64
_JSON_TYPES = ("string", "number", "integer", "boolean", "object", "array")


def sub_agents(catalog: Catalog, holder: Entry | None) -> list[Entry]:
    """The agents that an entry calls or holds; with no entry, all of them."""
    return _of_kind("agent", catalog, holder)


def tools(catalog: Catalog, holder: Entry | None) -> list[Entry]:
    return [holder] if holder and holder.kind == "tool" else _of_kind("tool", catalog, holder)


def _of_kind(kind: str, catalog: Catalog, holder: Entry | None) -> list[Entry]:
    if holder is None:
        return [entry for entry in catalog.entries if entry.kind == kind]
    refused = {use.text for use in holder.abilities.tools or () if use.refusal}
    called = (
        reference.answer.target
        for reference in holder.references
        if reference.answer.target
        and (reference.delegates or reference.relation == "tool")
        and reference.text not in refused
    )
    found = (catalog.by_id[target] for target in dict.fromkeys([*called, *catalog.members.get(holder.id, ())]))
    return [entry for entry in found if entry.kind == kind]


def left_out(kind: str, holder: Entry) -> list[str]:
    """The agents or tools that an entry lists, and of which the tree has no description."""
    unresolved = (reference for reference in holder.references if not reference.answer.target)
    if kind == "agent":
        names = [reference.text for reference in unresolved if reference.delegates and reference.relation != "tool"]
    else:
        names = [reference.text for reference in unresolved if reference.relation == "tool"]
        names += [use.text for use in holder.abilities.tools or () if not use.tool]
    return list(dict.fromkeys(names))


def sub_agent_block(agents: Sequence[Entry]) -> list[str]:
    lines = [f"📌 {label}: {agent.summary}" for label, agent in zip(labels(agents), agents, strict=True)]
    return [HEADER, *lines] if lines else []


def function_definitions(entries: Sequence[Entry]) -> list[dict[str, Any]]:
    functions: dict[str, dict[str, Any]] = {}
    for tool in entries:
        name = _function_name(tool.name, functions)
        parameters: dict[str, Any] = {
            "type": "object",
            "properties": {one.name: _property(one) for one in tool.usage.parameters},
        }
        if required := [one.name for one in tool.usage.parameters if one.required]:
            parameters["required"] = required
        functions[name] = {"name": name, "description": by_number(tool.summary), "parameters": parameters}
    return [{"type": "function", "function": function} for function in functions.values()]


def _function_name(name: str, taken: dict[str, Any]) -> str:
    """The API takes only unique names of ASCII letters, digits, `_` and `-`."""
    plain = name if name.isascii() else "_".join(words(name))
    base = re.sub(r"[^A-Za-z0-9_-]+", "_", plain)[:_NAME_LENGTH] or "tool"
    numbered = (f"{base[: _NAME_LENGTH - 1 - len(str(number))]}_{number}" for number in count(2))
    return next(one for one in numbered if one not in taken) if base in taken else base


def _property(parameter: Parameter) -> dict[str, Any]:
    schema: dict[str, Any] = {"type": parameter.type} if parameter.type in _JSON_TYPES else {}
    if parameter.type == "array":
        schema["items"] = {}  # the API refuses an array without it
    if parameter.description:
        schema["description"] = by_number(parameter.description)
    return schema
