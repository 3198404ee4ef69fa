"""Level three: symptoms and remedies. Each is derived from a fact about this entry, or is its author's own."""

import re
from collections.abc import Iterator

from catalog.levels.advanced import prose_links
from catalog.levels.blocks import Link, Paragraph, Part, Prose, Text, Trouble, aside, code, joined
from catalog.levels.context import Context
from catalog.levels.install_steps import plugin_steps
from catalog.model import Entry, Finding, worst_first
from catalog.text.wording import counted, noun, series
from catalog.tree.paths import basename, parent

DERIVED = "Derived by catalog"
AUTHORED = "Written by the author"
_HELP_HEADING = re.compile(
    r"(?:troubleshoot(?:ing)?(?: (?:guide|tips|steps|checklist|common \w+|(?:and|&) (?:faqs?|support|tips)))?"
    r"|(?:common|known) (?:issues|problems|errors|failures)(?: (?:and|&) \w+)?|faqs?|when things go wrong)",
    re.IGNORECASE,
)
_LIKELY_HELP = re.compile(rf"# [\W\d_]{{0,200}}+{_HELP_HEADING.pattern}", re.IGNORECASE)
_ABILITIES = re.compile(
    r"capabilit|expertise|abilities|competenc|specialt|responsibilit|knowledge|focus|skills|what you", re.IGNORECASE
)
_HEADING_OR_FENCE = re.compile(r"^(?:(#{1,6}) +([^\n]*)| {0,3}(`{3,}|~{3,}))", re.MULTILINE)
_CONFINES = re.compile(r"sandbox|permission|read.?only|disallowed", re.IGNORECASE)
_ACTIONS = {"write": "change files", "shell": "run commands", "network": "reach the web"}
_MOST = 30


def troubleshooting(entry: Entry, context: Context) -> Iterator[Part]:
    own = worst_first(context.catalog.findings_of.get(entry.id, ()))
    inherited = [
        trouble(finding, context, (context.link(other.id), ": "))
        for other in context.faulty_dependencies.get(entry.id, ())[:_MOST]
        for finding in context.catalog.findings_of[other.id][:_MOST]
        if finding.severity != "note"
    ]
    left_out = len(inherited[_MOST:])
    more = [aside(f"And {counted(left_out, 'more finding')}; the Health page lists them all.")] if left_out else []
    notes = entry.notes
    remedies = [Trouble((symptom,), (), advice=Prose(fix) if fix else None) for symptom, fix in notes.remedies]
    written = [Prose(notes.troubleshooting)] if notes.troubleshooting else []
    written += [Prose(section, links=prose_links(entry, context)) for section in _help_sections(entry)]
    if not own and not inherited:
        count = sum(reference.answer.status == "resolved" for reference in entry.references)
        sound = "its one reference resolves" if count == 1 else f"all {count} of its references resolve"
        resolved = f", and {sound}" if count else ""
        yield Part("", (Paragraph((f"The checks found nothing wrong with {code(entry.name)}{resolved}.",), "clear"),))
    yield Part("Findings", tuple(trouble(finding, context) for finding in own), DERIVED)
    yield Part("In what it depends on", (*inherited[:_MOST], *more), DERIVED)
    yield Part("From the author", (*remedies, *written), AUTHORED)
    yield Part("If it misbehaves", (*_not_found(entry, context), *_needs(entry, context), *_limits(entry)), DERIVED)


def trouble(finding: Finding, context: Context, lead: Text = ()) -> Trouble:
    text, at = finding.excerpt, finding.excerpt_column - 1
    end = at + finding.span.end - finding.span.start
    place, excerpt = context.source(finding.path, finding.span.line), (text[:at], text[at:end], text[end:])
    return Trouble((*lead, finding.message), (finding.remedy,), finding.severity, finding.rule, place, excerpt)


def _advice(symptom: str, *remedy: str | Link) -> Trouble:
    return Trouble((symptom,), remedy)


def _not_found(entry: Entry, context: Context) -> Iterator[Trouble]:
    host, name = series(list(context.hosts(entry).values()), "or"), code(entry.name)
    if clash := context.catalog.clashes.get(entry.id):
        rivals = [context.link(other)._replace(text=other) for other in clash.entries[:10] if other != entry.id]
        yield Trouble(
            (f"Edits to this file change nothing, or another {name} answers",),
            ("The name is shared with ", *joined(rivals), f"; {clash.outcome.message}. Rename one."),
        )
    if not entry.path or not entry.placement.home or entry.key.startswith("mcp"):
        return
    symptom = f"{name} is not offered" + (f" by {host}" if entry.dialect not in ("skill", "generic") else "")
    thing = f"the folder {code(parent(entry.path) + '/')}" if entry.kind == "skill" else code(entry.path)
    copying = f"{thing} into your project's {code(entry.placement.home)}"
    if holders := context.holders.get(entry.id):
        how = " The Basic level has the steps, under “How to get it”." if plugin_steps(entry, context) else ""
        by_hand = "" if entry.placement.at_home else f" Or copy {copying}."
        plugin = "It comes with the plugin ", context.link(holders[0].id)
        yield _advice(symptom, *plugin, f", which must be installed and enabled.{how}{by_hand}")
    elif not entry.placement.at_home:
        yield _advice(symptom, f"No host looks in {code(parent(entry.path) or '.')}. Copy {copying}.")
    elif not any(finding.rule == "misplaced-file" for finding in context.catalog.findings_of.get(entry.id, ())):
        project = code(entry.scope) if entry.scope else "the root of this repository"
        remedy = f"It is loaded from {code(entry.path)}, so start the host in {project}, and restart it after an edit."
        yield _advice(symptom, remedy)


