"""`catalog rename`, as its user sees it."""

import os

import pytest
from support import agent, git, run, snapshot, write

OLD, NEW = ".claude/agents/old.md", ".claude/agents/fresh.md"
TEAM = {OLD: agent("old"), ".claude/agents/boss.md": agent("boss", "tools: Agent(old)\n")}
SKILL = "---\nname: old\ndescription: Reads tides.\n---\nSee [datums](refs/datums.md).\n"


def renamed(root, files, old="old", new="fresh"):
    write(root, files)
    done = run(root, "rename", old, new)
    assert done.code == 0, done.err
    return {path: data.decode() for path, data in snapshot(root).items()}, done


def test_only_the_name_changes_in_a_file(tmp_path):
    boss = '\ufeff---\r\nname: boss # the old hand\r\ndescription: Leads.\r\ntools:  "Agent(%s)"\r\n---\r\nGo.\r\n'
    files, done = renamed(tmp_path, TEAM | {".claude/agents/boss.md": (boss % "old").encode()})
    assert files == {
        ".claude/agents/boss.md": boss % "fresh",
        NEW: agent("fresh"),
        ".claude/agents/fresh.catalog.yaml": "aliases: [old]\n",
    }
    assert done.out.endswith("are left as they are:\n  .claude/agents/boss.md: line 2\n")


@pytest.mark.parametrize("file", ["old.md", "other.md"])
def test_the_old_page_redirects(tmp_path, file):
    renamed(tmp_path, {f".claude/agents/{file}": agent("old")})
    assert run(tmp_path, "build").code == 0
    page = (tmp_path / "site/entries/dot-claude/agents" / file).with_suffix(".html").read_text()
    assert "refresh" in page
    assert "fresh.html" in page


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("# Ours\nadvanced: |\n  Text", "# Ours\naliases: [old]\nadvanced: |\n  Text"),
        ("aliases: [a] # b\n", "aliases: [a, old] # b\n"),
        ("aliases: []\n", "aliases: [old]\n"),
        ("aliases:\nowner: x\n", "aliases: [old]\nowner: x\n"),
        ("aliases:\r\n  - a # b\r\nowner: x\r\n", "aliases:\r\n  - a # b\r\n  - old\r\nowner: x\r\n"),
        ("{owner: x}\n", "{aliases: [old], owner: x}\n"),
    ],
)
def test_notes_move_and_keep_their_form(tmp_path, before, after):
    files, _ = renamed(tmp_path, TEAM | {".claude/agents/old.catalog.yaml": before.encode()})
    assert files[".claude/agents/fresh.catalog.yaml"] == after


def test_a_skill_takes_its_folder_links_and_owners_along(tmp_path):
    (tmp_path / ".claude/skills").mkdir(parents=True)
    (tmp_path / ".claude/skills/old").symlink_to("../../.agents/skills/old")
    files, _ = renamed(
        tmp_path,
        {
            ".agents/skills/old/SKILL.md": SKILL,
            ".agents/skills/old/refs/datums.md": "[Back](../../old/SKILL.md#top)\n",
            ".claude/agents/boss.md": agent("boss", "skills: [old]\n"),
            ".github/CODEOWNERS": "/.agents/skills/old/ @quay\n/docs/old/ @docs\n",
            "README.md": "[Tides](.claude/skills/old/SKILL.md)\n",
        },
    )
    assert os.readlink(tmp_path / ".claude/skills/fresh") == "../../.agents/skills/fresh"
    assert files[".agents/skills/fresh/refs/datums.md"] == "[Back](../../fresh/SKILL.md#top)\n"
    assert files[".github/CODEOWNERS"] == "/.agents/skills/fresh/ @quay\n/docs/old/ @docs\n"
    assert files["README.md"] == "[Tides](.claude/skills/fresh/SKILL.md)\n"
    assert "skills: [fresh]" in files[".claude/agents/boss.md"]


