"""The answers that the terminal and the MCP server word alike, and the pages that keep a reply small."""

from collections.abc import Iterator, Sequence

from catalog.discovery import Discovery
from catalog.discovery.entry_names import quoted
from catalog.discovery.resolving import Match
from catalog.model import Entry
from catalog.text.wording import noun

PAGE_CHARACTERS = 12_000
_MOST_ON_DEMAND = 6


def title(match: Match) -> str:
    if match.kind == "agent":
        return f"{match.name}: {match.command}" if match.command else f"{match.name} (agent)"
    return f"{match.command or match.name} ({noun(match.kind)}{f' of {match.agent}' if match.agent else ''})"


def match_lines(matches: Sequence[Match]) -> Iterator[str]:
    """One match stands alone, and several make a numbered list."""
    several = len(matches) > 1
    for number, match in enumerate(matches, 1):
        mark = f"{number}. " if several else ""
        details = [match.basic] if match.basic else []
        details += [f"- load {path}" for path in match.paths]
        details += [f"- missing: {name}" for name in match.missing]
        details += [f"- on demand: {path}" for path in match.on_demand[:_MOST_ON_DEMAND] if not several]
        if not several and len(match.on_demand) > _MOST_ON_DEMAND:
            details.append(f"- on demand: {len(match.on_demand) - _MOST_ON_DEMAND:,} more")
        if number > 1:
            yield ""
        yield mark + title(match)
        yield from (" " * len(mark) + line for line in details)


def no_match(discovery: Discovery, request: str, agent: str | None) -> str:
    if not agent:
        return f"No match for {quoted(request)}. Try other words, or search for one of its key words."
    elsewhere = discovery.resolve(request)
    hint = (
        f"Among all agents, the best match is {title(elsewhere[0])}." if elsewhere else "Nothing else here fits either."
    )
    return f"No match for {quoted(request)} in what {quoted(agent)} can do. {hint}"


def offer_lines(offers: Sequence[Entry]) -> Iterator[str]:
    if offers:
        yield "These are search results, not matches. They share words with the request, and may not meet it:"
    yield from (f"- {entry.name} ({noun(entry.kind)}, {entry.id}): {entry.summary}" for entry in offers)


def pages(text: str) -> list[str]:
    """Cut at line ends where there are any. Joined together, the pages are the text."""
    found = []
    start = 0
    while (limit := start + PAGE_CHARACTERS) < len(text):
        end = text.rfind("\n", start + PAGE_CHARACTERS // 2, limit) + 1 or limit
        found.append(text[start:end])
        start = end
    return [*found, text[start:]]
