"""A built page, read as a browser would read it."""

import json
from html.parser import HTMLParser
from urllib.parse import unquote, urlsplit

from support import run, write


class HtmlPage(HTMLParser):
    def __init__(self, file):
        super().__init__()
        self.file, self.html = file, file.read_text("utf-8")
        self.tags, self.texts, self._panel = [], {"": ""}, ""
        self.feed(self.html)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes), self._panel))
        if tag == "section":
            self._panel = dict(attributes).get("id", "")

    def handle_endtag(self, tag):
        if tag == "section":
            self._panel = ""

    def handle_data(self, data):
        self.texts[self._panel] = self.texts.get(self._panel, "") + data

    def text(self, panel=None):
        return " ".join((self.texts[panel] if panel else " ".join(self.texts.values())).split())

    def values(self, name, panel=None):
        return [found[name] for _, found, inside in self.tags if name in found and panel in (None, inside)]


class BuiltSite:
    def __init__(self, folder):
        self.folder = folder

    @classmethod
    def of(cls, root, files, *arguments):
        result = run(write(root, files), "build", *arguments)
        assert result.code == 0, result.err
        return cls(root / "site")

    @property
    def entries(self):
        return json.loads((self.folder / "catalog.json").read_text("utf-8"))["entries"]

    def url(self, name):
        [url] = [entry["url"] for entry in self.entries if name in (entry["name"], entry["id"])]
        return url

    def page(self, name):
        """By an entry's name or id, or by a path in the site."""
        return HtmlPage(self.folder / (name if name.endswith(".html") else self.url(name)))

    def pages(self):
        return [HtmlPage(file) for file in sorted(self.folder.rglob("*.html")) if file.name != "404.html"]

    def dead_links(self):
        pages = {page.file: page for page in self.pages()}
        dead = []
        for page in pages.values():
            for address in (*page.values("href"), *page.values("src")):
                parts = urlsplit(address)
                target = (page.file.parent / unquote(parts.path)).resolve() if parts.path else page.file
                target = target / "index.html" if target.is_dir() else target
                if not parts.scheme and not (
                    target.is_file() and (not parts.fragment or unquote(parts.fragment) in pages[target].values("id"))
                ):
                    dead.append((page.file.name, address))
        return dead
