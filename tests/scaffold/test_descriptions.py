"""What a description alone gives: steps, tools, questions, and a prompt in English."""

import io
import re

import pytest
from support import run

from catalog.cli import new as new_command
from catalog.port.host_files import TARGETS
from catalog.scaffold.description_actions import job_of

UPGRADER = "Upgrades npm dependencies, makes sure the tests still pass and opens a pull request."


def agent(folder, description, *more, host="claude"):
    told = run(folder, "new", "pilot", "--type", "agent", "--host", host, "--description", description, *more)
    assert told.code == 0, told.err
    [entry] = [entry for entry in run(folder, "list", "--format", "json").json["entries"] if entry["name"] == "pilot"]
    return set(entry["capabilities"]), (folder / entry["path"]).read_text(encoding="utf-8"), told


@pytest.mark.parametrize(
    ("description", "steps"),
    [
        (UPGRADER, "Upgrade npm dependencies|Make sure the tests still pass|Open a pull request"),
        ("Reviews staged changes. Use before a commit.", "Review staged changes"),
        ("Finds and fixes typos", "Find and fix typos"),
        ("Reads logs and explains them", "Read logs|Explain them"),
        ("Reviews the tests, builds and docs", "Review the tests, builds and docs"),
        ("Verifies tide tables and pings the owner", "Verify tide tables|Ping the owner"),
        ("Use this agent when you need to sort the logs and fix gaps.", "Sort the logs|Fix gaps"),
        ("Reviews of each berth", ""),
        ("Tide table expert. Fixes gaps.", ""),
    ],
)
def test_a_description_becomes_steps_only_where_they_say_all_of_it(description, steps):
    assert "|".join(job_of(description).steps) == steps


@pytest.mark.parametrize(
    ("description", "held"),
    [
        (UPGRADER, "read write shell"),
        ("Use this agent when you need to refactor a module.", "read write"),
        ("Harbour specialist that runs the nightly checks.", "shell"),
        ("Senior backend developer for the berth service.", "read write shell"),
        ("Code review specialist. Use after writing or modifying code.", "read"),
        ("Reviews prompts for structure, writing style and tone.", "read"),
        ("Audits the code and suggests changes to fix each leak.", "read"),
        ("Read-only helper that reads logs and writes notes on them.", "read"),
        ("Reviews code. Never edits, runs or deletes anything.", "read"),
        ("Reads the tide tables. Runs in parallel with the berth planner.", "read"),
        ("Develops pricing strategies for the harbour.", "read"),
        ("Resolves conflicts between pilots and berth owners.", "read"),
        ("Second opinion between design and refactoring. Reviews the code.", "read"),
        ("Sceptic against each implementation. Reviews the code.", "read"),
        ("Analyses slow pages to improve performance.", "read"),
        ("Reviews each change by running the tests.", "read shell"),
        ("Backend developer for the audit service.", "read write shell"),
        ("Transforms old, slow or unused code.", "read write"),
        ("Removes dead code; and verifies each removal with the test suite.", "read write shell"),
        ("Simplifies modules while keeping the tests green.", "read write shell"),
        ("Use when fixing typos. Requires a path.", "read write"),
        ('Use when the user says "fix the typos".', "read write"),
        # A title: its last known word decides, and a bare "specialist" works in the field.
        ("Harbour map specialist for React and Leaflet.", "read write"),
        ("Expert on maritime law.", "read"),
        ("Senior planning specialist for berths and refactoring.", "read"),
        ("Documentation and style reviewer enforcing TDD.", "read"),
        ("Research writer for the harbour board.", "read write"),
        ("Build, lint and type error resolution specialist.", "read write shell"),
        ("Penetration tester for the berth portal.", "read shell"),
        ("Security engineer. Audits the login code.", "read"),
        ("Berth specialist. Explains the booking code.", "read"),
        ("Create agent files from the templates.", "read write"),
        # Side mentions count unless the main clause only looks.
        ("Use when creating tide tables. Follows the house style.", "read write"),
        ("Use when creating tide tables. Reviews them for gaps.", "read"),
        ("Harbour architect. Use when planning a berth, or refactoring the quay.", "read"),
        ("Use for berth schema migrations and debugging.", "read write shell"),
        ("Use for berth reviews, change control and audits.", "read"),
        ("Reviews migrations, documentation and deployments.", "read"),
        ("Audits each library for leaks and update risk.", "read"),
        ("Runs a slow, careful review of the berth code.", "read"),
        ("Checks the open tickets using the gh CLI.", "read shell"),
        # An onlooker's own actions do count.
        ("Reviews the changes, then writes and runs tests.", "read write shell"),
        ("Berth auditor. Generates a scorecard.", "read"),
        ("Berth auditor. Writes reports to audits/berths/.", "read write"),
        ("Use when reviewing a log — writes its findings to a file.", "read write"),
        ("Tide helper for schema migrations. Never modifies code.", "read"),
    ],
)
def test_a_description_earns_what_it_calls_for(tmp_path, description, held):
    assert agent(tmp_path, description)[0] == set(held.split())


def test_the_job_is_said_once_and_nothing_forbids_it(tmp_path):
    _, text, told = agent(tmp_path, UPGRADER)
    assert text.split("---")[2].count("npm dependencies") == 1
    assert "3. Open a pull request." in text
    assert "Do not create" not in text
    assert "passed" not in told.out
    assert "has not been run" in told.out


