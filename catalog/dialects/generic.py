"""Files that several hosts read alike: an agent with only a name and a description, and standing instructions."""

import re

from catalog.dialects.kit.frontmatter import HeaderRules, read_header, tags
from catalog.dialects.kit.prose import scan_names
from catalog.dialects.kit.protocol import Claim, Dialect, agent_fields, collection_of
from catalog.dialects.kit.reader import Reader
from catalog.dialects.kit.tools import listed
from catalog.model import CAPABILITIES, Remedy, ToolUse
from catalog.syntax.files import Files
from catalog.tree import basename, join, parent, stem

_HEADER = HeaderRules(schema="generic-agent", broken="warning", breach="warning", forgives="values")
_NOT_MARKDOWN = re.compile(
    r"(?:^|/)(\.(?:claude|cursor|gemini|github|opencode)/agents/)[^/]+\.(?:ya?ml|json|toml|txt)$"
)


def claim(path: str, files: Files) -> Claim | None:
    if (stray := _NOT_MARKDOWN.search(path)) and {"name", "description"} <= files.fields(path).keys():
        why = f"Only Markdown files are loaded from `{stray[1]}`"
        remedy = f"Make it `{join(parent(path), stem(path))}.md`, with its settings in a `---` header."
        return Claim("agent", path[: stray.start()], form="data", misplaced=Remedy(why, remedy))
    standing = basename(path) in ("AGENTS.md", "GEMINI.md") and files.source(path).text.strip()
    return Claim("instructions", parent(path)) if standing else None


def sniff(path: str, files: Files) -> Claim | None:
    fields = agent_fields(path, files)
    if "name" in fields and "allowed-tools" not in fields:
        return Claim("agent", collection_of(path), bare=True, rank=11, follows_siblings=True)
    return None


def read(reader: Reader) -> None:
    if reader.claim.kind == "instructions":
        reader.project_links()
        reader.add(stem(reader.path), preloaded="body", **reader.prompt())
        return
    if reader.claim.form == "data":
        document = reader.files.document(reader.path)
        reader.add(document.text("name") or stem(reader.path), description=document.text("description"))
        return
    document = read_header(reader, _HEADER)
    reader.project_links()
    scan_names(reader)
    tools = tuple(ToolUse(text=text, span=span) for text, span in listed(document, "tools"))
    reader.add(
        document.text("name") or stem(reader.path),
        span=document.span("name"),
        description=document.text("description"),
        model=document.text("model"),
        tags=tags(document),
        tools=tools if "tools" in document.mapping() else None,
        capabilities=() if "tools" in document.mapping() else CAPABILITIES,
        preloaded="description",
        **reader.prompt(),
    )


DIALECT = Dialect(
    name="generic", label="Any host", kinds=("agent",), claim=claim, sniff=sniff, read=read, shares=("*",)
)
