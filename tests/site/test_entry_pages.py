import shutil
from collections import Counter

import pytest
from html_page import BuiltSite
from support import REPOSITORY, agent, git, run, write

AGENT = ".claude/agents/tides.md"


@pytest.fixture(scope="module")
def examples(tmp_path_factory):
    return BuiltSite.of(shutil.copytree(REPOSITORY / "examples", tmp_path_factory.mktemp("site") / "examples"), {})


def test_every_entry_has_three_panels_and_their_markdown(examples):
    assert len(examples.entries) > 30
    for entry in examples.entries:
        page = examples.page(entry["url"])
        assert all(page.text(level) != level.title() for level in ("basic", "advanced", "troubleshooting"))
        assert entry["basic"].replace("`", "") in page.text("basic")
        for level in ("basic", "advanced", "troubleshooting"):
            assert page.file.with_suffix(f".{level}.md").read_text("utf-8").startswith("# ")


def test_no_link_is_dead_and_no_id_is_repeated(examples):
    assert examples.dead_links() == []
    for page in examples.pages():
        assert [name for name, count in Counter(page.values("id")).items() if count > 1] == []


def test_nothing_is_requested_from_another_origin(examples):
    for page in examples.pages():
        loaded = [found.get("src") or found.get("href", "") for tag, found, _ in page.tags if tag != "a"]
        assert not [address for address in loaded if "//" in address]


def test_troubleshooting_gives_the_line_and_the_name_that_was_meant(tmp_path):
    block = "```yaml\nagent:\n  name: Pia\n  id: pia\ndependencies:\n  tasks:\n    - course-correct.md\n```\n"
    team = "bundle: {name: Crew}\nagents: [pia]\n"
    site = BuiltSite.of(
        tmp_path,
        {
            "bmad-core/agents/pia.md": block,
            "bmad-core/tasks/correct-course.md": "# Correct\n\nSteer.\n",
            "bmad-core/agent-teams/crew.yaml": team,
        },
    )
    for name in ("pia", "crew"):
        text = site.page(name).text("troubleshooting")
        assert "bmad-core/agents/pia.md:7" in text and "Did you mean correct-course" in text
    assert "cat-broken" in site.page("pia").values("class", "advanced")
    assert "correct-course" in site.page("findings/index.html").text()


def test_a_broken_file_still_has_a_page(tmp_path):
    site = BuiltSite.of(tmp_path, {".gemini/commands/go.toml": 'prompt = """Sail\n', AGENT: agent()})
    assert "error" in site.page("go").text("troubleshooting")


def test_basic_lifts_examples_and_says_how_to_call_it(tmp_path):
    description = (
        '\'Audits tides. Use when a table arrives. <example>user: "Check the March table" assistant: "Yes"</example>\''
    )
    text = BuiltSite.of(tmp_path, {AGENT: agent(extra="tools: Read\n", description=description)}).page("tides")
    for expected in ("Audits tides.", "Check the March table", "@agent-tides", "Copy", "no shell"):
        assert expected in text.text("basic")
    assert "List every gap" not in text.text("basic")


def test_advanced_has_contents_highlighting_cost_files_and_copies(tmp_path):
    body = "# Use\n\nSee [offsets](offsets.md).\n\n## Code\n\n```python\ndef height(): return 1\n```\n" + "".join(
        f"Check station number {number} against the almanac.\n" for number in range(20)
    )
    files = {f"{home}/skills/datum/SKILL.md": agent("datum", body=body) for home in (".claude", ".gemini")}
    page = BuiltSite.of(tmp_path, {**files, ".claude/skills/datum/offsets.md": "0"}).page(
        ".claude/skills/datum/SKILL.md"
    )
    assert "#prompt--code" in page.values("href", "advanced")
    assert '<i class="k">def' in page.html
    for expected in ("Context cost", "Bundled files", "offsets.md", "identical"):
        assert expected in page.text("advanced")


def test_source_lines_link_to_the_repository(tmp_path):
    git(write(tmp_path, {AGENT: agent(extra="skills: [gone]\n")}), "init", "-q")
    git(tmp_path, "remote", "add", "origin", "https://me:hunter2@github.com/harbour/agents.git")
    page = BuiltSite.of(tmp_path, {}).page("tides")
    assert f"https://github.com/harbour/agents/blob/HEAD/{AGENT}?plain=1#L4" in page.values("href")
    assert "hunter2" not in page.html


