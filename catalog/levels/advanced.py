"""Level two: everything about how it works."""

from collections.abc import Iterator

from catalog.levels import access, entry_files
from catalog.levels.blocks import (
    Block,
    Flow,
    FlowStep,
    Link,
    Neighbours,
    Paragraph,
    Part,
    Prose,
    Text,
    aside,
    bullets,
    code,
    joined,
    table,
)
from catalog.levels.context import Context, prompt_title
from catalog.levels.install_steps import plugin_steps
from catalog.levels.other_hosts import verdict_table
from catalog.model import Entry, Reference
from catalog.syntax import markdown
from catalog.text import cost
from catalog.text.escapes import with_line_ends
from catalog.text.wording import counted, noun, sigil
from catalog.tree.paths import basename

_LONGEST_LIST = 300


def advanced(entry: Entry, context: Context) -> Iterator[Part]:
    catalog = context.catalog
    yield Part("Author's notes", (Prose(entry.notes.advanced),) if entry.notes.advanced else ())
    description = with_line_ends(entry.description).strip()
    says_more = " ".join(description.split()) not in entry.basic or "\n-" in description
    yield Part("Description", (Prose(description),) if says_more else ())
    yield Part("Details", table((), list(_details(entry, context))))
    yield Part("Steps", (Flow(tuple(_steps(entry, context))),) if entry.outline.steps else ())
    members = [catalog.by_id[member] for member in catalog.members.get(entry.id, ())]
    rows: list[tuple[Text, ...]] = [
        ((context.link(member.id)._replace(text=member.name),), (noun(member.kind),), (member.basic,))
        for member in members
    ]
    yield Part("Members", _capped(("Name", "Kind", "What it is"), rows))
    for section in entry.outline.sections:
        if all(label for label, _ in section.items):
            blocks = table((), [((label,), (text,)) for label, text in section.items])
        else:
            blocks = bullets([(f"{label}: {text}" if label else text,) for label, text in section.items])
        yield Part(section.title, blocks)
    yield Part("Commands", table(("Command", "What it does", "Loads"), list(_commands(entry, context))))
    parameters: list[tuple[Text, ...]] = [
        ((code(one.name),), (one.type,), ("required" if one.required else "",), (one.description,))
        for one in entry.usage.parameters
    ]
    yield Part("Parameters", table(("Name", "Type", "Required", "Meaning"), parameters))
    yield Part("Tools", _tools(entry, context))
    yield Part("Access", access.listed(access.ordered(entry), context))
    yield from _relations(entry, context)
    yield Part("Copies elsewhere", table(("Copy", "Where", "Prompt"), list(_copies(entry, context))))
    yield Part("Bundled files", entry_files.file_tree(entry, context))
    steps = plugin_steps(entry, context)
    yield Part(
        "How to get it in each host", steps if steps != plugin_steps(entry, context, first_host_only=True) else ()
    )
    yield Part("In each host", verdict_table(entry, context))
    yield Part("Download", tuple(entry_files.download_details(entry, context)))
    yield Part("Recent changes", entry_files.recent_commits(entry, context))
    if entry.placement.owns_scope:
        yield Part("README", tuple(entry_files.document_prose(document, context) for document in entry.documents[:1]))
    if entry.prompt.text.strip():
        yield Part(prompt_title(entry), (Prose(entry.prompt.text, entry.prompt.language, prose_links(entry, context)),))


def prose_links(entry: Entry, context: Context) -> tuple[Link, ...]:
    by_text = {one.text: one for one in entry.references if not one.path and one.relation not in ("tool", "mcp-server")}
    formatted = entry.prompt.text if markdown.can_format(entry.prompt.text) else ""
    links = []
    for reference in by_text.values():
        link = context.target(reference)._replace(text=reference.text)
        if reference.relation == "link" and reference.answer.target_path:
            file = context.file(reference.answer.target_path, reference.text, formatted)
            link = link._replace(headings=file.headings if file.url == link.url else ())
        links.append(link)
    return tuple(links)


def _capped(head: tuple[str, ...], rows: list[tuple[Text, ...]]) -> tuple[Block, ...]:
    return table(head, rows[:_LONGEST_LIST]) + _left_out(len(rows))


def _capped_links(links: list[Link]) -> tuple[Block, ...]:
    return bullets([(link,) for link in links[:_LONGEST_LIST]], "inline") + _left_out(len(links))


def _left_out(total: int) -> tuple[Block, ...]:
    return (aside(f"And {total - _LONGEST_LIST:,} more."),) if total > _LONGEST_LIST else ()