def test_away_from_a_terminal_an_unknown_action_is_told_and_not_forbidden(tmp_path):
    held, text, told = agent(tmp_path, "Reads the tide tables and escalates each gap.")
    assert (held, "Do not create" in text) == ({"read"}, False)
    assert 'It is not known what "Escalate each gap" needs' in told.out


@pytest.mark.parametrize(
    ("description", "doubts"),
    [
        ("Designs the berth schema.", [("Designs", "changing files")]),
        ("Fixes typos in the Terraform modules.", [("Terraform", "a shell")]),
        ("Reviews the design of the tests and builds.", []),
        ("Read-only helper that fixes typos.", [("Fix typos", "changing files")]),
        ("Reviews code for leaks. Never runs tests.", []),
        ("Read-only reviewer of the tests and their design.", []),
        (UPGRADER, []),
    ],
)
def test_a_word_that_may_call_for_a_tool_that_was_not_earned_is_told(tmp_path, description, doubts):
    told = " ".join(agent(tmp_path, description)[2].out.split())
    assert re.findall(r'not known whether "([\w ]+)" in the description calls for ([\w ]+),', told) == doubts


def test_at_a_terminal_an_unknown_action_is_asked_about(tmp_path, monkeypatch):
    monkeypatch.setattr(new_command, "_at_terminal", lambda: True)
    monkeypatch.setattr("sys.stdin", io.StringIO("perhaps\nwrite and shell\n"))
    held, _, told = agent(tmp_path, "Reads the tide tables and escalates each gap.")
    assert held == {"read", "write", "shell"}
    assert told.err.count('What does "Escalate each gap" need?') == 2
    assert "not known" not in told.out


def test_at_a_terminal_a_doubt_is_one_question(tmp_path, monkeypatch):
    monkeypatch.setattr(new_command, "_at_terminal", lambda: True)
    monkeypatch.setattr("sys.stdin", io.StringIO("write\n"))
    held, _, told = agent(tmp_path, "Designs the Terraform modules.")
    assert held == {"read", "write"}
    assert told.err.count("What does") == 1
    assert "your answer" in told.out
    assert "not known" not in told.out


@pytest.mark.parametrize(
    ("description", "writes", "forbidden"),
    [
        ("Reviews the berth code. Does not edit files.", False, True),
        ("Read-only reviewer. Saves its findings to review.md.", True, False),
        ("Adds a read-only mode to the berth service.", True, False),
        ("Writes tests. Never edits files outside tests/.", True, False),
        ("Refactors modules without changing anything that callers see.", True, False),
        ("Read-only helper that fixes typos.", False, False),
    ],
)
def test_changes_are_forbidden_only_where_no_action_makes_one(tmp_path, description, writes, forbidden):
    held, text, _ = agent(tmp_path, description)
    assert ("write" in held, "Do not create" in text) == (writes, forbidden)


def test_vietnamese_stands_in_one_marked_section_of_an_english_prompt(tmp_path):
    given = ("--action", "đọc các file log", "--action", "sửa lỗi", "--require", "không xóa tệp", "--input", "tên tệp")
    held, text, _ = agent(tmp_path, "Sửa lỗi trong nhật ký", *given, "--output", "một bảng")
    english, brief = text.split("---")[2].split("## Vietnamese brief")
    assert (held, english.isascii()) == ({"read", "write"}, True)
    assert all(words in brief for words in (*given[1::2], "một bảng", "Sửa lỗi trong nhật ký"))
    assert re.findall(r"^- ([\w ]+):", brief, re.MULTILINE) == ["Job", "Step 1", "Step 2", "Input", "Rule 1", "Output"]


def test_the_language_of_the_explanation_leaves_the_file_alone(tmp_path):
    description = "Summarises the news from Đà Nẵng."
    text = agent(tmp_path, description)[1]
    assert agent(tmp_path, description, "--lang", "vi", "--force")[1] == text
    assert "Vietnamese" not in text


def test_a_model_is_written_where_the_host_has_the_setting(tmp_path):
    assert "\nmodel: haiku\n" in agent(tmp_path, UPGRADER, "--model", "haiku")[1]
    assert "not known to have the model `gpt-9`" in agent(tmp_path, UPGRADER, "--model", "gpt-9", "--force")[2].out
    told = run(tmp_path, "new", "y", "--host", "gemini", "--description", UPGRADER, "--model", "flash", "--dry-run")
    assert "flash" not in told.out
    assert "`flash` was left out" in told.err


@pytest.mark.parametrize("host", [name for name, host in TARGETS.items() if "agent" in host.writing.forms])
def test_every_host_of_port_gets_an_agent_that_can_do_its_job_and_a_reviewer_that_cannot_write(tmp_path, host):
    assert agent(tmp_path, UPGRADER, host=host)[0] >= {"write", "shell"}
    assert run(tmp_path, "check", "--strict").code == 0
    assert "write" not in agent(tmp_path, "Reviews code for leaks.", "--force", host=host)[0]


def test_a_mode_that_would_stop_the_job_is_not_set(tmp_path):
    assert "network" in agent(tmp_path, "Searches the web for tide tables.", host="codex")[0]
