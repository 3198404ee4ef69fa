"""OpenCode agents and commands, as Markdown files or as entries of opencode.json."""

import re
from typing import Any

from catalog.dialects.kit import servers
from catalog.dialects.kit.frontmatter import HeaderRules, read_header
from catalog.dialects.kit.protocol import Claim, Dialect, agent_fields, collection_of, host_path, is_documentation
from catalog.dialects.kit.reader import Reader
from catalog.dialects.kit.tools import granted, table
from catalog.model import CAPABILITIES, Invocation, KeyPath, Lookup, ToolUse
from catalog.syntax.document import Document
from catalog.syntax.files import Files
from catalog.tree import basename, join, parent, stem

TOOLS = table(
    ("read", "read", "Opens a file.", "read"),
    ("glob", "read", "Finds files by a name pattern.", "find"),
    ("grep", "read", "Searches inside files.", "search"),
    ("list", "read", "Lists a folder.", "list"),
    ("lsp", "read", "Asks a language server."),
    ("edit", "write", "Creates, changes and patches files.", "edit"),
    ("bash", "shell", "Runs a shell command.", "shell"),
    ("webfetch", "network", "Retrieves a URL.", "fetch"),
    ("websearch codesearch", "network", "Searches the web.", "web-search"),
    ("task", "delegate", "Starts a subagent.", "delegate"),
    ("skill", "delegate", "Loads a skill."),
    ("todowrite", "", "Keeps a to-do list.", "todo"),
    ("question", "", "Puts a question to the user.", "ask"),
)
_RENAMED = {"write": "edit", "patch": "edit", "apply_patch": "edit", "shell": "bash", "subagent": "task"}
# The tool that stands for each class: denying it is how authors take the class away.
_MAIN_TOOL = dict(zip(CAPABILITIES, ("read", "edit", "bash", "webfetch", "task"), strict=True))
_KINDS = {
    "agent": "agent",
    "agents": "agent",
    "mode": "agent",
    "modes": "agent",
    "command": "command",
    "commands": "command",
}
_BUILTINS = {
    **{("agent", name): CAPABILITIES for name in ("build", "general")},
    **{("agent", name): ("read",) for name in ("plan", "explore", "scout", "compaction", "title", "summary")},
}


def claim(path: str, files: Files) -> Claim | None:
    if basename(path) in ("opencode.json", "opencode.jsonc"):
        return Claim("configuration", parent(path).removesuffix(".opencode").rstrip("/"))
    project = host_path(path, files, ".opencode")
    if (
        project
        and len(project[1]) > 1
        and project[1][0] in _KINDS
        and path.endswith(".md")
        and not is_documentation(path)
    ):
        return Claim(_KINDS[project[1][0]], project[0], "/".join(project[1][1:]).removesuffix(".md"))
    return None


def sniff(path: str, files: Files) -> Claim | None:
    fields = agent_fields(path, files)
    evidence = (
        (1, isinstance(fields.get("tools"), dict) or fields.keys() & {"permission", "permissions"}),
        (6, fields.get("mode") in ("primary", "subagent", "all")),
        (9, re.fullmatch(r"[\w-]+/\S+", str(fields.get("model", "")))),
    )
    rank = next((rank for rank, holds in evidence if holds), None)
    return Claim("agent", collection_of(path), bare=True, rank=rank) if rank else None


def read(reader: Reader) -> None:
    kind = reader.claim.kind
    if kind == "configuration":
        _read_configuration(reader)
        return
    document = read_header(reader, HeaderRules(schema=f"opencode-{kind}", forgives="values"))
    name = (document.text("name") if kind == "agent" else "") or reader.claim.name or stem(reader.path)
    reader.links("note", [reader.scope])
    for match in re.finditer(r"@(?<!\S@)([a-z][\w/-]*+)(?!\.\w)", reader.body):
        span = reader.source.span(reader.body_start + match.start(1), reader.body_start + match.end(1))
        reader.refer(
            match[1], span, "agent", None, lookup=Lookup(name=match[1], kinds=("agent",), scopes=(reader.scope,))
        )
    _add(reader, document, (), kind, name, reader.prompt())


