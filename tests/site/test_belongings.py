"""What a site shows and offers of an entry besides its own text: files, downloads, history and owners."""

import hashlib
import json
import os
import zipfile

import pytest
from html_page import BuiltSite
from support import agent, catalog_of, git, run, snapshot, write

from catalog import limits
from catalog.text.slugs import page_url

SKILL = ".claude/skills/tides/"
INDEX = ".well-known/agent-skills/index.json"
PNG = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\xff"
TOKEN = "ghp_" + "k7Qw2ZxR9mLp4VbN8cYt3HsJ6dFg1AeU5oWi"
BODY = "See [datums](references/datums.md#mean-level), ![a chart](assets/chart.png) and ![a map](assets/map.svg).\n"
FILES = {
    f"{SKILL}SKILL.md": agent(body=BODY + "\n## Steps\n"),
    f"{SKILL}references/datums.md": "# Datums\n\n## Mean level\n\nBack to [the steps](../SKILL.md#steps).\n",
    f"{SKILL}scripts/height.py": "#!/usr/bin/env python\nprint('<b>4.2</b>')\n",
    f"{SKILL}assets/chart.png": PNG,
    f"{SKILL}assets/map.svg": "<svg xmlns='http://www.w3.org/2000/svg'><script>alert(1)</script></svg>",
}


def configured(**switches):
    return {"mkdocs.yml": f"plugins: [catalog: {{site: {json.dumps(switches)}}}]\n"}


def archive_of(site):
    [skill] = json.loads((site.folder / INDEX).read_text())["skills"]
    return skill, (site.folder / INDEX).parent / skill["url"]


def commit(root, message, files=None, when="2024-03-05T23:30:00-02:00", author="Quay Bot <private@example.org>"):
    if not (root / ".git").exists():
        git(root, "init", "-qb", "main")
    git(write(root, files or {}), "add", "-A")
    git(root, "commit", "-qm", message, "--date", when, "--author", author)


def listed(root):
    return {entry["name"]: entry for entry in run(root, "list", "--format", "json").json["entries"]}


def test_bundled_files_have_pages_and_links_lead_to_their_headings(tmp_path):
    site = BuiltSite.of(tmp_path, FILES)
    assert site.dead_links() == [] and [entry["name"] for entry in site.entries] == ["tides"]
    assert "references/datums.html#doc--mean-level" in site.page("tides").values("href")
    document = site.page(page_url(f"{SKILL}references/datums.md"))
    assert "../index.html#prompt--steps" in document.values("href") and "height.py" in document.text()
    script = site.page(page_url(f"{SKILL}scripts/height.py"))
    assert "<b>4.2</b>" in script.text() and '<i class="s">' in script.html


def test_local_images_show_and_no_svg_is_a_file_of_the_site(tmp_path):
    site = BuiltSite.of(tmp_path, FILES)
    page = site.page("tides")
    raster, drawing = page.values("src", "advanced")
    assert (page.file.parent / raster).read_bytes() == PNG and drawing.startswith("data:image/svg+xml;base64,")
    assert not [path for path, data in snapshot(site.folder).items() if b"<script>alert" in data]


def test_a_file_past_the_limit_says_why_it_has_no_page(tmp_path):
    site = BuiltSite.of(tmp_path, FILES | {f"{SKILL}scripts/big.py": "x = 1\n" * limits.SHOWN_FILE_BYTES})
    assert "big.pyNot shown: it is over 200 kB." in site.page("tides").text("advanced")


def test_dead_links_and_anchors_of_a_document_are_notes_of_its_skill():
    text = "[a](gauge.md) [b](#nowhere) [c](#usage-1) [d](gauges.md#Top) `[e](x.md)` [f](scripts/height.py)\n# Usage\n# Usage\n"
    catalog = catalog_of(FILES | {f"{SKILL}references/guide.md": text, f"{SKILL}references/gauges.md": "Hi."})
    assert [(one.severity, one.detail.found, one.detail.suggestions, one.entry) for one in catalog.findings] == [
        ("note", "gauge.md", ("gauges.md",), f"{SKILL}SKILL.md"),
        ("note", "#nowhere", (), f"{SKILL}SKILL.md"),
    ]


