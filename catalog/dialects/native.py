"""Our own format: a `*.catalog.yaml` with `kind` and `name`, for an agent or tool that lives in code."""

from catalog.dialects.kit.frontmatter import settings
from catalog.dialects.kit.notes import SUFFIX, note_fields
from catalog.dialects.kit.protocol import Claim, Dialect
from catalog.dialects.kit.reader import Reader
from catalog.model import CAPABILITIES, Lookup, Parameter
from catalog.syntax.document import Document
from catalog.syntax.files import Files
from catalog.tree import basename, parent


def claim(path: str, files: Files) -> Claim | None:
    if not path.endswith(SUFFIX):
        return None
    return Claim("tool" if files.fields(path).get("kind") == "tool" else "agent", parent(path))


def read(reader: Reader) -> None:
    document = reader.data("native")
    for key, kind in (("tools", "tool"), ("sub_agents", "agent")):
        for name, keys in document.strings(key):
            lookup = Lookup(name=name, kinds=(kind,), scopes=(reader.scope,), anywhere=True)
            relation = "tool" if kind == "tool" else "sub-agent"
            reader.refer(
                name, document.find(keys, name), relation, "error", lookup=lookup, declared=True, delegates=True
            )
    held = [*document.sequence("capabilities"), *["delegate"] * bool(document.sequence("sub_agents"))]
    reader.add(
        document.text("name") or basename(reader.path).removesuffix(SUFFIX),
        span=document.span("name"),
        description=document.text("basic"),
        body=_prompt(document),
        body_line=document.span("prompt").line,
        slot=reader.claim.kind,
        main=document.get("main") is True,
        facts=settings(document, "trace"),
        parameters=tuple(_parameter(document, index) for index in range(len(document.sequence("parameters")))),
        capabilities=tuple(capability for capability in CAPABILITIES if capability in held),
        preloaded="description",
        **note_fields(document),
    )


def _parameter(document: Document, index: int) -> Parameter:
    name, kind, description = (document.text("parameters", index, key) for key in ("name", "type", "description"))
    return Parameter(name, kind or "string", document.get("parameters", index, "required") is True, description)


def _prompt(document: Document) -> str:
    def items(key: str) -> list[str]:
        return [text for text, _ in document.strings("prompt", key)]

    parts = {
        "": document.text("prompt") or document.text("prompt", "opening"),
        "STEPS:\n": "\n".join(f"- Step {number}: {step}" for number, step in enumerate(items("steps"), 1)),
        "[OUTPUT]\n": document.text("prompt", "output"),
        "[EXAMPLES]\n": "\n".join(f"- {example}" for example in items("examples")),
        "[CRITICAL]\n": "\n".join(f"- {point}" for point in items("critical")),
    }
    return "\n\n".join(heading + text.strip() for heading, text in parts.items() if text.strip())


DIALECT = Dialect(
    name="native",
    label="In code",
    kinds=(),
    claim=claim,
    read=read,
    shares=("*",),
    clashes=dict.fromkeys(("agent", "tool"), ("warning", "references find only the first")),
)
