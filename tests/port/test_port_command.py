"""`catalog port`, as a user runs it."""

import json
import os
import tomllib

import jsonschema
import pytest
from support import REPOSITORY, agent, run, snapshot, write

SCHEMA = json.loads((REPOSITORY / "schemas/output-port.json").read_text())
KEY = "ghp_" + "Zq83LmXw07TbKe52VnRy19HcUa64PdJs7GfW"


@pytest.fixture
def port(tmp_path):
    """Ports from `in` into `app`; gives the exit code, the JSON by entry, and the texts that `app` then holds."""

    def ported(files, *arguments):
        done = run(write(tmp_path / "in", files), "port", *arguments, "--into", tmp_path / "app", "--format", "json")
        answer = json.loads(done.out)
        jsonschema.validate(answer, SCHEMA)
        texts = {path: data.decode() for path, data in snapshot(tmp_path / "app").items()}
        return done.code, {item["entry"]: item for item in answer["ported"]}, texts

    return ported


def claude_agent(extra, name="tides", **more):
    return {f".claude/agents/{name}.md": agent(name, extra, **more)}


def test_tools_go_by_role_and_the_rest_is_said(tmp_path):
    extra = "tools: Read, Grep, LSP, mcp__harbour__berths\ncolor: red\nmodel: opus\nmaxTurns: 4\n"
    write(tmp_path, claude_agent(extra, body="Use the Grep tool.\n"))
    done = run(tmp_path, "port", "tides", "--to", "gemini")
    assert (tmp_path / ".gemini/agents/tides.md").read_text() == (
        "---\nname: tides\ndescription: Checks tide tables for gaps.\n"
        "tools:\n  - read_file\n  - grep_search\n  - mcp_harbour_berths\nmax_turns: 4\n---\n\nUse the Grep tool.\n"
    )
    for said in ("loses: `color`", "loses: `LSP`", "`model` is `opus`", "`Grep` (line 9, `grep_search` there)"):
        assert said in done.out
    before = snapshot(tmp_path)
    again = run(tmp_path, "port", "tides", "--to", "gemini")
    assert (done.code, again.code, snapshot(tmp_path)) == (0, 0, before)
    assert "1 unchanged" in again.out


OPENCODE = "---\ndescription: Checks.\npermission:\n%s---\nList every gap.\n"
CODEX = 'name = "tides"\ndescription = "Checks."\nsandbox_mode = "read-only"\ndeveloper_instructions = "List gaps."\n'


@pytest.mark.parametrize(
    ("files", "host", "said"),
    [
        (claude_agent("tools: Read, Bash(git log:*)\n"), "gemini", "cannot be limited to `git log *`"),
        (claude_agent("tools: Read\n"), "codex", "cannot be listed"),
        (claude_agent("tools: WebSearch\n"), "copilot", "also lets it fetch"),
        (claude_agent("permissionMode: plan\n"), "gemini", "permissionMode: plan"),
        (claude_agent("disallowedTools: Bash(rm:*)\n"), "gemini", "Bash(rm:*)"),
        (claude_agent("hooks: {Stop: []}\n"), "gemini", "`hooks` may restrict what it does"),
        ({".opencode/agents/tides.md": OPENCODE % "  edit: ask\n"}, "claude", "edit: ask"),
        ({".opencode/agents/tides.md": OPENCODE % "  '*': deny\n  bash: {'ls *': allow}\n"}, "gemini", "`ls *`"),
        ({".codex/agents/tides.toml": CODEX}, "claude", "keeps its shell in a sandbox"),
        ({".gemini/commands/tides.toml": 'prompt = "See !{ls}"'}, "opencode", "without asking"),
        ({".github/prompts/tides.prompt.md": "---\ntools: [read]\n---\nList gaps.\n"}, "claude", "cannot be limited"),
        ({".claude/skills/tides/SKILL.md": agent(extra="disable-model-invocation: true\n")}, "gemini", "may start it"),
    ],
)
def test_what_would_be_wider_waits_for_the_flag(port, files, host, said):
    code, told, texts = port(files, "tides", "--to", host)
    (item,) = told.values()
    assert (code, texts, item["path"]) == (1, {}, None)
    assert said in " ".join(item["wider"])
    assert "--allow-wider" in item["refusal"]
    code, told, texts = port(files, "tides", "--to", host, "--allow-wider")
    assert (code, list(texts)) == (0, [told[item["entry"]]["path"]])


