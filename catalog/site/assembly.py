"""Gathers a site's pages and files, and writes those that are not already there."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from catalog.levels import Context
from catalog.reports import json_output
from catalog.scan import Progress
from catalog.site import entries, feeds, health, overview
from catalog.site.cache import digest
from catalog.site.destination import Destination
from catalog.site.pages import Page
from catalog.site.rendering import outputs, write_pages
from catalog.site.search_files import Article, search_files
from catalog.site.settings import Settings
from catalog.site.workers import Workers

if TYPE_CHECKING:
    from catalog.diff import Report

FEEDS = ("catalog.json", "llms.txt", "badge.svg")


class Site:
    def __init__(self, context: Context, settings: Settings, report: "Report | None" = None) -> None:
        self.context, self.settings = context, settings
        marks: dict[str, entries.Mark] = {}
        self.pages: list[Page] = []
        if report:
            from catalog.site import changes

            marks = changes.marks(report)
            self.pages += changes.changes_pages(report, context)
        self._listed = overview.rows(context, {identifier: mark.type for identifier, mark in marks.items()})
        self.pages += (entries.entry_page(entry, context, marks) for entry in context.catalog.entries)
        self.pages += (overview.home(context, self._listed, settings), *overview.listings(self._listed))
        self.pages += (*overview.permissions(context, self._listed), *health.health_pages(context))
        self.redirects = list(entries.redirects(context.catalog, report))

    def write_pages(self, destination: Destination, workers: Workers, progress: Progress | None = None) -> None:
        prefix = self.settings.prefix
        revision = digest(*self._template_texts())
        frame = digest(revision, repr(self.settings))
        pending = [
            page
            for page in (*self.pages, *self.redirects)
            if destination.needs(digest(frame, page), *(prefix + path for path in outputs(page)))
            or self.settings.embedded  # another theme's frame may have changed
        ]
        pending.sort(key=lambda page: -page.size)  # so that no worker is left with a long one at the end
        work = partial(write_pages, self.settings, revision, destination.folder)
        done = 0
        for count in workers.run(work, ((page, page.size) for page in pending), sum(page.size for page in pending)):
            done += count
            if progress:
                progress("Rendering", done, len(pending))

    def write_files(self, destination: Destination, workers: Workers, articles: Sequence[Article]) -> None:
        catalog, prefix = self.context.catalog, self.settings.prefix
        listing = json_output.dumps(json_output.listing(catalog), None) + "\n"
        texts = listing, feeds.llms_txt(self._listed, self.settings), feeds.badge(catalog)
        for path, text in zip(FEEDS, texts, strict=True):
            destination.put(prefix + path, text)
        for path, text in search_files(self.context, self._listed, articles, workers):
            destination.put(prefix + path, text)

    def _template_texts(self) -> Iterator[str]:
        for folder in self.settings.template_folders:
            for file in sorted(Path(folder).rglob("*.html")):
                yield f"{file}\n{file.read_text('utf-8', 'replace')}"
