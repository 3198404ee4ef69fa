"""The Markdown that is part of an entry: a skill's guides, and a plugin's README."""

from collections.abc import Iterator
from dataclasses import replace
from urllib.parse import unquote

from catalog import limits
from catalog.dialects.kit.reader import is_placeholder
from catalog.model import BundledDocument, Detail, Entry, Finding
from catalog.rules.references import MISSING_REFERENCE
from catalog.scan.selection import Selection
from catalog.syntax import header, markdown, quotable, secrets
from catalog.syntax.files import Files
from catalog.syntax.samples import is_shown_only
from catalog.text.suggest import nearest
from catalog.tree.paths import basename, join, leaves_root, parent

_OWN_FOLDERS = ("scripts", "references", "assets")  # those that the Agent Skills standard names
_ENDINGS = (".md", ".markdown")
_DEAD_LINK = MISSING_REFERENCE.fault(
    "dead-link-in-document", "The linked file `{found}` does not exist", "Add it, or remove the link.", "note"
)
_DEAD_ANCHOR = MISSING_REFERENCE.fault(
    "dead-anchor", "The link `{found}` names a heading that does not exist", "Mend it, or add the heading.", "note"
)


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
            findings += files.once(_dead_anchors, entry.path, _home(entry))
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
    return bool(selection.privacy(path)) or not files.whole_tree.real_path(path).lower().endswith(_ENDINGS)


def _paths(entry: Entry, files: Files) -> Iterator[str]:
    if entry.placement.stands_for_folder:
        yield from (path for path in own_files(entry) if path.lower().endswith(_ENDINGS))
    elif entry.placement.owns_scope:
        names = (name for name in files.tree.children(entry.scope) if name.lower() == "readme.md")
        yield from filter(files.tree.is_file, (join(entry.scope, name) for name in names))


def _home(entry: Entry) -> str:
    return entry.scope if entry.placement.owns_scope else parent(entry.path or "")


def _read(files: Files, path: str, home: str) -> tuple[BundledDocument, tuple[Finding, ...]] | None:
    if files.failure(path):
        return None
    document = _document(files, path, home)
    return document, (*_dead_links(files, document), *_dead_anchors(files, path, home))


def _document(files: Files, path: str, home: str) -> BundledDocument:
    text = files.source(path).text
    top = header.split(text)
    # As with a prompt, the header is left out, since settings may hold secrets.
    is_sound = top and top.opened and top.closed
    body = text[top.body_start :] if top and is_sound else quotable.prose(text) if top else text
    links = {link.written: _target(files, path, home, link.path) for link in markdown.relative_links(body)}
    return BundledDocument(path, secrets.mask(body, prose=True), tuple(links.items()))


def _target(files: Files, source: str, home: str, link: str) -> str:
    """Authors also count from the skill's folder, and the model that reads the link finds that too."""
    found = map(files.tree.find, (join(parent(source), link), join(home, link)))
    return next((path for path in found if path is not None), "")


def _dead_links(files: Files, document: BundledDocument) -> tuple[Finding, ...]:
    path = document.path
    source, found = files.source(path), list[Finding]()
    dead = {written for written, target in document.links if not target}
    for link in markdown.relative_links(source.text) if dead else ():
        place = join(parent(path), link.path)
        is_a_file = "." in basename(link.path).strip(".") and not is_placeholder(link.path) and not leaves_root(place)
        if link.written in dead and is_a_file and _is_meant(files, path, link.start):
            is_listed = len(found) < limits.FINDINGS_PER_RULE_AND_FILE
            near = nearest(basename(place), files.tree.children(parent(place)), typos_only=True) if is_listed else ()
            detail = Detail(link.written, suggestions=tuple(join(parent(link.written), name) for name in near))
            span = source.span(link.start, link.start + len(link.written))
            found.append(Finding.of(_DEAD_LINK.about(detail), path, span))
    return tuple(found)


def _dead_anchors(files: Files, path: str, home: str) -> tuple[Finding, ...]:
    source, found = files.source(path), list[Finding]()
    for link, fragment in markdown.links_to_headings(source.text):
        target = _target(files, path, home, link.path) if link.path else path
        if not target.lower().endswith(_ENDINGS) or is_placeholder(fragment):
            continue
        anchors = files.once(_anchors, target)
        if unquote(fragment).lower() not in anchors and _is_meant(files, path, link.start):
            written = f"{link.written}#{fragment}"
            is_listed = len(found) < limits.FINDINGS_PER_RULE_AND_FILE
            likely = anchors if is_listed and len(anchors) <= limits.SUGGESTED_ANCHORS else ()
            near = tuple(f"{link.written}#{name}" for name in nearest(fragment, likely, limit=1))
            span = source.span(link.start, link.start + len(written))
            found.append(Finding.of(_DEAD_ANCHOR.about(Detail(written, suggestions=near)), path, span))
    return tuple(found)


def _anchors(files: Files, path: str) -> frozenset[str]:
    return frozenset(markdown.anchors(files.source(path).text))


def _is_meant(files: Files, path: str, offset: int) -> bool:
    """A template's links lead somewhere only once it has been copied."""
    is_template = "template" in path.lower() or "/assets/" in path
    return not (is_template or files.in_code(path, offset) or is_shown_only(files, path, offset))
