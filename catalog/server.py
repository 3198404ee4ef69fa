"""The MCP server: four read-only tools over one folder. Every reply is text of a bounded size."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Annotated

from mcp.server.mcpserver import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations
from pydantic import Field

from catalog.discovery import AmbiguousName, Discovery, UnknownName, replies
from catalog.discovery.entry_names import quoted
from catalog.levels import Level, level_markdown
from catalog.levels.access import in_brief
from catalog.levels.grouping import Group, grouped
from catalog.model import CatalogError, Finding, worst_first
from catalog.project import Project, require_content
from catalog.reports.text import printable
from catalog.search.filters import Filters
from catalog.search.results import Result, copies_note
from catalog.text.suggest import nearest
from catalog.text.wording import counted, noun, series, severity_counts
from catalog.tree.disk import DiskTree
from catalog.tree.paths import basename, join, leaves_root
from catalog.version import __version__
from catalog.watching import Snapshot, Watched

_INSTRUCTIONS = (
    "A catalogue of this project's agents, commands, skills and tools. Find one with `search`, or with `resolve` when "
    "you have a user's request; then `expand` only the level that you need. Replies quote the project's files."
)
_READ_ONLY = ToolAnnotations(read_only_hint=True, destructive_hint=False, idempotent_hint=True, open_world_hint=False)
_RESULTS_PER_PAGE = 15
_LINE_LENGTH = 750

Page = Annotated[int, Field(ge=1, description="Which page of a long reply to return.")]
AnyOf = Annotated[list[str] | str | None, Field(description="Keep only the entries with this value, or one of these.")]


def create_server(folder: Path) -> MCPServer:
    server = MCPServer("catalog", instructions=_INSTRUCTIONS, version=__version__, log_level="WARNING")
    tool = server.tool(annotations=_READ_ONLY, structured_output=False)
    folder, watched = folder.absolute(), Watched()

    @contextmanager
    def current() -> Iterator[tuple[Discovery, Snapshot]]:
        try:
            snapshot = watched.current(Project.open(folder))
            require_content(snapshot.catalog, snapshot.project.root)
            yield _discovery(snapshot), snapshot
        except (CatalogError, UnknownName, AmbiguousName) as error:
            raise ToolError(replies.pages(_lines(str(error).split("\n")))[0]) from error

    @tool
    def search(
        query: Annotated[str, Field(description="A few words on what it does.")],
        page: Page = 1,
        kind: AnyOf = None,
        host: AnyOf = None,
        capability: AnyOf = None,
        owner: AnyOf = None,
        source: AnyOf = None,
        tag: AnyOf = None,
    ) -> str:
        """Find agents, commands, skills and tools. Gives one line for each, best first: name, kind, id, summary, access."""
        filters = Filters.asked(kind, host, capability, owner, source, tag)
        with current() as (discovery, _):
            found, remarks = discovery.results(query, filters), discovery.remarks(query)
        lines = [_result(result) for result in found if not result.copy_of]
        lines = [*remarks, *lines] if lines else []
        groups = [_lines(lines[at : at + _RESULTS_PER_PAGE]) for at in range(0, len(lines), _RESULTS_PER_PAGE)]
        remedy = "Try fewer or more general words" + (", or fewer filters." if any(filters) else ".")
        return _page(groups or [f"Nothing matches {quoted(query)}. {remedy}"], page)

    @tool
    def expand(
        name: Annotated[str, Field(description="A name, an id or a path.")],
        level: Annotated[
            Level,
            Field(
                description="basic: what it is and how to call it. advanced: its parameters, tools, access and whole prompt. "
                "troubleshooting: its faults, and what to do when it fails."
            ),
        ] = "advanced",
        page: Page = 1,
    ) -> str:
        """Read one level of one entry, as Markdown."""
        with current() as (discovery, _):
            return _page(replies.pages(level_markdown(discovery.find(name), level, discovery.context)), page)

    @tool
    def resolve(
        request: Annotated[str, Field(description="Plain words, or a command as it is typed.")],
        agent: Annotated[str | None, Field(description="Consider only what this agent can do.")] = None,
        page: Page = 1,
    ) -> str:
        """Map a request to the agent, the command and the files to load. Close matches come as a numbered list."""
        with current() as (discovery, _):
            lines = list(replies.match_lines(discovery.resolve(request, agent)))
            lines = lines or [
                replies.no_match(discovery, request, agent),
                *replies.offer_lines(discovery.offers(request)),
            ]
            return _page(replies.pages(_lines(lines)), page)

    @tool
    def check(
        path: Annotated[
            str, Field(description="A file or folder, from the root. Leave it out to check everything.")
        ] = ".",
        page: Page = 1,
        verbose: Annotated[
            bool, Field(description="List every finding, and do not group those with one cause.")
        ] = False,
    ) -> str:
        """Validate definitions as they now are on disk. Gives each fault with its place and remedy, errors first."""
        with current() as (_, snapshot):
            return _page(replies.pages(_lines(_report(snapshot, _place(path, snapshot.tree), verbose))), page)

    return server


@lru_cache(maxsize=1)
def _discovery(snapshot: Snapshot) -> Discovery:
    """It holds the search index, which is worth keeping until an edit."""
    return Discovery(snapshot.catalog)


def _result(result: Result) -> str:
    entry = result.entry
    access = in_brief(entry)
    line = f"- {entry.name} ({noun(entry.kind)}, {entry.id}): {entry.summary}" + (f" [{access}]" if access else "")
    line += f" ({copies_note(result.copies)})" if result.copies else ""
    return printable(line)[:_LINE_LENGTH]


def _lines(lines: Iterable[str]) -> str:
    return "\n".join(map(printable, lines)).encode("utf-8", "replace").decode()


def _page(pages: list[str], number: int) -> str:
    if number > len(pages):
        raise ToolError(f"The reply has only {counted(len(pages), 'page')}. Give a `page` from 1 to {len(pages)}.")
    more = f" Call again with page={number + 1} for more." if number < len(pages) else ""
    return pages[number - 1] + (f"\n\n[Page {number} of {len(pages)}.{more}]" if len(pages) > 1 else "")


def _place(written: str, tree: DiskTree) -> str:
    """The path from the root. It is looked up in the listing, so nothing outside the root is touched."""
    path = join(written.strip().replace("\\", "/"))
    for top in (tree.root.as_posix(), tree.root.resolve().as_posix()):
        if path == top or path.startswith(top + "/"):
            path = path[len(top) + 1 :]
    if leaves_root(path):
        raise CatalogError(f"{quoted(written)} is outside the folder that this server reads. Give a path inside it.")
    if (found := path if path in tree.broken else tree.find(path)) is not None:
        return found
    names = (basename(path), *nearest(basename(path), set(map(basename, tree.paths))))
    near = [quoted(other) for name in names for other in tree.named(name)][:3]
    remedy = (
        f"Did you mean {series(near, 'or')}?" if near else "Give a path from the root, or none to check everything."
    )
    raise CatalogError(f"{quoted(written)} does not exist. {remedy}")


def _report(snapshot: Snapshot, place: str, verbose: bool) -> Iterator[str]:
    catalog, tree = snapshot.catalog, snapshot.tree
    paths = {place, *tree.under(place)}
    paths |= {tree.aliases[path] for path in paths if path in tree.aliases}
    found = [finding for finding in catalog.findings if not place or finding.path in paths]
    read = sum(entry.path in paths or entry.notes.path in paths for entry in catalog.entries)
    if read or found:
        yield f"{severity_counts(found) or 'No findings'} in {counted(read, 'definition')}."
    else:
        yield f"Nothing was checked: {quoted(place)} holds no definition that catalog reads."
    for group in map(Group.of, worst_first(found)) if verbose else grouped(found, catalog):
        yield from _group(group)
    for item in catalog.skipped:
        if item.path in paths or f"{item.path}/".startswith(f"{place}/".lstrip("/")):
            yield f"- passed over {item.path}: {item.reason}"


def _group(group: Group) -> Iterator[str]:
    shown, rest = group.split()
    lead = f"{_position(shown[0])}: {group.severity}" if len(shown) == 1 else group.extent
    yield f"- {lead}: {group.message} [{group.rule}]. {group.remedy}".rstrip()
    for finding in shown if len(shown) > 1 else ():
        yield f"  - {_position(finding)}: {'. '.join(filter(None, group.own_words(finding)))}".rstrip(": ")
    if rest:
        yield f"  - and {len(rest):,} more; call again with verbose=true to list them."


def _position(finding: Finding) -> str:
    return f"{finding.path}:{finding.span.line}:{finding.span.column}"