def _details(entry: Entry, context: Context) -> Iterator[tuple[Text, Text]]:
    if entry.path:
        yield ("Source",), (context.source(entry.path, entry.span.line if entry.key else 0),)
    if entry.placement.linked_from:
        yield ("Linked from",), joined(list(map(code, entry.placement.linked_from)))
    if holders := context.holders.get(entry.id):
        yield ("Comes with",), joined([context.link(holder.id) for holder in holders])
    settings = (
        ("Hosts" if len(context.hosts(entry)) > 1 else "Host", context.host_labels(entry)),
        ("Model", entry.model),
        ("Owners" if len(entry.owners) > 1 else "Owner", ", ".join(entry.owners)),
        ("Status", entry.notes.status),
        ("Tags", ", ".join(entry.tags)),
        ("Formerly", ", ".join(entry.notes.former_names)),
        ("Main agent", "yes" if entry.usage.main else ""),
    )
    for label, value in (*settings, *entry.outline.facts):
        if value:
            yield (label,), (value,)
    always, on_use = cost.cost(entry)
    if always or on_use:
        costs = (always, "in every session"), (on_use, "when used")
        amounts = " and ".join(f"{counted(tokens, 'token')} {when}" for tokens, when in costs if tokens)
        yield ("Context cost",), (f"About {amounts}. {cost.METHOD}",)


def _links_by_caller(entry: Entry, context: Context) -> dict[str, list[Link]]:
    links: dict[str, dict[Link, None]] = {}
    for reference in entry.references:
        if reference.via and (reference.answer.target or reference.answer.status == "missing"):
            links.setdefault(reference.via, {})[context.target(reference)] = None
    return {via: list(found) for via, found in links.items()}


def _steps(entry: Entry, context: Context) -> Iterator[FlowStep]:
    links = _links_by_caller(entry, context)
    for step in entry.outline.steps:
        actors = links.get(step.key, [Link(step.actor)] if step.actor else [])
        yield FlowStep(step.label, step.detail, step.phase, tuple(actors))


def _commands(entry: Entry, context: Context) -> Iterator[tuple[Text, ...]]:
    links = _links_by_caller(entry, context)
    for command in entry.usage.commands:
        mark = sigil(command.usage)
        aliases = [mark + alias for alias in command.aliases] if mark else []
        usage = " or ".join(map(code, (command.usage, *aliases)))
        yield (usage,), (command.description,), joined(links.get(command.name, []))


def _tools(entry: Entry, context: Context) -> tuple[Block, ...]:
    if entry.abilities.tools == ():
        return (Paragraph(("Its tool list is empty, so it gets no tools.",)),)
    if entry.abilities.tools is None:  # an agent that lives in code names entries, and no host's tools
        named = (one for one in entry.references if one.relation == "tool")
        return bullets([(context.target(reference),) for reference in named], "inline")
    targets = {(reference.text, reference.span): reference.answer.target for reference in entry.references}
    rows: list[tuple[Text, ...]] = []
    for use in entry.abilities.tools or ():
        target = targets.get((use.text, use.span))
        name = context.link(target)._replace(text=use.text) if target else code(use.text)
        if use.refusal:
            about = f"Not given: {use.refusal}."
        elif target and use.tool:
            about = context.catalog.by_id[target].basic
        else:
            about = f"From the MCP server {use.server}." if use.server else ""
        rows.append(((name,), (", ".join(use.capabilities),), (about,)))
    return table(("Tool", "Class", "Purpose"), rows)


def _relations(entry: Entry, context: Context) -> Iterator[Part]:
    uses: dict[Link, list[Reference]] = {}
    for reference in entry.references:
        if reference.relation != "tool" and not (
            reference.relation == "member" and entry.kind != "team" and reference.answer.status != "missing"
        ):
            uses.setdefault(context.target(reference), []).append(reference)
    users = [context.link(user) for user in context.catalog.used_by.get(entry.id, ())]
    members = [context.link(member) for member in context.catalog.members.get(entry.id, ())]
    drawn = [link for link in dict.fromkeys([*uses, *members]) if link.broken or link.kind != "file"]
    if users or drawn:
        yield Part("Neighbours", (Neighbours(entry.name, tuple(users), tuple(drawn)),))
    rows: list[tuple[Text, ...]] = []
    for link, references in uses.items():
        first = references[0]
        place = context.source(first.path or entry.path or "", first.span.line)
        # A broken link shows itself.
        status = "" if first.answer.status in ("resolved", "missing") else first.answer.status
        rows.append(((link,), (noun(link.kind),), (Link(basename(place.text), place.url),), (status,)))
    yield Part("Uses", _capped(("Name", "Kind", "Where", "Status"), rows))
    yield Part("Used by", _capped_links(users))


def _copies(entry: Entry, context: Context) -> Iterator[tuple[Text, ...]]:
    for copy in context.copies.get(entry.id, ()):
        other = context.catalog.by_id[copy.entry]
        where = ", ".join(filter(None, (other.group or other.path, context.host_labels(other))))
        state = "identical" if copy.identical else f"drifted: {min(int(copy.shared * 100), 99)}% of lines shared"
        yield (context.link(other.id),), (where,), (state,)