def test_a_limit_that_the_host_can_express_is_kept(port):
    files = claude_agent("tools: Read, Bash(git log:*), Agent(mate)\n") | claude_agent("tools: Read\n", "mate")
    code, _, texts = port(files, "tides", "--to", "opencode")
    assert (code, len(texts)) == (0, 2)
    assert "  bash:\n    '*': deny\n    'git log *': ask\n" in texts[".opencode/agents/tides.md"]
    assert "  task:\n    '*': deny\n    mate: ask\n" in texts[".opencode/agents/tides.md"]


def test_placeholders_are_translated_and_plain_words_stay_plain(port):
    prompt = "---\ndescription: Goes.\n---\nSee $ARGUMENTS, !`git log $ARGUMENTS` and HEAD@{1}.\n"
    _, _, texts = port({".claude/commands/git/go.md": prompt}, "git:go", "--to", "gemini")
    written = tomllib.loads(texts[".gemini/commands/git/go.toml"])
    assert written["prompt"] == "See {{args}}, !{git log {{args}}} and HEAD@\\{1}.\n"


def test_a_host_with_no_commands_gets_a_skill_that_only_a_person_starts(port):
    code, told, texts = port({".gemini/commands/go.toml": 'prompt = "Check {{args}}."'}, "go", "--to", "codex")
    assert (code, told[".gemini/commands/go.toml"]["losses"]) == (0, ["{{args}}"])
    assert "Check <the user's input>." in texts[".agents/skills/go/SKILL.md"]
    assert "allow_implicit_invocation: false" in texts[".agents/skills/go/agents/openai.yaml"]


def test_instructions_keep_their_condition_or_share_the_one_file(port):
    files = {
        ".cursor/rules/ts.mdc": "---\nglobs: *.ts,src/**/*.{js,jsx}\n---\nUse types.\n",
        ".cursor/rules/a.mdc": "---\nalwaysApply: true\n---\nBe brief.\n",
        ".cursor/rules/b.mdc": "---\nalwaysApply: true\n---\nBe kind.\n",
    }
    _, _, texts = port(files, "--all", "--to", "claude")
    assert texts[".claude/rules/ts.md"] == "---\npaths:\n  - '*.ts'\n  - 'src/**/*.{js,jsx}'\n---\n\nUse types.\n"
    _, _, texts = port(files, "--all", "--to", "gemini")
    assert texts["GEMINI.md"] == "Be brief.\n\nBe kind.\n"
    assert "files that match *.ts" in texts[".gemini/skills/ts/SKILL.md"]


def test_no_secret_is_copied(port):
    server = "mcpServers:\n  - sea: {command: seaserver, env: {SEA_TOKEN: %s}}\n"
    files = {
        **claude_agent(server % "hunter2hunter2" + "skills: [datum]\n", body=f"Sign in with {KEY}.\n"),
        **claude_agent(server % "'${SEA_TOKEN}'", "mate"),
        ".claude/skills/datum/SKILL.md": agent("datum"),
        ".claude/skills/datum/keys.txt": KEY,
        ".claude/skills/datum/.env": "PASSWORD=hunter2hunter2",
    }
    for host in ("claude", "gemini"):
        _, told, texts = port(files, "--all", "--to", host)
        assert not any(secret in json.dumps([told, texts]) for secret in (KEY, "hunter2"))
        assert {"sea", "a credential"} <= set(told[".claude/agents/tides.md"]["losses"])
        lost = told[".claude/skills/datum/SKILL.md"]["losses"]
        assert sorted(lost) == [".claude/skills/datum/.env", ".claude/skills/datum/keys.txt"]
    assert "command: seaserver\n    env:\n      SEA_TOKEN: '${SEA_TOKEN}'" in texts[".gemini/agents/mate.md"]


