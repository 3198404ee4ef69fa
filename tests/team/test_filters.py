"""Filters, unused entries and copies, from the terminal and from Python."""

import json
import shutil

import jsonschema
import pytest
from support import REPOSITORY, agent, git, run, write

import catalog

BODY = "".join(f"Check station {number}.\n" for number in range(8))
FILES = {
    "mkdocs.yml": "plugins:\n  - catalog:\n      sources: [{name: north, path: n}, {name: south, path: s}]\n",
    "CODEOWNERS": "n/ @pilots\n",
    "n/.claude/agents/tides.md": agent(extra="tools: Bash\nmodel: opus\n", body=BODY),
    "n/.claude/agents/tides.catalog.yaml": "owner: '@pilots'\nstatus: beta\n",
    "s/.claude/agents/tides.md": agent(extra="tools: Read\nmodel: opus\n", body=BODY + "Ring the bell.\n"),
    "s/.gemini/agents/fog.md": agent("fog", "tools: [web_fetch]\n", "Watch the visibility at the quay.\n"),
    "s/.claude/agents/fog.md": agent("fog", "tools: Read\n", "Watch the visibility at the quay.\n"),
    "desk.catalog.yaml": "kind: agent\nname: desk\nbasic: Books.\nmain: true\ntools: [ping]\n",
    "ping.catalog.yaml": "kind: tool\nname: ping\nbasic: Pings.\n",
    "spare.catalog.yaml": "kind: tool\nname: spare\nbasic: Waits.\n",
}
NORTH, SOUTH = "n/.claude/agents/tides.md", "s/.claude/agents/tides.md"
GEMINI, FOG = "s/.gemini/agents/fog.md", "s/.claude/agents/fog.md"


@pytest.fixture
def root(tmp_path):
    return write(tmp_path, FILES)


def valid(root, command, *options):
    data = run(root, command, *options, "--format", "json").json
    jsonschema.validate(data, json.loads((REPOSITORY / f"schemas/output-{command}.json").read_text()))
    return data


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("--source north", {NORTH}),
        ("--owner @pilots", {NORTH}),
        ("--host gemini", {GEMINI}),
        ("--capability shell --capability network", {NORTH, GEMINI}),
        ("--capability shell --capability network --source south", {GEMINI}),
        ("--capability delegate --source south", set()),
    ],
)
def test_values_widen_and_filters_narrow(root, options, expected):
    options = "--kind", "agent", *options.split()
    assert {one["id"] for one in valid(root, "list", *options)["entries"]} == expected
    assert {one["id"] for one in valid(root, "search", "tables", *options)["results"]} == expected
    listed = run(root, "list", *options)
    assert (listed.code, {path for path in (NORTH, SOUTH, GEMINI, FOG) if path in listed.out}) == (0, expected)


@pytest.mark.parametrize("command", [["list"], ["search", "tables"]])
def test_a_slip_gets_the_nearest_name(root, command):
    result = run(root, *command, "--source", "nort")
    assert (result.code, result.out) == (1, "")
    assert "Nothing has the source `nort`. Did you mean `north`?" in result.err


def test_the_api_filters_and_gives_what_the_json_does(root):
    for command in (("init", "-qb", "main"), ("add", "-A"), ("commit", "-qm", "Start")):
        git(root, *command)
    found = catalog.load(root)
    [entry] = found.search("tables", source="north", capability=["shell", "network"])
    [listed] = valid(root, "list", "--source", "north", "--kind", "agent")["entries"]
    assert (entry.owners, entry.status, entry.model, entry.source) == (("@pilots",), "beta", "opus", "north")
    assert (list(entry.hosts), list(entry.tags)) == (listed["hosts"], listed["tags"])
    assert entry.changed == catalog.Changed(**listed["changed"])
    with pytest.raises(catalog.UnknownName) as unknown:
        found.search("tables", kind="agnet")
    assert unknown.value.suggestions == ("agent",)


def test_unused_leaves_out_what_is_loaded_used_or_started(root):
    assert [one["name"] for one in valid(root, "list", "--unused")["entries"]] == ["spare"]
    assert "Listed 1 tool that nothing uses and no host loads" in run(root, "list", "--unused").out


def test_the_unused_resources_of_a_framework_are_listed(tmp_path):
    root = shutil.copytree(REPOSITORY / "examples/.bmad-core", tmp_path / ".bmad-core").parent
    write(root, {".bmad-core/tasks/left-over.md": "# Left over\n\nSweep the quay.\n"})
    assert [one["name"] for one in valid(root, "list", "--unused")["entries"]] == ["left-over"]


def test_copies_that_drifted_between_sources_come_first(root):
    assert valid(root, "list", "--copies")["copies"] == [
        {
            "entries": [NORTH, SOUTH],
            "identical": False,
            "between_sources": True,
            "drifted": [{"id": SOUTH, "prompt": True, "settings": ["tools"]}],
        },
        {"entries": [FOG, GEMINI], "identical": True, "between_sources": False, "drifted": []},
    ]
    assert run(root, "list", "--copies", "--source", "north").out.splitlines() == [
        "tides (2 copies, drifted, between sources)",
        f"  {NORTH}",
        f"  {SOUTH}  drifted: another prompt; differs in tools",
        "",
        "Found 1 group of copies, 1 drifted.",
    ]


def test_with_no_match_resolve_offers_search_results(root):
    request = "poor visibility near the quay tonight"
    data, said = valid(root, "resolve", request), run(root, "resolve", request)
    assert (data["matches"], [one["name"] for one in data["search_results"]]) == ([], ["fog"])
    assert (said.code, said.out) == (1, "")
    assert "search results, not matches" in said.err and "- fog (agent, " in said.err
    assert valid(root, "resolve", "@desk")["search_results"] == []
