"""OpenCode: which files it loads, and how its agents and commands look in a bare folder."""

import re
from collections.abc import Mapping

from catalog.dialects.kit.claim import AGENT_FOLDERS, Claim, host_path, misplaced_fault, moved
from catalog.dialects.kit.dialect import Dialect, Readers
from catalog.dialects.kit.loose_files import (
    agent_fields,
    is_documentation,
    is_instructions_file,
    sign_of_agent,
    some_file_has,
)
from catalog.dialects.kit.misplaced import misplaced_beside
from catalog.dialects.kit.skills import is_skill_file
from catalog.dialects.opencode import layout
from catalog.dialects.opencode.configuration import read_configuration
from catalog.dialects.opencode.definitions import read_instructions, read_prompt
from catalog.dialects.opencode.tables import HOST, KINDS
from catalog.rules.parsing import MISSING_HEADER
from catalog.syntax.files import Files
from catalog.tree.paths import basename, parent

_README = MISSING_HEADER.fault(
    "opencode-readme",
    "OpenCode takes every Markdown file here for an agent, this one too",
    "Move it out of this folder.",
    "warning",
)
_DEEP_MODE = misplaced_fault("opencode-mode-subfolder", "OpenCode does not look for modes in subfolders")


def by_path(path: str, files: Files) -> Claim | None:
    if basename(path) in layout.CONFIGURATIONS:
        return Claim("settings", parent(path).removesuffix(".opencode").rstrip("/"))
    if not path.endswith(".md"):
        return None
    project = host_path(path, files, ".opencode")
    if project is None and "opencode" in (*files.tree.location, *path.split("/")):
        home = host_path(path, files, "opencode")
        base = path.removesuffix("/".join(home[1])).rstrip("/") if home else ""
        project = (base, home[1]) if home and layout.is_home(files, base) else None
    if project and project[1][0] in KINDS:
        return _claim_definition(path, *project, files)
    if _is_prompt_text(path, files):
        return Claim("", skip="is text that opencode.json pulls in, and no definition by itself")
    if project is None:
        return _claim_in_configuration_folder(path, files)
    if layout.is_named_in_instructions(files, project[0], path) and not is_skill_file(path):
        return Claim("instructions", project[0])
    found = misplaced_beside(path, *project, files, "agents", "commands")
    if not found and AGENT_FOLDERS.isdisjoint(project[1]) and not is_skill_file(path) and agent_fields(path, files):
        return Claim("", skip="has a header, but lies outside the folders that OpenCode loads")
    return found


def _claim_definition(path: str, scope: str, parts: list[str], files: Files) -> Claim | None:
    folder, *below = parts
    if is_documentation(path, files):
        return Claim("readme", scope) if KINDS[folder] == "agent" else None
    found = Claim(KINDS[folder], scope, "/".join(below).removesuffix(".md"), form=folder if "mode" in folder else "")
    if found.form and len(below) > 1:
        return moved(found, _DEEP_MODE, path.removesuffix("/".join(below)) + below[-1])
    return found


def _is_prompt_text(path: str, files: Files) -> bool:
    """A definition of another host may be pulled in too, and stays that host's."""
    if path not in files.once(layout.pulled_in) or is_skill_file(path) or is_instructions_file(path, files):
        return False
    folders = path.split("/")[:-1]
    return not any(name in KINDS or (name[0] == "." and name != ".opencode") for name in folders)


def _claim_in_configuration_folder(path: str, files: Files) -> Claim | None:
    parts = path.split("/")
    at = next((at for at, name in enumerate(parts[:-1]) if name in KINDS), None)
    if at is None or not files.once(layout.is_configuration_folder, scope := "/".join(parts[:at])):
        return None
    fields, kind = files.fields(path), KINDS[parts[at]]
    is_another_hosts = "allowed-tools" in fields or not layout.has_no_tool_list(fields) or ".agent." in parts[-1]
    is_aside = is_documentation(path, files) or is_instructions_file(path, files) or is_skill_file(path)
    if is_another_hosts or is_aside or (kind == "agent" and not fields):
        return None
    name = "/".join(parts[at + 1 :]).removesuffix(".md")
    return Claim(kind, scope, name, form=parts[at] if "mode" in parts[at] else "", bare=True)


def loose_command(path: str, files: Files) -> Claim | None:
    in_folder = path.endswith(".md") and basename(parent(path)) in ("command", "commands")
    if in_folder and files.once(some_file_has, parent(path), ".md", "subtask") and not is_documentation(path, files):
        return Claim("command", parent(parent(path)), bare=True)
    return None


has_permissions = sign_of_agent(layout.has_rules)
has_own_mode = sign_of_agent(lambda fields: fields.get("mode") in layout.MODES)


@sign_of_agent
def has_own_model(fields: Mapping[str, object]) -> object:
    is_plain = layout.has_no_tool_list(fields) and "color" not in fields
    return is_plain and re.fullmatch(r"[\w-]+/\S+", str(fields.get("model")))


_READERS: Readers = {
    "settings": read_configuration,
    "instructions": read_instructions,
    "readme": lambda reader: reader.report(_README),
    "*": read_prompt,
}
DIALECT = Dialect(HOST, _READERS, ("agent", "command"))