def test_a_skill_at_the_top_does_not_publish_its_whole_repository(tmp_path):
    files = {"SKILL.md": agent(body="See [it](guides/a.md).\n"), "guides/a.md": "Public.", "plans/b.md": "wombatword"}
    site = BuiltSite.of(tmp_path, files | {"src/app.py": "wombatword = 1\n"})
    assert zipfile.ZipFile(archive_of(site)[1]).namelist() == ["SKILL.md", "guides/a.md"]
    assert not [path for path, data in snapshot(site.folder).items() if b"wombatword" in data]


def test_the_archive_is_reproducible_and_matches_its_digest(tmp_path):
    made = []
    for name, time in (("one", 10**9), ("two", 2 * 10**9)):
        os.utime(write(tmp_path / name, FILES) / f"{SKILL}SKILL.md", (time, time))
        skill, file = archive_of(BuiltSite.of(tmp_path / name, {}))
        made.append(file.read_bytes())
        assert skill["digest"] == f"sha256:{hashlib.sha256(made[-1]).hexdigest()}"
    assert made[0] == made[1]
    assert zipfile.ZipFile(file).getinfo("scripts/height.py").external_attr >> 16 & 0o111


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (".env", "KEY=quokka7word9"),
        ("notes.local.md", "quokka7word9"),
        ("scripts/push.sh", f"echo quokka7word9 {TOKEN}"),
        ("scripts/db.py", 'password = "quokka7word9"'),
        ("scripts/get.sh", "curl -H 'Authorization: Bearer quokka7word9' https://example.org"),
        ("config.json", '{"env": {"GAUGE": "quokka7word9"}}'),
        ("references/db.yaml", "url: postgres://tides:quokka7word9@db.example.org/x"),
        ("db.yaml", "password: Wherequokka7word9"),
        ("server.pem", "quokka7word9"),
    ],
)
def test_private_files_stay_out(tmp_path, name, content):
    site = BuiltSite.of(tmp_path, FILES | {SKILL + name: content, ".gitignore": "*.local.md\n"})
    assert name not in zipfile.ZipFile(archive_of(site)[1]).namelist()
    assert not [path for path, data in snapshot(site.folder).items() if b"quokka7word9" in data]


@pytest.mark.parametrize("target", [".env", ".notes.md", ".aws/config", ".private/plan.md"])
def test_a_link_does_not_bring_out_a_dot_file(tmp_path, target):
    write(tmp_path, FILES | {target: "quokkaword"})
    for name in ("notes.md", "notes.txt"):
        (tmp_path / SKILL / name).symlink_to(f"../../../{target}")
    site = BuiltSite.of(tmp_path, {})
    assert not [name for name in zipfile.ZipFile(archive_of(site)[1]).namelist() if name.startswith("notes")]
    assert not [path for path, data in snapshot(site.folder).items() if b"quokkaword" in data]


def test_what_only_this_clone_ignores_stays_out(tmp_path):
    commit(tmp_path, "One", FILES)
    local = {
        ".git/info/exclude": "mine.md\nscratch/\n",
        f"{SKILL}mine.md": "quokkaword",
        f"{SKILL}scratch/a.py": "quokkaword",
    }
    site = BuiltSite.of(tmp_path, local | {f"{SKILL}new.md": "Not added yet."})
    assert {"mine.md", "new.md"} & {*zipfile.ZipFile(archive_of(site)[1]).namelist()} == {"new.md"}
    assert not [path for path, data in snapshot(site.folder).items() if b"quokkaword" in data]


