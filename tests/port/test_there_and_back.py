"""Generated definitions go to every host and back. Whatever does not return was said to be lost, and what returns
wider was said to be wider. On the way, each verdict is held to the real port. `CATALOG_PORT_SEEDS` makes it longer."""

import json
import os
import random

import pytest
from support import catalog_of

from catalog.port.planning import Request, plan
from catalog.port.verdicts import Verdicts
from catalog.port.writing import TARGETS

TOOLS = {
    "claude": "Read Grep Glob Write Edit Bash Bash(git:*) WebFetch WebSearch Agent Skill TodoWrite LSP mcp__sea__depth",
    "gemini": "read_file grep_search glob write_file replace run_shell_command web_fetch ask_user mcp_sea_*",
    "copilot": "read search edit execute web agent todo browser sea/depth",
}
SETTINGS = {
    "claude": {"color": "red", "maxTurns": 7, "model": "opus", "effort": "high", "background": True},
    "gemini": {"temperature": 0.5, "max_turns": 7, "timeout_mins": 3, "display_name": "The: pilot"},
    "copilot": {"argument-hint": "a port", "target": "vscode", "model": "GPT-5", "user-invocable": False},
    "opencode": {"temperature": 0.5, "steps": 7, "top_p": 0.5, "model": "sea/large"},
    "cursor": {"is_background": True, "model": "fast"},
}
WORDS = ['"""', "'''", "\\d+", "a: b", "# c", "Đà Nẵng", "---", "`x`", "${HOME:-}", "%s", "{a}", "\n\n", "tide", "\\"]
LIVE = {
    "claude": ["$ARGUMENTS", "!`git status`", "@docs/a.md", "$0", "${CLAUDE_SESSION_ID}", "HEAD@{1}"],
    "opencode": ["$ARGUMENTS", "!`git status`", "@docs/a.md", "$1"],
    "gemini": ["{{args}}", "!{git status}", "@{docs/a.md}"],
    "copilot": ["${input:request}", "${selection}"],
}
PATHS = {
    "agent": {"copilot": ".github/agents/{}.agent.md"},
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
    header = "".join(f"{key}: {json.dumps(value).replace('---', '-.-')}\n" for key, value in fields.items())
    return path, f"---\n{header}---\n{prompt}\n"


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
    there, middle = ported(start, originals, TARGETS[host], tmp_path)
    for home in sorted({entry.dialect for entry in originals}):
        outward = [pair for pair in there if pair[0].entry.dialect == home]
        back, _ = ported(middle, [entry for _, entry in outward], TARGETS[home], tmp_path)
        for (out, _), (returned, new) in zip(outward, back, strict=True):
            compare(out.entry, new, out.verdict, returned.verdict)


def compare(old, new, *verdicts):
    lost = {remark.what for verdict in verdicts for remark in (*verdict.losses, *verdict.wider)}
    is_wider = any(verdict.is_wider for verdict in verdicts)
    assert (new.name, new.description) == (old.name, old.description)
    before, after = set(old.abilities.capabilities), set(new.abilities.capabilities)
    assert after <= before or is_wider
    assert before <= after or lost
    kept = {setting.key: setting.value for setting in new.settings}
    for key, value, _ in old.settings:
        if key not in ("tools", "permission", "readonly", "prompt") and kept.get(key) != value:
            assert key in lost, (old.path, key)
    if old.abilities.tools is not None and old.dialect != "opencode":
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
