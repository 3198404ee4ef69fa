import re

import pytest
import yaml
from support import run

from catalog.dialects.detection import DIALECTS


def new(folder, host, *arguments, kind="agent", description="Mends the harbour logs."):
    told = run(
        folder, "new", "x", "--host", host, "--type", kind, "--description", description, "--dry-run", *arguments
    )
    assert told.code == 0, told.err
    fields = yaml.safe_load(told.out.split("---")[1])
    tools = fields.get("tools", fields.get("allowed-tools"))
    return tools.split(", ") if isinstance(tools, str) else tools, told


@pytest.mark.parametrize(
    ("action", "gemini", "claude", "copilot"),
    [
        ("read the logs", "read_file list_directory", "Read Glob", "read search"),
        ("read app.log", "read_file", "Read", "read"),
        ("search the code", "grep_search list_directory", "Grep Glob", "search"),
        ("create a file", "write_file", "Write", "edit"),
        ("modify the files", "read_file replace", "Read Edit", "read edit"),
        ("run the tests", "run_shell_command", "Bash", "execute"),
        ("search the web", "google_web_search", "WebSearch", "web"),
        ("explain the error", "", "", ""),
    ],
)
def test_an_action_earns_the_fewest_tools_and_is_named_beside_them(tmp_path, action, gemini, claude, copilot):
    for host, wanted in (("gemini", gemini), ("claude", claude), ("copilot", copilot)):
        tools, told = new(tmp_path, host, "--action", action)
        assert tools == (wanted or DIALECTS.hosts[host].writing.idle_tool).split()
        for tool in wanted.split() or ["(no tool)"]:
            assert re.search(rf'^  {re.escape(tool)} +"{action}"$', told.err, re.MULTILINE)


@pytest.mark.parametrize(
    ("host", "given", "tool"),
    [
        ("gemini", "edit_file", "replace"),
        ("gemini", "Read", "read_file"),
        ("gemini", "read_fiel", "read_file"),
        ("gemini", "search_web", "google_web_search"),
        ("gemini", "Bash(git *)", "run_shell_command"),
        ("gemini", "mcp__pantry__list", "mcp_pantry_list"),
        ("claude", "run_shell_command", "Bash"),
        ("claude", "pantry/list", "mcp__pantry__list"),
        ("copilot", "write_file", "edit"),
        ("copilot", "mcp__pantry__list", "pantry/list"),
    ],
)
def test_an_unknown_tool_becomes_the_nearest_and_it_says_so(tmp_path, host, given, tool):
    tools, told = new(tmp_path, host, "--tool", given)
    assert tools == [tool]
    assert re.search(rf"`{re.escape(given)}` is not a .* `{tool}`", told.err)


@pytest.mark.parametrize(("host", "tool"), [("gemini", "mcp_pantry_*"), ("claude", "Bash(git *)"), ("copilot", "a/*")])
def test_a_valid_pattern_is_kept(tmp_path, host, tool):
    tools, told = new(tmp_path, host, "--tool", tool)
    assert (tools, "is not a" in told.err) == ([tool], False)


def test_a_wrong_name_inside_an_action_is_not_written(tmp_path):
    tools, told = new(tmp_path, "gemini", "--action", "use edit_file on the config")
    assert tools == ["replace"]
    assert "edit_file" not in told.out


@pytest.mark.parametrize(("given", "note"), [("zzqq", "none is near it"), ("invoke_agent", "does not give it")])
def test_a_tool_that_cannot_be_had_is_left_out(tmp_path, given, note):
    tools, told = new(tmp_path, "gemini", "--tool", given)
    assert (tools, note in told.err) == ([], True)


def test_a_vague_request_may_only_read_and_is_marked_for_review(tmp_path):
    tools, told = new(tmp_path, "gemini", description="Helps with stuff")
    assert tools == ["read_file", "list_directory"]
    assert "need review" in told.out
    assert "Review the file" in told.err


def test_an_action_that_is_not_understood_is_reported(tmp_path):
    tools, told = new(tmp_path, "gemini", "--action", "read app.log", "--action", "escalate the faults")
    assert tools == ["read_file"]
    assert 'not known what "escalate the faults" needs' in told.err
    assert "review" not in told.out


def test_a_list_that_only_skips_questions_gets_no_shell_or_write(tmp_path):
    actions = ("--action", "run git status", "--action", "fix the faults", "--action", "run the tests")
    tools, told = new(tmp_path, "claude", *actions, kind="command")
    assert tools == ["Bash(git status)", "Read"]
    assert told.err.count("asks before using it") == 2
