"""Where requirements come from, where the file goes, and what is refused."""

import io
import json

import pytest
from support import agent, run, snapshot, write

from catalog.scaffold import generation
from catalog.tree.overlay import MemoryTree

WHAT = ("--description", "Finds gaps in tide tables.")
COMMAND = 'prompt = "Hello"\n'
BMAD_AGENT = "```yaml\nagent:\n  id: pia\npersona:\n  role: Pilot\n```\n"


def created(folder, *arguments):
    before = snapshot(folder)
    told = run(folder, "new", *arguments)
    assert told.code == 0, told.err
    [path] = [path for path, content in snapshot(folder).items() if before.get(path) != content]
    assert path in told.out
    return path


def refused(folder, *arguments):
    before = snapshot(folder)
    told = run(folder, "new", *arguments)
    assert (told.code, told.out, snapshot(folder)) == (2, "", before)
    return told.err


@pytest.mark.parametrize(
    ("files", "kind", "path"),
    [
        ({}, "", ".gemini/commands/gaps.toml"),
        ({}, "skill", ".agents/skills/gaps/SKILL.md"),
        ({".claude/agents/a.md": agent()}, "", ".claude/commands/gaps.md"),
        ({".claude/settings.local.json": "{}", ".github/CODEOWNERS": ""}, "skill", ".claude/skills/gaps/SKILL.md"),
        ({".github/agents/a.agent.md": agent()}, "agent", ".github/agents/gaps.agent.md"),
        ({".cursor/agents/a.md": agent()}, "agent", ".cursor/agents/gaps.md"),
        ({".cursor/agents/a.md": agent(), ".claude/agents/b.md": agent("b")}, "agent", ".claude/agents/gaps.md"),
        ({"AGENTS.md": "Be brief.", ".claude/settings.json": "{}"}, "agent", ".claude/agents/gaps.md"),
        ({".codex/config.toml": 'model = "gpt-5"'}, "", ".agents/skills/gaps/SKILL.md"),
        ({"bmad-core/agents/pia.md": BMAD_AGENT}, "", "bmad-core/agents/gaps.md"),
        ({"gemini-extension.json": '{"name": "e", "version": "1"}'}, "", "commands/gaps.toml"),
        ({".claude-plugin/plugin.json": '{"name": "p"}'}, "agent", "agents/gaps.md"),
        ({".gitignore": ".claude/\n", ".claude/agents/a.md": agent()}, "agent", ".claude/agents/gaps.md"),
        (
            {".gemini/commands/a.toml": COMMAND, ".claude/commands/b.md": "B", ".claude/commands/c.md": "C"},
            "",
            ".claude/commands/gaps.md",
        ),
    ],
)
def test_the_tree_decides_the_host_and_the_place(tmp_path, files, kind, path):
    assert created(write(tmp_path, files), "gaps", *WHAT, *(("--type", kind) if kind else ())) == path


@pytest.mark.parametrize("inside", [".claude", ".claude/commands"])
def test_inside_the_hosts_folder_no_second_one_is_made(tmp_path, inside):
    (tmp_path / inside).mkdir(parents=True)
    assert run(tmp_path / inside, "new", "gaps", *WHAT).code == 0
    assert list(snapshot(tmp_path)) == [".claude/commands/gaps.md"]


def test_a_plugins_command_is_called_with_its_prefix(tmp_path):
    write(tmp_path, {"p/.claude-plugin/plugin.json": '{"name": "tides"}'})
    told = run(tmp_path, "new", "gaps", *WHAT, "--root", "p")
    assert "p/commands/gaps.md" in told.out
    assert "/tides:gaps" in told.out


@pytest.mark.parametrize(
    ("files", "arguments", "said"),
    [
        ({".gemini/commands/a.toml": COMMAND, ".claude/commands/b.md": "B"}, (), "--host claude or gemini"),
        ({"tide.catalog.yaml": "kind: tool\nname: tide\nbasic: Gives the tide\n"}, (), "Choose a host"),
        ({}, ("--host", "gemnii"), "Did you mean `gemini`?"),
        ({}, ("--host", "bmad", "--type", "command"), "Use --type agent"),
        ({}, ("--lang", "fr"), "en or vi"),
        ({}, ("--file", "../secret.txt"), "not a path inside the root"),
        ({}, ("--description", " "), "is empty"),
        ({".gemini": "a file"}, (), ".gemini is in the way"),
        ({".gemini/commands/gaps.toml/a": ""}, ("--force",), "is in the way"),
    ],
)
def test_bad_usage_gets_a_remedy(tmp_path, files, arguments, said):
    assert said in refused(write(tmp_path, files), "gaps", *WHAT, *arguments)


@pytest.mark.parametrize(("name", "better"), [("TideGaps", "tide-gaps"), ("Đọc log", "doc-log"), ("../up", "up")])
def test_a_name_must_be_kebab_case(tmp_path, name, better):
    assert f"Try `{better}`" in refused(tmp_path, name, *WHAT)


def test_name_and_description_are_needed(tmp_path):
    assert "NAME is missing" in refused(tmp_path, *WHAT)
    assert "--description is missing" in refused(tmp_path, "gaps")


@pytest.mark.parametrize(
    "files",
    [
        {".gemini/agents/gaps.md": "not even a definition"},
        {".gemini/agents/Gaps.md": agent("other")},
        {".gemini/agents/old.md": agent("gaps")},
        {".gemini/agents/old.md": agent("gaps"), ".gitignore": ".gemini\n"},
        {".gemini/commands/gaps.toml": COMMAND},
        {".claude/agents/gaps.md": agent("gaps")},
    ],
)
def test_a_taken_name_is_refused_with_a_free_one(tmp_path, files):
    write(tmp_path, files | {".gemini/commands/gaps-2.toml": COMMAND})
    said = refused(tmp_path, "gaps", *WHAT, "--host", "gemini", "--type", "agent")
    assert next(iter(files)) in said
    assert "`gaps-3` is free" in said


