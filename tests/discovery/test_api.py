import re
import subprocess
import sys

import pytest
from support import REPOSITORY, run, write

import catalog

PAGE = REPOSITORY / "site_src" / "api.md"


def test_entries_are_discoverable_and_say_what_show_says(harbour):
    found = catalog.load(str(harbour))
    assert all(isinstance(entry, catalog.Discoverable) for entry in found.entries)
    tool = found.find("tide-height")
    assert tool.basic_description() == "Gives the water height at a station"
    assert tool.advanced_description() == run(harbour, "show", tool.id, "--level", "advanced").out
    assert tool.troubleshooting() == run(harbour, "show", tool.id, "--level", "troubleshooting").out
    assert tool.parameters[0] == catalog.Parameter("station", "string", True, "Station code")


def test_links_go_both_ways(harbour):
    found = catalog.load(harbour)
    desk = found.find("desk")
    assert [found.find(used).name for used in desk.uses] == ["tide-height", "ping", "planner", "auditor"]
    assert found.find("ping").used_by == (desk.id,)


def test_faults_become_findings(harbour):
    write(harbour, {"x.catalog.yaml": "kind: agent\nname: x\nbasic: Does x.\nsub_agents: [planer]\n"})
    [error] = [finding for finding in catalog.load(harbour).findings if finding.severity == "error"]
    assert (error.rule, error.path, error.line, error.column) == ("missing-reference", "x.catalog.yaml", 4, 14)
    assert (error.suggestions, error.entry) == (("planner",), "x.catalog.yaml")


def test_search_and_resolve(harbour):
    found = catalog.load(harbour)
    assert found.search("boarding")[0] is found.find("planner")
    assert found.resolve("find a boarding time")[0].paths == ("code/planner.catalog.yaml",)
    assert found.search("pizza") == found.resolve("order a pizza") == []


def test_a_failed_look_up_carries_its_alternatives(harbour):
    found = catalog.load(harbour)
    with pytest.raises(catalog.UnknownName) as unknown:
        found.find("planer")
    assert unknown.value.suggestions == ("planner",)
    with pytest.raises(catalog.AmbiguousName) as ambiguous:
        found.find("lookout")
    assert ambiguous.value.candidates == (".claude/agents/lookout.md", ".gemini/agents/lookout.md")
    with pytest.raises(catalog.UnknownName, match="the tool"):
        found.find("ping", kind="agent")


def test_a_missing_folder_is_an_error_and_an_empty_one_is_not(tmp_path):
    assert catalog.load(tmp_path).entries == ()
    with pytest.raises(catalog.CatalogError, match="nowhere"):
        catalog.load(tmp_path / "nowhere")


def test_loading_needs_neither_mkdocs_nor_the_mcp_sdk(harbour):
    script = "import catalog, sys; catalog.load().resolve('book'); print(sorted({'mkdocs', 'mcp'} & set(sys.modules)))"
    assert subprocess.check_output([sys.executable, "-c", script], cwd=harbour, text=True) == "[]\n"


@pytest.mark.parametrize("name", catalog.__all__)
def test_every_export_and_its_fields_are_in_the_manual(name):
    fields = getattr(getattr(catalog, name), "__dataclass_fields__", ())
    documented = set(re.findall(r"`(?:catalog\.)?(\w+)", PAGE.read_text(encoding="utf-8")))
    assert {name, *(field for field in fields if not field.startswith("_"))} <= documented


def test_the_manuals_example_prints_what_it_says(monkeypatch, capsys):
    code, printed = re.findall(r"```(?:python|text)\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL)[:2]
    monkeypatch.chdir(REPOSITORY)
    exec(code, {})
    assert capsys.readouterr().out == printed
