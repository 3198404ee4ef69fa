"""The user's own pages: their `catalog:` links, and their text for the search."""

import logging
import posixpath
import re
from collections.abc import Sequence
from html import escape, unescape
from typing import NamedTuple
from urllib.parse import unquote

from mkdocs.structure.pages import Page
from mkdocs.utils import get_relative_url

from catalog.levels import LEVELS
from catalog.model import Entry
from catalog.scan.identity import basic_line
from catalog.site.assembly import Site
from catalog.site.search_files import Article
from catalog.site.settings import Settings
from catalog.syntax.markdown import anchor
from catalog.text.suggest import nearest

log = logging.getLogger("mkdocs.plugins.catalog")
_ENTRY_LINK = re.compile(r'(<a [^>]*?)href="catalog:([^"]*)"')
_TAG = re.compile(r"<[^>]*>")
_HEADING = re.compile(r'<h[2-6] [^>]*?id="([^"]*)"[^>]*>(.*?)</h[2-6]>', re.DOTALL)


class _Destination(NamedTuple):
    url: str = ""
    fragment: str = ""
    problem: str = ""


def link_entries(html: str, page: Page, site: Site, *, quiet: bool = False) -> str:
    def replacement(match: re.Match[str]) -> str:
        wanted = unquote(unescape(match[2]))
        url, fragment, problem = _destination(wanted, site)
        if problem and not quiet:
            log.warning("Doc file '%s' links to 'catalog:%s', but %s", page.file.src_uri, wanted, problem)
        if not url:
            return match[1]
        address = get_relative_url(site.settings.prefix + url, page.url) + (fragment and f"#{fragment}")
        return f'{match[1]}href="{escape(address)}"'

    return _ENTRY_LINK.sub(replacement, html) if 'href="catalog:' in html else html


def _destination(wanted: str, site: Site) -> _Destination:
    entries = site.context.catalog.entries

    def named(name: str) -> list[Entry]:
        return [entry for entry in entries if entry.id == name] or [entry for entry in entries if entry.name == name]

    # An id may hold a `#` of its own.
    name, _, place = (wanted, "", "") if named(wanted) or "#" not in wanted else wanted.rpartition("#")
    if len(found := named(name)) != 1:
        options = [entry.id for entry in found[:5]] or nearest(name, {entry.name for entry in entries})
        problem = "several entries have that name." if found else "no entry has that name."
        return _Destination(problem=problem + _advice(options))
    if not place or place in LEVELS:
        return _Destination(found[0].url, place)
    headings = _headings(site.entry_html(found[0]))
    if fragment := headings.get(place) or headings.get(anchor(place)):
        return _Destination(found[0].url, fragment)
    options = [f"{name}#{option}" for option in nearest(anchor(place), {*headings, *LEVELS})]
    return _Destination(found[0].url, problem=f"its page has no such heading.{_advice(options)}")


def _headings(html: str) -> dict[str, str]:
    """Each heading's id, by itself and by the anchor of its text. The author's come before the page's own."""
    found = [(unescape(identifier), text.partition("<small")[0]) for identifier, text in _HEADING.findall(html)]
    headings = {identifier: identifier for identifier, _ in found}
    for identifier in list(headings):
        if authored := identifier.partition("--")[2]:
            headings.setdefault(authored, identifier)
    for identifier, text in found:
        headings.setdefault(anchor(unescape(_TAG.sub("", text)).strip()), identifier)
    return headings


def _advice(options: Sequence[str]) -> str:
    return f" Did you mean {' or '.join(f'catalog:{option}' for option in options)}?" if options else ""


def article(page: Page, settings: Settings) -> Article:
    html = page.content or ""
    first = re.search(r"<p>(.*?)</p>", html, re.DOTALL)
    return Article(
        posixpath.relpath(page.url or ".", settings.prefix or ".") + ("" if page.url.endswith(".html") else "/"),
        unescape(str(page.title)),
        basic_line(unescape(_TAG.sub("", first[1])) if first else "", ""),
        unescape(_TAG.sub(" ", html)),
    )