def test_a_name_that_the_host_keeps_is_refused(tmp_path):
    assert "Gemini CLI's own" in refused(tmp_path, "help", *WHAT)


@pytest.mark.parametrize(
    ("holder", "written"),
    [
        (".gemini/agents/gaps.md", ".gemini/agents/gaps.md"),
        (".gemini/agents/old.md", ".gemini/agents/old.md"),
        (".claude/agents/gaps.md", ".gemini/agents/gaps.md"),
    ],
)
def test_force_replaces_only_a_file_of_the_same_sort(tmp_path, holder, written):
    write(tmp_path, {holder: agent("gaps")})
    assert created(tmp_path, "gaps", *WHAT, "--host", "gemini", "--type", "agent", "--force") == written
    assert run(tmp_path, "check", "--strict").code == 0


def test_nothing_is_written_through_a_link_out_of_the_root(tmp_path):
    root, elsewhere = tmp_path / "root", tmp_path / "elsewhere"
    root.mkdir()
    elsewhere.mkdir()
    (root / ".gemini").symlink_to(elsewhere)
    assert "outside the root" in refused(root, "gaps", *WHAT, "--force")
    assert not list(elsewhere.iterdir())


def test_a_link_inside_the_root_is_followed(tmp_path):
    write(tmp_path, {"shared/a.md": "A", ".claude/settings.json": "{}"})
    (tmp_path / ".claude/commands").symlink_to("../shared")
    assert "no errors on round 1" in run(tmp_path, "new", "gaps", *WHAT).out
    assert (tmp_path / "shared/gaps.md").is_file()


def test_a_dry_run_prints_exactly_the_file(tmp_path):
    told = run(tmp_path, "new", "gaps", *WHAT, "--dry-run")
    assert not list(tmp_path.iterdir())
    assert "Would write" in told.err
    assert (tmp_path / created(tmp_path, "gaps", *WHAT)).read_text(encoding="utf-8") == told.out


def test_a_long_description_is_cut_only_in_a_skills_header(tmp_path):
    description = "Finds gaps. " * 100
    told = run(tmp_path, "new", "gaps", "--type", "skill", "--description", description, "--dry-run")
    assert len(told.out.splitlines()[2]) <= len("description: ''") + 1024
    assert description.strip() in told.out


def test_json_on_standard_input(tmp_path, monkeypatch):
    wanted = {"name": "gaps", "description": "Tìm lỗi 🚢", "input": None, "actions": "đọc file", "lang": "vi"}
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(json.dumps(wanted, indent="\t").encode())))
    assert "Đã tạo lệnh `gaps`" in run(tmp_path, "new", "--from", "-").out
    assert "Tìm lỗi 🚢" in (tmp_path / ".gemini/commands/gaps.toml").read_text(encoding="utf-8")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_yaml_from_a_file_with_flags_on_top(tmp_path, encoding):
    write(tmp_path, {"r.yaml": "name: gaps\r\ntype: agent\r\ndescription: Tìm lỗi\r\n".encode(encoding)})
    assert created(tmp_path, "holes", "--from", "r.yaml") == ".gemini/agents/holes.md"


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("name: a\ndescription: b\nactoins: [c]\n", "r:3: Unknown key `actoins`. Rename it to `actions`."),
        ("name: a\ndescription: b: c\n", "r:2: Invalid YAML"),
        ('{"name": "a"\n"description": "b"}', "r:2: Invalid JSON"),
        ("name: a\n", "has no `description`"),
        ("name: a\ndescription: b\nactions:\n  - run: tests\n", "r:4: `actions[0]` must be text"),
        ("- a\n", "holds no requirements"),
        ("", "holds no requirements"),
        (b"\0\1\2\3\4", "is not text"),
    ],
)
def test_a_bad_requirements_file_is_placed(tmp_path, content, said):
    assert said in refused(write(tmp_path, {"r": content}), "--from", "r")


def test_a_file_that_was_not_read_back_is_not_said_to_pass(tmp_path, monkeypatch):
    mend = generation.mend
    monkeypatch.setattr(generation, "mend", lambda tree, config, only: mend(MemoryTree({}), config, only))
    assert "Format: not checked" in run(tmp_path, "new", "gaps", *WHAT).out


def spoil_drafts(monkeypatch, old, new):
    draft = generation.draft

    def spoilt(*arguments):
        drafted = draft(*arguments)
        return drafted._replace(text=drafted.text.replace(old, new))

    monkeypatch.setattr(generation, "draft", spoilt)


def test_a_faulty_draft_is_mended_and_its_round_reported(tmp_path, monkeypatch):
    spoil_drafts(monkeypatch, "- replace", "- edit_file")
    told = run(tmp_path, "new", "gaps", *WHAT, "--type", "agent", "--action", "fix the tables")
    assert "no errors on round 2" in told.out
    assert "edit_file" not in (tmp_path / ".gemini/agents/gaps.md").read_text(encoding="utf-8")


def test_a_draft_that_cannot_be_mended_is_not_written(tmp_path, monkeypatch):
    spoil_drafts(monkeypatch, "name: gaps", "name: gaps\nmax_turns: -1")
    write(tmp_path, {".gitignore": ".gemini\n"})
    told = run(tmp_path, "new", "gaps", *WHAT, "--type", "agent")
    assert (told.code, list(snapshot(tmp_path))) == (1, [".gitignore"])
    assert "was not written" in told.err
    assert "max_turns" in told.err
