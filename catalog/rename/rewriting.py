"""The edits that a new name calls for: where it is declared, and where it or a moved file is referred to.

Only what is known to mean this entry is touched. Any other use of the word is left for `mentions` to list.
"""

import re
from collections import defaultdict
from urllib.parse import quote, unquote

from catalog.model import Catalog, Edit, Entry, KeyPath, Reference
from catalog.rename.moves import RenamedPaths
from catalog.scan.owners import OWNERS_FILE
from catalog.syntax import markdown
from catalog.syntax.files import Files
from catalog.text.suggest import fold
from catalog.tree.paths import basename, join, leaves_root, parent, relative

_NAMING_KEYS = ("name", "id")


def references_of(entry: Entry) -> tuple[Reference, ...]:
    return (*entry.references, entry.notes.replaced_by) if entry.notes.replaced_by else entry.references


class Rewriter:
    def __init__(self, entry: Entry, name: str, catalog: Catalog, files: Files, moves: RenamedPaths) -> None:
        self._entry, self._name, self._catalog, self._files, self._moves = entry, name, catalog, files, moves
        self.edits: dict[str, list[Edit]] = defaultdict(list)  # by the path of the real file, before it moves
        self.left_alone: set[tuple[str, Reference]] = set()  # each with its entry's id; they may mean a namesake
        self._declarations()
        self._references()
        for path in files.whole_tree.listing.files:
            if path.lower().endswith((".md", ".mdc", ".mdx", ".markdown")):
                self._links(path)
            elif basename(path) == OWNERS_FILE:
                self._owners(path)

    def add(self, path: str, edit: Edit) -> None:
        edits = self.edits[self._files.whole_tree.real_path(path)]
        if not any(edit.overlaps(other) for other in edits):
            edits.append(edit)

    def _write_name(self, path: str, start: int, end: int) -> None:
        word = re.compile(rf"(?<![\w-]){re.escape(self._entry.name)}(?![\w-])")
        for found in list(word.finditer(self._files.source(path).text, start, end))[-1:]:
            self.add(path, Edit(*found.span(), self._name))

    def _name_in(self, path: str, holder: KeyPath) -> None:
        document = self._files.document(path)
        for key in _NAMING_KEYS:
            if document.text(*holder, key) == self._entry.name:
                place = document.place((*holder, key))
                self._write_name(path, place.start, place.end)

    def _declarations(self) -> None:
        entry, path = self._entry, self._entry.path or ""
        self._write_name(path, entry.span.start, entry.span.end)
        self._name_in(path, entry.placement.keys)
        if not entry.key:
            self._name_in(path, (entry.kind,))
        elif path.endswith(".toml") and entry.placement.keys[-1:] == (entry.name,):
            self._table_headers(path, entry.placement.keys)
        for manifest in entry.placement.other_manifests:
            self._name_in(manifest, ())

    def _table_headers(self, path: str, keys: KeyPath) -> None:
        """In TOML, each inner table and each dotted key repeats the name."""
        dotted = r"[ \t]*\.[ \t]*".join(f"[\"']?{re.escape(str(key))}[\"']?" for key in keys)
        for found in re.finditer(rf"^[ \t[]*{dotted}(?=[ \t]*[].=])", self._files.source(path).text, re.MULTILINE):
            self._write_name(path, *found.span())

    def _references(self) -> None:
        found = [(user, one) for user in self._catalog.entries for one in references_of(user) if one.answer.target_path]
        meanings = defaultdict(set)  # a file may be read for several hosts or projects, each with its own answer
        for user, reference in found:
            meanings[self._place(user, reference)].add(
                self._files.whole_tree.real_path(reference.answer.target_path or "")
            )
        for user, reference in found:
            path = reference.path or user.path or ""
            target = reference.answer.target_path or ""
            if reference.answer.status == "ambiguous" or (
                len(meanings[self._place(user, reference)]) > 1 and not reference.expands
            ):
                if self._respelt(reference, path) != reference.text:
                    self.left_alone.add((user.id, reference))
                continue
            start = self._files.source(path).text.find(reference.text, *reference.span[:2])
            is_plugin = self._entry.placement.owns_scope
            places = (self._entry.scope, *self._entry.placement.other_manifests)
            is_ours = reference.answer.target == self._entry.id or target in places
            if reference.relation == "member" and is_plugin and is_ours:
                self._listing(path, reference)
            elif start < 0:
                self._path_at(path, reference, target)
            elif (spelt := self._respelt(reference, path)) != reference.text:
                self.add(path, Edit(start, start + len(reference.text), spelt))

    def _place(self, user: Entry, reference: Reference) -> tuple[str, int, str]:
        return self._files.whole_tree.real_path(reference.path or user.path or ""), reference.span.start, reference.text

    def _listing(self, path: str, reference: Reference) -> None:
        """A marketplace's item has the plugin's name beside its folder."""
        for keys, place in self._files.document(path).places.items():
            if len(keys) > 1 and place.start <= reference.span.start < place.end:
                self._name_in(path, keys)
        self._path_at(path, reference, self._entry.scope)

    def _path_at(self, path: str, reference: Reference, target: str) -> None:
        """For a reference whose text is not what stands in its place."""
        start, end = reference.span[:2]
        written = self._files.source(path).text[start:end].strip("\"'")
        if (spelt := self._with_moved_part(written, target)) != written:
            start = self._files.source(path).text.index(written, start)
            self.add(path, Edit(start, start + len(written), spelt))

    def _respelt(self, reference: Reference, source: str) -> str:
        text, lookup, old = reference.text, reference.lookup, self._entry.name
        target = self._catalog.by_id.get(reference.answer.target or "")
        is_by_path = any(self._files.whole_tree.find(path) for path in reference.paths)
        if lookup and target and not is_by_path:
            last = lookup.name.removeprefix(f"{target.group}:")
            if target is self._entry and (last == old or (lookup.loose and fold(last) == fold(old))):
                # In `mcp__search__search`, the server comes first.
                before, word, after = text.partition(last) if target.kind == "mcp-server" else text.rpartition(last)
                if word:
                    return before + self._name + after
            is_member = self._entry.placement.owns_scope and (target.scope, target.group) == (self._entry.scope, old)
            if is_member and last != lookup.name:
                return text.replace(f"{old}:", f"{self._name}:", 1)
            if target is not self._entry or (lookup.by_title and lookup.name == target.title):
                return text
        return self._path(text, source, reference.answer.target_path or "")

    def _path(self, text: str, source: str, target: str) -> str:
        spelt = self._with_moved_part(text, target)
        if join(parent(source), unquote(text)) != target:
            return spelt
        source, target = self._moves.after(source), self._moves.after(target)
        for candidate in (text, spelt):
            if join(parent(source), unquote(candidate)) == target:
                return candidate
        way = relative(target, source)
        return (quote(way) if "%" in text else way) + ("/" if text.endswith("/") else "")

    def _with_moved_part(self, text: str, target: str) -> str:
        """A path may start anywhere, as with a variable, so it is matched from its end."""
        renaming, origin = self._moves.renaming, self._moves.origin(target)
        if not renaming or not origin:
            return text
        if renaming.is_folder:
            inside = target[len(origin) :]
            rest = rf"(?:{re.escape(inside)}|{re.escape(quote(inside))}|/[^/]*\*.*)?/?"
        else:
            rest = r"(?:\.[\w.]+)?"
        old = f"{re.escape(renaming.old)}|{re.escape(quote(renaming.old))}"
        found = re.search(rf"(?<![\w.-])(?:{old})(?={rest}(?:#.*)?$)", text)
        return text[: found.start()] + renaming.new + text[found.end() :] if found else text

    def _links(self, path: str) -> None:
        """Those of any Markdown file: a README's links are in no entry, and neither are an entry's links to itself."""
        renaming, text = self._moves.renaming, self._files.source(path).text
        if not renaming or not (self._moves.origin(path) or renaming.old in unquote(text)):
            return
        for link in markdown.relative_links(text):
            target = join(parent(path), link.path)
            if link.path and not leaves_root(target) and self._files.whole_tree.find(target) is not None:
                spelt = self._path(link.written, path, target)
                if spelt != link.written and not self._files.in_code(path, link.start):
                    self.add(path, Edit(link.start, link.start + len(link.written), spelt))

    def _owners(self, path: str) -> None:
        """Only patterns that spell out a path from the top: any other may fit more than this entry."""
        top = self._files.whole_tree.checkout_folder(path)
        for line in re.finditer(
            r"^[ \t]*/?([^\s#*]+/[^\s*]+?|(?<=/)[^\s*]+?)/?\**(?=\s|$)", self._files.source(path).text, re.M
        ):
            if (moved := self._moves.after(top + line[1])) != top + line[1]:
                self.add(path, Edit(*line.span(1), moved.removeprefix(top)))
