"""`*.catalog.yaml`, as a whole definition and as notes beside one."""

import re

import pytest
import yaml
from support import REPOSITORY, agent, catalog_of, faults, run, write

TOOL = "kind: tool\nname: t\nbasic: Does t.\n"
AGENT = "kind: agent\nname: a\nbasic: Does a.\n"
NOTES = ".claude/agents/tides.catalog.yaml"
HOSTED = {".claude/agents/tides.md": agent()}


def only(catalog, kind="agent"):
    [entry] = [entry for entry in catalog.entries if entry.kind == kind]
    return entry


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (TOOL, []),
        (AGENT, []),
        ("kind: tool\nname: t\n", [("missing-key", "error", 1)]),
        ("kind: tool\nbasic: Does t.\n", [("missing-key", "error", 1)]),
        ("name: t\nbasic: Does t.\n", [("missing-key", "error", 1)]),
        ("kind: robot\nname: t\nbasic: Does t.\n", [("invalid-value", "error", 1)]),
        ("kind: tool\nname: t\nbasic: Does: t: u\n", [("invalid-syntax", "error", 3)]),
        (TOOL + "advnced: x\n", [("unknown-key", "warning", 4)]),
        (TOOL + "main: true\n", [("unknown-key", "warning", 4)]),
        (TOOL + "parameters:\n- {name: x, type: str}\n", [("invalid-value", "error", 5)]),
        (TOOL + "parameters:\n- {name: x}\n- {name: x}\n", [("invalid-value", "error", 6)]),
        (TOOL + "parameters:\n- {name: x, default: 1}\n", [("unknown-key", "warning", 5)]),
        (TOOL + "parameters: {x: string}\n", [("wrong-type", "error", 4)]),
        (AGENT + "tools: [ghost]\n", [("missing-reference", "error", 4)]),
        (AGENT + "sub_agents:\n- ghost\n", [("missing-reference", "error", 5)]),
        (AGENT + "tools: one, two\n", [("wrong-type", "error", 4)]),
        (AGENT + "prompt:\n  step: [Look]\n", [("unknown-key", "warning", 5)]),
    ],
)
def test_a_definition_is_validated(text, expected):
    assert faults(catalog_of({"x.catalog.yaml": text})) == expected


def test_yes_is_not_a_boolean_and_the_remedy_says_what_is():
    [finding] = catalog_of({"x.catalog.yaml": AGENT + "main: yes\n"}).findings
    assert finding.remedy == "Write `true` or `false`."


def test_references_resolve_across_folders_and_dialects():
    catalog = catalog_of(
        {"a/a.catalog.yaml": AGENT + "tools: [t]\nsub_agents: [tides]\n", "b/t.catalog.yml": TOOL, **HOSTED}
    )
    assert faults(catalog) == []
    assert catalog.used_by["b/t.catalog.yml"] == catalog.used_by[".claude/agents/tides.md"] == ("a/a.catalog.yaml",)


def test_a_prompt_in_parts_is_assembled_in_a_fixed_order():
    parts = "prompt: {critical: [Never guess], examples: [A ship], output: A time, steps: [Look, Book], opening: Hi}\n"
    assert only(catalog_of({"x.catalog.yaml": AGENT + parts})).prompt.text == (
        "Hi\n\nSTEPS:\n- Step 1: Look\n- Step 2: Book\n\n[OUTPUT]\nA time\n\n"
        "[EXAMPLES]\n- A ship\n\n[CRITICAL]\n- Never guess"
    )


@pytest.mark.parametrize(("prompt", "body"), [("Be brief.", "Be brief."), ("{output: A time}", "[OUTPUT]\nA time")])
def test_a_prompt_has_only_what_was_given(prompt, body):
    assert only(catalog_of({"x.catalog.yaml": f"{AGENT}prompt: {prompt}\n"})).prompt.text == body


def test_a_description_stands_in_for_basic_before_the_prompt_does():
    catalog = catalog_of({"x.catalog.yaml": "kind: agent\nname: a\ndescription: Does a.\nprompt: You are a clerk.\n"})
    assert only(catalog).basic == "Does a."
    assert "Rename it to `basic`." in [finding.remedy for finding in catalog.findings]


