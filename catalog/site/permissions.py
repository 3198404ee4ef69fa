"""Who may do what: one table of entries, a list for each weighty capability, and a view by outside host."""

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from catalog.levels import Context, access
from catalog.levels.blocks import Link
from catalog.model import CAPABILITIES, Entry, without_repeats
from catalog.site.overview import RISKY, Row
from catalog.site.pages import PERMISSIONS, Page, paginated
from catalog.text.wording import noun

HOSTS = "permissions/hosts.html"
_FORMER_PAGE_LENGTH = 200

State = Literal["yes", "through", "unknown", "no"]


class Holder(NamedTuple):
    """An entry, as these pages name it."""

    link: Link
    about: str


class Line(NamedTuple):
    holder: Holder
    states: dict[str, State]
    through: dict[str, Link]
    access: dict[str, list[str]]
    source: str
    owners: tuple[str, ...]


class Sender(NamedTuple):
    """An entry that can send data to a host: at a place of its own, or through another entry."""

    holder: Holder
    place: Link | None = None
    through: Link | None = None


def capability_url(capability: str) -> str:
    return f"permissions/{capability}.html"


def permission_pages(context: Context, listed: Sequence[Row]) -> Iterator[Page]:
    """The table is not cut into pages, since a filter that saw only one of them would give a false answer."""
    catalog = context.catalog
    entries = [entry for row in listed if _has_permissions(entry := catalog.by_id[row.id], context)]
    lines = sorted((_line(entry, context) for entry in entries), key=_weight, reverse=True)
    able = {name: [line for line in lines if line.states[name] in ("yes", "through")] for name in RISKY}
    hosts = _senders(context)
    views = [
        (PERMISSIONS, "Everything", len(lines)),
        *((capability_url(name), name.capitalize(), len(able[name])) for name in RISKY),
        (HOSTS, "Outside hosts", len(hosts)),
    ]

    def page(url: str, title: str, template: str, **data: object) -> Page:
        return Page(url, title, template, {"views": views, "url": url, **data}, PERMISSIONS)

    kinds = list(dict.fromkeys(entry.kind for entry in entries))
    # All are offered, since a link with a value that the form lacks would show everybody's entries.
    choices = {
        "source": list(catalog.source_folders),
        "owner": sorted({owner for entry in catalog.entries for owner in entry.owners}),
    }
    yield page(PERMISSIONS, "Permissions", "permissions", lines=lines, kinds=kinds, choices=choices)
    for name in RISKY:
        yield page(
            capability_url(name),
            f"{name.capitalize()}, directly or by delegation",
            "capability",
            able=[(line.holder, line.through.get(name)) for line in able[name]],
            unknown=[line.holder for line in lines if line.states[name] == "unknown"],
            capability=name,
        )
    start_any = [_holder(entry, context) for entry in entries if entry.abilities.open_delegation]
    yield page(HOSTS, "Outside hosts", "hosts", hosts=hosts, start_any=start_any)


def former_pages(listed: Sequence[Row]) -> Iterator[Page]:
    """Links to the table's numbered pages keep working."""
    _, *later = paginated(PERMISSIONS, [row for row in listed if row.kind == "agent"], _FORMER_PAGE_LENGTH)
    return (Page(url, "Permissions", "redirect", {"target": PERMISSIONS}, size=500) for url, _, _ in later)


def _has_permissions(entry: Entry, context: Context) -> bool:
    if entry.kind in ("agent", "mcp-server"):
        return True
    held = entry.abilities.capabilities or entry.abilities.access or entry.id in context.catalog.reach
    return bool(entry.path and held)


def _holder(entry: Entry, context: Context) -> Holder:
    unlisted = entry.kind == "agent" and entry.abilities.tools is None
    group = entry.group if entry.group != entry.name else ""
    about = noun(entry.kind), context.host_labels(entry), entry.source, group, "no tool list" if unlisted else ""
    return Holder(context.link(entry.id), " · ".join(filter(None, about)))


def _line(entry: Entry, context: Context) -> Line:
    through = {way.capability: context.link(way.chain[0]) for way in context.catalog.reach.get(entry.id, ())}
    states: dict[str, State] = dict.fromkeys(CAPABILITIES, "no")
    states.update((name, "unknown") for name in context.not_known(entry))
    states.update((name, "through") for name in through)
    states.update((name, "yes") for name in entry.abilities.capabilities)
    return Line(_holder(entry, context), states, through, access.by_label(entry), entry.source, entry.owners)


def _weight(line: Line) -> tuple[int, ...]:
    """What is not known counts for more than what is known to be absent."""
    weighty = [line.states[name] for name in RISKY]
    held = weighty.count("yes")
    return held + weighty.count("through"), held, weighty.count("unknown"), list(line.states.values()).count("yes")


def _senders(context: Context) -> list[tuple[str, list[Sender]]]:
    """For each host, those that contact it, and then those that lead to one of them, nearest first."""
    catalog = context.catalog
    senders: dict[str, dict[str, Sender]] = defaultdict(dict)
    for entry in catalog.entries:
        for item in without_repeats(entry.abilities.access):
            if item.type == "contacts":
                place = context.source(item.path, item.span.line)
                senders[item.value].setdefault(entry.id, Sender(_holder(entry, context), place))
    for found in senders.values():
        queue = deque(found)
        while queue:
            callee = queue.popleft()
            for caller in context.callers.get(callee, ()):
                if caller not in found:
                    found[caller] = Sender(_holder(catalog.by_id[caller], context), through=context.link(callee))
                    queue.append(caller)
    return [(host, list(senders[host].values())) for host in sorted(senders)]
