"""Makes our pages known to MkDocs, for its link checks, its navigation, and another theme's frame."""

import re
from collections.abc import Mapping
from html import escape
from pathlib import Path
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.pages import Page

from catalog.model import CatalogError
from catalog.resources import THEME
from catalog.site.assembly import FEEDS, Site

_UNPUBLISHED = (InclusionLevel.EXCLUDED, InclusionLevel.DRAFT)
_ID = re.compile(r'<\w[^<>]* id="([^"]*)"')
_HEADING = re.compile(r"<h[2-6] ")
_LOOKALIKES = str.maketrans("<>\"'", "‹›”’")


class _Written(File):
    """It is in the site already."""

    def copy_file(self, dirty: bool = False) -> None:
        pass


class FramedPage(Page):
    """Its content waits at its own place in the site, and MkDocs writes the whole page over it."""

    def read_source(self, config: MkDocsConfig) -> None:
        self.markdown = ""
        self.meta = {"hide": ["navigation", "toc", "footer"], **self.meta}

    def render(self, config: MkDocsConfig, files: Files) -> None:
        self.content = _without_blank_results(Path(self.file.abs_dest_path).read_text("utf-8"))
        self.present_anchor_ids = set(_ID.findall(self.content))


def _without_blank_results(html: str) -> str:
    """Material's search makes a result of every heading that has an id, even in a part whose text it is told to skip."""
    basic, tab, rest = html.partition('id="advanced"')
    return basic + tab + _HEADING.sub(r"\g<0>data-search-exclude ", rest)


def taken(site: Site, files: Files) -> set[str]:
    """The addresses that a page of ours or a file of the user's has, from the catalogue's folder."""
    prefix = site.settings.prefix
    theirs = {file.dest_uri.removeprefix(prefix) for file in files if file.dest_uri.startswith(prefix)}
    return theirs | {page.url for page in (*site.pages, *site.redirects)}


def register(site: Site, files: Files, config: MkDocsConfig) -> None:
    settings = site.settings
    paths = [settings.prefix + path for path in (*FEEDS, *(page.url for page in (*site.pages, *site.redirects)))]
    theirs = {file.dest_uri: file.src_uri for file in files if file.inclusion not in _UNPUBLISHED}
    if clash := next((path for path in paths if path in theirs), None):
        raise CatalogError(
            f"{theirs[clash]} and the catalogue would both be published as {clash}. "
            "Give the catalogue a folder of its own, with `site: {path: catalog}` in the plugin's settings."
        )
    if files.documentation_pages() or config.nav:
        for path in paths:
            files.append(_Written(path, None, config.site_dir, False, inclusion=InclusionLevel.NOT_IN_NAV))
    if settings.embedded:
        _frame(site, files, config)


def _frame(site: Site, files: Files, config: MkDocsConfig) -> None:
    settings = site.settings
    for asset in sorted((THEME / "assets" / "catalog").iterdir()):
        if (path := asset.relative_to(THEME).as_posix()) not in files:
            files.append(File.generated(config, path, abs_src_path=str(asset)))
    sources = {(url := settings.prefix + page.url): url.removesuffix("html") + "md" for page in site.pages}
    labels: dict[str, str] = {}
    config.nav = _navigation(config.nav, sources, labels)
    for page in site.pages:
        url, is_home = settings.prefix + page.url, page.url == settings.home
        inclusion = InclusionLevel.INCLUDED if is_home else InclusionLevel.NOT_IN_NAV
        file = File.generated(config, sources[url], content="", inclusion=inclusion)
        file.dest_uri = file.url = url
        framed = FramedPage(labels.get(file.src_uri) or _inert(page.title), file, config)
        framed.meta = {"description": _inert(page.description)}
        if page.template != "entry":
            framed.meta["search"] = {"exclude": True}
        files.append(file)
        if is_home and config.nav and file.src_uri not in labels:
            config.nav.append({_inert(settings.name): file.src_uri})


def _navigation(item: Any, sources: Mapping[str, str], labels: dict[str, str], label: str = "") -> Any:
    """The user's `nav`, with our pages named by their sources. Notes each page's label, which MkDocs gives only to its own."""
    if isinstance(item, list):
        return [_navigation(child, sources, labels) for child in item]
    if isinstance(item, dict):
        return {key: _navigation(child, sources, labels, key) for key, child in item.items()}
    if isinstance(item, str):
        item = sources.get(item) or sources.get(f"{item}index.html") or item
        labels.setdefault(item, label)
    return item


def _inert(text: str) -> str:
    """Themes write titles and descriptions as they are, or through `striptags`, which undoes escaping."""
    return escape(text.translate(_LOOKALIKES))
