"""Works a rename out in memory, and refuses one that would do harm. Nothing here touches the disk."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from catalog.config import Config
from catalog.dialects.kit.notes import SUFFIX
from catalog.fix.loop import ReadOnceTree
from catalog.fix.transaction import Change, MovePath, Repoint, Write
from catalog.fixers.edits import splice
from catalog.fixers.quoting import is_plain_yaml
from catalog.model import Catalog, CatalogError, Edit, Entry
from catalog.rename import aliases, guards
from catalog.rename.comparison import Comparison
from catalog.rename.mentions import Mention, mentions, pattern
from catalog.rename.moves import MovedTree, RenamedPaths
from catalog.rename.permissions import Permissions
from catalog.rename.rewriting import Rewriter
from catalog.session import analyze
from catalog.syntax.files import Files
from catalog.text.slugs import former_url
from catalog.text.wording import counted, noun
from catalog.tree.base import Tree
from catalog.tree.paths import basename

# Safe without quotes in a path, in prose, and in YAML, JSON and TOML.
_NAME = re.compile(r"\w(?:[\w.-]*\w)?(?:[:/]\w(?:[\w.-]*\w)?)*")
_LONGEST_NAME = 200
_HARMS_SHOWN = 10


class Refusal(CatalogError):
    def __init__(self, reason: str) -> None:
        super().__init__(f"{reason}\nNothing was changed.")


class Rewrite(NamedTuple):
    former_path: str
    write: Write  # at the path that the file has after the moves


class RenamePlan(NamedTuple):
    renamed: Entry
    catalog: Catalog  # as it will be
    moves: Sequence[MovePath]
    links: Sequence[Repoint]
    rewrites: Sequence[Rewrite]
    mentions: Sequence[Mention]
    remarks: Sequence[str]

    @property
    def changes(self) -> list[Change]:
        return [*self.moves, *self.links, *(rewrite.write for rewrite in self.rewrites)]


def plan(entry: Entry, name: str, catalog: Catalog, tree: ReadOnceTree, config: Config) -> RenamePlan:
    """`catalog` is the analysis of `tree`, so its offsets fit the bytes that are edited, and expected on disk."""
    _check_entry(entry, config)
    _check_name(entry, name, catalog)
    files, moves = Files(tree), RenamedPaths(entry, name, tree)
    _check_places(moves, tree)
    rewriter = Rewriter(entry, name, catalog, files, moves)
    permissions = Permissions(entry, name, catalog, moves)
    for path, edit in permissions.edits(files):
        rewriter.add(path, edit)
    if not moves.on_disk and not rewriter.edits.get(tree.real_path(entry.path or "")):
        raise Refusal(f"{entry.id} cannot be renamed: its name is neither written in its file nor taken from its path.")
    rewrites = _rewrites(_with_former_name(rewriter.edits, entry, name, files, moves), tree, moves)
    moved = MovedTree(tree, moves, {one.write.path: one.write.data for one in rewrites})
    after = analyze(moved, config)
    renamed = _renamed(entry, name, after, moves)
    comparison = Comparison(catalog, after, entry, renamed, moves)
    unguarded = (*guards.exposed_files(tree, moved, moves, config), *guards.parted_hooks(entry, name, catalog))
    if harms := list(dict.fromkeys((*unguarded, *permissions.harms(after), *comparison.harms(rewriter.left_alone)))):
        more = [f"and {len(harms) - _HARMS_SHOWN:,} more"] if len(harms) > _HARMS_SHOWN else []
        opening = f"The name `{name}` would cause these problems. Choose another name, or mend them first."
        raise Refusal("\n  ".join([opening, *harms[:_HARMS_SHOWN], *more]))
    words = {entry.name, *([moves.renaming.old] if moves.renaming else [])} - {name}
    left = list(mentions(words, renamed, after, Files(moved)))
    remarks = list(_remarks(entry, renamed, catalog, after, comparison))
    return RenamePlan(renamed, after, moves.on_disk, moves.links, rewrites, left, remarks)


def _check_entry(entry: Entry, config: Config) -> None:
    if not entry.path:
        raise Refusal(f"The {noun(entry.kind)} `{entry.name}` is not defined in this folder, so it cannot be renamed.")
    if (source := config.source_of(entry.path)) and source.clone:
        raise Refusal(f"`{entry.name}` is from the git source `{source.name}`. Rename it in that repository.")


def _check_name(entry: Entry, name: str, catalog: Catalog) -> None:
    if name == entry.name:
        raise Refusal(f"The {noun(entry.kind)} is called `{name}` already.")
    if len(name) > _LONGEST_NAME or not _NAME.fullmatch(name) or not is_plain_yaml(name):
        raise Refusal(
            f"`{name[:_LONGEST_NAME]}` cannot be a name. Use up to {_LONGEST_NAME} letters, digits, hyphens and "
            "underscores, and nothing that YAML reads as a number or as true or false."
        )
    for other in catalog.entries:
        is_alike = other.kind == entry.kind or (entry.placement.slot and other.placement.slot == entry.placement.slot)
        is_near = (other.scope, other.dialect) == (entry.scope, entry.dialect) or entry.placement.owns_scope
        if other is not entry and other.path and other.name == name and is_alike and is_near:
            raise Refusal(f"The name `{name}` is taken by the {noun(other.kind)} {other.id}. Choose another.")


def _check_places(moves: RenamedPaths, tree: Tree) -> None:
    for move in moves.on_disk:
        # Many disks do not tell letter cases apart.
        there = move.to if tree.is_link(move.to) else tree.find(move.to) or tree.find_ignoring_case(move.to)
        if there and there != move.path:
            raise Refusal(f"The name is taken: {there} exists already. Choose another, or move that away.")


def _with_former_name(
    edits: Mapping[str, list[Edit]], entry: Entry, name: str, files: Files, moves: RenamedPaths
) -> Mapping[str, list[Edit]]:
    path = entry.path or ""
    names = aliases.former_names(entry, name, moves.after(path))
    if entry.key or not names:  # an entry that shares its file has no notes
        return edits
    if entry.notes.path:
        notes = files.whole_tree.real_path(entry.notes.path)
        if files.document(notes).problem or files.failure(notes):
            raise Refusal(f"The notes in {notes} cannot be read. Mend them first; `catalog check` says how.")
    else:
        beside = moves.after(files.whole_tree.real_path(path))
        notes = (beside.rpartition(".")[0] if "." in basename(beside)[1:] else beside) + SUFFIX
        if files.whole_tree.find(notes) or files.whole_tree.is_link(notes):
            raise Refusal(f"{notes} exists already, and would become its notes. Move it away first.")
    return {**edits, notes: [*edits.get(notes, ()), aliases.addition(files.document(notes), names)]}


def _rewrites(edits: Mapping[str, list[Edit]], tree: Tree, moves: RenamedPaths) -> list[Rewrite]:
    rewrites = []
    for path, own in sorted(edits.items()):
        before = tree.read(path) if tree.is_file(path) else None
        data = splice(before or b"", own)
        if data is None:
            raise Refusal(
                f"{path} cannot be edited safely: its encoding is damaged, or the name is part of a credential. "
                "Save it as UTF-8, or change that line by hand."
            )
        rewrites.append(Rewrite(path, Write(moves.after(path), data, expected=before)))
    return rewrites


def _renamed(entry: Entry, name: str, after: Catalog, moves: RenamedPaths) -> Entry:
    path = moves.after(entry.path or "")
    there = [other for other in after.entries if (other.path, other.kind) == (path, entry.kind)]
    for other in there:
        if other.name == name and other.placement.keys[:-1] == entry.placement.keys[:-1]:
            return other
    if len(there) == 1:
        raise Refusal(f"Its host would know it as `{there[0].name}`, not as `{name}`. Choose another name.")
    raise Refusal(
        f"{entry.path} would no longer be read as this {noun(entry.kind)} with the name `{name}`. "
        "Its host looks for a fixed name, prefix or suffix, so keep that part."
    )


def _remarks(old: Entry, new: Entry, before: Catalog, after: Catalog, comparison: Comparison) -> Iterator[str]:
    yield from comparison.new_findings("note")
    pairs = [(one, other) for one in before.entries if one.path and (other := comparison.counterpart(one))]
    lost = sum(
        one.url not in (other.url, *(former_url(other, name) for name in other.notes.former_names))
        for one, other in pairs
    )
    if lost:
        yield f"In the site, {counted(lost, 'page')} will move with no redirect."
    if changed := [other for one, other in pairs if one.owners != other.owners]:
        yield f"The owners of {changed[0].id} change, since a pattern in CODEOWNERS matches only one of the two paths."
    word = pattern([old.name])
    rules = (item for entry in after.entries for item in entry.abilities.access if item.type == "grant")
    for place in dict.fromkeys(f"{item.path}:{item.span.line}" for item in rules if word.search(item.value)):
        yield f"The permission rule at {place} names `{old.name}`. If it meant the renamed one, change that to `{new.name}`."
