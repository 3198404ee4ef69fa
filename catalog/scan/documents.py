"""The Markdown that is part of an entry: a skill's guides, and a plugin's README."""

from collections.abc import Iterator
from dataclasses import replace

from catalog.model import BundledDocument, Entry, Finding
from catalog.scan.document_links import MARKDOWN_ENDINGS, dead_anchors, dead_links, link_target
from catalog.scan.selection import Selection
from catalog.syntax import header, markdown, quotable, secrets
from catalog.syntax.files import Files
from catalog.tree.paths import join, parent

_OWN_FOLDERS = ("scripts", "references", "assets")  # those that the Agent Skills standard names


def attach(entries: list[Entry], files: Files, selection: Selection, findings: list[Finding]) -> list[Entry]:
    defined = {entry.path for entry in entries}
    done = []
    for entry in entries:
        paths = (
            path for path in _paths(entry, files) if path not in defined and not _is_private(path, files, selection)
        )
        read = [one for path in paths if (one := files.once(_read, path, _home(entry)))]
        done.append(replace(entry, documents=tuple(document for document, _ in read)) if read else entry)
        if faults := [fault for _, own in read for fault in own]:
            # A dialect may have judged some of these links already.
            judged = {(one.path, one.span.start) for one in entry.references}
            findings += (replace(one, entry=entry.id) for one in faults if (one.path, one.span.start) not in judged)
        if entry.path and entry.placement.stands_for_folder:  # and it has judged the files that a skill links to
            findings += files.once(dead_anchors, entry.path, _home(entry))
    return done


def own_files(entry: Entry) -> list[str]:
    """The bundled files that may be published with it.

    A skill at the top of a repository holds all of that, so it takes only the files and folders that it refers to.
    """
    paths = [path for path in entry.bundled if path not in entry.placement.other_manifests]
    if not entry.placement.is_at_top:
        return paths

    def first_part(path: str) -> str:
        return path.removeprefix(parent(entry.path or "") + "/").partition("/")[0]

    named = {*_OWN_FOLDERS, *(first_part(path) for reference in entry.references for path in reference.paths)}
    return [path for path in paths if first_part(path) in named]


def _is_private(path: str, files: Files, selection: Selection) -> bool:
    """A link may give any file the name of a document."""
    return bool(selection.privacy(path)) or not files.whole_tree.real_path(path).lower().endswith(MARKDOWN_ENDINGS)


def _paths(entry: Entry, files: Files) -> Iterator[str]:
    if entry.placement.stands_for_folder:
        yield from (path for path in own_files(entry) if path.lower().endswith(MARKDOWN_ENDINGS))
    elif entry.placement.owns_scope:
        names = (name for name in files.tree.children(entry.scope) if name.lower() == "readme.md")
        yield from filter(files.tree.is_file, (join(entry.scope, name) for name in names))


def _home(entry: Entry) -> str:
    return entry.scope if entry.placement.owns_scope else parent(entry.path or "")


def _read(files: Files, path: str, home: str) -> tuple[BundledDocument, tuple[Finding, ...]] | None:
    if files.failure(path):
        return None
    document = _document(files, path, home)
    return document, (*dead_links(files, document), *dead_anchors(files, path, home))


def _document(files: Files, path: str, home: str) -> BundledDocument:
    text = files.source(path).text
    top = header.split(text)
    # As with a prompt, the header is left out, since settings may hold secrets.
    is_sound = top and top.opened and top.closed
    body = text[top.body_start :] if top and is_sound else quotable.prose(text) if top else text
    links = {link.written: link_target(files, path, home, link.path) for link in markdown.relative_links(body)}
    return BundledDocument(path, secrets.mask(body, prose=True), tuple(links.items()))