def test_links_from_a_file_that_changes_depth_still_lead_there(tmp_path):
    command = "---\ndescription: Goes.\n---\nRead [this](%sguide.md).\n"
    files, _ = renamed(tmp_path, {".claude/commands/old.md": command % "../../", "guide.md": "x"}, new="git:save")
    assert files[".claude/commands/git/save.md"] == command % "../../../"


def test_a_namesake_and_its_callers_are_left_alone(tmp_path):
    other = {f"other/{path}": text for path, text in TEAM.items()}
    files, _ = renamed(tmp_path, TEAM | other, OLD)
    assert other.items() <= files.items()
    assert "Agent(fresh)" in files[".claude/agents/boss.md"]


def test_a_plugin_is_renamed_in_its_marketplace_and_in_prefixes(tmp_path):
    market = '{"name": "m", "owner": {"name": "Quay"}, "plugins": [{"name": "old", "source": "./plugins/old"}]}'
    files, done = renamed(
        tmp_path,
        {
            ".claude-plugin/marketplace.json": market,
            "plugins/old/.claude-plugin/plugin.json": '{"name": "old"}',
            "plugins/old/agents/tides.md": agent(),
            ".claude/agents/boss.md": agent("boss", "tools: Agent(old:tides)\n"),
        },
    )
    assert files[".claude-plugin/marketplace.json"] == market.replace("old", "fresh")
    assert files["plugins/fresh/.claude-plugin/plugin.json"] == '{"name": "fresh"}'
    assert "Agent(fresh:tides)" in files[".claude/agents/boss.md"]
    assert "1 page will move with no redirect" in done.err


def test_a_server_is_renamed_in_tool_lists(tmp_path):
    files, _ = renamed(
        tmp_path,
        {
            ".mcp.json": '{"mcpServers": {"old": {"command": "old"}}}',
            ".claude/agents/boss.md": agent("boss", "tools: mcp__old__old\n"),
        },
    )
    assert files[".mcp.json"] == '{"mcpServers": {"fresh": {"command": "old"}}}'
    assert "mcp__fresh__old" in files[".claude/agents/boss.md"]


def test_a_dry_run_masks_a_credential_and_a_real_one_keeps_it(tmp_path):
    token = "ghp_" + "aB3dE9fG1hJ7kL2mN8pQ4rS6tU0vW5xYz1Ab"
    write(tmp_path, TEAM | {OLD: agent("old", body=f"Use {token}.\n", description=f"Has {token}.")})
    before, done = snapshot(tmp_path), run(tmp_path, "rename", "old", "fresh", "--dry-run")
    assert "+name: fresh" in done.out
    assert token not in done.out
    assert snapshot(tmp_path) == before
    assert renamed(tmp_path, {})[0][NEW].count(token) == 2


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("old", "boss", "is taken by the agent"),
        ("old", "../up", "cannot be a name"),
        ("old", "true", "cannot be a name"),
        ("tides", "Tide.Tables", "would cause these problems"),
        ("CLAUDE.md", "rules", "CLAUDE.md"),
        ("Agent", "other", "is not defined in this folder"),
    ],
)
def test_a_refusal_changes_nothing(tmp_path, old, new, said):
    write(tmp_path, TEAM | {".gemini/agents/tides.md": agent(), "CLAUDE.md": "Be brief.\n"})
    before, done = snapshot(tmp_path), run(tmp_path, "rename", old, new)
    assert (done.code, snapshot(tmp_path)) == (2, before)
    assert said in done.err


def test_a_file_that_cannot_be_written_undoes_the_rest(tmp_path):
    write(tmp_path, TEAM)
    os.link(tmp_path / ".claude/agents/boss.md", tmp_path / "twin")
    before, done = snapshot(tmp_path), run(tmp_path, "rename", "old", "fresh")
    assert (done.code, snapshot(tmp_path)) == (2, before)
    assert "hard link" in done.err


def test_a_name_that_loads_but_is_not_portable_gets_a_note(tmp_path):
    _, done = renamed(tmp_path, {".agents/skills/old/SKILL.md": agent("old")}, new="Tide_Tables")
    assert done.err.startswith("note: .agents/skills/Tide_Tables/SKILL.md:2: ")


