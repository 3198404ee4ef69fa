"""How Claude Code's files name agents, skills and bundled files."""

import re

from catalog.dialects.claude import layout
from catalog.dialects.kit.reader import Reader, is_placeholder
from catalog.model import KeyPath, Lookup, Severity, Span
from catalog.syntax.document import Document
from catalog.tree import ancestors, join

_SUBAGENT_TYPE = re.compile(
    r"""subagent_type\\?["'`*]*[ \t]*[:=][ \t]*\**\\?(?:["'`]([^"'`\\\n]{1,100})\\?["'`]|([\w:.-]*\w)(?![\w(\[]))"""
)
_AT_AGENT = re.compile(r"@agent-(?<!\S@agent-)([\w:-]*\w)")
_CALL = re.compile(r"\((?:(?<=\bAgent\()|(?<=\bSkill\())[\"']?([a-z][\w:-]*)[\"']?\)")
_SLASH = re.compile(r"/(?<![^\s`(]/)([a-z][\w-]*+(?::[\w-]++)*+)(?![/<{*:]|\.\w)")
_QUOTED_NAME = re.compile(r"`([a-z][\w-]*+)(?:(:[\w-]++)`|` (?:sub)?(agent|skill))")
_OWN_PATH = re.compile(
    r"""\$(\{)?CLAUDE_(PLUGIN_ROOT|SKILL_DIR|PROJECT_DIR)(?(1)\})"?/([\w./@+-]*[\w/])(?![\w{<*$\[-]|\.[{<*$])"""
)
_ATTACHMENT = re.compile(r"@(?<!\S@)((?:\.{1,2}/)*[\w.-]+(?:/[\w.-]+)*+)(?<=\w)")
_INJECTION = re.compile(r"!`(?<!\S!`)([^`\n]+)`")
_FENCED_INJECTION = re.compile(r"```!\n([^`]+)```")
_PROJECT_SCRIPT = re.compile(r"(?<![^\s\"'])(?:\./)?\.claude/[\w./-]*\w")


def _scopes(reader: Reader) -> tuple[str, ...]:
    return (reader.scope, *ancestors(reader.scope))


def refer_to_agent(reader: Reader, name: str, span: Span, *, declared: bool = False) -> None:
    lookup = Lookup(name=name, kinds=("agent",), scopes=_scopes(reader), anywhere=True, loose=True)
    # A bare name may be one of the user's own agents, or another plugin's.
    severity: Severity = "error" if declared and ":" in name else "warning"
    reader.refer(name, span, "agent", severity, lookup=lookup, declared=declared, delegates=True)


def refer_to_skill(reader: Reader, name: str, span: Span, *, declared: bool = False) -> None:
    lookup = Lookup(name=name, kinds=("skill", "command"), scopes=_scopes(reader), anywhere=True)
    reader.refer(
        name, span, "skill", "error" if declared and ":" in name else "warning", lookup=lookup, declared=declared
    )


def scan_body(reader: Reader) -> None:
    """Calls count inside code too: that is where authors write them."""
    text, start, span = reader.text, reader.body_start, reader.source.span
    for match in (*_SUBAGENT_TYPE.finditer(text, start), *_AT_AGENT.finditer(text, start)):
        group = match.lastindex or 1
        stand_in = is_placeholder(match[group]) or re.fullmatch(
            r"(?:\w+[-_:])*(?:name|type|agent_\w+)|str|string|[A-Z_]+", match[group]
        )
        prose = group == 2 and match[2].isalpha() and re.match(r" +[a-z]+ ", text[match.end() : match.end() + 30])
        if not stand_in and not prose:
            refer_to_agent(reader, match[group], span(*match.span(group)))
    for match in _CALL.finditer(text, start) if "Agent(" in text or "Skill(" in text else ():
        _mention(
            reader,
            match[1],
            span(*match.span(1)),
            ("agent",) if text[match.start() - 1] == "t" else ("skill", "command"),
        )
    for match in _SLASH.finditer(text, start):
        own = match[1].partition(":")[0] == layout.plugin_at(reader.files, reader.scope).name and ":" in match[1]
        _mention(reader, match[1], span(*match.span(1)), ("skill", "command"), "warning" if own else None)
    for match in _QUOTED_NAME.finditer(text, start):
        name = match[1] + (match[2] or "")
        _mention(
            reader,
            name,
            span(match.start(1), match.start(1) + len(name)),
            (match[3],) if match[3] else ("agent", "skill", "command"),
        )
    for match in _OWN_PATH.finditer(text, start):
        _own_path(reader, match, span(*match.span()), None if match[2] == "PROJECT_DIR" else "warning")


def _mention(reader: Reader, name: str, span: Span, kinds: tuple[str, ...], severity: Severity | None = None) -> None:
    # `/health` is a URL more often than another plugin's command, so a bare word is looked for close by only.
    lookup = Lookup(name=name, kinds=kinds, scopes=_scopes(reader), anywhere=":" in name or "-" in name)
    reader.refer(name, span, kinds[-1], severity, lookup=lookup)


def _own_path(
    reader: Reader, match: re.Match[str], span: Span, severity: Severity | None, *, declared: bool = False
) -> None:
    in_plugin = reader.claim.form == "plugin"
    if is_placeholder(match[3]) or (match[2] != "SKILL_DIR" and in_plugin != (match[2] == "PLUGIN_ROOT")):
        return  # the user's project, or a plugin that this tree does not show
    if severity and {"dist", "build", "node_modules", ".venv"} & set(match[3].split("/")):
        severity = "note"  # made by a build step
    path = join(reader.folder if match[2] == "SKILL_DIR" else reader.scope, match[3])
    reader.refer(
        match[0].replace('"', "") if not declared else match[0],
        span,
        "file",
        severity,
        paths=(path,),
        declared=declared,
    )


def scan_programs(reader: Reader, document: Document, keys: KeyPath) -> None:
    """The scripts that hooks and servers run."""
    for path, value in document.walk(*keys):
        if isinstance(value, str) and ("command" in path[-1:] or "args" in path[-2:-1]):
            for match in _OWN_PATH.finditer(value):
                written_to = value[: match.start()].rstrip('" ').endswith(">")
                # Other paths may be arguments that name a file to be made; in a project they may be git-ignored.
                program = match[2] != "PROJECT_DIR" or match[3].startswith(".claude/") or match.start() < 2
                span = document.find(path, match[0] if '"' not in match[0] else match[3])
                _own_path(reader, match, span, "error" if program and not written_to else None, declared=True)
            for match in _PROJECT_SCRIPT.finditer(value) if reader.claim.form != "plugin" else ():
                if not value[: match.start()].rstrip('" ').endswith(">"):
                    reader.refer(
                        match[0],
                        document.find(path, match[0]),
                        "file",
                        "error",
                        paths=(join(reader.scope, match[0]),),
                        declared=True,
                    )


def attachments(reader: Reader, base: str, severity: Severity | None) -> None:
    for match in _ATTACHMENT.finditer(reader.text, reader.body_start):
        if re.search(r"\.[a-z]{1,5}$", match[1]):
            grade = severity if match[1].endswith(".md") else None
            reader.refer(
                match[1],
                reader.source.span(*match.span(1)),
                "file",
                grade,
                paths=(join(base, match[1]),),
                outside_code=True,
            )


def injected_commands(body: str) -> tuple[str, ...]:
    return tuple(command.strip() for command in (*_INJECTION.findall(body), *_FENCED_INJECTION.findall(body)))