def test_a_plugins_files_come_along_and_its_paths_lead_to_them(port, tmp_path):
    files = {
        "sea/.claude-plugin/plugin.json": '{"name": "sea"}',
        "sea/agents/tides.md": agent(extra="skills: [sea:datum]\n", body="Run ${CLAUDE_PLUGIN_ROOT}/bin/go.sh now.\n"),
        "sea/skills/datum/SKILL.md": agent("datum"),
        "sea/bin/go.sh": "#!/bin/sh\n",
    }
    (write(tmp_path / "in", files) / "sea/bin/go.sh").chmod(0o755)
    code, _, texts = port({}, "tides", "--to", "claude")
    expected = agent(extra="skills: [datum]\n", body="Run .claude/resources/sea/bin/go.sh now.\n")
    assert (code, texts[".claude/agents/tides.md"]) == (0, expected)
    assert ".claude/skills/datum/SKILL.md" in texts
    assert os.access(tmp_path / "app/.claude/resources/sea/bin/go.sh", os.X_OK)


@pytest.mark.parametrize("host", ["opencode", "codex", "claude"])
def test_a_bmad_agent_brings_its_tasks(port, host):
    block = "activation-instructions:\n  - Greet\nagent:\n  id: bmad-sm\n  whenToUse: Drafts.\ndependencies:\n  tasks: [draft.md]\n"
    files = {"bmad-core/agents/bmad-sm.md": f"# sm\n\n```yaml\n{block}```\n", "bmad-core/tasks/draft.md": "# Draft\n"}
    code, told, texts = port(files, "bmad-sm", "--to", host)
    task = f".{host}/resources/bmad-core/tasks/draft.md"
    assert (code, texts[task]) == (0, "# Draft\n")
    assert task in texts[told["bmad-core/agents/bmad-sm.md"]["path"]]


def test_an_entry_arrives_whole_or_not_at_all(port, tmp_path):
    files = claude_agent("skills: [datum]\n") | {".claude/skills/datum/SKILL.md": agent("datum")}
    files[".claude/skills/datum/list.md"] = "New.\n"
    mine = {".gemini/skills/datum/list.md": "Mine.\n"}
    write(tmp_path / "app", mine)
    code, told, texts = port(files, "tides", "--to", "gemini")
    assert (code, texts) == (1, mine)
    assert "--force" in told[".claude/skills/datum/SKILL.md"]["refusal"]
    assert port(files, "tides", "--to", "gemini", "--force", "--dry-run")[::2] == (0, mine)
    assert len(port(files, "tides", "--to", "gemini", "--force")[2]) == 3


def test_namesakes_from_two_plugins_both_arrive(port):
    files = {f"{one}/.claude-plugin/plugin.json": f'{{"name": "{one}"}}' for one in ("bay", "sea")}
    files |= {f"{one}/agents/tides.md": agent(body=f"In the {one}.\n") for one in ("bay", "sea")}
    _, _, texts = port(files, "--all", "--to", "claude")
    assert sorted(texts) == [".claude/agents/sea-tides.md", ".claude/agents/tides.md"]
    assert "name: sea-tides" in texts[".claude/agents/sea-tides.md"]


def test_what_the_host_would_refuse_is_not_written(port):
    code, told, texts = port(claude_agent("", body="Go.\n"), "tides", "--to", "qwen")
    assert (code, texts) == (1, {})
    assert "fewer than 10 characters" in told[".claude/agents/tides.md"]["refusal"]


@pytest.mark.parametrize(
    ("arguments", "code", "said"),
    [
        (("--to", "gemini"), 2, "--all"),
        (("tides", "--to", "gemnii"), 2, "Did you mean `gemini`?"),
        (("tidse", "--to", "gemini"), 1, "Did you mean"),
        (("--all", "--kind", "skill", "--to", "gemini"), 2, "no skills"),
        (("tides", "--to", "gemini", "--into", ".claude/agents/tides.md"), 2, "is not a folder"),
    ],
)
def test_bad_requests(tmp_path, arguments, code, said):
    done = run(write(tmp_path, claude_agent("")), "port", *arguments)
    assert done.code == code
    assert said in done.err