def test_mentions_are_listed_however_they_are_set(tmp_path):
    _, done = renamed(tmp_path, TEAM | {"old-notes.txt": "使用old执行\nA bold move\n# Old\n"})
    assert "  old-notes.txt: the file's name; lines 1, 3\n" in done.out


@pytest.mark.parametrize(("folder", "after"), [("old", "fresh"), ("old-kit", "old-kit")])
def test_a_plugin_that_only_its_marketplace_declares(tmp_path, folder, after):
    market = '{"name": "m", "owner": {"name": "Q"}, "plugins": [{"name": "%s", "source": "./%s", "strict": false}]}'
    path = ".claude-plugin/marketplace.json"
    files, _ = renamed(tmp_path, {path: market % ("old", folder), f"{folder}/agents/tides.md": agent()})
    assert files == {path: market % ("fresh", after), f"{after}/agents/tides.md": agent()}


def test_a_servers_inner_tables_go_with_it(tmp_path):
    settings = '[mcp_servers.old]\ncommand = "x"\n[mcp_servers."old".env]\nA = "b"\n'
    files, _ = renamed(tmp_path, {".codex/config.toml": settings})
    assert files == {".codex/config.toml": settings.replace("old", "fresh")}


SETTINGS, DENY = ".claude/settings.json", '{"permissions": {"deny": [%s]}}'
A_SKILL = {".claude/skills/old/SKILL.md": agent("old")}
A_PLUGIN = {"kit/.claude-plugin/plugin.json": '{"name": "kit"}', "kit/agents/old.md": agent("old")}


@pytest.mark.parametrize(
    ("files", "path", "text"),
    [
        (TEAM, SETTINGS, DENY % '"Agent(NAME)", "Task(NAME)", "Agent(old-hand)", "Skill(old)", "Bash(old)"'),
        (TEAM, ".claude/settings.local.json", DENY % '"Agent(NAME)"'),
        (TEAM | {".gitignore": "*.local.json\n"}, ".claude/settings.local.json", DENY % '"Agent(NAME)"'),
        (TEAM, ".claude/agents/mate.md", agent("mate", "disallowedTools: Write, Agent(NAME)\n")),
        (A_SKILL, SETTINGS, DENY % '"Skill(NAME)", "Skill(NAME *)", "Agent(old)", "Edit(.claude/skills/NAME/**)"'),
        (A_PLUGIN, SETTINGS, DENY % '"Agent(kit:NAME)", "Agent(other:old)"'),
        ({".mcp.json": '{"mcpServers": {"old": {"command": "x"}}}'}, SETTINGS, DENY % '"mcp__NAME__old", "mcp__NAME"'),
        (
            {".opencode/agents/old.md": "---\ndescription: Checks.\n---\nGo.\n"},
            "opencode.json",
            '{"permission": {"task": {"*": "allow", "NAME": "deny"}, "bash": {"old": "deny"}}}',
        ),
        (TEAM | {f"far/{OLD}": agent("old")}, SETTINGS, DENY % '"Agent(NAME)"'),
    ],
)
def test_permission_rules_follow_the_name(tmp_path, files, path, text):
    old = OLD if OLD in files else "old"
    after, _ = renamed(tmp_path, files | {path: text.replace("NAME", "old")}, old)
    assert after[path] == text.replace("NAME", "fresh")


OLD_PLUGIN = {
    "plugins/old/.claude-plugin/plugin.json": '{"name": "old"}',
    "plugins/old/.mcp.json": '{"mcpServers": {"gauge": {"command": "x"}}}',
    "plugins/old/agents/tides.md": agent(),
    "plugins/old/skills/chart/SKILL.md": agent("chart"),
}