def _read_configuration(reader: Reader) -> None:
    document = reader.files.document(reader.path)
    if document.data is None:  # comments are allowed under either extension
        reader.parsed(document)
    for section in ("agent", "agents", "command", "commands"):
        for name in document.mapping(section):
            keys, kind = (section, name), _KINDS[section]
            reader.validate(document, f"opencode-{kind}", keys=keys)
            key = next((key for key in ("template", "prompt", "system") if document.text(*keys, key)), "prompt")
            body = document.text(*keys, key)
            for path in re.findall(r"\{file:([^}~/][^}]*)\}", body):
                reader.refer(
                    path,
                    document.find((*keys, key), path),
                    "file",
                    "error",
                    paths=(join(reader.folder, path),),
                    declared=True,
                )
            fields = {"key": f"{kind}-{name}", "body": body, "body_line": document.span(*keys, key).line, "slot": ""}
            _add(reader, document, keys, kind, name, fields | {"span": document.key_span(*keys)})
    for name in document.mapping("mcp"):
        servers.add_server(reader, document, ("mcp", name))


def _add(reader: Reader, document: Document, keys: KeyPath, kind: str, name: str, fields: dict[str, Any]) -> None:
    common = {
        "kind": kind,
        "slot": kind,
        "home": f".opencode/{kind}s/",
        "description": document.text(*keys, "description"),
    }
    fields = common | {"model": document.text(*keys, "model")} | fields
    if kind == "command":
        _refer(reader, document, (*keys, "agent"), document.text(*keys, "agent"), "agent")
        shell = tuple(re.findall(r"!`([^`\n]+)`", fields["body"]))
        usage = Invocation("Type in OpenCode", f"/{name}")
        reader.add(name, invocations=(usage,), shell_commands=shell, capabilities=("shell",) * bool(shell), **fields)
        return
    uses, held = _permissions(reader, document, keys)
    primary = document.text(*keys, "mode") == "primary"
    usage = (
        Invocation("Start OpenCode with it", f"opencode --agent {name}")
        if primary
        else Invocation("Type in OpenCode", f"@{name} <request>")
    )
    facts = tuple((key, text) for key in ("mode", "temperature", "steps") if (text := document.text(*keys, key)))
    open_to = (
        "general" if "delegate" in held and not any(reference.delegates for reference in reader.references) else ""
    )
    reader.add(
        name,
        invocations=(usage,),
        facts=facts,
        tools=uses or None,
        capabilities=held,
        open_delegation=open_to,
        preloaded="description",
        **fields,
    )


def _refer(reader: Reader, document: Document, keys: KeyPath, name: str, kind: str) -> None:
    if name and not re.search(r"[*?]", name):
        lookup = Lookup(name=name, kinds=(kind,), scopes=(reader.scope,))
        span = document.key_span(*keys) if keys[-1] == name else document.find(keys, name)
        reader.refer(name, span, kind, "warning", lookup=lookup, declared=True, delegates=kind == "agent")


def _permissions(reader: Reader, document: Document, keys: KeyPath) -> tuple[tuple[ToolUse, ...], tuple[str, ...]]:
    """Settings are overrides: a tool that none mentions stays allowed, and the last match wins."""
    rules: list[tuple[str, str, bool, KeyPath]] = []  # tool, resource, allowed, place
    for index in range(len(document.sequence(*keys, "permissions"))):
        at = (*keys, "permissions", index)
        rules.append(
            (
                document.text(*at, "action"),
                document.text(*at, "resource") or "*",
                document.text(*at, "effect") != "deny",
                (*at, "resource"),
            )
        )
    if not rules:
        rules += [
            (tool, "*", on is not False, (*keys, "tools", tool))
            for tool, on in document.mapping(*keys, "tools").items()
        ]
        for at, effect in document.walk(*keys, "permission"):
            if isinstance(effect, str):
                tool, resource = (*map(str, at[len(keys) + 1 :]), "*", "*")[:2]
                rules.append((tool, resource, effect != "deny", at))
    allowed = dict.fromkeys(TOOLS, True)
    uses = {}
    for written, resource, on, at in rules:
        tool = _RENAMED.get(written, written)
        for name in TOOLS if tool == "*" else [tool] * (tool in TOOLS):
            allowed[name] = on or (resource != "*" and allowed[name])
        if tool in TOOLS:
            uses[tool] = reader.builtin_tool(
                written, document.key_span(*at), tool, "" if allowed[tool] else "it is denied"
            )
        if on and tool in ("task", "skill"):
            _refer(reader, document, at, resource, "agent" if tool == "task" else "skill")
    return tuple(uses.values()), granted(uses.values(), *(held for held, tool in _MAIN_TOOL.items() if allowed[tool]))


DIALECT = Dialect(
    name="opencode",
    label="OpenCode",
    kinds=("agent", "command"),
    claim=claim,
    sniff=sniff,
    read=read,
    tools=TOOLS,
    builtins=_BUILTINS,
    shares=("skill", "bmad"),
)
