"""`replaced_by` and `status: deprecated` in an entry's notes."""

import json

import pytest
from support import agent, catalog_of, run, write

NOTES, BOSS = ".claude/agents/old.catalog.yaml", ".claude/agents/boss.md"
FILES = {
    ".claude/agents/old.md": agent("old"),
    ".claude/agents/fresh.md": agent("fresh", description="Reads gauges."),
    BOSS: agent("boss", "tools: Agent(old)\n", description="Leads the crew."),
    NOTES: "replaced_by: fresh\n",
}


@pytest.mark.parametrize(
    ("notes", "expected"),
    [
        ("replaced_by: fresh", [(BOSS, "replaced", "warning")]),
        ("replaced_by: fresh.md", [(BOSS, "replaced", "warning")]),
        ("status: deprecated", [(BOSS, "deprecated", "note")]),
        ("replaced_by: nobody", [(BOSS, "replaced", "warning"), (NOTES, "no-successor", "warning")]),
        ("replaced_by: old.md", [(BOSS, "replaced", "warning"), (NOTES, "successor-circle", "warning")]),
        ("status: stable", []),
    ],
)
def test_findings(notes, expected):
    found = catalog_of(FILES | {NOTES: notes}).findings
    assert [(one.path, one.fault.variant, one.severity) for one in found if one.category == "reference"] == expected


def test_the_successor_is_written_only_when_guesses_are_asked_for(tmp_path):
    write(tmp_path, FILES)
    run(tmp_path, "check", "--fix")
    assert "Agent(old)" in (tmp_path / BOSS).read_text()
    run(tmp_path, "check", "--fix", "--unsafe-fixes")
    assert "Agent(fresh)" in (tmp_path / BOSS).read_text()


@pytest.mark.parametrize("arguments", [("show", "old"), ("search", "gaps"), ("prompt", "boss")])
def test_whoever_picks_it_is_told_what_to_use(tmp_path, arguments):
    write(tmp_path, FILES)
    said = next(line for line in run(tmp_path, *arguments).out.lower().splitlines() if "deprecated" in line)
    assert "fresh" in said


def test_being_a_successor_is_no_use(tmp_path):
    write(tmp_path, FILES)
    entries = json.loads(run(tmp_path, "list", "--format", "json").out)["entries"]
    assert [entry["used_by"] for entry in entries if entry["name"] == "fresh"] == [[]]


def test_renaming_the_successor_follows_it(tmp_path):
    write(tmp_path, FILES)
    run(tmp_path, "rename", "fresh", "newer")
    assert (tmp_path / NOTES).read_text() == "replaced_by: newer\n"
