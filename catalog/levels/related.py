"""A few entries that a reader of one may want next: those that it works with, and those with like names or tags."""

from collections import Counter, defaultdict

from catalog.model import Catalog, Entry
from catalog.search.terms import words

_KINDS = ("agent", "command", "skill", "workflow")
_SHOWN = 4
_COMMON = 25  # a word that more entries have says little about any


class Related:
    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._by_word: dict[str, dict[str, Entry]] = defaultdict(dict)  # one entry for each name
        for entry in catalog.entries:
            for word in _subject(entry) if entry.kind in _KINDS and not entry.notes.is_deprecated else ():
                self._by_word[word].setdefault(entry.name, entry)

    def of(self, entry: Entry) -> list[Entry]:
        if entry.kind not in _KINDS:
            return []
        linked = (*(one.answer.target for one in entry.references), *self._catalog.used_by.get(entry.id, ()))
        others = [self._catalog.by_id[identifier] for identifier in dict.fromkeys(linked) if identifier]
        by_name = {other.name: other for other in others if other.kind in _KINDS and not other.notes.is_deprecated}
        scores = Counter(dict.fromkeys(by_name, 100))
        for word in _subject(entry):
            sharing = self._by_word.get(word, {})
            for name, other in sharing.items() if len(sharing) <= _COMMON else ():
                by_name.setdefault(name, other)
                scores[name] += 100 // len(sharing)
        del scores[entry.name]
        return [by_name[name] for name in sorted(scores, key=lambda name: (-scores[name], name))[:_SHOWN]]


def _subject(entry: Entry) -> set[str]:
    return {word for word in (*words(entry.name), *map(str.lower, entry.tags)) if len(word) > 2}
