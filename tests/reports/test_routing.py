"""Colliding descriptions, examples as routing tests, and what every session pays."""

import json
from dataclasses import replace

import jsonschema
import pytest
from support import REPOSITORY, agent, catalog_of, run, write

from catalog.routing import collisions
from catalog.routing.offers import offers

DUES = "Works out the harbour dues that a ship owes for each day at a berth."
NOTES = ".claude/skills/tides/SKILL.catalog.yaml"


def skill(name, description=DUES, folder=".claude", extra=""):
    return {f"{folder}/skills/{name}/SKILL.md": agent(name, extra, description=description)}


def plugin(name):
    return {f"{name}/.claude-plugin/plugin.json": json.dumps({"name": name})}


def many(count, folder=".claude"):
    return {k: v for n in range(count) for k, v in skill(f"s{n:02}", f"word{n} " * 100, folder).items()}


def found(rule, files, **options):
    return [finding for finding in catalog_of(files, **options).findings if finding.rule == rule]


TIDES = skill("tides", "Predicts the height of the tide at a gauge.")
PILOTS = skill("pilots", "Books a pilot for a vessel.")


@pytest.mark.parametrize(
    ("description", "said"),
    [(DUES, "the same as"), (DUES.replace("each", "every"), "nearly"), (DUES.upper(), "nearly")],
)
def test_a_collision_stands_at_the_description_and_can_be_raised(description, said):
    files = skill("charges") | skill("fees", description)
    [one] = found("colliding-description", files, rules={"colliding-description": "error"})
    assert (one.path, one.span.line, one.severity) == (".claude/skills/fees/SKILL.md", 3, "error")
    assert f"{said} that of `charges`" in one.message


@pytest.mark.parametrize(
    "files",
    [
        skill("fees") | skill("fees", folder=".agents"),
        skill("fees") | skill("ported-fees", folder=".agents"),
        skill("fees") | skill("dues", extra="disable-model-invocation: true\n"),
        skill("fees") | skill("dues", folder="other/.claude"),
        plugin("a") | plugin("b") | skill("fees", folder="a") | skill("dues", folder="b"),
        skill("ferry", DUES.replace("ship", "ferry")) | skill("yacht", DUES.replace("ship", "yacht")),
        skill("fees", '""') | skill("dues", '""'),
    ],
)
def test_what_a_model_need_not_tell_apart_or_can(files):
    assert found("colliding-description", files) == []


def test_sources_are_offered_apart():
    entries = catalog_of(skill("fees") | skill("dues")).entries
    assert {len(offer.listed) for offer in offers(replace(one, source=one.name) for one in entries)} == {1}


def test_forty_equal_descriptions_are_one_cause_and_take_one_comparison_each(tmp_path, monkeypatch):
    compared, collide = [], collisions._collide
    monkeypatch.setattr(collisions, "_collide", lambda *pair: compared.append(pair) or collide(*pair))
    write(tmp_path, {f".gemini/agents/a{n:02}.md": agent(f"a{n:02}") for n in range(40)})
    write(tmp_path, {"mkdocs.yml": "site_name: Port\nplugins:\n- catalog: {rules: {colliding-description: warning}}\n"})
    out = run(tmp_path, "check").out
    assert out.count("is the same as that of `a00`") == 1
    assert "39 warnings" in out
    assert len(compared) == 39


def test_an_example_that_another_entry_wins_is_reported_at_its_line():
    lines = ["How high is the tide?", "Book a pilot for a vessel", "Sing a shanty", "/tides book a pilot for a vessel"]
    files = TIDES | PILOTS | {NOTES: "examples:\n" + "".join(f"  - {line}\n" for line in lines)}
    [one] = found("misrouted-example", files)
    assert (one.path, one.span.line, one.severity) == (NOTES, 3, "note")
    assert "fits `pilots` better" in one.message


def test_an_example_does_not_lose_to_an_entry_that_is_offered_elsewhere():
    far = skill("pilots", "Books a pilot for a vessel.", "other/.claude")
    assert found("misrouted-example", TIDES | skill("fees") | far | {NOTES: "examples: [Book a pilot]"}) == []


def test_the_budget_is_the_hosts_unless_the_project_raises_it():
    assert found("listing-over-budget", many(12)) == []
    [one] = found("listing-over-budget", many(13))
    assert "the 8,000 characters that Claude Code lists" in one.message
    for setting in ({"skillListingBudgetFraction": 0.02}, {"skillListingMaxDescChars": 100}):
        assert found("listing-over-budget", many(13) | {".claude/settings.json": json.dumps(setting)}) == []
    [one] = found("listing-over-budget", plugin("port") | many(13, "port"))
    assert one.path == "port/.claude-plugin/plugin.json"


def test_the_site_totals_each_project_and_plugin(tmp_path):
    root = write(tmp_path / "tree", plugin("port") | many(13, "port") | {"CLAUDE.md": "x" * 400})
    assert run(root, "build", "--out", tmp_path / "site").code == 0
    pages = {
        path.relative_to(tmp_path / "site").as_posix(): path.read_text() for path in tmp_path.glob("site/**/*.html")
    }
    assert "(0 in descriptions, 100 in instructions)" in pages["cost/index.html"]
    assert "of 8,000 characters, over the budget" in pages["cost/index.html"]
    assert 'cost/index.html"' in pages["health/index.html"]
    assert 'cost/index.html">about' in pages[catalog_of(plugin("port")).entries[0].url]


def test_every_report_says_which_examples_change_hands_and_what_sessions_pay(checkout, tmp_path):
    repository = checkout(TIDES | {NOTES: "examples: [Book a pilot for the tide, Predict the tide]"})
    repository.commit(PILOTS)
    report = repository.json()
    jsonschema.validate(report, json.loads((REPOSITORY / "schemas/output-report.json").read_bytes()))
    [moved] = report["examples"]
    assert ("tides" in moved["old"], "pilots" in moved["new"]) == (True, True)
    [paid] = [one for one in report["session_costs"] if one["host"] == "claude"]
    assert (paid["old"]["description_tokens"], paid["new"]["description_tokens"]) == (13, 22)
    run(repository.root, "build", "--base", "main", "--out", tmp_path / "site")
    comment = repository.report().out
    assert "1 example changes hands" in comment
    for text in (
        comment,
        repository.report("--format", "html").out,
        (tmp_path / "site/changes/index.html").read_text(),
    ):
        assert "Examples that change hands" in text
        assert "22 (+9)" in text


def test_a_renamed_winner_keeps_its_examples_and_a_new_total_is_no_new_finding(checkout):
    repository = checkout(TIDES | PILOTS | many(13) | {NOTES: "examples: [Book a vessel]"})
    repository.commit(dict.fromkeys(PILOTS) | skill("pilotage", "Books a pilot for a vessel."))
    report = repository.json()
    assert report["examples"] == []
    assert "listing-over-budget" not in {one["rule"] for one in report["findings"]["new"]}