def test_show_gives_a_verdict_for_every_host(tmp_path):
    write(tmp_path, claude_agent("tools: Read\nmaxTurns: 3\n"))
    lines = run(tmp_path, "show", "tides", "--level", "advanced").out.partition("## In each host")[2].splitlines()
    for start in (
        "- Claude Code, Copilot: Loads as it is",
        "- Cursor: Loads as it is, but without its tool list",
        "- Gemini CLI: Ports cleanly; `catalog port --to gemini .claude/agents/tides.md`",
        "- Codex: Would gain shell. Would lose the limits of `tools`. Loses `maxTurns`; `catalog port --to codex --allow-wider",
        "- Antigravity, CrewAI, Devin: Cannot go",
        "- Cline: Ports cleanly",
    ):
        assert any(line.startswith(start) for line in lines), start


def test_of_a_projects_copies_for_several_hosts_one_is_written(port):
    code, told, texts = port(
        claude_agent("") | {".gemini/agents/tides.md": agent(body="Other words.\n")}, "--all", "--to", "opencode"
    )
    assert (code, list(texts)) == (1, [".opencode/agents/tides.md"])
    assert ".claude/agents/tides.md has the same name" in told[".gemini/agents/tides.md"]["refusal"]


def test_a_price_stays_and_a_folders_instructions_are_named_for_it(port):
    files = {".claude/skills/tides/SKILL.md": agent(body="It costs $5 now.\n"), "web/CLAUDE.md": "Use tabs.\n"}
    _, _, texts = port(files, "--all", "--to", "copilot")
    assert "It costs $5 now." in texts[".github/skills/tides/SKILL.md"]
    assert "applyTo: 'web/**'" in texts[".github/instructions/web-instructions.instructions.md"]


def test_a_tool_list_that_its_own_host_fails_to_read_is_still_a_limit(port):
    broken = agent(extra="tools: Read\n", description="Lights: on").replace("\n", "\r\n")
    code, _, texts = port({".claude/agents/tides.md": broken}, "tides", "--to", "gemini")
    assert (code, texts) == (1, {})


def test_a_verdict_counts_what_the_entry_calls(tmp_path):
    write(tmp_path, claude_agent("skills: [datum]\n"))
    write(tmp_path, {".claude/skills/datum/SKILL.md": agent("datum", "hooks: {Stop: []}\n")})
    shown = run(tmp_path, "show", "tides", "--level", "advanced").out
    assert "It needs `datum`, which would be wider; `catalog port --to gemini --allow-wider " in shown
    assert run(tmp_path, "port", "tides", "--to", "gemini").code == 1


def test_a_copy_that_is_the_same_is_skipped_with_no_failure(port, tmp_path):
    files = claude_agent("tools: Read\n") | {".gemini/agents/tides.md": agent("tides", "tools: [read_file]\n")}
    code, told, texts = port(files, "--all", "--to", "qwen")
    assert (code, list(texts)) == (0, [".qwen/agents/tides.md"])
    assert told[".gemini/agents/tides.md"]["same_as"] == ".claude/agents/tides.md"
    done = run(tmp_path / "in", "port", "--all", "--to", "gemini")
    assert (done.code, snapshot(tmp_path / "in").keys()) == (0, files.keys())
    assert "skipped, since .gemini/agents/tides.md gives the same result" in done.out
    code, told, _ = port(files, "--all", "--to", "codex")
    assert (code, {item["status"] for item in told.values()}) == (1, {"refused"})


def test_copies_of_a_skill_with_different_files_are_not_the_same(port):
    files = {f".{host}/skills/tides/SKILL.md": agent() for host in ("claude", "gemini")}
    files |= {f".{host}/skills/tides/data.txt": host for host in ("claude", "gemini")}
    code, told, _ = port(files, "--all", "--to", "cline")
    assert code == 1
    assert "but differs" in told[".gemini/skills/tides/SKILL.md"]["refusal"]


def test_kiro_gets_agents_and_no_other_kind(port):
    files = claude_agent("tools: Read, Grep, Edit, mcp__sea__depth, mcp__builtin\n") | {"CLAUDE.md": "Use tabs.\n"}
    code, told, texts = port(files, "--all", "--to", "kiro")
    assert (code, list(texts)) == (1, [".kiro/agents/tides.md"])
    assert "tools:\n  - read\n  - write\n  - '@sea/depth'\n---" in texts[".kiro/agents/tides.md"]
    assert told[".claude/agents/tides.md"]["losses"] == ["mcp__builtin"]
    assert "does not know Kiro's format" in told["CLAUDE.md"]["refusal"]


