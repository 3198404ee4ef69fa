"""Generated definitions go to every host and back. Whatever does not return was said to be lost, and what returns
wider was said to be wider. On the way, each verdict is held to the real port. `CATALOG_PORT_SEEDS` makes it longer."""

import json
import os
import random

import pytest
from support import catalog_of

from catalog.port.host_files import TARGETS
from catalog.port.planning import Request, plan
from catalog.port.verdicts import Verdicts

TOOLS = {
    "claude": "Read Grep Glob Write Edit Bash Bash(git:*) WebFetch WebSearch Agent Skill TodoWrite LSP mcp__sea__depth",
    "gemini": "read_file grep_search glob write_file replace run_shell_command web_fetch ask_user mcp_sea_*",
    "kiro": "read write shell web subagent @sea/depth",
    "cline": "read_files search_codebase editor run_commands fetch_web_content ask_question",
    "copilot": "read search edit execute web agent todo browser sea/depth",
}
SETTINGS = {
    "claude": {"color": "red", "maxTurns": 7, "model": "opus", "effort": "high", "background": True},
    "gemini": {"temperature": 0.5, "max_turns": 7, "timeout_mins": 3, "display_name": "The: pilot"},
    "copilot": {"argument-hint": "a port", "target": "vscode", "model": "GPT-5", "user-invocable": False},
    "opencode": {"temperature": 0.5, "steps": 7, "top_p": 0.5, "model": "sea/large"},
    "kiro": {"model": "auto", "welcomeMessage": "Ahoy"},
    "cline": {"maxIterations": 7, "providerId": "sea"},
    "cursor": {"is_background": True, "model": "fast"},
}
WORDS = ['"""', "'''", "\\d+", "a: b", "# c", "Đà Nẵng", "---", "`x`", "${HOME:-}", "%s", "{a}", "\n\n", "tide", "\\"]
LIVE = {
    "claude": ["$ARGUMENTS", "!`git status`", "@docs/a.md", "$0", "${CLAUDE_SESSION_ID}", "HEAD@{1}"],
    "opencode": ["$ARGUMENTS", "!`git status`", "@docs/a.md", "$1"],
    "gemini": ["{{args}}", "!{git status}", "@{docs/a.md}"],
    "copilot": ["${input:request}", "${selection}"],
}
SKILL_FOLDERS = {"claude": ".claude", "gemini": ".gemini", "cline": ".cline", "qwen": ".qwen"}
PATTERNS = ["src/**/*.py", "*.{ts,tsx}", "docs/*.md"]
PATHS = {
    "agent": {"copilot": ".github/agents/{}.agent.md", "cline": ".cline/agents/{}.yaml"},
    "command": {"copilot": ".github/prompts/{}.prompt.md", "gemini": ".gemini/commands/{}.toml"},
}


def some(chance, items, least=0):
    return chance.sample(list(items), chance.randint(least, len(items)))


def generated(chance, name):
    kind = chance.choice(["agent", "agent", "command"])
    host = chance.choice(list(SETTINGS if kind == "agent" else LIVE))
    fields = {"description": " ".join(["Does", *some(chance, WORDS[:7])])}
    prompt = " ".join(["Check the tides", *some(chance, WORDS + (LIVE[host] if kind == "command" else [])), "now."])
    if kind == "agent":
        fields |= dict(some(chance, SETTINGS[host].items())) | ({} if host == "opencode" else {"name": name})
        if host in TOOLS and chance.random() < 0.8:
            fields["tools"] = some(chance, TOOLS[host].split(), 1)
        elif host == "opencode":
            fields["permission"] = dict.fromkeys(some(chance, ["edit", "bash", "task"], 1), "deny")
        elif host == "cursor" and chance.random() < 0.5:
            fields["readonly"] = True
    path = PATHS[kind].get(host, f".{host}/{kind}s/{{}}.md").format(name)
    if path.endswith(".toml"):
        return path, f"description = {json.dumps(fields['description'])}\nprompt = {json.dumps(prompt)}\n"
    return path, with_header(fields, prompt)


def with_header(fields, prompt):
    header = "".join(f"{key}: {json.dumps(value).replace('---', '-.-')}\n" for key, value in fields.items())
    return f"---\n{header}---\n{prompt}\n" if fields else f"{prompt}\n"


def generated_skill(chance, name):
    host = chance.choice(list(SKILL_FOLDERS))
    own = {"license": "MIT", "compatibility": "Needs: git", "metadata": {"port": "Đà Nẵng"}}
    if host == "claude":
        own |= {"model": "opus", "argument-hint": "a port", "allowed-tools": "Read", "effort": "high"}
    fields = {"name": name, "description": " ".join(["Does", *some(chance, WORDS[:7])])}
    prompt = " ".join(["Check the tides", *some(chance, WORDS + (LIVE[host] if host == "claude" else [])), "now."])
    folder = f"{SKILL_FOLDERS[host]}/skills/{name}"
    bundled = {f"{folder}/{path}": f"{name} {path}\r\n" for path in some(chance, ["data/a.csv", "b.txt"])}
    return {f"{folder}/SKILL.md": with_header(fields | dict(some(chance, own.items())), prompt), **bundled}


def generated_rule(chance, name):
    patterns, description = some(chance, PATTERNS), chance.choice([{}, {"description": "About: tides"}])
    line = ",".join(patterns)
    path, fields = chance.choice(
        [
            (".claude/rules/{}.md", {"paths": patterns} if patterns else {}),
            (".clinerules/{}.md", {"paths": patterns} if patterns else {}),
            (".github/instructions/{}.instructions.md", {"applyTo": line or "**", **description}),
            (".github/instructions/{}.instructions.md", {"description": "For charts"}),
            (".cursor/rules/{}.mdc", {"alwaysApply": not patterns, **description} | ({"globs": line} if line else {})),
        ]
    )
    return {path.format(name): with_header(fields, " ".join([f"Keep {name}", *some(chance, WORDS), "now."]))}


