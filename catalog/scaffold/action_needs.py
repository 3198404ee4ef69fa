"""Reads what an action needs from the verbs that open its clauses.

Only an opening verb counts, so "read the run log" needs no shell. What is not understood needs nothing.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from catalog.scaffold.languages import codes, language
from catalog.scaffold.requirements import unaccented

_FILE = re.compile(
    r"(?<![\w:/.@~-])(?:\./)?((?:[\w.-]+/)*[\w.-]*(?:\w{2}\.[A-Za-z]|\w\.[A-Za-z]\w)\w{0,7})(?![\w/(-]|\.\w)"
)
_QUOTED = re.compile(r"`[^`]*`|\"[^\"]*\"|(?<!\w)'[^']*'(?!\w)")
_TOOL_NAME = r"[a-z]+(?:_[a-z]+)+|(?:[A-Z][a-z]+){2,}|\w+(?=`? tool\b)"
_PROGRAMS = re.compile(
    r"(?:git|gh|npm|npx|pnpm|yarn|make|cargo|go|pytest|ruff|docker|kubectl|ls|cat|grep|awk|sed|jq|df|du|ps|\./\S+)(?: |$)"
)
_ADJECTIVE_FIRST = re.compile(r"\w+ (?:an? \S+,|(?:an? )?\w{3,}(?:al|ive|ous|ble|ful)(?:,| and ))")
_CONCRETE_WORDS = 3


class Needs(NamedTuple):
    roles: tuple[str, ...] = ()
    tools: tuple[str, ...] = ()  # words that it uses as the names of tools
    understood: bool = False


class _VerbRule(NamedTuple):
    verb: re.Pattern[str]
    rest: re.Pattern[str]
    roles: tuple[str, ...]


@dataclass(frozen=True)
class _Vocabulary:
    """All languages at once, since people mix them. `words` holds patterns."""

    rules: Sequence[_VerbRule]
    words: Mapping[str, str]

    def rule_for(self, clause: str) -> _VerbRule | None:
        return next((rule for rule in self.rules if rule.verb.match(clause) and rule.rest.search(clause)), None)


def needs(action: str, *, split: bool = False) -> Needs:
    """`split` says that other actions were already split off, so what follows its object is more of the object."""
    text = unicodedata.normalize("NFC", action).replace("’", "'")
    vocabulary = _vocabulary_for(text)
    # Quoted text and file names are things, whatever words they hold.
    plain = _QUOTED.sub(lambda quoted: _FILE.sub("<file>", quoted[0])[1:-1] if _is_one_word(quoted[0]) else "…", text)
    roles: list[str] = []
    tools: list[str] = []
    known: list[bool] = []
    plain = _FILE.sub("<file>", plain)
    for clause in _clauses(plain, vocabulary):
        tools += re.findall(rf"(?:^|(?i:{vocabulary.words['tool_markers']}) (?:the )?)({_TOOL_NAME})\b", clause)
        lowered = clause.lower()
        # "use grep to find ..." is about finding.
        purpose = re.sub(rf"^{vocabulary.words['tool_markers']} (?:\S+ ){{1,3}}?to ", "", lowered)
        # In "convert old, slow or unused code", the object comes after the commas.
        with_object = lowered + plain.partition(clause)[2].lower()
        readings = (with_object,) if _ADJECTIVE_FIRST.match(with_object) else (lowered, purpose, with_object)
        rule = next(filter(None, map(vocabulary.rule_for, readings)), None)
        known.append(bool(rule))
        if rule:
            named = "<file>" in clause and "read" in rule.roles
            roles += [role for role in rule.roles if not (named and role == "list")]
        if split and " " in clause:
            break
    # In "escalate each gap and report it", the known verb says nothing of what the first one needs.
    understood = bool(roles or any(known[:1]) or re.match(rf"(?:\w+ )?{vocabulary.words['negations']}", text.lower()))
    return Needs(tuple(dict.fromkeys(roles)), tuple(tools), understood)


def files_read(action: str) -> list[str]:
    return _FILE.findall(action) if set(needs(action).roles) == {"read"} else []


def shell_command(action: str) -> str:
    """The command, if the action is to run just that: "run `make test`", or "run git status"."""
    vocabulary = _vocabulary_for(action)
    verb = re.match(vocabulary.words["runners"], action, re.IGNORECASE)
    rest = action[verb.end() :].strip(" :") if verb else ""
    if quoted := re.fullmatch(r"`([^`]+)`\.?", rest):
        return quoted[1].strip()
    prose = re.search(rf"(?<!\S){vocabulary.words['empty']}|, |\w\.$", _QUOTED.sub("", rest))
    return rest if _PROGRAMS.match(rest) and not prose else ""


def is_vague(texts: Sequence[str]) -> bool:
    text = unicodedata.normalize("NFC", " ".join(texts)).lower()
    # Chinese and Japanese have no spaces to count words by.
    concrete = set(re.findall(r"[\u3040-\u9fff]|\w+", re.sub(_vocabulary_for(text).words["empty"], "", text)))
    return len(concrete) < _CONCRETE_WORDS


@cache
def english_verbs() -> dict[str, tuple[str, str]]:
    """Each form of a verb that the rules know, to its bare form and its ending: "", "s" or "ing"."""
    texts = language("en")
    verbs = sorted({verb.split()[0] for rule in texts["rules"] for verb in rule["verbs"].split(",")})
    return {
        form: (verb, "" if form == verb else "s" if form.endswith("s") else "ing")
        for verb in verbs
        for form in _forms(verb, texts["words"]["endings"])
    }


def _is_one_word(quoted: str) -> bool:
    return bool(_FILE.fullmatch(quoted[1:-1]) or re.fullmatch(r"`\w+_\w+`|`[A-Z]\w+`|.https?://\S+", quoted))


def _clauses(text: str, vocabulary: _Vocabulary) -> Iterator[str]:
    words = vocabulary.words
    for sentence in re.split(rf"[;\n]|[.!?](?:\s|$)|{words['breaks']}", text, flags=re.IGNORECASE):
        previous = ""
        for piece in re.split(rf",|{words['joints']}", sentence, flags=re.IGNORECASE):
            clause = re.sub(rf"^(?:[-*]|\d+\))? *(?:{words['openers']} ?)*", "", " ".join(piece.split()), flags=re.I)
            clause, *denied = re.split(words["negations"], clause, maxsplit=1, flags=re.IGNORECASE)
            # After "read the test and", "build logs" is a thing; after "read and", "update logs" is an action.
            is_thing = " " in previous and re.match(rf"\S+(?:$| {words['noun_tails']})", clause.lower())
            # An order goes on in orders: after "review the layout and", "writing style" is a thing too.
            changes_form = previous and _ending(sentence) == "" and _ending(clause) in ("s", "ing")
            if clause.strip() and not (is_thing or changes_form):
                yield clause.strip()
            # "never edit, move or delete" denies all three; "if it does not pass, fix it" denies nothing.
            if denied and (" " not in clause.strip() or vocabulary.rule_for(denied[0].strip().lower())):
                break
            previous = clause.strip() or previous


def _ending(clause: str) -> str | None:
    """Of the English verb that opens the clause."""
    return english_verbs().get(clause.strip().partition(" ")[0].lower(), ("", None))[1]


def _vocabulary_for(text: str) -> _Vocabulary:
    """People also type without accents."""
    return _vocabulary(unaccented if text.isascii() else str)


@cache
def _vocabulary(spell: Callable[[str], str]) -> _Vocabulary:
    rules = []
    words: dict[str, list[str]] = {}
    for texts in map(language, codes()):
        endings = texts["words"]["endings"]
        for key, listed in texts["words"].items():
            if key != "endings":
                words.setdefault(key, []).extend(spell(listed).split(","))
        for rule in texts["rules"]:
            verbs = [form for verb in spell(rule["verbs"]).split(",") for form in _forms(verb.strip(), endings)]
            rules.append(
                _VerbRule(re.compile(any_of(verbs)), re.compile(spell(rule.get("with", ""))), (*rule["roles"],))
            )
    return _Vocabulary(rules, {key: any_of(listed) for key, listed in words.items()})


def _forms(verb: str, endings: Mapping[str, Sequence[str]]) -> Iterator[str]:
    yield verb
    head, space, tail = verb.partition(" ")
    for dropped, added in endings.items():
        if head.endswith(dropped):
            yield from (head.removesuffix(dropped) + ending + space + tail for ending in added)
    if endings:
        yield f"{head}{head[-1]}ing{space}{tail}"


def any_of(words: Iterable[str]) -> str:
    longest_first = sorted((word.strip() for word in words), key=len, reverse=True)
    return rf"(?:(?<![\w-])(?:{'|'.join(map(re.escape, longest_first))})(?![\w'-]))"