def test_a_cline_agent_may_load_its_skills_and_has_no_servers(port):
    files = claude_agent("tools: Read, mcp__sea__depth\nskills: [datums]\nmaxTurns: 3\n")
    code, told, texts = port(files | {".claude/skills/datums/SKILL.md": agent("datums")}, "tides", "--to", "cline")
    assert (code, sorted(texts)) == (0, [".cline/agents/tides.yaml", ".cline/skills/datums/SKILL.md"])
    assert "tools:\n  - read_files\nskills:\n  - datums\nmaxIterations: 3\n" in texts[".cline/agents/tides.yaml"]
    assert told[".claude/agents/tides.md"]["losses"] == ["mcp__sea__depth", "skills"]


IMPORTING = {"GEMINI.md": "Follow @./docs/style.md: it is short.\n", "docs/style.md": "Use tabs.\n"}


@pytest.mark.parametrize(
    ("host", "path", "words"),
    [
        ("claude", ".claude/rules/gemini.md", "@../../docs/style.md"),
        ("qwen", "QWEN.md", "@./docs/style.md"),
        ("cline", ".clinerules/gemini.md", "`docs/style.md` (read this file)"),
    ],
)
def test_an_import_still_leads_to_its_file(tmp_path, host, path, words):
    done = run(write(tmp_path, IMPORTING), "port", "GEMINI.md", "--to", host)
    assert (done.code, (tmp_path / path).read_text()) == (0, f"Follow {words}: it is short.\n")
    assert ("loses: `@docs/style.md`" in done.out) == (host == "cline")


def test_in_another_project_an_import_is_brought_joined_or_named_as_lost(port):
    files = {
        "CLAUDE.md": "@AGENTS.md\n@docs/style.md\n@.claude/notes/ports.txt\n@~/mine.md\n\n```\n@docs/b.md\n```\n",
        "AGENTS.md": "Be brief.\n",
    }
    files |= dict.fromkeys(("docs/style.md", "docs/b.md", ".claude/notes/ports.txt"), "Use tabs.\n")
    code, told, texts = port(files, "--all", "--to", "gemini")
    assert (code, told["CLAUDE.md"]["losses"]) == (0, ["@~/mine.md", "docs/style.md"])
    assert texts[".gemini/resources/claude/notes/ports.txt"] == "Use tabs.\n"
    assert "\n@.gemini/resources/claude/notes/ports.txt\n" in texts["GEMINI.md"]
    assert "Be brief." in texts["GEMINI.md"]
    assert "@AGENTS.md" not in texts["GEMINI.md"]


def test_force_does_not_replace_a_file_that_is_said_to_stay(tmp_path):
    before = snapshot(write(tmp_path, {"AGENTS.md": "Years of work.\n", "CLAUDE.md": "Be brief.\n"}))
    done = run(tmp_path, "port", "--all", "--to", "codex", "--force")
    assert done.code == 1 and "would replace AGENTS.md" in done.out + done.err and snapshot(tmp_path) == before


def test_private_files_near_an_entry_stay_behind(port):
    files = {"SKILL.md": agent(body="See [it](guides/a.md).\n"), "guides/a.md": "Public.", "hr/pay.csv": "quokkaword"}
    files |= claude_agent("", "reader", body="Read [these](../data/).\n")
    files |= {".claude/data/a.txt": "Open.", ".claude/data/.keys/k.txt": "quokkaword"}
    texts = "".join(port(files, "--all", "--to", "claude")[2].values())
    assert "Public." in texts and "Open." in texts and "quokkaword" not in texts


def test_the_denials_that_stay_with_the_project_are_named(tmp_path):
    write(tmp_path, claude_agent("") | {".claude/settings.json": '{"permissions": {"deny": ["Bash"]}}'})
    done = run(tmp_path, "port", "tides", "--to", "gemini", "--dry-run")
    assert "restrictions and hooks in `.claude/settings.json` are not ported" in done.out