def test_of_namesakes_one_is_indexed_and_the_other_says_why(tmp_path):
    files = FILES | {"deep/er/.claude/skills/tides/SKILL.md": agent(), ".claude/skills/Odd/SKILL.md": agent("Odd")}
    site = BuiltSite.of(tmp_path, files, "--site-url", "https://example.org/agents/")
    assert "dot-claude/skills/tides" in archive_of(site)[0]["url"] and "deep" not in archive_of(site)[0]["url"]
    assert "npx skills add https://example.org/agents --skill tides" in site.page(f"{SKILL}SKILL.md").text("basic")
    assert "one skill of each name" in site.page("deep/er/.claude/skills/tides/SKILL.md").text("advanced")
    assert "lower-case letters" in site.page("Odd").text("advanced")


def test_an_agent_is_downloaded_as_it_is_unless_a_setting_may_be_secret(tmp_path):
    server = "mcpServers:\n  - s: {command: gauges, env: {KEY: %s}}\n"
    files = {".claude/agents/a.md": agent("a", server % "'${KEY}'"), ".claude/agents/b.md": agent("b", server % "open")}
    site = BuiltSite.of(tmp_path, files)
    page = site.page("a")
    [link] = [found["href"] for _, found, _ in page.tags if "download" in found]
    assert (page.file.parent / link).read_text() == files[".claude/agents/a.md"]
    assert "Download a.md and put it in .claude/agents/" in page.text("basic")
    assert "There is no download" in site.page("b").text("basic")


def test_the_build_says_what_it_published_and_each_part_can_be_switched_off(tmp_path):
    commit(tmp_path, "Add quokkaword", FILES)
    said = run(tmp_path, "build").out
    assert "4 bundled files; 1 download, 1 of them for `npx skills add`; commit subjects" in said
    off = configured(bundled_files=False, downloads=False, history=False)
    assert "Also published" not in run(write(tmp_path, off), "build").out
    built = snapshot(tmp_path / "site")
    assert not [path for path in built if path.startswith(("downloads/", "images/", ".well-known/"))]
    assert not [path for path, data in built.items() if b"quokkaword" in data or b"Back to" in data or b"Quay" in data]
    assert BuiltSite(tmp_path / "site").dead_links() == []


def test_history_follows_renames_and_holds_no_address_or_token(tmp_path):
    body = "List every gap.\n" * 20
    commit(tmp_path, "Start it", {".claude/agents/old.md": agent("a", body=body)}, "2023-01-01T12:00:00Z")
    git(tmp_path, "mv", ".claude/agents/old.md", ".claude/agents/à.md")
    commit(tmp_path, f"Rename it for pia@example.org with {TOKEN}", author="pia@example.org <pia@example.org>")
    site = BuiltSite.of(tmp_path, {".claude/agents/new.md": agent("new")})
    entries = listed(tmp_path)
    assert (entries["a"]["changed"]["date"], entries["a"]["changed"]["author"]) == ("2024-03-06", "pia")
    assert entries["new"]["changed"] is None
    assert "2023-01-01Quay BotStart it" in site.page("a").text("advanced")
    assert "Changed lately" in site.page("index.html").text()
    assert not [path for path, data in snapshot(site.folder).items() if b"@example" in data or TOKEN.encode() in data]


def test_a_shallow_clone_tells_only_what_it_knows(tmp_path):
    whole = tmp_path / "whole"
    commit(write(whole, {".claude/agents/a.md": agent("a")}), "One", FILES)
    commit(whole, "Two", {"other.txt": "x"})
    commit(whole, "Three", {f"{SKILL}scripts/height.py": "print(1)\n"})
    git(tmp_path, "clone", "-q", "--depth", "2", whole.as_uri(), "cut")
    entries = listed(tmp_path / "cut")
    assert entries["a"]["changed"] is None and entries["tides"]["changed"]["author"] == "Quay Bot"