def test_another_programs_file_is_passed_over_aloud():
    catalog = catalog_of({"x.catalog.yaml": "apiVersion: v1\nkind: Component\n", "x.md": "# x\n"})
    assert (catalog.entries, faults(catalog)) == ((), [])
    assert "x.catalog.yaml" in [item.path for item in catalog.skipped]


@pytest.mark.parametrize(
    ("definition", "text", "notes"),
    [
        (".claude/agents/tides.md", agent(), NOTES),
        (".claude/skills/tides/SKILL.md", agent(), ".claude/skills/tides/SKILL.catalog.yaml"),
        (".github/agents/tides.agent.md", agent(), ".github/agents/tides.catalog.yaml"),
        (".github/agents/tides.agent.md", agent(), ".github/agents/tides.agent.catalog.yaml"),
        (".gemini/commands/t.toml", 'description = "Old."\nprompt = "Go."\n', ".gemini/commands/t.catalog.yaml"),
    ],
)
def test_notes_join_the_definition_beside_them(definition, text, notes):
    catalog = catalog_of({definition: text, notes: "basic: |\n  A better\n  line.\nowner: Tides team\ntags: [sea]\n"})
    [entry] = [entry for entry in catalog.entries if entry.path]
    assert (entry.path, entry.basic, entry.notes.owner) == (definition, "A better line.", "Tides team")
    assert "sea" in entry.tags
    assert faults(catalog) == []


@pytest.mark.parametrize("stray", ["kind: agent", "name: tides"])
def test_half_a_definition_beside_a_whole_one_is_still_its_notes(stray):
    catalog = catalog_of({**HOSTED, NOTES: f"{stray}\nowner: Tides team\n"})
    assert only(catalog).notes.owner == "Tides team"
    assert faults(catalog) == [("unknown-key", "warning", 1)]


def test_broken_notes_are_reported_and_leave_the_definition_alone():
    catalog = catalog_of({**HOSTED, NOTES: "owner: [\n"})
    assert [(finding.rule, finding.path) for finding in catalog.findings] == [("invalid-syntax", NOTES)]
    assert only(catalog).basic == "Checks tide tables for gaps."


def test_notes_without_a_definition_get_its_likely_name():
    [finding] = catalog_of({**HOSTED, ".claude/agents/tidse.catalog.yaml": "owner: Us\n"}).findings
    assert (finding.rule, finding.detail.suggestions) == ("orphan-sidecar", ("tides.catalog.yaml",))


def test_the_examples_fit_the_schemas_as_an_editor_reads_them(validator):
    files = [yaml.safe_load(path.read_bytes()) for path in (REPOSITORY / "examples").rglob("*.catalog.yaml")]
    assert {"kind" in data for data in files} == {True, False}
    for data in files:
        validator("native" if "kind" in data else "sidecar").validate(data)


def test_the_two_schemas_agree_on_the_keys_that_they_share(validator):
    shared = validator("sidecar").schema["properties"]
    assert {key: validator("native").schema["properties"][key] for key in shared} == shared


def test_a_model_can_browse_the_site_from_llms_txt(harbour, tmp_path):
    site = tmp_path / "site"
    write(harbour, {"mkdocs.yml": "plugins: [catalog: {site: {downloads: false}}]\n"})  # a terminal has none
    assert run(harbour, "build", "--out", site).code == 0
    [line] = [line for line in (site / "llms.txt").read_text().splitlines() if line.startswith("- [tide-height](")]
    link, basic = line.removeprefix("- [tide-height](").split("): ")
    assert basic == "Gives the water height at a station"
    for level in ("basic", "advanced", "troubleshooting"):
        page = (site / link.replace(".basic.md", f".{level}.md")).read_text(encoding="utf-8")
        assert page == run(harbour, "show", "tide-height", "--level", level).out


def test_the_manuals_definitions_are_sound_and_give_the_prompt_that_it_shows():
    page = (REPOSITORY / "site_src" / "notes.md").read_text(encoding="utf-8")
    notes, tool, planner, prompt = re.findall(r"```(?:yaml|text)\n(.*?)\n```", page, re.DOTALL)[:4]
    catalog = catalog_of({**HOSTED, NOTES: notes, "tools/t.catalog.yaml": tool, "agents/p.catalog.yaml": planner})
    assert faults(catalog) == []
    assert catalog.by_id["agents/p.catalog.yaml"].prompt.text == prompt
