"""How strongly each term stands for one document: BM25, field by field.

Lengths are measured against fixed pivots and not against the collection's average, so one document's weights never
depend on another, and can be cached.
"""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from catalog.model import Entry
from catalog.search.terms import STOP_WORDS, pieces, split_piece, stem

_LONGEST_TERM = 30
_DOCUMENT_WEIGHT = 15
_KIND_WEIGHTS = {"agent": 1.0, "skill": 1.0, "command": 0.97, "tool": 0.6, "mcp-server": 0.7, "step": 0.6}


class Fields(NamedTuple):
    kind: str
    name: str
    labels: str  # other names, tags and commands
    description: str
    body: str
    documents: tuple[str, ...] = ()


class Weights(NamedTuple):
    terms: dict[str, int]
    head: list[str]  # the words outside the body, among which typos are looked for
    words: list[str]
    parts: dict[str, int]  # for a term that only its documents have, the one that has it most, counted from 1


def fields_of(entry: Entry) -> Fields:
    notes = entry.notes
    labels = (
        entry.title,
        *entry.placement.aliases,
        *notes.former_names,
        *entry.tags,
        *(command.name for command in entry.usage.commands),
    )
    description = (
        entry.description
        if entry.basic[:-1] in " ".join(entry.description.split())
        else f"{entry.basic} {entry.description}"
    )
    more = (
        entry.group,
        notes.advanced,
        notes.troubleshooting,
        *notes.examples,
        *(" ".join(remedy) for remedy in notes.remedies),
    )
    details = (text for section in entry.outline.sections for _, text in section.items if text not in entry.prompt.text)
    return Fields(
        entry.kind,
        entry.name,
        " ".join(labels),
        f"{description} {entry.usage.when_to_use}",
        "\n".join((entry.prompt.text, *more, *details)),
        tuple(document.text for document in entry.documents),
    )


def weigh(fields: Fields) -> Weights:
    scale = _KIND_WEIGHTS.get(fields.kind, 0.9)
    total: dict[str, float] = {}
    seen: dict[str, None] = {}
    for text, weight, pivot, saturation in (
        (fields.name, 110, 2, 1.0),
        (fields.labels, 30, 5, 1.0),
        (fields.description, 55, 30, 1.0),
        (fields.body, 45, 1000, 2.5),
    ):
        head = list(seen)
        counts, length = _count(text, seen, keep_all=text is fields.name)
        damping = saturation * (0.4 + 0.6 * length / pivot)
        for term, count in counts.items():
            total[term] = total.get(term, 0) + weight * count / (count + damping)
    parts: dict[str, int] = {}
    # Only the best document counts, and only for what the entry does not say itself, so that bulk earns nothing.
    for part, text in enumerate(fields.documents, 1):
        counts, length = _count(text, seen, keep_all=False)
        damping = 2.5 * (0.4 + 0.6 * length / 1000)
        for term, count in counts.items():
            share = _DOCUMENT_WEIGHT * count / (count + damping)
            if term not in total or (term in parts and share > total[term]):
                total[term], parts[term] = share, part
    return Weights({term: int(weight * scale) + 1 for term, weight in total.items()}, head, list(seen), parts)


def _count(text: str, seen: dict[str, None], *, keep_all: bool) -> tuple[dict[str, int], int]:
    """The count of each term, and the text's length. Its words are added to `seen`."""
    found = pieces(text)
    counts: dict[str, int] = {}
    for piece, count in Counter(found).items():
        for word, term in _terms(piece, keep_all):
            seen[word] = None
            counts[term] = counts.get(term, 0) + count
    return counts, len(found)


@lru_cache(maxsize=50_000)
def _terms(piece: str, keep_all: bool) -> tuple[tuple[str, str], ...]:
    found = (word for word in split_piece(piece) if len(word) <= _LONGEST_TERM)
    return tuple((word, stem(word)) for word in found if keep_all or word not in STOP_WORDS)
