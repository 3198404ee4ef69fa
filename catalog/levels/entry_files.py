"""What the levels say of an entry's files, its download and its history."""

from collections import Counter
from collections.abc import Iterator

from catalog.levels.blocks import Block, FileTree, Link, Paragraph, Prose, Text, TreeRow, Typed, aside, code, table
from catalog.levels.bundles import name_in
from catalog.levels.context import Context
from catalog.levels.recent_commits import date_of
from catalog.model import BundledDocument, Entry
from catalog.text import shell
from catalog.text.wording import counted, file_size, series
from catalog.tree.paths import basename, parent

_LONGEST_TREE = 300


def file_tree(entry: Entry, context: Context, current: str = "") -> tuple[Block, ...]:
    """`current` is the file whose page it stands on. A long tree is cut around that."""
    paths = sorted(entry.bundled, key=lambda path: _tree_order(name_in(entry, path)))
    start = max(paths.index(current) - _LONGEST_TREE // 2, 0) if current else 0
    rows: list[TreeRow] = []
    for path in paths[start : start + _LONGEST_TREE]:
        shown, name = context.bundles.files.get(path), name_in(entry, path)
        link = context.file(path)._replace(text=basename(name), image="")
        rows.append(TreeRow(parent(name), link, shown.why_not if shown else "", path == current))
    more = (aside(f"And {len(paths) - len(rows):,} more."),) if len(paths) > len(rows) else ()
    return (FileTree(tuple(rows)), *more) if rows else ()


def _tree_order(name: str) -> tuple[list[str], str]:
    return parent(name).lower().split("/"), name.lower()


def file_counts(entry: Entry) -> str:
    documents = {document.path for document in entry.documents}
    scripts = {item.value for item in entry.abilities.access if item.type == "runs"}
    sorts = Counter(
        "document" if path in documents else "script" if {path, name_in(entry, path)} & scripts else "file"
        for path in entry.bundled
    )
    noun_of_rest = "other file" if len(sorts) > 1 else "file"
    named = {"document": "document", "script": "script", "file": noun_of_rest}
    return series([counted(sorts[sort], word) for sort, word in named.items() if sorts[sort]])


def document_prose(document: BundledDocument, context: Context) -> Prose:
    links = (
        context.file(target, written, document.text) if target else Link(written, kind="file", broken=True)
        for written, target in document.links
    )
    return Prose(document.text, links=tuple(links), names_are_links=False)


def recent_commits(entry: Entry, context: Context) -> tuple[Block, ...]:
    rows: list[tuple[Text, ...]] = [
        ((date_of(commit),), (commit.author,), (commit.subject,), (context.commit(entry, commit),))
        for commit in context.commits.get(entry.id, ())
    ]
    return table(("Date", "Author", "Change", "Commit"), rows)


def download(entry: Entry, context: Context, *, with_installer: bool) -> Iterator[Block]:
    """For Basic: the short way to take it home."""
    offered, home = context.downloads.by_id.get(entry.id), entry.placement.home
    if with_installer:
        yield from _installer(entry, context)
    if offered and offered.url:
        place = home + entry.name + "/" if offered.files and home else home
        action = " and unpack it into " if offered.files else " and put it in "
        link = Link(f"Download {offered.name}", offered.url, "download")
        yield Paragraph((link, *((action, _folder(place)) if home else ()), "."))
        if offered.left_out:
            yield aside(f"It lacks {counted(len(offered.left_out), 'file')}; the Advanced level says why.")
    elif entry.path and with_installer and not entry.placement.owns_scope and entry.kind != "marketplace":
        thing = context.source(parent(entry.path) + "/" if entry.placement.stands_for_folder else entry.path)
        where = (" into ", _folder(home) if home else "your project")
        yield Paragraph(("Copy its part of " if entry.key else "Copy ", thing, *where, "."))
        if offered:
            yield aside(f"There is no download, since {offered.why_not}.")


def _folder(home: str) -> str:
    return "your project's top folder" if home == "./" else code(home)


def download_details(entry: Entry, context: Context) -> Iterator[Block]:
    offered = context.downloads.by_id.get(entry.id)
    if not offered or not entry.placement.stands_for_folder:
        return
    if not offered.url:
        yield Paragraph((f"There is no download, since {offered.why_not}.",))
        return
    link = Link(offered.name, offered.url, "download")
    yield Paragraph((link, f" holds {counted(len(offered.files), 'file')}, {file_size(offered.size)} unpacked."))
    yield from table(("Left out", "Why"), [((code(name),), (reason,)) for name, reason in offered.left_out[:50]])
    if reason := context.downloads.why_not_indexed(entry):
        yield aside(f"`npx skills add` does not offer it, since {reason}.")
    yield from _installer(entry, context)


def _installer(entry: Entry, context: Context) -> Iterator[Typed]:
    if context.published.site_url and context.downloads.indexed.get(entry.name) is entry:
        site = shell.word(context.published.site_url.rstrip("/"))
        yield Typed("Install the skill in any host", f"npx skills add {site} --skill {entry.name}")
