"""Small trees with their expected findings and facts, written as text.

    === title           starts a case; `[lf]` in it says that CRLF line ends change the verdict
    --- path            a file; in it, the line HEAD opens a header with a name and a description
    *** path...         sound definitions
    +++ path...         files of plain text
    config: {...}       the configuration, as YAML, before the first file

A line of a file ends with one mark for each finding on it: `<<< severity rule [words of the message] [-> suggestion]`,
where `-> nothing` holds that there is no suggestion. Every error and warning must be marked. Notes may be left
unmarked, unless the case has the fact `no notes`. Facts start with `>>>`; `FACTS` has their forms.
"""

import re
from typing import NamedTuple

import pytest
import yaml
from support import catalog_of

from catalog.graph.copies import find_copies
from catalog.levels.context import Context
from catalog.levels.install_steps import plugin_steps
from catalog.text.cost import cost


class Case(NamedTuple):
    title: str
    files: dict
    options: dict
    marks: list
    facts: list


def cases_in(folder):
    """Each case with LF line ends, and with CRLF, as parameters."""
    for file in sorted(folder.glob("*.txt")):
        for block in re.split(r"(?m)^=== ", file.read_text(encoding="utf-8"))[1:]:
            case = _parse(block)
            yield pytest.param(case, id=f"{file.stem}: {case.title}")
            if "[lf]" not in case.title:
                files = {path: text.replace("\n", "\r\n") for path, text in case.files.items()}
                yield pytest.param(case._replace(files=files), id=f"{file.stem}: {case.title}, CRLF")


def _head(path):
    *folders, file = path.split("/")
    name = folders[-1] if file == "SKILL.md" and folders else file.partition(".")[0]
    return f"---\nname: {name}\ndescription: Checks tide tables.\n"


def _parse(block):
    title, *lines = block.rstrip("\n").split("\n")
    case, path = Case(title, {}, {}, [], []), None
    for line in lines:
        sign, _, rest = line.partition(" ")
        if sign == "---" and re.fullmatch(r"[\w.][^ ]*", rest):
            path = rest
            case.files[path] = ""
        elif sign in ("***", "+++"):
            case.files.update({name: f"{_head(name)}---\n" * (sign == "***") + "Go on.\n" for name in rest.split()})
        elif sign == ">>>":
            case.facts.append(rest)
        elif path is None:
            case.options.update(yaml.safe_load(line.removeprefix("config:")))
        else:
            text, *marks = line.split(" <<< ")
            number = case.files[path].count("\n") + 1
            for mark in marks:
                head = text == "HEAD" and "@name" in mark
                case.marks.append((path, number + head, mark.replace(" @name", "")))
            case.files[path] += _head(path) if text == "HEAD" else text + "\n"
    return case


def _fits(finding, path, line, mark):
    said, _, suggestion = mark.partition(" -> ")
    severity, rule, words = [*said.split(" ", 2), ""][:3]
    return (
        (finding.path, finding.span.line, finding.severity, finding.rule) == (path, line, severity, rule)
        and words in f"{finding.message} {finding.remedy}"
        and suggestion in ("", (*finding.detail.suggestions, "nothing")[0])
    )


def _entry(catalog, word):
    [entry] = [entry for entry in catalog.entries if word in (entry.id, entry.name)]
    return entry


def _edge(catalog, subject):
    name, _, text = subject.partition(" ")
    found = (reference.answer for reference in _entry(catalog, name).references if reference.text == text)
    return " ".join(dict.fromkeys(r.target or r.target_path or r.status for r in found))


def _reach(catalog, name):
    reached = catalog.reach.get(_entry(catalog, name).id, ())
    chains = ((one.capability, [getattr(catalog.by_id.get(i), "name", i) for i in one.chain]) for one in reached)
    return ", ".join(f"{capability} via {' '.join(chain)}" for capability, chain in chains)


def _copies(catalog, name):
    copies = find_copies(catalog.entries).get(_entry(catalog, name).id, ())
    return ", ".join(f"{copy.entry} {'identical' if copy.identical else 'drifted'}" for copy in copies)


def _names(catalog, identifiers):
    return " ".join(sorted(catalog.by_id[identifier].name for identifier in identifiers))


# `>>> fact subject = value`, where the subject starts with an entry's name or id. An empty value is written `none`.
FACTS = {
    "entries": lambda c, _: ", ".join(sorted(f"{e.dialect} {e.kind} {e.name}" for e in c.entries if e.path)),
    "implied": lambda c, _: " ".join(e.id for e in c.entries if not e.path),
    "skipped": lambda c, _: " ".join(item.path for item in c.skipped),
    "edge": _edge,
    "users": lambda c, name: _names(c, c.used_by.get(_entry(c, name).id, ())),
    "members": lambda c, name: _names(c, c.members.get(_entry(c, name).id, ())),
    "can": lambda c, name: " ".join(_entry(c, name).abilities.capabilities),
    "hosts": lambda c, name: " ".join(sorted(_entry(c, name).placement.hosts)),
    "reach": _reach,
    "access": lambda c, name: "; ".join(f"{x.type} {x.value}" for x in _entry(c, name).abilities.access),
    "copies": _copies,
    "cost": lambda c, name: "{} always, {} on use".format(*cost(_entry(c, name))),
    "basic": lambda c, name: _entry(c, name).basic,
    "typed": lambda c, name: _entry(c, name).usage.invocations[0].text,
    "get": lambda c, name: "; ".join(step.text for step in plugin_steps(_entry(c, name), Context(c))),
    "commands": lambda c, name: "; ".join(f"{x.usage}: {x.description}" for x in _entry(c, name).usage.commands),
    "sections": lambda c, name: ", ".join(section.title for section in _entry(c, name).outline.sections),
    "steps": lambda c, name: "; ".join(f"{x.actor} {x.label}".strip() for x in _entry(c, name).outline.steps),
    "bundled": lambda c, name: " ".join(_entry(c, name).bundled),
    "runs": lambda c, name: "; ".join(_entry(c, name).abilities.shell_commands),
}


def verify(case):
    catalog = catalog_of(case.files, **case.options)
    # The stand-in definitions all have one description.
    left, unmet = [finding for finding in catalog.findings if finding.rule != "colliding-description"], []
    for mark in case.marks:
        if found := next((finding for finding in left if _fits(finding, *mark)), None):
            left.remove(found)
        else:
            unmet.append(f"expected {mark}")
    shown = left if unmet or "no notes" in case.facts else [f for f in left if f.severity != "note"]
    unmet += [f"got {f.path}:{f.span.line} {f.severity} {f.rule} {f.message} {f.detail.suggestions}" for f in shown]
    for fact in (fact for fact in case.facts if fact != "no notes"):
        question, _, expected = fact.partition(" = ")
        verb, _, subject = question.partition(" ")
        if (actual := FACTS[verb](catalog, subject) or "none") != expected:
            unmet.append(f"{question} = {actual}, not {expected}")
    assert not unmet, "\n".join(unmet)
    assert catalog.entries or case.marks or case.facts, "the case holds nothing"
