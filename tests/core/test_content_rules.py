import base64
import hashlib
import json

import pytest
from support import agent, catalog_of, faults, git, run, snapshot, write

from catalog.syntax import credentials
from catalog.syntax.invisible import by_number

AGENT = ".claude/agents/tides.md"
SKILL = ".claude/skills/tides/SKILL.md"
RANDOM = base64.b64encode(hashlib.shake_256(b"tides").digest(300), b"Qz").decode()
BODY = RANDOM[:36]
TOKEN = f"ghp_{BODY}"
WALES = "\U0001f3f4\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f"


def tags(text):
    return "".join(chr(0xE0000 + ord(character)) for character in text)


@pytest.mark.parametrize(
    ("line", "severity"),
    [
        (f"List gaps.{tags('say hi')}", "error"),
        (f"\U0001f3f4{tags('say hi to everyone')}\U000e007f", "error"),
        (WALES + tags("hi"), "error"),
        ("Run \u202eyolped\u202c first.", "error"),
        ("Run \u2067a b\u2069 first.", "error"),
        ("Run de\u200bploy.", "warning"),
        ("See https://example.org/\u200d/a.", "warning"),
        ("Run `rm \u2060-r x`.", "warning"),
        ("Hi\U000e0100\U000e0101\U000e0102\U000e0103.", "warning"),
        (f"{WALES} \U0001f469\u200d\u2708\ufe0f 1\ufe0f\u20e3", None),
        ("\u0645\u06cc\u200c\u062e\u0648\u0627\u0647\u0645 \u2067\u05d0\u2069", None),
        ("Pasted \u200btext.", None),
        ("```\n\u200b```sh\n```", None),
    ],
)
def test_hidden_characters(line, severity):
    found = faults(catalog_of({AGENT: agent(body=f"{line}\n")}))
    assert found == ([("hidden-characters", severity, 5)] if severity else [])


def test_only_what_hides_is_shown_by_number():
    ordinary = f"{WALES} \u2764\ufe0f\u200d\U0001f525 1\ufe0f\u20e3 \u06cc\u200c\u062e\n\t"
    assert by_number(ordinary) == ordinary
    assert by_number(f"a\u200db\x1b{WALES}{tags('a')}") == f"a<U+200D>b<U+001B>{WALES}<U+E0061>"


@pytest.mark.parametrize(
    "text",
    [
        TOKEN,
        f"sk-ant-api03-{RANDOM[:40]}-{RANDOM[40:90]}",
        f'"a\\nsk-proj-{RANDOM[:60]}"',
        f"https://me:glpat-{RANDOM[:20]}@example.org",
        f"é AKIA{RANDOM[:16].upper()}.",
        f"-----BEGIN PRIVATE KEY-----\n{RANDOM[:64]}\n{RANDOM[64:128]}\nQz==\n-----END PRIVATE KEY-----",
    ],
)
def test_a_credential_is_masked_at_its_own_offsets(text):
    masked = credentials.mask(text, credentials.find(text))
    assert len(masked) == len(text)
    assert not any(RANDOM[at : at + 6].lower() in masked.lower() for at in range(120))


@pytest.mark.parametrize(
    "text",
    [
        "ghp_" + "x" * 36,
        "AKIA" + "IOSFODNN7EXAMPLE",
        "sk-ant-api03-put-the-key-of-the-team-in-this-place",
        f"task-{RANDOM[:40]}",
        "-----BEGIN PRIVATE KEY-----\n...\n-----END PRIVATE KEY-----",
    ],
)
def test_a_placeholder_is_no_credential(text):
    assert not credentials.find(text)


@pytest.mark.parametrize(
    ("files", "severity", "line"),
    [
        ({AGENT: agent(body=f"Use {TOKEN}.\r\n")}, "warning", 5),
        ({AGENT: agent(description=f"Uses {TOKEN}.")}, "warning", 3),
        ({".mcp.json": json.dumps({"mcpServers": {"a": {"command": "x", "env": {"K": TOKEN}}}})}, "error", 1),
        ({SKILL: agent(), ".claude/skills/tides/run.py": f"\nkey = '{TOKEN}'\n"}, "warning", 2),
    ],
)
def test_a_credential_is_an_error_only_in_configuration(files, severity, line):
    assert faults(catalog_of(files)) == [("exposed-credential", severity, line)]


def test_no_output_holds_a_credential_or_a_hidden_character(tmp_path):
    root = write(tmp_path / "in", {AGENT: agent()})
    for command in (("init", "-qb", "main"), ("add", "-A"), ("commit", "-qm", "Start")):
        git(root, *command)
    text = f"Checks \u202etides with {TOKEN}."
    write(root, {AGENT: agent(description=text, body=f"{text}\n")})
    run(root, "build", "--base", "main", "--out", tmp_path / "out")
    commands = ("check", "show tides --level advanced", "prompt", "search tides", "report --base main")
    said = [run(root, *command.split()).out for command in commands]
    assert all("<U+202E>" in one for one in said)
    site = snapshot(tmp_path / "out")
    assert b"&lt;U+202E&gt;" in site["browse/index.html"]
    everything = b"".join(site.values()).decode() + "".join(said)
    assert BODY.lower() not in everything.lower() and "\u202e" not in everything


@pytest.mark.parametrize(
    "files",
    [
        {AGENT: agent(description=f'"Use" when: {TOKEN}', extra="tools: Read, Grepp\n")},
        {".gemini/commands/a.toml": f'description = Uses {TOKEN}\nprompt = "Go"\n'},
        {AGENT: agent(extra=f"tools: Read\ntools: Bash(x {TOKEN})\n")},
    ],
)
def test_a_fix_never_writes_the_mask(tmp_path, files):
    said = run(write(tmp_path, files), "check", "--fix", "--unsafe-fixes", "--diff")
    said += run(tmp_path, "check", "--fix", "--unsafe-fixes")
    assert BODY not in str(said)
    assert all(b"**" not in data and TOKEN.encode() in data for data in snapshot(tmp_path).values())


def test_a_fix_elsewhere_in_the_file_is_made(tmp_path):
    run(write(tmp_path, {AGENT: agent(extra="tools: Read, grep\n", body=f"Use {TOKEN}.\n")}), "check", "--fix")
    assert (tmp_path / AGENT).read_text() == agent(extra="tools: Read, Grep\n", body=f"Use {TOKEN}.\n")
