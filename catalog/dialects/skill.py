"""The open Agent Skills format, for a skill that is in no one host's folder."""

from dataclasses import replace

from catalog.dialects.kit.astray import astray
from catalog.dialects.kit.frontmatter import HeaderRules, read_header
from catalog.dialects.kit.protocol import NOT_A_DEFINITION, Claim, Dialect, collection_of, enclosing, host_path
from catalog.dialects.kit.reader import Reader
from catalog.dialects.kit.skills import (
    SKILL_FILE,
    claim_skill,
    folder_name,
    is_skill_file,
    skill_fields,
    skill_folders,
    wrong_case,
)
from catalog.model import Invocation, Severity
from catalog.syntax.files import Files
from catalog.tree import basename, join, parent

_HEADER = HeaderRules(schema="skill", absent="error", breach="warning", forgives="values", raw_keys=("argument-hint",))
# The shared folder, then those of hosts that add nothing to the format.
_HOMES = (".agents", ".cursor", ".codex", ".opencode")


def claim(path: str, files: Files) -> Claim | None:
    if not is_skill_file(path) and (skill := enclosing(path, files.once(skill_folders))):
        names = files.tree.children(skill[0])
        is_plugin = any(name.endswith(("-plugin", "plugin.json", "extension.json")) for name in names)
        # A skill at the top of a repository, or straight in a skills folder, does not own all that lies beside it.
        is_holder = not skill[0] or skill[0].endswith("skills")
        is_host = basename(skill[0]).startswith(".")
        if not is_plugin and not is_host and not (is_holder and skill[1][0].startswith(".")):
            return NOT_A_DEFINITION
    for folder in _HOMES if path.endswith(".md") else ():
        shared = host_path(path, files, folder)
        if shared and f"{folder}/{shared[1][0]}" in (f"{folder}/skills", ".opencode/skill"):
            found = claim_skill(
                shared[0], shared[1][1:], files, path, host="A host", depth=None, flat=folder == ".agents"
            )
            return found and replace(found, form=folder)
        if shared and (found := astray(path, *shared, files, "A host", "skills")):
            return found
    return None


def sniff(path: str, files: Files) -> Claim | None:
    # A lower-case `skill.md` with no header is likelier a page about skills.
    if is_skill_file(path) and (not wrong_case(path) or {"name", "description"} <= files.fields(path).keys()):
        scope = collection_of(path)
        return Claim("skill", parent(scope) if scope == parent(path) else scope, bare=True, misplaced=wrong_case(path))
    return None


def _grade(reader: Reader) -> Severity:
    """Outside any folder of skills, a SKILL.md with no header may be meant for something other than a host."""
    if "skills/" in reader.path:
        return "error"
    headers = reader.files.once(_headers_below, parent(reader.folder))
    return "error" if any(headers) else "note" if len(headers) > 2 else "warning"


def _headers_below(files: Files, folder: str) -> list[bool]:
    paths = (join(folder, name, SKILL_FILE) for name in files.tree.children(folder))
    return [bool(files.fields(path)) for path in paths if files.tree.is_file(path)]


def read(reader: Reader) -> None:
    document = read_header(
        reader, _HEADER if reader.text.startswith("---") else replace(_HEADER, absent=_grade(reader))
    )
    name = document.text("name") or folder_name(reader) or "skill"
    usage = (Invocation("Type in most hosts", f"/{name}"), Invocation("In Codex", f"${name}"))
    fields = skill_fields(reader, document)
    if fields["slot"]:  # a copy for each host is no clash
        fields["slot"] += reader.claim.form
    reader.add(name, home=".agents/skills/", invocations=usage, **fields)


DIALECT = Dialect(name="skill", label="Agent Skills", kinds=("skill",), claim=claim, sniff=sniff, read=read)