def _needs(entry: Entry, context: Context) -> Iterator[Trouble]:
    targets = dict.fromkeys(r.answer.target for r in entry.references if r.relation == "mcp-server")
    servers = [context.catalog.by_id[target] for target in targets if target]
    for server in servers:
        where = (
            f"It is declared in {code(server.path)}; check that it starts."
            if server.path
            else "Nothing here declares it, so add it to your own MCP settings."
        )
        symptom = f"The tools of {code(server.name)} are missing"
        yield _advice(symptom, "It needs the MCP server ", context.link(server.id), f". {where}")
    if variables := sorted({name for one in (entry, *servers) for name in one.abilities.variables}):
        names, them = series(list(map(code, variables))), "them" if len(variables) > 1 else "it"
        yield _advice("It fails to connect or sign in", f"Set {names} where the host can see {them}.")
    if commands := series([code(command[:120]) for command in entry.abilities.shell_commands[:8]]):
        yield _advice(
            "It asks for permission, or shows a shell error",
            f"The host runs {commands} for it. Each must be allowed, and work from your project's folder.",
        )
    called = (r.text for r in entry.references if r.delegates and r.answer.status == "external" and ":" in r.text)
    if agents := series(list(map(code, dict.fromkeys(called)))):
        remedy = f"It calls {agents}, from a plugin that is not here. Install that too."
        yield _advice("A call to another agent fails", remedy)
    yield from _needed_files(entry, context)


def _needed_files(entry: Entry, context: Context) -> Iterator[Trouble]:
    """The files that it loads when it needs them, which a copy of its own file would lack."""
    found = (r for r in entry.references if r.answer.target_path and r.answer.target_path != entry.path and r.paths)
    loaded = {r.answer.target_path: r for r in found if not r.delegates and r.relation != "member"}
    if entry.kind not in ("agent", "command", "skill") or not loaded:
        return
    loading = {reference.via for reference in loaded.values()}
    example = next((command.usage for command in entry.usage.commands if command.name in loading), "")
    named = [context.target(reference) for reference in loaded.values()][:3]
    more = f" and {counted(len(loaded) - len(named), 'more file')}" if len(loaded) > len(named) else ""
    yield _advice(
        f"A command such as {code(example)} cannot find its file" if example else "It cannot find one of its files",
        "It refers to ",
        *joined(named),
        f"{more}. Keep each in its place when you install it; {code(basename(entry.path or ''))} alone is not enough.",
    )


def _limits(entry: Entry) -> Iterator[Trouble]:
    for use in entry.abilities.tools or ():
        if use.refusal:
            remedy = f"It asks for that tool and will not get it: {use.refusal}."
            yield _advice(f"It never uses {code(use.text)}", remedy)
    lacking = [action for capability, action in _ACTIONS.items() if capability not in entry.abilities.capabilities]
    if entry.kind == "agent" and lacking and (reason := _why_confined(entry)):
        yield _advice(f"It says that it cannot {series(lacking, 'or')}", reason)
    if entry.model and entry.model != "inherit":
        yield _advice(
            "It stops with a model error, or answers differently from your session",
            f"This {noun(entry.kind)} asks for {code(entry.model)}. Check that your account has it, or remove `model`.",
        )
    if entry.kind == "tool" and (limit := dict(entry.outline.facts).get("limit")):
        yield _advice("An agent lists it and does not get it", f"{limit[0].upper()}{limit[1:]}.")


def _why_confined(entry: Entry) -> str:
    if entry.abilities.tools is None:
        settings = [code(f"{label}: {value}") for label, value in entry.outline.facts if _CONFINES.search(label)]
        return f"It runs with {series(settings)}. Do that part yourself, or change that setting." if settings else ""
    names = [code(use.text) for use in entry.abilities.tools if not use.refusal]
    has = f"only {series(names)}" if len(names) <= 8 else f"{counted(len(names), 'tool')}, and none of them can do that"
    return (
        f"That is by design: it has {has if names else 'no tools'}. Do that part yourself, or add a tool to its list."
    )


def _help_sections(entry: Entry) -> Iterator[str]:
    """The author's sections of help. "Network troubleshooting" among an agent's abilities is not one."""
    body = entry.prompt.text
    if entry.prompt.language != "markdown" or not _LIKELY_HELP.search(body):
        return
    fence = ""
    above: dict[int, str] = {}
    start = level = 0
    for match in _HEADING_OR_FENCE.finditer(body):
        if match[3]:
            fence = "" if fence and match[3].startswith(fence) else fence or match[3]
        elif not fence:
            depth, title = len(match[1]), re.sub(r"^[\W\d_]+|[\W_]+$", "", match[2][:200])
            if level and depth <= level:
                yield body[start : match.start()]
                level = 0
            above = {outer: text for outer, text in above.items() if outer < depth}
            if (
                not level
                and _HELP_HEADING.fullmatch(title)
                and not any(_ABILITIES.search(text) for outer, text in above.items() if outer > 1)
            ):
                start, level = match.start(), depth
            above[depth] = title
    if level:
        yield body[start:]
