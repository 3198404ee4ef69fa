"""Copies in the terminal's results, and what one edit does to the site's index."""

from html_page import BuiltSite
from support import agent, run, write

PROMPT = "Read the change.\nList its faults.\nRank them.\nName a remedy.\n"
FILES = {
    ".claude/agents/inspector.md": agent("inspector", body=PROMPT, description="Inspects hulls."),
    ".claude/agents/surveyor.md": agent("surveyor", body=PROMPT, description="Inspects hulls."),
    ".claude/agents/rigger.md": agent("rigger", body=PROMPT, description="Inspects masts, and not hulls."),
}


def test_json_keeps_copies_and_names_the_better_result(tmp_path, validator):
    answer = run(write(tmp_path, FILES), "search", "surveyor hulls", "--format", "json").json
    validator("output-search").validate(answer)
    assert {result["name"]: result["copy_of"] for result in answer["results"]} == {
        "surveyor": None,
        "inspector": ".claude/agents/surveyor.md",
        "rigger": None,
    }


def test_text_folds_copies_before_it_applies_the_limit(tmp_path):
    lines = run(write(tmp_path, FILES), "search", "hulls", "--limit", "2").out.splitlines()
    assert [line.split()[1] for line in lines if line.startswith("- ")] == ["inspector", "rigger"]
    assert "  - A copy: .claude/agents/surveyor.md" in lines


def test_one_more_word_in_a_prompt_changes_few_files_of_the_index(tmp_path):
    def index(files):
        folder = BuiltSite.of(tmp_path, files).folder / "search-index"
        return {file: file.read_bytes() for file in folder.rglob("*.js")}

    before = index(FILES)
    after = index({".claude/agents/rigger.md": FILES[".claude/agents/rigger.md"] + "Splice.\n"})
    assert before.keys() == after.keys()
    assert 3 <= sum(before[file] != after[file] for file in before) <= 12
