"""A field's change in words, for every output that shows one."""

from collections import Counter
from collections.abc import Callable, Sequence

from rapidfuzz.distance import Prefix

from catalog.diff.fields import COST, FILES, OTHER_KEYS, PROMPT, TOOLS
from catalog.diff.formatting import words
from catalog.diff.model import FieldChange
from catalog.text.wording import counted, series_of_first

Quote = Callable[[str], str]

_TEXT_LENGTH = 240
_LEAD = 40  # how much is kept before the first difference in a long text


def describe(change: FieldChange, quote: Quote = "“{}”".format, most: int = 12) -> str:
    """Such as `model: “opus” → “haiku”`. All of an author's text passes through `quote`; `most` bounds a list."""
    return f"{label(change.field)}: {_difference(change, quote, most)}"


def label(field: str) -> str:
    return {FILES: "bundled files", "basic": "summary"}.get(field, field.replace("_", " "))


def _difference(change: FieldChange, quote: Quote, most: int) -> str:
    field, old, new = change

    def listed(items: Sequence[str]) -> str:
        shown = [quote(_clipped(item)) for item in (items[:most] if len(items) > most + 1 else items)]
        return series_of_first(shown, len(items))

    if field == PROMPT:
        return _lines(str(old), str(new))
    if field == COST and isinstance(old, int) and isinstance(new, int):
        return f"about {old:,} → {new:,} tokens ({new - old:+,})"
    if field == TOOLS and isinstance(old, tuple) and new is None:
        return f"list removed (it held {listed(old) or 'nothing'})"
    if field == TOOLS and old is None and isinstance(new, tuple):
        return f"list added, with {listed(new) or 'nothing'}"
    if isinstance(old, tuple) and isinstance(new, tuple):
        before, after = Counter(old), Counter(new)
        groups = {
            "added": list(after - before),
            "edited": list(before & after) if field in (FILES, OTHER_KEYS) else [],
            "removed": list(before - after),
        }
        return "; ".join(f"{verb} {listed(items)}" for verb, items in groups.items() if items) or "reordered"
    texts = str(old or ""), str(new or "")
    start = max(0, Prefix.similarity(*texts) - _LEAD) if max(map(len, texts)) > _TEXT_LENGTH else 0
    return " → ".join(quote(_clipped(text, start)) if text else "not set" for text in texts)


def _clipped(text: str, start: int = 0) -> str:
    end = start + _TEXT_LENGTH
    return ("…" if start else "") + text[start:end] + ("…" if len(text) > end else "")


def _lines(old: str, new: str) -> str:
    if words(old) == words(new):
        return "changed in its indentation, or in a value that is hidden here"
    before, after = (Counter(filter(None, map(words, text.split("\n")))) for text in (old, new))
    counts = {"added": (after - before).total(), "removed": (before - after).total()}
    return ", ".join(f"{counted(count, 'line')} {verb}" for verb, count in counts.items() if count) or "rearranged"
