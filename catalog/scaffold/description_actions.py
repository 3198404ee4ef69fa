"""Splits a description into the actions that it names, each as an order: "Fixes typos" gives "Fix typos".

Many English verbs are also nouns, so a word counts only where a verb can stand, and in the form that fits there.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from catalog.scaffold.action_needs import any_of, english_verbs, needs
from catalog.scaffold.languages import language, language_of

_EXAMPLES = re.compile(r"(?:<example|\**\bExamples?(?: \d)?(?::| —)|\bSpecifically:\s*(?=<|$)).*", re.I | re.S)
_TRIGGERS = re.compile(r"(?:triggers?|trigger (?:words|phrases)|keywords)(?::| on\b| include\b| —)", re.I)
_TAG = re.compile(r"^\W*\[[^]]*\] *")
_SENTENCE_END = re.compile(r"(?<!e\.g)(?<!i\.e)(?<!etc)(?<! vs)[.!?](?:\s+|$)|;\s(?:and )?|\n")
_QUOTED_REQUEST = re.compile(r"(?<!\w)[\"“']([^\"”']+)[\"”'](?!\w)")
_ASIDE = re.compile(r"`[^`]*`|\"[^\"]*\"|“[^”]*”|(?<!\w)'[^']*'(?!\w)|\([^()]*\)")
_WHEN_TO_USE = re.compile(
    r"(?:do not |don't |never |(?:this|the) (?:sub)?agent (?:should|must) be |should be |always |also |proactively )?"
    r"(?:use|used|invoked?|call(?:ed)?|trigger(?:s|ed)?|dispatch(?:ed)?|activate[ds]?|spawn(?:ed)?|consult|best|ideal) "
    r"(?:this|it|when|whenever|for|to|after|before|as|at|by|only|if|in|on|during|proactively|immediately)\b"
    r"|use:|must be used|delegates? here|when\b|run (?:after|before)\b",
    re.I,
)
_WISH = re.compile(r"use (?:this (?:sub)?(?:agent|skill|command) |it )?(?:when you (?:need|want) )?to (?=\w)", re.I)
# "Use for fixing X" names the job. "Use when fixing X" may only tell what the user is doing.
_PURPOSE = re.compile(
    r"(?:(?:this|the|agent|subagent|must|should|be|used?|invoked?|it|proactively|only|best|ideal) )+"
    r"(?:for|to|when(?:ever)?:? (?:\w+ ){1,2}(?:needs?|wants?|asks?)(?: to| for)?):? ",
    re.I,
)
# What happens before or after the job is not the job.
_OCCASION = re.compile(r"\b(?:after|before|once)\b.*?(?= to |, then | — |$)", re.I)
_DENIAL = re.compile(
    r"(?<!-)\b(?:never|not|cannot|without|rather than|instead of|no|distinct from|unlike)\b(?!-).*?(?=, then | but |\)|$)"
    r"|n't\b.*",
    re.I,
)
_ADVERBS = r"(?:(?:then|also|only|always|(?!apply|supply|reply)[a-z]+ly) )*"
_PLACES = re.compile(
    rf"(?:(?P<start>^|: | [—–-] )|(?P<joint>,? (?:and|or|then|&) |, )|(?P<subject>\b(?:that|who|which|it|agent|specialist|expert) )"
    r"|(?P<purpose>(?<!how )(?<!what )(?<!ways )(?<!where )\b(?:to|can|will|helps?(?: you)?) )"
    rf"|(?P<means>\b(?:for|in|by|at|when|while|including|on|needs?|requires?|involves?):? )){_ADVERBS}(?=(?P<word>[A-Za-z]+(?:-[a-z]+)?)(?P<next>[ ,].*|(?<=ing)/.*|$))",
    re.I,
)
_FORMS_AT = {"start": ("s", "", "ing"), "subject": ("s",), "purpose": ("",), "means": ("ing",)}
_OBJECT = re.compile(r" (?:the|an?|each|every|all|any|it|its|them|their|your|whether|what|how)\b")
_NO_OBJECT = re.compile(r"$|,| (?:and|or|&|—) ")
_NO_VERB = re.compile(r" (?:of|are|is|access)\b", re.I)
_ROLE = (
    r"(?:(?:sub)?agent|specialist|expert|engineer|mode|assistant|advisor|reviewer|architect|orchestrator"
    r"|writer|developer|analyst|auditor|runner|manager|lead|coordinator)"
    r"(?=$|[,:]| (?:\W|(?:for|that|who|with|in|and|focused|\w+ing) ))"
)
_ROLE_NEXT = re.compile(rf" (?:\S+ )?{_ROLE}", re.I)
_TITLE = re.compile(rf"(?:,? (?!(?:the|an?|for|to|with|of|in|on|each) )[\w/&-]+){{0,5}} {_ROLE}", re.I)


class Job(NamedTuple):
    """The parts of a description, from those that say most of the job to those that say least."""

    text: str  # without its examples
    steps: tuple[str, ...] = ()  # the description as orders, if they say all that it says of the job
    title: str = ""  # the opening words, where they say what it is instead of what it does
    actions: tuple[str, ...] = ()  # what it does, or is used for
    side_actions: tuple[str, ...] = ()  # inside another, as in "suggests changes to fix the leak"
    occasions: tuple[str, ...] = ()  # what is going on when it is used
    affirmed: str = ""  # the text without its denials, and what comes before or after the job

    @property
    def opens_with_occasion(self) -> bool:
        return bool(_WHEN_TO_USE.match(self.text) and not _PURPOSE.match(self.text))


class _Verb(NamedTuple):
    place: str
    cut: int  # where the words that lead up to it start
    start: int
    end: int
    bare: str
    form: str


def job_of(description: str) -> Job:
    if language_of(description) != "en":
        return Job(description)
    text = _EXAMPLES.sub("", description.replace("’", "'").replace("\\n", "\n")) or description
    parts = _SENTENCE_END.split(_TAG.sub("", text))
    sentences = [sentence for part in parts if (sentence := " ".join(part.split())) and not _TRIGGERS.match(sentence)]
    steps: list[str] = []
    actions: list[str] = []
    side_actions: list[str] = []
    purposes: list[str] = []
    occasions: list[str] = []
    title, whole = "", text.strip() == description
    for index, sentence in enumerate(sentences):
        when_to_use = bool(_WHEN_TO_USE.match(sentence))
        verbs = list(_verbs(sentence))
        own, side = _own_and_side_orders(sentence, verbs)
        opening = sentence[: verbs[0].cut if verbs else None]
        if verbs and verbs[0].cut == 0 and verbs[0].form != "ing":
            steps += own
        elif not when_to_use:
            whole = False
            title = title or ("" if index else opening.strip(" ,:"))
        elif purpose := _PURPOSE.match(sentence):
            title = title or ("" if index else opening[purpose.end() :].strip(" ,:"))
            purposes += own
            side_actions += side
            continue
        else:
            # In "Use when reviewing a log — writes a digest", the verbs after the dash are its own.
            dash = next((verb for verb in verbs if (verb.place, verb.form) == ("start", "s")), None)
            before = verbs[: verbs.index(dash)] if dash else verbs
            occasions += _orders(sentence[: dash.cut if dash else None], before)
            own, side = _own_and_side_orders(sentence, verbs[len(before) :])
        actions += own
        side_actions += side
    requests = _QUOTED_REQUEST.findall(" ".join(sentences) if occasions else text)
    occasions[:0] = [request for request in requests if needs(request).roles]
    if not steps and (wish := _WISH.match(sentences[0] if sentences else "")):
        steps += job_of(sentences[0][wish.end() :]).steps
    affirmed = ". ".join(_OCCASION.sub("", _DENIAL.sub("", sentence)) for sentence in sentences)
    stated = (*dict.fromkeys(actions + purposes),)
    return Job(text, (*steps,) if whole else (), title, stated, (*side_actions,), (*occasions,), affirmed)


def _own_and_side_orders(sentence: str, verbs: list[_Verb]) -> tuple[list[str], list[str]]:
    """The first verb is its own, and so are those listed with it, unless it is only one item of a list of things."""
    if verbs and (verbs[0].place, verbs[0].form) == ("joint", "ing"):
        return [], list(_orders(sentence, verbs))
    listed = [verb.place in ("start", "joint") and verb.form == verbs[0].form for verb in verbs]
    own = [verb for verb, is_listed in zip(verbs, listed, strict=True) if is_listed or verb is verbs[0]]
    return list(_orders(sentence, own)), list(_orders(sentence, [verb for verb in verbs if verb not in own]))


def _verbs(sentence: str) -> Iterator[_Verb]:
    masked, when_to_use = sentence, bool(_WHEN_TO_USE.match(sentence))
    for pattern in (_ASIDE, _DENIAL, *([_OCCASION] if when_to_use else [])):
        masked = pattern.sub(lambda hidden: "_" * len(hidden[0]), masked)
    forms: set[str] = set()
    last_end = -1
    for found in _PLACES.finditer(masked):
        place = next(name for name in (*_FORMS_AT, "joint") if found[name] is not None)
        word, rest = found["word"].lower(), found["next"]
        bare, form = english_verbs().get(word) or _unknown_verb(found["word"], rest, opens=found.start() == 0)
        if not bare and (wish := _WISH.match(masked)) and wish.end() == found.start("word"):
            bare = word
        # After a comma, "writing style" is a thing and "writing a test" is an action.
        joined = (*forms, "ing") if not forms or _OBJECT.match(rest) else (*forms,)
        # In "read-heavy, adds tests" it is the agent that adds; in "use when the user asks or adds" it is not.
        joined += () if forms or when_to_use else ("s",)
        if not bare or form not in _FORMS_AT.get(place, joined) or _NO_VERB.match(rest):
            continue
        # "Refactoring expert" and "Build and release engineer" open with a noun.
        if form != "s" and (_ROLE_NEXT if found.start() else _TITLE).match(rest):
            continue
        if place == "start" and found.start() and form != "s" and not _OBJECT.match(rest) and form != "ing":
            continue
        # After "reads the tests and", "builds" with no object is one more thing; after "reads and" it is a verb.
        follows_verb = found.start() == last_end
        if place == "joint" and not (follows_verb or "then" in found[0]) and form != "ing" and _is_thing(word, rest):
            continue
        # In "between design and refactoring", nothing opens an action for the last word to go on with.
        if place == "joint" and not forms and not rest:
            continue
        if (place == "purpose" and not rest) or (
            place == "start" and form == "s" and found.start() and _is_thing(word, rest)
        ):
            continue
        # The "Use" of "Use for ..." is said to the reader, so no list of actions goes on from it.
        if when_to_use and not found.start():
            continue
        forms.add(form)
        last_end = found.end("word")
        yield _Verb(place, found.start(), found.start("word"), last_end, bare, form)


def _is_thing(word: str, rest: str) -> bool:
    texts = language("en")
    if word.endswith("s") and not re.fullmatch(any_of(texts["description_words"]["nouns_too"].split(",")), word):
        return False
    # In "plans and writes the tests", the two verbs share an object.
    if (pair := re.match(r" and (\w+s)( .*)", rest)) and pair[1] in english_verbs():
        return _is_thing(pair[1], pair[2])
    return bool(_NO_OBJECT.match(rest) or re.match(" " + any_of(texts["words"]["noun_tails"].split(",")), rest))


def _unknown_verb(word: str, rest: str, *, opens: bool) -> tuple[str, str]:
    """A word such as "pings" in "pings the owner" is an action, though what it needs is not known."""
    if not word[1:].islower() or _ROLE_NEXT.match(rest):
        return "", ""
    word = word.lower()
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
