"""The steps that `show` gives for getting a plugin, wherever its repository is."""

import json
import re

import pytest
from support import agent, git, run, write

GITHUB = "git@github.com:example/quay.git"
CLONE = "git clone https://github.com/example/quay"
NAMED = '{"name": "sea", "version": "1.0.0"}'
INSTALL = "/plugin install sea-kit@port"


def market(name):
    return json.dumps({"name": "port", "owner": {"name": "Quay"}, "plugins": [{"name": name, "source": "./sea"}]})


CLAUDE = {".claude-plugin/marketplace.json": market("sea-kit"), "sea/.claude-plugin/plugin.json": NAMED}
CODEX = {".agents/plugins/marketplace.json": market("sea"), "sea/.codex-plugin/plugin.json": NAMED}
COPILOT = {".github/plugin/marketplace.json": market("sea-kit"), "sea/.github/plugin/plugin.json": NAMED}


def repository(folder, files, remote):
    write(folder, files)
    git(folder, "init", "-q")
    if remote:
        git(folder, "remote", "add", "origin", remote)
    return folder


def steps(folder, name):
    shown = run(folder, "show", name)
    assert shown.code == 0
    # Basic has the steps for the first host, and Advanced those for all, if there are several.
    several = run(folder, "show", name, "--level", "advanced").out.partition("How to get it in each host")[2]
    return re.findall(r"`([^`]*)`", (several or shown.out.partition("How to get it")[2]).partition("\n#")[0])


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (CLAUDE, ["/plugin marketplace add example/quay", INSTALL]),
        (CODEX, ["codex plugin marketplace add example/quay", "codex plugin add sea@port"]),
        (COPILOT, ["copilot plugin marketplace add example/quay", "copilot plugin install sea-kit@port"]),
        ({"sea/.github/plugin/plugin.json": NAMED}, ["copilot plugin install example/quay:sea"]),
        ({"sea/.devin-plugin/plugin.json": NAMED}, ["devin plugins install 'example/quay#sea'"]),
        ({"gemini-extension.json": NAMED}, ["gemini extensions install https://github.com/example/quay"]),
        ({"qwen-extension.json": NAMED}, ["qwen extensions install https://github.com/example/quay"]),
        ({".agents/plugins/sea/plugin.json": NAMED}, [CLONE, "agy plugin install ./quay/.agents/plugins/sea"]),
        (
            {"sea/.claude-plugin/plugin.json": NAMED, "sea/gemini-extension.json": NAMED},
            [CLONE, "claude --plugin-dir ./quay/sea", "gemini extensions install ./quay/sea"],
        ),
        (
            {".cursor-plugin/plugin.json": NAMED},
            [CLONE, "mkdir -p ~/.cursor/plugins/local && cp -R ./quay ~/.cursor/plugins/local/sea", "/add-plugin sea"],
        ),
        ({"sea/.codex-plugin/plugin.json": NAMED}, []),
    ],
)
def test_each_host(tmp_path, files, expected):
    assert steps(repository(tmp_path, files, GITHUB), "sea") == expected


@pytest.mark.parametrize(
    ("remote", "place"),
    [
        ("https://me:hunter2@git.example.org/a/b/quay", "https://git.example.org/a/b/quay.git"),
        ("https://dev.azure.com/a/b/_git/quay", "https://dev.azure.com/a/b/_git/quay"),
        ("", "./"),
    ],
)
def test_other_remotes(tmp_path, remote, place):
    repository(tmp_path, CLAUDE, remote)
    assert steps(tmp_path, "sea") == [f"/plugin marketplace add {place}", INSTALL]
    assert steps(tmp_path, "port") == [f"/plugin marketplace add {place}"]


@pytest.mark.parametrize("root", ["", "tools"])
def test_a_marketplace_below_the_top_is_cloned(tmp_path, root):
    repository(tmp_path, {f"tools/{path}": text for path, text in CLAUDE.items()}, GITHUB)
    assert steps(tmp_path / root, "sea") == [CLONE, "/plugin marketplace add ./quay/tools", INSTALL]


def test_a_clone_inside_the_root_has_its_own_address(tmp_path):
    repository(tmp_path / "near", CLAUDE, GITHUB)
    assert steps(tmp_path, "sea") == ["/plugin marketplace add example/quay", INSTALL]


def test_a_member_gets_the_steps_of_the_hosts_that_load_it(tmp_path):
    members = {"sea/agents/pilot.md": agent("pilot"), "sea/skills/tide/SKILL.md": agent("tide")}
    repository(tmp_path, CLAUDE | CODEX | members | {".claude/agents/own.md": agent("own")}, GITHUB)
    in_claude = ["/plugin marketplace add example/quay", INSTALL]
    assert steps(tmp_path, "pilot") == in_claude
    assert steps(tmp_path, "tide") == [
        *in_claude,
        "codex plugin marketplace add example/quay",
        "codex plugin add sea@port",
    ]
    assert not any("plugin" in step for step in steps(tmp_path, "own"))


def test_a_name_that_needs_quotes_is_given_to_the_shell(tmp_path):
    repository(tmp_path, CLAUDE | {".claude-plugin/marketplace.json": market("a; b")}, GITHUB)
    assert steps(tmp_path, "sea")[1] == "claude plugin install 'a; b@port'"