@pytest.mark.parametrize(
    "extra, body, expected",
    [
        ("tools: Read, mcp__gauge__read\n", "Go.", "needs the MCP server gauge"),
        ("tools: Read, mcp__gauge__read\n", "Go.", "Set GAUGE_TOKEN"),
        ("tools: Read, AskUserQuestion\n", "Go.", "never uses AskUserQuestion"),
        ("tools: Read\n", "Go.", "cannot change files, run commands or reach the web"),
        ("", "Read [the offsets](offsets.txt).", "It refers to offsets.txt. Keep each"),
        ("model: opus\n", "Go.", "asks for opus"),
        ("", "Go.", f"It is loaded from {AGENT}"),
        (
            "",
            "## Troubleshooting\n\nRestart the gauge.\n\n## Other\n",
            "Written by the author Troubleshooting Restart the gauge.",
        ),
    ],
)
def test_troubleshooting_is_derived_from_the_entry(tmp_path, extra, body, expected):
    servers = '{"mcpServers": {"gauge": {"command": "gauge", "env": {"GAUGE_TOKEN": "${GAUGE_TOKEN}"}}}}'
    site = BuiltSite.of(
        tmp_path, {AGENT: agent(extra=extra, body=body), ".mcp.json": servers, ".claude/agents/offsets.txt": "0"}
    )
    assert expected in site.page("tides").text("troubleshooting")


def test_troubleshooting_tells_of_rivals_sandboxes_and_injected_commands(tmp_path):
    files = {AGENT: agent(), ".claude/agents/old.md": agent(), ".gemini/commands/go.toml": 'prompt = "!{git log}"'}
    files[".codex/agents/far.toml"] = (
        'name="far"\ndescription="d"\ndeveloper_instructions="Go"\nsandbox_mode="read-only"'
    )
    site = BuiltSite.of(tmp_path, files)
    assert "shared with .claude/agents/old.md" in site.page(AGENT).text("troubleshooting")
    assert "runs with sandbox_mode: read-only" in site.page("far").text("troubleshooting")
    assert "runs git log" in site.page("go").text("troubleshooting")


@pytest.mark.parametrize(
    "body",
    [
        "## Network troubleshooting\n\nTrace packets.\n",
        "## Capabilities\n\n### Troubleshooting\n\nTrace packets.\n",
        "```\n## Troubleshooting\nTrace packets.\n```\n",
    ],
)
def test_a_heading_about_the_subject_is_not_help(tmp_path, body):
    assert "Trace packets" not in BuiltSite.of(tmp_path, {AGENT: agent(body=body)}).page("tides").text(
        "troubleshooting"
    )


def test_notes_fill_the_levels_and_former_names_redirect(tmp_path):
    notes = (
        "basic: Finds gaps\nadvanced: Reads **UTC**\nowner: Pilots\nstatus: beta\naliases: [tidal]\n"
        "troubleshooting: [{symptom: It hangs, fix: Split the table}]\n"
    )
    site = BuiltSite.of(tmp_path, {AGENT: agent(), ".claude/agents/tides.catalog.yaml": notes})
    page = site.page("tides")
    assert "Finds gaps" in page.text("basic") and "Reads UTC" in page.text("advanced")
    assert "It hangs Split the table" in page.text("troubleshooting") and "Pilots" in page.text("basic")
    assert site.page(site.url("tides").replace("tides", "tidal")).values("href") == ["tides.html"]


def test_workflows_show_steps_and_holders_show_members(examples):
    assert "cat-flow" in examples.page("request-to-release").values("class")
    assert "planner" in examples.page("team-bookings").text("basic")
    assert "tide-auditor" in examples.page("plugins/tides/.claude-plugin/plugin.json").text("basic")


def test_a_hundred_neighbours_do_not_overlap(tmp_path):
    users = {f".claude/agents/a{n}.md": agent(f"a{n}", "skills: [datum]\n") for n in range(100)}
    page = BuiltSite.of(tmp_path, {**users, ".claude/skills/datum/SKILL.md": agent("datum")}).page("datum")
    [(width, height)] = {(int(box["width"]), int(box["height"])) for tag, box, _ in page.tags if tag == "rect"}
    corners = [tuple(map(int, place[10:-1].split())) for place in page.values("transform")]
    assert len(corners) == 101
    for at, (x, y) in enumerate(corners):
        assert all(abs(x - other_x) >= width or abs(y - other_y) >= height for other_x, other_y in corners[:at])


def test_each_manifest_of_a_plugin_for_several_hosts_leads_to_its_one_page(tmp_path):
    manifests = {f"sea/.{host}-plugin/plugin.json": '{"name": "sea"}' for host in ("claude", "codex")}
    assert run(write(tmp_path, manifests), "build").code == 0
    assert (
        "dot-claude-plugin/plugin.json.html"
        in (tmp_path / "site/entries/sea/dot-codex-plugin/plugin.json.html").read_text()
    )
    shown = run(tmp_path, "show", "sea/.codex-plugin/plugin.json", "--level", "advanced").out
    assert "Claude Code" in shown and "Codex" in shown
