"""Weighs the parts of a description, to tell what its job needs.

The main clause decides whether the agent is an onlooker: one that reviews, researches or advises. An onlooker earns
write and shell only by its own actions. Any other agent earns them by side mentions too.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from catalog.scaffold.action_needs import Needs, any_of, needs
from catalog.scaffold.description_actions import Job
from catalog.scaffold.languages import language

_CHANGING = ("create", "edit")
_POWERS = {"write": frozenset(_CHANGING), "shell": frozenset({"shell"})}
_READ_ONLY = re.compile(
    r"^(?:\S+ ){0,3}?\(?read.only\b|[.;:—] read.only\b|\b(?:is|strictly) read.only\b|\(read.only\)"
    r"|\b(?:never|not|without) (?:modif|edit|chang)\w* (?:any ?)?(?:files|thing)(?:[.,;]|$| or\b| and\b| —)",
    re.I,
)
# Weaker than the above: one that writes no code may still write a report.
_HANDS_OFF = re.compile(
    r"\b(?:never|not|without|no) (?:\w+ (?:or|and) )?(?:modif|edit|chang|writ|implement|fix|appl)\w*"
    r"(?: (?:any |the )?(?:code|files|fixes|changes|them|it)\b|[.,;]|$)|\b(?:report|review|advisory|analysis).only\b",
    re.I,
)
_NAMED_FILE = re.compile(
    r"(?:^\w+|\b(?:to|into|under|at)) (?:(?!of |for |with |on |from )\S+ ){0,4}(?:files?\b(?![:/])|disk\b|\S*\w(?:\.[a-z]{2,4}\b|/(?!\w)))"
)
# A title names the agent first, then its field, and last what it works on, which implies nothing.
_TITLE_FIELD = re.compile(
    r":|\(| [—–-] | (?:for|in|with|on|focused) "
    r"|(?:(?<=[eo]r)|(?<=ist|ert)) \w+ing (?!(?:\w+ )?(?:specialist|expert|agent|engineer|assistant)\b)"
)
_PERSON = re.compile(r"(?:er|or|[iy]st|ect|ant|ic)$")
_TITLE_OBJECT = re.compile(r" (?:against|between|of|after|before|by|from|to|using) ")


class Need(NamedTuple):
    words: str  # of the description
    needed: Needs


class JobNeeds(NamedTuple):
    found: Sequence[Need]
    read_only: bool = False  # it says so, and none of its actions writes
    doubts: Sequence[tuple[str, str]] = ()  # words, and the power that they may call for


class _Title(NamedTuple):
    roles: tuple[str, ...] = ()
    kinds: frozenset[str] = frozenset()


def job_needs(job: Job) -> JobNeeds:
    if not job.affirmed:
        return JobNeeds([Need(job.text, needs(job.text))])
    title = _title(job.title)
    # "A specialist that runs the checks" says more by its clause than by its noun.
    if "practitioner" in title.kinds and _verb_kinds(job.actions) and f"{job.title} that " in job.text:
        title = _Title()
    read_only = _says_read_only(job)
    onlooker = read_only or _is_onlooker(job, title)
    found = _earning(job, title, onlooker=onlooker)
    writing = [need for need in found if _has("write", [need])]
    if read_only and not any(_NAMED_FILE.search(need.words) for need in writing):
        found = [Need(words, _without(needed, _CHANGING)) for words, needed in found]
        doubts = [(need.words, "write") for need in writing]
    else:
        doubts = [] if read_only else list(_doubts(job, found, onlooker=onlooker and "practitioner" not in title.kinds))
    # An unknown action matters only as a step of the prompt, and only while there is a power left to earn.
    settled = read_only or "onlooker" in title.kinds or all(_has(power, found) for power in _POWERS)
    found = [need for need in found if need.needed.understood or (need.words in job.steps and not settled)]
    whole = Need(job.text, Needs(("read", "list"), understood=True) if onlooker else Needs())
    return JobNeeds(found or [whole], read_only and not writing, doubts if found else ())


def _says_read_only(job: Job) -> bool:
    """In "adds a read-only mode", it is not the agent that is read-only."""
    return bool(_READ_ONLY.search(job.text)) and not any(
        _verb_kind(action) in ("making", "") and re.match(r"(?:\S+ ){1,3}read.only \w", action)
        for action in job.actions[:1]
    )


def _earning(job: Job, title: _Title, *, onlooker: bool) -> list[Need]:
    """The title, its own actions, and each side mention that adds a role to those."""
    withheld = (*_CHANGING, *(() if "operator" in title.kinds else ("shell",))) if onlooker else ()
    implied = _without(Needs(title.roles, understood=True), withheld)
    found = [Need(job.title, implied)] if implied.roles else []
    found += [_need(action, onlooker=onlooker) for action in job.actions]
    for need in _side_needs(job, onlooker=onlooker):
        if not set(need.needed.roles) <= {role for earlier in found for role in earlier.needed.roles}:
            found.append(need)
    return found


def _is_onlooker(job: Job, title: _Title) -> bool:
    verbs = _verb_kinds(job.actions)
    if "maker" in title.kinds:
        return verbs[:1] == ["judging"] and "making" not in verbs
    if _HANDS_OFF.search(job.text) or ("onlooker" in title.kinds and "operator" not in title.kinds):
        return True
    occasions = _verb_kinds(job.occasions)
    if not verbs or (job.opens_with_occasion and verbs[0] == "looking" and occasions[:1] == ["making"]):
        verbs = occasions if title.kinds <= {"planner"} else []
    elif title.roles and "making" in verbs:
        return False
    return bool(verbs) and verbs[0] != "making"


def _verb_kinds(actions: Sequence[str]) -> list[str]:
    return list(filter(None, map(_verb_kind, actions)))


def _verb_kind(action: str) -> str:
    """Empty for a verb such as "follows" or "handles", which does not say what kind of job it is."""
    need = _need(action)
    if any(_has(power, [need]) for power in _POWERS):
        return "making"
    if not need.needed.understood or re.match(_words("neutral_verbs"), action, re.I):
        return ""
    return "judging" if re.match(_words("judging_verbs"), action, re.I) else "looking"


def _need(action: str, *, onlooker: bool = False) -> Need:
    needed = needs(action, split=True)
    # What an onlooker "generates" is its answer, unless it names a file.
    if onlooker and needed.roles == ("create",) and not _NAMED_FILE.search(action):
        needed = needed if re.match(_words("saving_verbs"), action, re.I) else _without(needed, _CHANGING)
    return Need(action, needed)


def _side_needs(job: Job, *, onlooker: bool) -> Iterator[Need]:
    for need in (_need(action, onlooker=onlooker) for action in job.side_actions):
        # In "suggests changes to fix the leak" somebody else fixes; in "reviews it by running tests" the agent runs.
        means = re.search(rf"\b(?:by|including) \w+ing {re.escape(need.words.partition(' ')[2])}", job.text)
        if not onlooker or means or ("create" in need.needed.roles and _NAMED_FILE.search(need.words)):
            yield need
    if not onlooker:
        yield from map(_need, job.occasions)
    elif job.opens_with_occasion:
        yield from (_need(action, onlooker=True) for action in job.occasions if not (job.actions or job.title))
    for rule in language("en")["mentions"]:
        if (rule.get("onlookers") or not onlooker) and (words := _mention(rule["with"], job)):
            yield Need(words, Needs((*rule["roles"],), understood=True))


def _doubts(job: Job, found: Sequence[Need], *, onlooker: bool) -> Iterator[tuple[str, str]]:
    hints = language("en")["hints"]["onlookers" if onlooker else "others"]
    for power, pattern in hints.items():
        if not _has(power, found) and (words := _mention(pattern, job)):
            yield words, power


def _mention(pattern: str, job: Job) -> str:
    """In "migration plan" and "documentation review", it is the second word that names the job."""
    pattern = pattern.replace("<programs>", _words("programs"))
    found = re.search(rf"(?:{pattern})(?![ -]{_words('thoughts')})", job.affirmed, re.I)
    return found[0] if found else ""


def _title(title: str) -> _Title:
    """The last known word of a name decides, as in "documentation auditor". Failing that, the first of its field does."""
    rules = language("en")["titles"]
    title = re.sub(r"(?<=\w)-(?=\w)", " ", title.lower())
    name, *field = _TITLE_FIELD.split(_TITLE_OBJECT.split(title)[0])
    # Commas may be inside a name, as in "build, lint and type error fixer".
    if not (_PERSON.search(name) or re.search(_words("practitioners") + "$", name)):
        name, _, first = name.partition(",")
        field = [first] if first else field
    for part in (name, "".join(field[:1]).partition(",")[0]):
        heads = []
        for piece in re.split(",| and | & ", part):
            known = [(word.end(), word[0], rule) for rule in rules for word in re.finditer(_any(rule["words"]), piece)]
            heads += [max(known, key=lambda place: place[0])[1:]] if known else []
        # In "documentation and style reviewer", the last word is the head of both.
        if heads and _PERSON.search(heads[-1][0]):
            heads = [(word, rule) for word, rule in heads if _PERSON.search(word)]
        if heads:
            roles = dict.fromkeys(role for _, rule in heads for role in rule["roles"])
            return _Title((*roles,), frozenset(rule["kind"] for _, rule in heads))
    if re.search(_words("practitioners"), title):
        return _Title(("read", "list", "search", *_CHANGING), frozenset({"practitioner"}))
    return _Title()


def _has(power: str, found: Sequence[Need]) -> bool:
    return any(_POWERS[power].intersection(need.needed.roles) for need in found)


def _without(needed: Needs, roles: Sequence[str]) -> Needs:
    return needed._replace(roles=tuple(role for role in needed.roles if role not in roles))


def _words(key: str) -> str:
    return _any(language("en")["description_words"][key])


def _any(listed: str) -> str:
    return any_of(listed.split(","))
