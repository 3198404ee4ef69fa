"""The home page: whose collection this is, what changed lately, and its entries in groups."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple
from urllib.parse import quote

from catalog.levels import Context
from catalog.levels.blocks import Link
from catalog.levels.recent_commits import date_of
from catalog.model import SEVERITIES, Catalog, Entry
from catalog.scan.identity import basic_line
from catalog.site.overview import RISKY, Row, kind_tiles, kind_url
from catalog.site.pages import BROWSE, Page
from catalog.site.settings import DEFAULT_NAME, Settings
from catalog.site.team_pages import owner_sizes, source_sizes
from catalog.syntax import markdown
from catalog.syntax.source import Source
from catalog.text.wording import kind_counts, kind_rank, noun
from catalog.tree.paths import basename, parent

_LATELY = 6
_GROUPS = 24
_IN_A_GROUP = 6
_README = "README.md"


class Identity(NamedTuple):
    title: str
    introduction: str


class HomeGroup(NamedTuple):
    title: Link
    about: str
    counts: str
    first: tuple[Link, ...]
    more: int
    rest: str  # the page that lists them all


def identity(catalog: Catalog) -> Identity:
    """From the marketplace or the manifest at the root, else from the repository."""
    owners = (entry for entry in catalog.entries if entry.kind in ("marketplace", "plugin"))
    top = sorted((one for one in owners if not one.scope and not one.key), key=lambda one: one.kind != "marketplace")
    readme = ""
    if _README in catalog.paths and (facts := catalog.contents.facts(_README)).form == "text" and not facts.withheld:
        readme = Source.decode(_README, catalog.contents.read(_README)).text
    checkout = catalog.contents.checkout(_README)
    repository = "" if checkout.inside else basename(checkout.remote)
    titles = (*(one.title or one.name for one in top), markdown.plain(markdown.first_heading(readme)), repository)
    texts = (*(one.description for one in top), markdown.plain(markdown.first_paragraph(readme, or_heading=False)))
    return Identity(next(filter(None, titles), DEFAULT_NAME)[:80], basic_line(next(filter(None, texts), ""), ""))


def home(context: Context, listed: Sequence[Row], settings: Settings) -> Page:
    catalog = context.catalog
    agents = [entry for entry in catalog.entries if entry.kind == "agent"]
    introduction, groups = identity(catalog).introduction, _groups(context)
    data = {
        "introduction": introduction,
        "total": len(listed),
        "kinds": kind_tiles(listed),
        "hosts": Counter(host for e in catalog.entries if e.path for host in context.hosts(e).items()).most_common(),
        "severities": {severity: catalog.count(severity) for severity in SEVERITIES},
        "clean": sum(not row.worst for row in listed),
        "agents": len(agents),
        "able": {
            capability: sum(capability in entry.abilities.capabilities for entry in agents) for capability in RISKY
        },
        "sources": source_sizes(catalog),
        "owners": owner_sizes(catalog),
        "lately": _lately(context, listed),
        "groups": groups[:_GROUPS],
        "other_groups": [
            group.title._replace(url=group.rest) for group in sorted(groups[_GROUPS:], key=lambda one: one.title.text)
        ][:300],
    }
    return Page(settings.home, settings.name, "home", data, settings.home, introduction or kind_counts(catalog.entries))


def _lately(context: Context, listed: Sequence[Row]) -> list[tuple[Row, str]]:
    """A commit that touched many entries takes two places at most. A plugin changes with its members, so it takes none."""
    dated = [(context.commits[row.id][0], row) for row in listed if row.id in context.commits and row.kind != "plugin"]
    seen: Counter[str] = Counter()
    found = []
    for commit, row in sorted(dated, key=lambda pair: -pair[0].time):
        seen[commit.id] += 1
        if seen[commit.id] <= 2:
            found.append((row, f"{date_of(commit)}, {commit.author}: {commit.subject}"))
    return found[:_LATELY]


def _groups(context: Context) -> list[HomeGroup]:
    held: dict[Link, list[Entry]] = defaultdict(list)
    abouts = {}
    for entry in sorted(context.catalog.entries, key=lambda entry: (kind_rank(entry.kind), entry.name.lower())):
        if holders := context.holders.get(entry.id):
            title = context.link(holders[0].id)
            abouts[title] = holders[0].basic
            held[title].append(entry)
        elif (
            entry.path and entry.kind != "marketplace" and not context.catalog.members.get(entry.id)
        ) or entry.kind == "team":
            held[_category(entry)].append(entry)
    return [
        HomeGroup(
            title,
            abouts.get(title, ""),
            kind_counts(entries),
            tuple(Link(entry.name, entry.url) for entry in entries[:_IN_A_GROUP]),
            len(entries[_IN_A_GROUP:]),
            title.url or f"{BROWSE}?q={quote(title.text, errors='replace')}",
        )
        for title, entries in sorted(held.items(), key=lambda item: (kind_rank(item[1][0].kind), -len(item[1])))
    ]


def _category(entry: Entry) -> Link:
    """The one that it declares, or the folder that a collection sorts it into, or else its kind."""
    declared = next((one.value for one in entry.settings if one.key == "category" and isinstance(one.value, str)), "")
    path = entry.path or ""
    folder = basename(parent(parent(path) if entry.placement.stands_for_folder else path))
    is_subject = not entry.placement.at_home and folder.strip(".").removesuffix("s") not in ("", entry.kind, "subagent")
    if subject := entry.group or declared or (folder if is_subject else ""):
        return Link(subject.lstrip("0123456789-_.") or subject)
    title = noun(entry.kind, 2)
    return Link(title[0].upper() + title[1:], kind_url(entry.kind))
