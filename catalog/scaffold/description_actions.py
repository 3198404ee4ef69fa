"""Splits a description into the actions that it names, each as an order: "Fixes typos" gives "Fix typos".

Many English verbs are also nouns, so a word counts only where a verb can stand, and in the form that fits there.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from catalog.scaffold.action_needs import english_verbs, needs
from catalog.scaffold.languages import language, language_of

_EXAMPLES = re.compile(r"(?:<example|\**\bExamples?(?: \d)?:|\bTriggers? (?:on|phrases|include)\b).*", re.I | re.S)
_SENTENCE_END = re.compile(r"(?<!e\.g)(?<!i\.e)(?<!etc)[.!?](?:\s+|$)|;\s(?:and )?|\n")
_QUOTED_REQUEST = re.compile(r"[\"“]([^\"”]+)[\"”]")
_ASIDE = re.compile(r"`[^`]*`|\"[^\"]*\"|“[^”]*”|(?<!\w)'[^']*'(?!\w)|\([^()]*\)")
_WHEN_TO_USE = re.compile(
    r"(?:do not |don't |never )?(?:use|used|invoked?|called|triggered|dispatched|activated?) "
    r"(?:this|it|when|whenever|for|to|after|before|as|at|by|only|if|in|on|during|proactively|immediately)\b"
    r"|use:|must be used|delegates? here|when\b",
    re.I,
)
_WISH = re.compile(r"use (?:this (?:sub)?(?:agent|skill|command) |it )?(?:when you (?:need|want) )?to (?=\w)", re.I)
# What happens before or after the job is not the job.
_OCCASION = re.compile(r"\b(?:after|before|once)\b.*?(?= to |, then | — |$)", re.I)
_DENIAL = re.compile(r"\b(?:never|not|cannot|without|rather than|instead of|no)\b.*?(?=, then | but |$)|n't\b.*", re.I)
_READ_ONLY = re.compile(
    r"^(?:\S+ ){0,3}?\(?read.only\b|[.;:—] read.only\b|\b(?:is|strictly) read.only\b|\(read.only\)"
    r"|\b(?:never|not|without) (?:modif|edit|chang)\w+ (?:any ?)?(?:files|thing)\b",
    re.I,
)
_ADVICE = re.compile(r"suggest|recommend|propose|advise|plan|provide|review|audit|analy[sz]e|evaluate|assess", re.I)
# A title names the agent first, then its field, and last what it works on, which implies nothing.
_TITLE_FIELD = re.compile(r",|:| [—–-] | (?:for|in|with|on) ")
_TITLE_OBJECT = re.compile(r" (?:against|between|of the|after|before) ")
_ADVERBS = r"(?:(?:then|also|only|always|(?!apply|supply|reply)[a-z]+ly) )*"
_PLACES = re.compile(
    rf"(?:(?P<start>^|: | [—–-] )|(?P<joint>,? (?:and|or|then|&) |, )|(?P<subject>\b(?:that|who|which|it|agent) )"
    r"|(?P<purpose>(?<!how )(?<!what )(?<!ways )(?<!where )\b(?:to|can|will|helps?(?: you)?) )"
    rf"|(?P<means>\b(?:for|in|by|at|when|while|including|on):? )){_ADVERBS}(?=(?P<word>[A-Za-z]+(?:-[a-z]+)?)(?P<next>[ ,].*|(?<=ing)/.*|$))",
    re.I,
)
_FORMS_AT = {"start": ("s", "", "ing"), "subject": ("s",), "purpose": ("",), "means": ("ing",)}
_OBJECT = re.compile(r" (?:the|an?|each|every|all|any|it|its|them|their|your|whether|what|how)\b")
_NO_OBJECT = re.compile(r"$|,| (?:and|or|&) ")
_NO_VERB = re.compile(
    r" (?:of|are|is|access)\b| (?:\S+ )?(?:(?:sub)?agent|specialist|expert|engineer|mode|assistant)\b", re.I
)


class Job(NamedTuple):
    actions: tuple[str, ...]
    steps: tuple[str, ...] = ()  # the description as orders, if they say all that it says of the job
    title: str = ""  # the opening words, where they say what it is instead of what it does
    read_only: bool = False  # it says so itself
    affirmed: str = ""  # the description without its examples and denials


class _Verb(NamedTuple):
    place: str
    cut: int  # where the words that lead up to it start
    start: int
    end: int
    bare: str
    form: str


def job_of(description: str) -> Job:
    if language_of(description) != "en":
        return Job((description,))
    text = _EXAMPLES.sub("", description.replace("’", "'").replace("\\n", "\n")) or description
    sentences = [sentence for part in _SENTENCE_END.split(text) if (sentence := " ".join(part.split()))]
    actions: list[str] = []
    occasions: list[str] = []
    steps: list[str] = []
    title, whole = "", text.strip() == description
    for index, sentence in enumerate(sentences):
        when_to_use = bool(_WHEN_TO_USE.match(sentence))
        verbs = [verb for verb in _verbs(sentence) if verb.cut or not when_to_use]
        if verbs and verbs[0].cut == 0 and verbs[0].form != "ing":
            own = list(_orders(sentence, [verb for verb in verbs if _is_step(verb, verbs[0])]))
            steps += own
            actions += own
            # A verb inside a step, as in "by running the tests", counts only for a tool that the steps lack.
            inner = [verb for verb in verbs if not _is_step(verb, verbs[0]) and _is_own(verb, sentence, own)]
            actions += [order for order in _orders(sentence, inner) if not _adds_nothing(order, steps)]
        elif when_to_use:
            occasions += _orders(sentence, verbs)
        else:
            whole = False
            title = title or ("" if index else sentence[: verbs[0].cut if verbs else None].strip(" ,:"))
            actions += _orders(sentence, verbs)
    # "Use when writing SQL" tells what the user is doing, which is the job only if nothing else is.
    if not (any(map(_tells_the_job, steps)) or is_onlooker(title)):
        actions += occasions
    if not (actions or title_roles(title)):
        actions += [request for request in _QUOTED_REQUEST.findall(text) if needs(request).roles]
    if not steps and (wish := _WISH.match(sentences[0] if sentences else "")):
        steps += job_of(sentences[0][wish.end() :]).steps
    read_only = bool(_READ_ONLY.search(text))
    affirmed = " ".join(_DENIAL.sub("", sentence) for sentence in sentences)
    return Job(tuple(dict.fromkeys(actions)), tuple(steps) if whole else (), title, read_only, affirmed)


def title_roles(title: str) -> tuple[str, ...]:
    """What a title such as "Backend developer" implies. The first rule that fits decides."""
    with_field = _TITLE_OBJECT.split(title.lower())[0]
    parts = (_TITLE_FIELD.split(with_field)[0], with_field)
    rules = language("en")["titles"]
    return next((tuple(rule["roles"]) for part in parts for rule in rules if re.search(rule["with"], part)), ())


def hint_of(role: str, job: Job) -> str:
    """A word that may call for the role, wherever it stands."""
    found = re.search(language("en")["hints"][role], job.affirmed, re.I)
    return found[0] if found else ""


def is_onlooker(title: str) -> bool:
    roles = title_roles(title.partition(",")[0])
    return bool(roles) and {"edit", "create", "shell"}.isdisjoint(roles)


def _tells_the_job(step: str) -> bool:
    return needs(step).understood and not step.lower().startswith(("require", "do not"))


def _is_step(verb: _Verb, first: _Verb) -> bool:
    return verb.place in ("start", "joint") and verb.form == first.form


def _is_own(verb: _Verb, sentence: str, steps: list[str]) -> bool:
    """In "suggests changes to fix the leak" somebody else fixes; in "reviews it by running tests" the agent runs."""
    return sentence.startswith("by ", verb.cut) or not any(map(_ADVICE.match, steps))


def _adds_nothing(order: str, steps: list[str]) -> bool:
    return set(needs(order).roles) <= {role for step in steps for role in needs(step).roles}


def _verbs(sentence: str) -> Iterator[_Verb]:
    masked = sentence
    for pattern in (_ASIDE, _DENIAL, *([_OCCASION] if _WHEN_TO_USE.match(sentence) else [])):
        masked = pattern.sub(lambda hidden: "_" * len(hidden[0]), masked)
    forms: set[str] = set()
    last_end = -1
    for found in _PLACES.finditer(masked):
        place = next(name for name in (*_FORMS_AT, "joint") if found[name] is not None)
        word, rest = found["word"].lower(), found["next"]
        bare, form = english_verbs().get(word) or _unknown_verb(word, rest, opens=found.start() == 0)
        # After a comma, "writing style" is a thing and "writing a test" is an action.
        joined = (*forms, "ing") if not forms or _OBJECT.match(rest) else forms
        if not bare or form not in _FORMS_AT.get(place, joined) or _NO_VERB.match(rest):
            continue
        if place == "start" and found.start() and form != "s" and not _OBJECT.match(rest) and form != "ing":
            continue
        # After "reads the tests and", "builds" with no object is one more thing; after "reads and" it is a verb.
        follows_verb = found.start() == last_end
        if place == "joint" and not follows_verb and form != "ing" and _is_thing(rest):
            continue
        # In "between design and refactoring", nothing opens an action for the last word to go on with.
        if place == "joint" and not forms and not rest:
            continue
        if (place == "purpose" and not rest) or (
            place == "start" and form == "s" and found.start() and _is_thing(rest)
        ):
            continue
        forms.add(form)
        last_end = found.end("word")
        yield _Verb(place, found.start(), found.start("word"), last_end, bare, form)


def _is_thing(rest: str) -> bool:
    tails = "|".join(word.strip() for word in language("en")["words"]["noun_tails"].split(","))
    return not re.match(r" and \w+s (?:the|it|them)\b", rest) and bool(
        _NO_OBJECT.match(rest) or re.match(rf" (?:{tails})\b", rest)
    )


def _unknown_verb(word: str, rest: str, *, opens: bool) -> tuple[str, str]:
    """A word such as "pings" in "pings the owner" is an action, though what it needs is not known."""
    likely = _OBJECT.match(rest) or (opens and re.match(r" (?!and |or |for |in |on |that )[a-z]", rest))
    if not (likely and re.fullmatch(r"[a-z-]{2,}[^isua']s", word)) or word in (
        "does",
        "sometimes",
        "towards",
        "besides",
    ):
        return "", ""
    return re.sub(r"(?<=ss|sh|ch|zz)es$|(?<=[xo])es$|s$", "", re.sub(r"(?<=\w\w)ies$", "y", word)), "s"


def _orders(sentence: str, verbs: list[_Verb]) -> Iterator[str]:
    """Verbs that share an object, as in "finds and fixes typos", stay in one order."""
    order = ""
    for verb, following in zip(verbs, [*verbs[1:], None], strict=False):
        adverbs = re.search(r"(?:\b[a-z]+ly )*$", sentence[verb.cut : verb.start], re.I)
        order += ("" if order or not adverbs else adverbs[0]) + verb.bare
        if following and following.cut == verb.end and following.place == "joint":
            order += sentence[verb.end : following.start]
        else:
            order += sentence[verb.end : following.cut if following else None].rstrip(" ,")
            yield order[0].upper() + order[1:]
            order = ""
