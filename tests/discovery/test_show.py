import os
import subprocess
import sys

import pytest
from markdown_it import MarkdownIt
from support import agent, run, write


@pytest.mark.parametrize("name", ["desk", "planner", "tide-height", "auditor"])
@pytest.mark.parametrize(
    ("level", "shown"), [("basic", []), ("advanced", ["LEVELTWO"]), ("troubleshooting", ["LEVELTHREE"])]
)
def test_one_level_is_shown_at_a_time(harbour, name, level, shown):
    result = run(harbour, "show", name, "--level", level)
    assert (result.code, result.err) == (0, "")
    assert result.out.startswith(f"# {name}\n")
    assert [word for word in ("LEVELTWO", "LEVELTHREE") if word in result.out] == shown


@pytest.mark.parametrize(
    "name",
    ["auditor", "Auditor", "agent:auditor", "gap-finder", "./.claude/agents/auditor.md", "agents/auditor.md"],
)
def test_an_entry_answers_to_its_name_path_and_former_name(harbour, name):
    assert run(harbour, "show", name).out.startswith("# auditor\n\nChecks tide tables for gaps.\n")


def test_a_path_may_count_from_the_working_folder(harbour):
    assert "horizon" in run(harbour.parent, "show", "harbour/.gemini/agents/lookout.md", "--root", "harbour").out


def test_an_unknown_name_gets_suggestions(harbour):
    result = run(harbour, "show", "planer")
    assert (result.code, result.out) == (1, "")
    assert "Did you mean `planner`?" in result.err


def test_an_ambiguous_name_gets_candidates_that_work(harbour):
    result = run(harbour, "show", "lookout")
    assert (result.code, result.out) == (1, "")
    radar, horizon = (line.split()[0] for line in result.err.splitlines()[1:])
    assert "radar" in run(harbour, "show", radar).out
    assert "horizon" in run(harbour, "show", horizon).out


@pytest.mark.parametrize("arguments", [("show", "x"), ("prompt",), ("resolve", "x"), ("search", "x")])
def test_an_empty_folder_is_named_as_the_cause(tmp_path, arguments):
    result = run(tmp_path, *arguments)
    assert result.code == 1
    assert "No agent definitions were found" in result.err


def test_a_finding_is_shown_with_its_place_and_remedy(harbour):
    write(harbour, {"code/x.catalog.yaml": "kind: agent\nname: x\nbasic: Does x.\ntools: [tide-hieght]\n"})
    shown = run(harbour, "show", "x", "--level", "troubleshooting").out
    assert "error `missing-reference` at `code/x.catalog.yaml:4`" in shown
    assert "Remedy: Did you mean `tide-height`?" in shown


@pytest.mark.parametrize("level", ["basic", "advanced"])
def test_an_authors_text_stays_text(tmp_path, level):
    text = "See <img src=x> and [here](https://example.org) now"
    write(tmp_path, {".claude/agents/tides.md": agent(description=text, body=f"```\n\x1b[2J\n```\n\n{text}\n")})
    shown = run(tmp_path, "show", "tides", "--level", level).out
    html = MarkdownIt().render(shown)
    assert "&lt;img src=x&gt;" in html
    assert "<img" not in html and "<a " not in html and "\x1b" not in shown


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_terminal_gets_it_rendered(tmp_path):
    write(tmp_path, {".claude/agents/tides.md": agent(body="## Steps\n\nKeep **every** <gap> tag.\n")})
    screen, terminal = os.openpty()
    command = [sys.executable, "-m", "catalog", "show", "tides", "--level", "advanced"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=terminal, env={"TERM": "xterm"}), open(screen, "rb") as reader:
        os.close(terminal)
        shown = b""
        while b"tag." not in shown and (more := reader.read1()):
            shown += more
    assert b"\x1b[1mevery\x1b[0m <gap> tag." in shown
    assert b"##" not in shown and b"```" not in shown


def test_search_gives_basic_lines_that_fit_the_schema(harbour, validator):
    result = run(harbour, "search", "boarding", "times", "--format", "json")
    validator("output-search").validate(result.json)
    assert result.json["results"][0]["basic"] == "Finds safe boarding times."
    assert len(run(harbour, "search", "watches", "--limit", "1", "--format", "json").json["results"]) == 1
    nothing = run(harbour, "search", "pizza", "--format", "json")
    assert (nothing.code, nothing.json) == (1, {"version": 1, "results": []})
