"""Gemini CLI's TOML commands, and the placeholders that it fills in when one is run."""

import re
from collections.abc import Iterator

from catalog.dialects.kit.homes import nested_home
from catalog.dialects.kit.permissions import granted
from catalog.dialects.kit.prose_references import scan_host_paths
from catalog.dialects.kit.reader import Reader
from catalog.model import Abilities, Detail, Entry, Invocation, Parameter, Placement, Prompt, Reference, Usage
from catalog.rules.lint import BAD_PLACEHOLDER, DUPLICATE_NAME
from catalog.rules.parsing import INVALID_SYNTAX, UNCLOSED_PLACEHOLDER
from catalog.syntax import toml
from catalog.syntax.document import Document
from catalog.tree.paths import join, stem

_OWN_COMMANDS = (
    "about agents auth bug chat clear commands compress copy directory docs editor extensions help hooks ide init mcp "
    "memory model permissions plan policies privacy quit restore resume rewind settings shells skills stats theme tools vim"
)
BUILT_IN_COMMANDS = tuple(_OWN_COMMANDS.split())
_PROMPT = ("prompt",)
_BRACE = re.compile(r"[{}]")
_FOREIGN_SHELL = re.compile(r"(?<!\S)!`([a-z][^`{}\n]{0,300})`")
_FOREIGN_ARGUMENTS = re.compile(r"\$ARGUMENTS\b(?!\[)|\{\{(?!args\}\})\s*(?i:args)\s*\}\}")
_USE_A_SCRIPT = "Move the shell text into a script file."
_RESERVED = DUPLICATE_NAME.fault(
    "gemini-own-command",
    "Gemini CLI keeps `/{found}` for its own command, and renames this one",
    "Rename the file, or move it into a subfolder.",
)
_LAST_QUOTE = INVALID_SYNTAX.fault(
    "toml-last-quote",
    "Gemini CLI's TOML parser rejects a quote right before the closing quotes",
    "Put the closing quotes on a line of their own.",
)
_MIXED = INVALID_SYNTAX.fault(
    "toml-mixed", "Gemini CLI's TOML parser rejects an array of mixed types", "Make every item a string."
)
_UNCLOSED = UNCLOSED_PLACEHOLDER.fault(
    "unclosed-block",
    "`{other}` is never closed, so the command loads and then fails when run",
    "Add the missing `}`. Shell text with unbalanced braces belongs in a script file.",
)
_IN_QUOTE = BAD_PLACEHOLDER.fault(
    "block-in-quote", "The shell block ends inside a quote: Gemini CLI counts braces even between quotes", _USE_A_SCRIPT
)
_FILE_IN_SHELL = BAD_PLACEHOLDER.fault(
    "file-in-shell", "Gemini CLI takes `{found}` for a file, and splits the shell block around it", _USE_A_SCRIPT
)
_FILE_FROM_ARGUMENTS = BAD_PLACEHOLDER.fault(
    "file-from-arguments",
    "`{found}` asks for a file of that very name: files are read before arguments are filled in",
    "Ask the model to read the file named in {{args}}.",
)


def command_name(parts: list[str]) -> str:
    cleaned = (re.sub(r"[^A-Za-z0-9_.-]", "_", part) for part in (*parts[:-1], stem(parts[-1])))
    return ":".join(part if len(part) <= 50 else part[:47] + "..." for part in cleaned)


