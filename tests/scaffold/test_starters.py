"""What holds for every starter and every language."""

import json
import re

import pytest
from support import REPOSITORY, run

from catalog.dialects.detection import DIALECTS
from catalog.dialects.kit.tools import ROLES
from catalog.scaffold.languages import codes, language
from catalog.scaffold.starters import starters

FORMS = [(host, kind) for host, starter in starters().items() for kind in starter.types]
BASIC = ("new", "gap-finder", "--description", "Finds gaps in tide tables.", "--action", "read the tables")


@pytest.mark.parametrize(("host", "kind"), FORMS)
@pytest.mark.parametrize("lang", codes())
@pytest.mark.parametrize("more", [(), ("--input", "a station\ncode", "--example", "NQUAY")])
def test_a_clean_file_and_an_explanation(tmp_path, host, kind, lang, more):
    told = run(tmp_path, *BASIC, "--host", host, "--type", kind, "--lang", lang, *more)
    [entry] = [entry for entry in run(tmp_path, "list", "--format", "json").json["entries"] if entry["path"]]
    assert (told.code, entry["kind"], entry["name"]) == (0, kind, "gap-finder")
    assert host in (entry["dialect"], *entry["hosts"])
    assert run(tmp_path, "check", "--format", "json").json["findings"] == []
    assert not re.search(r"TODO|fill in|\n\n\n", (tmp_path / entry["path"]).read_text(encoding="utf-8"))
    report, explanation = told.out.split("\n\n")
    assert entry["path"] in report
    assert re.search(r" 1\b", report.splitlines()[1])
    assert 8 <= len(explanation.splitlines()) <= 12
    assert ("NQUAY" in explanation) == bool(more)
    assert ("---" in explanation) == (tmp_path / entry["path"]).read_text(encoding="utf-8").startswith("---\n")


@pytest.mark.parametrize("lang", codes())
def test_a_language_has_every_text(lang):
    texts, english = language(lang), language("en")
    for part in ("types", "report", "notes", "question", "taken", "words"):
        assert texts[part].keys() == english[part].keys()
    for key, text in texts["notes"].items():
        assert set(re.findall(r"\{\{ (\w+)", text)) == set(re.findall(r"\{\{ (\w+)", english["notes"][key]))
    assert {role for rule in texts["rules"] for role in rule["roles"]} <= ROLES.keys()


def test_starters_belong_to_dialects_and_one_is_the_fallback():
    assert starters().keys() <= DIALECTS.hosts.keys()
    assert sum(starter.fallback for starter in starters().values()) == 1


def test_the_examples_have_only_their_deliberate_warning():
    [finding] = run(REPOSITORY, "check", "examples", "--format", "json").json["findings"]
    assert (finding["severity"], finding["suggestions"]) == ("warning", ["write-story"])


def test_the_example_builder_passes_requirements_that_work(tmp_path):
    prompt = (REPOSITORY / "examples/.gemini/agents/definition-builder.md").read_text(encoding="utf-8")
    requirements = re.search(r"<<'END'\n(.*?)\n *END\n", prompt, re.DOTALL)[1]
    (tmp_path / "wanted.json").write_text(requirements, encoding="utf-8")
    told = run(tmp_path, "new", "--from", "wanted.json")
    assert "Note:" not in told.out
    assert (tmp_path / f".gemini/agents/{json.loads(requirements)['name']}.md").is_file()
