"""Codex custom agents: one TOML file each, or the older tables of config.toml."""

from catalog.dialects.kit import servers
from catalog.dialects.kit.frontmatter import settings
from catalog.dialects.kit.protocol import Claim, Dialect, collection_of, host_path
from catalog.dialects.kit.reader import Reader
from catalog.dialects.kit.skills import SKILL_FILE
from catalog.model import CAPABILITIES, Invocation
from catalog.syntax.document import Document
from catalog.syntax.files import Files
from catalog.tree import join, parent, stem

# Codex has no tool list. These are what each sandbox declares; whether the parent's setting overrides it has changed over time.
_SANDBOXES = {"read-only": ("read",), "workspace-write": ("read", "write", "shell")}


def claim(path: str, files: Files) -> Claim | None:
    if ".codex-plugin/" in path:
        return Claim("", skip="a Codex plugin manifest, whose format is not documented")
    project = host_path(path, files, ".codex") if path.endswith(".toml") else None
    if project and project[1] == ["config.toml"]:
        return Claim("configuration", project[0])
    if project and project[1][0] == "agents":
        roles = files.document(path.removesuffix("/".join(project[1])) + "config.toml")
        layers = (roles.text("agents", name, "config_file") for name in roles.mapping("agents"))
        is_layer = any(layer and join(parent(roles.source.path), layer) == path for layer in layers)
        return Claim("") if is_layer and "name" not in files.fields(path) else Claim("agent", project[0])
    return None


def sniff(path: str, files: Files) -> Claim | None:
    if (
        path.endswith(".toml")
        and "\ndeveloper_instructions" in "\n" + files.source(path).text
        and stem(path) != "config"
    ):
        return Claim("agent", collection_of(path), bare=True)
    return None


def read(reader: Reader) -> None:
    if reader.claim.kind == "configuration":
        _read_configuration(reader)
        return
    document = reader.data("codex-agent")
    for index in range(len(document.sequence("skills", "config"))):
        keys = ("skills", "config", index, "path")
        if path := document.text(*keys):
            paths = tuple(join(base, path, end) for base in (reader.folder, reader.scope) for end in (SKILL_FILE, ""))
            reader.refer(
                path,
                document.find(keys, path),
                "skill",
                "warning",
                paths=paths,
                declared=True,
                optional=path[0] in "/~" or reader.claim.bare,
            )
    servers.add_servers(reader, document, "mcp_servers")
    name = document.text("name").strip() or stem(reader.path)
    reader.add(
        name,
        span=document.span("name"),
        description=document.text("description"),
        body=document.text("developer_instructions"),
        body_line=document.span("developer_instructions").line,
        slot="agent",
        home=".codex/agents/",
        invocations=(_invocation(name),),
        model=document.text("model"),
        facts=settings(document, "sandbox_mode", "model_reasoning_effort"),
        capabilities=_capabilities(document),
        variables=servers.variables(document, "mcp_servers"),
        preloaded="description",
    )


def _invocation(name: str) -> Invocation:
    return Invocation("Ask for it in Codex", f"Have {name} <request>")


def _capabilities(document: Document) -> tuple[str, ...]:
    held = _SANDBOXES.get(document.text("sandbox_mode"), CAPABILITIES)
    return tuple(name for name in held if name != "shell" or document.get("features", "shell_tool") is not False)


def _read_configuration(reader: Reader) -> None:
    document = reader.data()
    for name in document.mapping("agents"):
        keys = ("agents", name)
        if not document.mapping(*keys):
            continue  # a setting such as max_threads
        layer = Document(reader.source, None, dict)
        if path := document.text(*keys, "config_file"):
            span = document.find((*keys, "config_file"), path)
            reader.refer(
                path, span, "file", "error", paths=(join(reader.folder, path),), declared=True, optional=path[0] in "/~"
            )
            layer = reader.files.document(join(reader.folder, path))
        reader.add(
            name,
            kind="agent",
            key=name,
            span=document.key_span(*keys),
            description=document.text(*keys, "description"),
            body=layer.text("developer_instructions"),
            model=layer.text("model"),
            invocations=(_invocation(name),),
            capabilities=_capabilities(layer),
            preloaded="description",
        )
    for name in document.mapping("mcp_servers"):
        servers.add_server(reader, document, ("mcp_servers", name))


DIALECT = Dialect(
    name="codex",
    label="Codex",
    kinds=("agent",),
    claim=claim,
    sniff=sniff,
    read=read,
    shares=("skill",),
    clashes={"agent": ("error", "Codex refuses two agents of one name")},
)