@pytest.mark.parametrize(
    ("path", "text"),
    [
        (SETTINGS, DENY % '"Agent(NAME:tides)", "Agent(other:old)", "Agent(old)", "Agent(old-kit:tides)"'),
        (SETTINGS, DENY % '"Skill(NAME:chart)", "Skill(NAME:chart *)", "Skill(NAME:*)", "Edit(plugins/NAME/**)"'),
        (SETTINGS, DENY % '"mcp__plugin_NAME_gauge", "mcp__plugin_NAME_gauge__read"'),
        (SETTINGS, '{"permissions": {"allow": ["mcp__plugin_NAME_gauge__*", "mcp__plugin_old_kit_gauge__read"]}}'),
        (".claude/agents/mate.md", agent("mate", "disallowedTools: Agent(NAME:tides), mcp__plugin_NAME_gauge__read\n")),
        (".claude/agents/mate.md", agent("mate", "tools: Read, mcp__plugin_NAME_gauge__read\n")),
        (".claude/commands/go.md", "---\nallowed-tools: [mcp__plugin_NAME_gauge__read]\n---\nGo.\n"),
    ],
)
def test_permission_rules_follow_a_plugins_name(tmp_path, path, text):
    after, _ = renamed(tmp_path, OLD_PLUGIN | {path: text.replace("NAME", "old")})
    assert after[path] == text.replace("NAME", "fresh")


@pytest.mark.parametrize(
    ("files", "rule", "said"),
    [
        (OLD_PLUGIN, "Agent(old*)", "since it is a pattern"),
        (OLD_PLUGIN, "mcp__plugin_old_*", "may refer to it"),
        (TEAM, "Agent(ol*)", "since it is a pattern"),
        (TEAM, "Agent(fr*)", "would begin to apply"),
        (A_SKILL | {".claude/commands/old.md": "Go.\n"}, "Skill(old)", "may also refer to .claude/commands/old.md"),
        (A_SKILL, "Edit(**/skills/old/**)", "may refer to it"),
    ],
)
def test_a_rule_that_cannot_be_rewritten_surely_stops_the_rename(tmp_path, files, rule, said):
    before = snapshot(write(tmp_path, files | {SETTINGS: DENY % f'"{rule}"'}))
    done = run(tmp_path, "rename", next(iter(files)), "fresh")
    assert (done.code, snapshot(tmp_path)) == (2, before)
    assert f"{SETTINGS}:1: The permission rule `{rule}`" in done.err
    assert said in done.err


def test_a_rule_for_the_new_name_beside_a_pattern_lets_it_through(tmp_path):
    settings = DENY % '"Agent(ol*)", "Agent(fresh)"'
    assert renamed(tmp_path, TEAM | {SETTINGS: settings})[0][SETTINGS] == settings


def test_an_entry_of_a_git_source_is_refused(tmp_path):
    far = write(tmp_path / "far", TEAM)
    for step in (("init",), ("add", "."), ("commit", "-m", "Start")):
        git(far, *step)
    sources = f"site_name: Hub\nplugins:\n  - catalog:\n      sources: [{{name: far, git: '{far.as_uri()}'}}]\n"
    hub = write(tmp_path / "hub", {"mkdocs.yml": sources})
    assert run(hub, "fetch").code == 0
    done = run(hub, "rename", "old", "fresh")
    assert done.code == 2
    assert "from the git source `far`" in done.err


HOOK = '{"hooks": {"SubagentStop": [{"matcher": "%s", "hooks": [{"type": "command", "command": "exit 2"}]}]}}'


@pytest.mark.parametrize(
    ("files", "guard", "covering", "said"),
    [
        (
            {".claude/skills/old/SKILL.md": agent("old"), ".claude/skills/old/mine.md": "Private."},
            {".gitignore": ".claude/skills/old/mine.md\n"},
            {".gitignore": "mine.md\n"},
            "It is private",
        ),
        (
            {".claude/agents/old.md": agent("old")},
            {".claude/settings.json": HOOK % "old"},
            {".claude/settings.json": HOOK % "old|fresh"},
            "A hook's matcher",
        ),
    ],
)
def test_a_rename_that_would_switch_a_guard_off_waits_until_that_covers_both_names(
    tmp_path, files, guard, covering, said
):
    before = snapshot(write(tmp_path, files | guard))
    done = run(tmp_path, "rename", "old", "fresh")
    assert done.code and said in done.err and snapshot(tmp_path) == before
    assert run(write(tmp_path, covering), "rename", "old", "fresh").code == 0
