"""Where the links of an entry's Markdown lead, and which of them lead nowhere."""

from urllib.parse import unquote

from catalog import limits
from catalog.dialects.kit.reader import is_placeholder
from catalog.model import BundledDocument, Detail, Finding
from catalog.rules.references import MISSING_REFERENCE
from catalog.syntax import markdown
from catalog.syntax.files import Files
from catalog.syntax.samples import is_shown_only
from catalog.text.suggest import nearest
from catalog.tree.paths import basename, join, leaves_root, parent

MARKDOWN_ENDINGS = (".md", ".markdown")
_DEAD_LINK = MISSING_REFERENCE.fault(
    "dead-link-in-document", "The linked file `{found}` does not exist", "Add it, or remove the link.", "note"
)
_DEAD_ANCHOR = MISSING_REFERENCE.fault(
    "dead-anchor", "The link `{found}` names a heading that does not exist", "Mend it, or add the heading.", "note"
)


def link_target(files: Files, source: str, home: str, link: str) -> str:
    """Authors also count from the skill's folder, and the model that reads the link finds that too."""
    found = map(files.tree.find, (join(parent(source), link), join(home, link)))
    return next((path for path in found if path is not None), "")


def dead_links(files: Files, document: BundledDocument) -> tuple[Finding, ...]:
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


def dead_anchors(files: Files, path: str, home: str) -> tuple[Finding, ...]:
    source, found = files.source(path), list[Finding]()
    for link, fragment in markdown.links_to_headings(source.text):
        target = link_target(files, path, home, link.path) if link.path else path
        if not target.lower().endswith(MARKDOWN_ENDINGS) or is_placeholder(fragment):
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