def read_command(reader: Reader) -> None:
    reader.refuse_bom()
    is_toml = reader.path.lower().endswith(".toml")
    document = reader.data("gemini-command") if is_toml else reader.files.document(reader.path)
    if is_toml and document.problem is None:
        _check_old_toml(reader, document)
    prompt = document.text("prompt") if is_toml else reader.text
    shell_commands = _read_placeholders(reader, document, prompt) if is_toml and document.problem is None else ()
    scan_host_paths(reader)
    name = reader.claim.name or command_name([reader.path])
    if name in BUILT_IN_COMMANDS:
        reader.report(_RESERVED.about(Detail(name)))
    takes_input = "{{args}}" in prompt
    place = document.place(_PROMPT)
    entry = Entry(
        name=name,
        description=document.text("description"),
        prompt=Prompt(
            text=prompt, line=document.span("prompt").line + (reader.text[place.start + 3 : place.start + 4] == "\n")
        ),
        placement=Placement(slot="command", home=nested_home(".gemini/commands/", name)),
        usage=Usage(
            invocations=(Invocation("Type in Gemini CLI", f"/{name}{' <input>' if takes_input else ''}"),),
            parameters=(Parameter("args", description="Everything typed after the name."),) if takes_input else (),
        ),
        abilities=Abilities(
            shell_commands=shell_commands,
            capabilities=granted((), "read" if "@{" in prompt else "", "shell" if shell_commands else ""),
        ),
    )
    reader.add(entry)


def _check_old_toml(reader: Reader, document: Document) -> None:
    """Gemini CLI's parser predates TOML 1.0."""
    for token in toml.tokens(reader.text):
        text = token[0]
        if len(text) > 6 and text[:3] in ('"""', "'''") and text.endswith(text[0] * 4):
            escapes = len(text.rstrip('"')) - len(text.rstrip('"').rstrip("\\"))
            if text[0] == "'" or escapes % 2 == 0 or text.endswith('"' * 5):
                span = reader.source.span(token.end() - 4, token.end())
                reader.report(_LAST_QUOTE, span)
    for keys, value in document.walk():
        if isinstance(value, list) and len(set(map(type, value))) > 1:
            reader.report(_MIXED, document.span(*keys))


def _blocks(prompt: str, opener: str) -> Iterator[tuple[int, int | None]]:
    """The offsets of each block, counting braces as the host does; the end of an unclosed one is None."""
    at = 0
    while (start := prompt.find(opener, at)) >= 0:
        depth = 0
        for brace in _BRACE.finditer(prompt, start):
            depth += 1 if brace[0] == "{" else -1
            if not depth:
                at = brace.end()
                break
        yield start, None if depth else at
        if depth:
            return


def _read_placeholders(reader: Reader, document: Document, prompt: str) -> tuple[str, ...]:
    shell_commands = []
    in_shell = bytearray(len(prompt))
    for opener in ("!{", "@{"):
        for start, end in _blocks(prompt, opener):
            written = prompt[start:end].partition("\n")[0]
            span = document.find(_PROMPT, re.split(r'["\\]', written)[0])
            if end is None:
                reader.report(_UNCLOSED.about(Detail(written, _PROMPT, other=opener)), span)
                continue
            inner = prompt[start + 2 : end - 1].strip()
            if opener == "!{":
                shell_commands.append(inner)
                in_shell[start:end] = b"\1" * (end - start)
                if "\\" not in inner and "#" not in inner and re.sub(r"'[^']*'|\"[^\"]*\"|[^'\"]+", "", inner):
                    reader.report(_IN_QUOTE, span)
            elif in_shell[start]:
                reader.report(_FILE_IN_SHELL.about(Detail(written)), span)
            elif "{args}" in inner:
                reader.report(_FILE_FROM_ARGUMENTS.about(Detail(written)), span)
            elif inner:
                # The path counts from the user's workspace, which is this tree only for a project's own command.
                own = not reader.claim.bare and not reader.claim.form
                path = inner if inner.startswith("/") else join(reader.scope, inner)
                at = reader.text.find(inner, span.start, span.end)
                span = reader.source.span(at, at + len(inner)) if at >= 0 else span
                reader.refer(Reference(inner, span, "file", "warning", paths=(path,), optional=not own))
    for match in _FOREIGN_ARGUMENTS.finditer(prompt):
        if "{{args}}" not in prompt or match[0].startswith("{"):
            reader.foreign_placeholder(match[0], document.find(_PROMPT, match[0]), "{{args}}")
    for match in _FOREIGN_SHELL.finditer(prompt):
        if not in_shell[match.start()]:  # and not exact, since the command would start to run
            reader.foreign_placeholder(match[0], document.find(_PROMPT, match[0]), f"!{{{match[1]}}}", exact=False)
    return tuple(filter(None, shell_commands))
