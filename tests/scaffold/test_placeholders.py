import tomllib

import pytest
from support import run, write


@pytest.fixture
def new(tmp_path):
    write(tmp_path, {"docs/style.md": "Be brief.\n"})

    def make(*arguments, host="gemini"):
        told = run(tmp_path, "new", "x", "--host", host, "--description", "Suggests edits.", "--dry-run", *arguments)
        assert told.code == 0, told.err
        return told

    return make


@pytest.mark.parametrize(
    ("host", "written"),
    [
        ("gemini", ["{{args}}", "@{docs/style.md}", "!{git diff}"]),
        ("claude", ["$ARGUMENTS", "\n@docs/style.md\n", "\n!`git diff`\n", "allowed-tools: Bash(git diff)\n"]),
        ("copilot", ["${input:request}", "](../../docs/style.md)", "1. Run `git diff`", "tools:\n  - execute\n"]),
    ],
)
def test_each_host_gets_its_own_placeholders(new, host, written):
    told = new("--input", "a topic", "--file", "./docs/style.md", "--shell", "git diff", host=host)
    assert [text for text in written if text not in told.out] == []
    assert "warning" not in told.err


def test_opening_actions_become_placeholders(new):
    told = new("--action", "run `git diff`", "--action", "read docs/style.md")
    assert "!{git diff}" in told.out
    assert "@{docs/style.md}" in told.out
    assert "{{args}}" not in told.out


@pytest.mark.parametrize(
    "actions",
    [
        ("fix the faults", "run `git push`"),
        ("review docs/style.md", "run `git push`"),
        ("read the code", "run `git push`"),
    ],
)
def test_a_later_command_is_not_run_ahead_of_its_turn(new, actions):
    assert "!{" not in new("--action", actions[0], "--action", actions[1]).out


def test_a_file_is_not_inserted_ahead_of_a_step_that_may_change_it(new):
    assert "@{" not in new("--action", "update the docs", "--action", "read docs/style.md").out


def test_a_file_that_holds_a_shell_block_is_not_inserted(new, tmp_path):
    write(tmp_path, {"docs/syntax.md": "Write !{make clean} to run it.\n"})
    assert "1. Read `docs/syntax.md`" in new("--input", "a topic", "--file", "docs/syntax.md").out


def test_a_missing_file_becomes_a_step(new):
    told = new("--file", "docs/gone.md")
    assert "1. Read `docs/gone.md`" in told.out
    assert "docs/gone.md is not a file in this folder" in told.err


@pytest.mark.parametrize(
    "arguments",
    [
        ("--shell", "awk '{print $1'"),
        ("--shell", "echo '}' '{'"),
        ("--shell", "git log @{u}.."),
        ("--action", "run `echo }`"),
        ("--action", "run awk '{print'"),
        ("--action", "look at !{awk '{print'}"),
    ],
)
def test_shell_text_that_would_break_a_block_gets_the_advice_of_a_script(new, arguments):
    told = new(*arguments)
    assert "!{" not in tomllib.loads(told.out)["prompt"]
    assert told.err.count("into a script") == 1


def test_balanced_braces_and_backslashes_reach_the_shell_unchanged(new):
    prompt = tomllib.loads(new("--shell", r"awk '/\d/ {print $1}' $ARGUMENTS").out)["prompt"]
    assert r"!{awk '/\d/ {print $1}' {{args}}}" in prompt


def test_a_variable_in_an_agent_keeps_its_meaning(new):
    told = new("--type", "agent", "--action", "run `ls ${HOME}/a ${A}b`")
    assert "`ls $HOME/a ${A:-}b`" in told.out
    assert "`${HOME}` has a special meaning in Gemini CLI, so it is written as `$HOME`" in told.err