def test_reading_the_log_runs_nothing_that_the_repository_names(tmp_path):
    commit(tmp_path, "One", FILES | {".gitattributes": "* diff=odd\n"})
    commit(tmp_path, "Two", {f"{SKILL}SKILL.md": agent()})
    for key in ("diff.odd.textconv", "diff.external", "core.pager", "gpg.program"):
        git(tmp_path, "config", key, "touch ran #")
    git(tmp_path, "config", "log.showSignature", "true")
    assert listed(tmp_path)["tides"]["changed"] and not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("codeowners", "owners"),
    [
        ("* @all\n/kit/ @kit @tide/team # why\n", ("@kit", "@tide/team")),
        ("/kit/ @kit\n*.md @writers\n", ("@writers",)),
        ("* @all\nkit/* @flat\n", ("@all",)),
        ("agents/ pia@example.org\r\n", ("pia",)),
        ("[Docs] @docs\n*.md\n[Kit][2]\n/kit/ @kit\n", ("@docs", "@kit")),
        ("* @all\n/kit/agents\n", ("Ola Berg",)),
    ],
)
def test_owners_come_from_the_notes_else_codeowners_else_the_plugin(codeowners, owners):
    catalog = catalog_of({
        ".github/CODEOWNERS": codeowners,
        "kit/.claude-plugin/plugin.json": '{"name": "kit", "author": {"name": "Ola Berg <ola@example.org>"}}',
        "kit/agents/a.md": agent("a"),
        "kit/agents/b.md": agent("b"),
        "kit/agents/b.catalog.yaml": "owner: Rota\n",
    })  # fmt: skip
    assert [catalog.by_id[f"kit/agents/{name}.md"].owners for name in "ab"] == [owners, ("Rota",)]


def test_the_home_page_says_whose_it_is_and_groups_its_entries(tmp_path):
    readme = "# Harbour **agents**\n\n[![badge](x.svg)](y)\n\nHelpers for the [quay](https://example.org).\n"
    files = {
        f"categories/0{n}-{subject}/{subject[0]}.md": agent(subject[0], "tools: Read\n")
        for n, subject in enumerate(("tides", "berths"))
    }
    text = BuiltSite.of(tmp_path, files | {"README.md": readme}).page("index.html").text()
    assert "Harbour agents Helpers for the quay. 3 entries" in text
    assert "tides1 agentt" in text and "Most used" not in text


def test_basic_starts_with_deprecation_and_keeps_lists_and_windows_paths(tmp_path):
    described = "|\n  Tidies C:\\new\\notes. It can:\n  - sort them\n  - date them"
    files = {
        ".claude/agents/tide-tidier.md": agent("tide-tidier", description=described),
        ".claude/agents/tide-tidier.catalog.yaml": "status: deprecated\n",
        ".claude/agents/tide-reader.md": agent("tide-reader"),
    }
    page = BuiltSite.of(tmp_path, files).page("tide-tidier")
    assert page.text("basic").startswith("Basic This agent is deprecated. Tidies C:\\new\\notes. It can:")
    assert "<li>sort them</li>" in page.html and "Related tide-reader" in page.text("basic")


def test_an_alias_that_cannot_redirect_is_a_finding():
    files = {f".claude/agents/{name}.md": agent(name, description=name * 3) for name in "ab"}
    [finding] = catalog_of(files | {".claude/agents/a.catalog.yaml": "aliases:\n  - old\n  - b\n"}).findings
    assert (finding.rule, finding.path, finding.span.line) == ("duplicate-name", ".claude/agents/a.catalog.yaml", 3)


def test_namesakes_are_told_apart_and_a_native_agents_tools_are_links(tmp_path):
    files = {
        "a.catalog.yaml": "{kind: agent, name: a, basic: B, tools: [t]}",
        "t.catalog.yaml": "{kind: tool, name: t, basic: B}",
    }
    for plugin in ("sea", "land"):
        files[f"{plugin}/.claude-plugin/plugin.json"] = json.dumps({"name": plugin})
        files[f"{plugin}/agents/twin.md"] = agent("twin", "tools: Read\n")
    site = BuiltSite.of(tmp_path, files)
    assert "land:twin" in site.page("Read").text("basic") and "sea:twin" in site.page("Read").text("basic")
    assert '<li><a href="t.catalog.yaml.html">t</a></li>' in site.page("a").html
