"""What Codex asks of a skill beyond the open format, and what has become of its commands."""

import re
from dataclasses import replace

from catalog.dialects.kit.claim import below_folder
from catalog.dialects.kit.frontmatter import HeaderRules, read_header
from catalog.dialects.kit.prose_references import scan_names
from catalog.dialects.kit.reader import Reader
from catalog.dialects.kit.skills import OPEN_HEADER, folder_name, skill_entry
from catalog.model import Detail, Entry, Fault, Invocation, Reference, Severity, Span, Usage, phrase
from catalog.rules.lint import MISPLACED_FILE
from catalog.rules.parsing import BYTE_ORDER_MARK
from catalog.rules.settings import INVALID_VALUE, WRONG_TYPE
from catalog.syntax.document import Document
from catalog.tree.paths import basename, join, parent, stem

LENIENT_HEADER = HeaderRules(schema="generic-agent", broken="warning", forgives="all", raw_keys=("argument-hint",))
_NAME_LENGTH = 64
_COMMAND_BYTES = 4000
_FRAME_BYTES = 120  # of what Codex writes round a command to make a skill of it, less the names
_IMPLICIT = ("policy", "allow_implicit_invocation")
_TEMPLATE = re.compile(r"\$ARGUMENTS|\$\d|\{\{(?=[^{]*\}\})|! ?`|(?<!\S)@\S")
_MARK = BYTE_ORDER_MARK.fault(
    "codex-skill-mark",
    "The file starts with a byte order mark, so Codex finds no header and drops the skill",
    "Save it as UTF-8 without the mark.",
)
_LONG_NAME = INVALID_VALUE.fault(
    "codex-skill-name", "Codex drops a skill whose `name` is over 64 characters", "Shorten it."
)
_METADATA = WRONG_TYPE.fault(
    "codex-skill-metadata",
    "Codex drops a skill whose `metadata` is not a map",
    "Write it as keys with values, or remove it.",
)
_REMOVED = MISPLACED_FILE.fault(
    "codex-prompts-removed",
    "Codex has not loaded custom prompts since version 0.117.0",
    "Make it the skill `.agents/skills/{hint}/SKILL.md`.",
    "note",
)
_LEFT_OUT = MISPLACED_FILE.fault(
    "codex-command-left-out",
    "Codex makes no skill of this command, since {cause}",
    "Write it as a skill in `skills/`.",
    "note",
)
_NO_DESCRIPTION = phrase("codex-command-undescribed", "it has no description")
_TOO_LONG = phrase("codex-command-long", "the skill would be over 4,000 bytes")
_HAS_TEMPLATE = phrase("codex-command-template", "it holds a placeholder, a shell line or a word that starts with `@`")


def check_loads(reader: Reader, path: str, severity: Severity) -> None:
    """Why Codex drops a skill that other hosts load. These take the place of the open format's notes."""
    document = reader.files.recovered(path)
    faults: list[tuple[Fault, Span]] = []
    if document.source.bom and document.source.is_utf8:
        faults.append((_MARK, document.source.span(0, 0)))
    if len(document.text("name").strip() or basename(parent(path))) > _NAME_LENGTH:
        faults.append((_LONG_NAME, document.span("name")))
    # Where the header does not parse, a map may only have been made out as text.
    is_misread = reader.files.document(path).problem and ":" in document.text("metadata")
    if not isinstance(document.get("metadata"), dict | None) and not is_misread:
        faults.append((_METADATA, document.key_span("metadata")))
    for fault, span in faults:
        echo = (fault.rule, path, span.line, "note")
        reader.findings = [f for f in reader.findings if (f.rule, f.path, f.span.line, f.severity) != echo]
        reader.report(fault, span, severity, path=path)


def check_side_file(reader: Reader, folder: str) -> Document:
    """A skill's `agents/openai.yaml`. Codex loads the skill whatever is wrong in it."""
    path = join(folder, "agents/openai.yaml")
    document = reader.files.document(path)
    if reader.parsed(document, "warning") and document.data is not None:
        reader.validate(document, "codex-skill-side-file", "warning")
    for keys in (("interface", "icon_small"), ("interface", "icon_large")):
        if (icon := document.text(*keys)) and ":" not in icon:
            paths = (join(folder, icon),)
            reader.refer(Reference(icon, document.find(keys, icon), "file", "note", paths, path=path, declared=True))
    return document


def with_side_file(reader: Reader, entry: Entry, *, is_loaded: bool) -> Entry:
    """`is_loaded`: Codex loads the skill from where it lies, so its policy holds."""
    has_one = "agents" in reader.files.tree.children(reader.folder)
    if not has_one or check_side_file(reader, reader.folder).get(*_IMPLICIT) is not False:
        return entry
    outline = entry.outline._replace(facts=(*entry.outline.facts, (_IMPLICIT[1], "false")))
    usage = entry.usage._replace(manual=".".join(_IMPLICIT), preloaded="nothing") if is_loaded else entry.usage
    return replace(entry, outline=outline, usage=usage)


def read_skill(reader: Reader) -> None:
    document = read_header(reader, OPEN_HEADER)
    name = document.text("name") or folder_name(reader) or "skill"
    usage = (Invocation("Type in Codex", f"${reader.group}:{name}"),)
    entry = skill_entry(reader, document, name, ".agents/skills/", usage)
    check_loads(reader, reader.path, "error")
    reader.add(with_side_file(reader, entry, is_loaded=True))


def read_prompt(reader: Reader) -> None:
    document = read_header(reader, LENIENT_HEADER, validate=False)
    reader.report(_REMOVED.about(Detail(hint=stem(reader.path))))
    reader.add(Entry(name=stem(reader.path), description=document.text("description"), prompt=reader.prompt()))


def _why_left_out(reader: Reader, document: Document, skill: str) -> Fault | None:
    description = document.text("description").strip()
    if not description:
        return _NO_DESCRIPTION
    if _TEMPLATE.search(reader.body[:_COMMAND_BYTES]):
        return _HAS_TEMPLATE
    size = len(f"{description}{reader.body.strip()}{skill * 3}".encode(errors="replace")) + _FRAME_BYTES
    return _TOO_LONG if size > _COMMAND_BYTES else None


def read_command(reader: Reader) -> None:
    """Codex turns a plugin's command into a skill when it installs the plugin."""
    document = read_header(reader, LENIENT_HEADER, validate=False)
    reader.project_links()
    scan_names(reader)
    below = below_folder(reader.path.removeprefix(reader.scope), "commands")
    name = "-".join(below[1]).removesuffix(".md") if below else stem(reader.path)
    skill = re.sub(r"[^a-z0-9]+", "-", f"source-command-{name}".lower()).strip("-")
    usage = Usage((Invocation("Type in Codex", f"${reader.group}:{skill}"),), "description")
    if cause := _why_left_out(reader, document, skill):
        reader.report(_LEFT_OUT.about(Detail(cause=cause)))
        usage = Usage()
    description = document.text("description")
    reader.add(Entry(name=name, description=description, prompt=reader.prompt(), usage=usage))
