"""A page as plain data. Everything that its HTML depends on is in here, so its digest says when to render it again."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from catalog.text.slugs import named_url

BROWSE = "browse/index.html"
HEALTH = "health/index.html"
UNUSED = "health/unused.html"
COPIES = "health/copies.html"
FINDINGS = "findings/index.html"
PERMISSIONS = "permissions/index.html"
CHANGES = "changes/index.html"
COST = "cost/index.html"


class Page(NamedTuple):
    url: str  # from the catalogue's root
    title: str
    template: str
    data: Mapping[str, Any]
    section: str = ""  # the URL of the menu item that it belongs to
    description: str = ""
    size: int = 20_000  # roughly how much work it is, in characters of Markdown


class Pager(NamedTuple):
    number: int
    urls: tuple[str, ...]
    total: int


def paginated(url: str, items: Sequence[Any], each: int) -> Iterator[tuple[str, Sequence[Any], Pager]]:
    folder = url.removesuffix(".html").removesuffix("/index")
    urls = (url, *(f"{folder}/page-{number}.html" for number in range(2, -(-len(items) // each) + 1)))
    for at, own in enumerate(urls):
        yield own, items[at * each : (at + 1) * each], Pager(at + 1, urls, len(items))


def severity_url(severity: str) -> str:
    return f"findings/{severity}s.html"


def rule_url(rule: str) -> str:
    return f"rules/{rule}.html"


def source_url(name: str) -> str:
    return named_url("browse/source", name)


def owner_url(name: str) -> str:
    return named_url("browse/owner", name)


def level_url(url: str, level: str) -> str:
    return f"{url.removesuffix('.html')}.{level}.md"