def ported(catalog, entries, host, folder):
    """Each entry's parcel and what it became, and the catalogue of those."""
    parcels = plan(catalog, entries, Request(host, folder / "in", folder / "out", allow_wider=True)).parcels
    result = catalog_of({path: data for parcel in parcels for path, data in parcel.files.items()})
    verdicts = Verdicts(catalog)
    for parcel in parcels:
        assert (parcel.refusal, parcel.verdict) == ("", verdicts.of(parcel.entry, host))
        gained = set(result.by_id[parcel.path].abilities.capabilities) - set(parcel.entry.abilities.capabilities)
        assert gained == set(parcel.verdict.gains)
    return [(parcel, result.by_id[parcel.path]) for parcel in parcels], result


def tools_of(entry):
    return {use.text for use in entry.abilities.tools or () if not use.refusal}


@pytest.mark.parametrize("seed", range(int(os.environ.get("CATALOG_PORT_SEEDS", "1"))))
@pytest.mark.parametrize("host", TARGETS)
def test_nothing_is_lost_or_gained_unsaid(host, seed, tmp_path):
    chance = random.Random(f"{host} {seed}")
    start = catalog_of(dict(generated(chance, f"pilot-{number}") for number in range(40)))
    originals = [entry for entry in start.entries if entry.path]
    assert len(originals) == 40
    if host == "kiro":
        originals = [entry for entry in originals if entry.kind == "agent"]
    there, middle = ported(start, originals, TARGETS[host], tmp_path)
    for home in sorted({entry.dialect for entry in originals}):
        outward = [pair for pair in there if pair[0].entry.dialect == home]
        back, _ = ported(middle, [entry for _, entry in outward], TARGETS[home], tmp_path)
        for (out, _), (returned, new) in zip(outward, back, strict=True):
            compare(out.entry, new, out.verdict, returned.verdict)


@pytest.mark.parametrize("seed", range(int(os.environ.get("CATALOG_PORT_SEEDS", "1"))))
@pytest.mark.parametrize("host", [name for name, host in TARGETS.items() if "skill" in host.writing.forms])
def test_skills_and_instructions_lose_nothing_unsaid(host, seed, tmp_path):
    chance = random.Random(f"{host} {seed}")
    files = {}
    for number in range(12):
        files |= generated_skill(chance, f"chart-{number}") | generated_rule(chance, f"rule-{number}")
    start = catalog_of(files)
    originals = [entry for entry in start.entries if entry.path]
    assert len(originals) == 24
    there, middle = ported(start, originals, TARGETS[host], tmp_path)
    for home in sorted({entry.dialect for entry in originals}):
        outward = [pair for pair in there if pair[0].entry.dialect == home]
        arrived = list({entry.id: entry for _, entry in outward}.values())  # joined instructions are one
        back, end = ported(middle, arrived, TARGETS[home], tmp_path)
        returns = {parcel.entry.id: (parcel, new) for parcel, new in back}
        for out, between in outward:
            returned, new = returns[between.id]
            if out.entry.kind == "instructions":
                compare_rules(out, new, returned)
                continue
            compare(out.entry, new, out.verdict, returned.verdict)
            assert [end.contents.read(path) for path in new.bundled] == [files[p].encode() for p in out.entry.bundled]


def compare_rules(out, new, returned):
    old, verdicts = out.entry, (out.verdict, returned.verdict)
    lost = {remark.what for verdict in verdicts for remark in (*verdict.losses, *verdict.wider)}
    assert old.prompt.text.strip() in new.prompt.text or any(what in old.prompt.text for what in lost), old.path
    assert old.description in new.description or "description" in lost, old.path
    if new.kind == "skill":
        assert "It becomes a skill." in (*out.notes, *returned.notes)
        assert old.usage.preloaded != "body"
        assert all(any(pattern in what for what in lost) for pattern in patterns_of(old))
    else:
        assert (new.usage.preloaded == "body", patterns_of(new)) == (old.usage.preloaded == "body", patterns_of(old))


def patterns_of(entry):
    written = " ".join(str(value) for key, value, _ in entry.settings if key != "description")
    return [pattern for pattern in PATTERNS if pattern in written]


def compare(old, new, *verdicts):
    lost = {remark.what for verdict in verdicts for remark in (*verdict.losses, *verdict.wider)}
    is_wider = any(verdict.is_wider for verdict in verdicts)
    assert new.name == old.name
    assert new.description == old.description or "description" in lost
    before, after = set(old.abilities.capabilities), set(new.abilities.capabilities)
    assert after <= before or is_wider
    assert before <= after or lost
    kept = {setting.key: setting.value for setting in new.settings}
    for key, value, _ in old.settings:
        if key == "allowed-tools":
            assert kept.get(key) == value or value in lost
        elif key not in ("tools", "permission", "readonly", "prompt") and kept.get(key) != value:
            assert key in lost, (old.path, key)
    if old.kind == "agent" and old.abilities.tools is not None and old.dialect != "opencode":
        if new.abilities.tools is None:
            assert is_wider
        else:
            missing = {
                tool for tool in tools_of(old) - tools_of(new) - lost if tool.partition("(")[0] not in tools_of(new)
            }
            assert not missing or is_wider or verdicts[1].losses, (old.path, missing)
            if "Bash" in tools_of(new) - tools_of(old):
                assert is_wider
    if new.prompt.text.strip() != old.prompt.text.strip():
        assert any(what in old.prompt.text for what in lost), (old.prompt.text, new.prompt.text)
