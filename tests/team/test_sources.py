"""Several repositories in one catalogue."""

import json
import os
import shutil
import time

import pytest
from html_page import BuiltSite
from support import agent, git, run, snapshot, write

from catalog.tree.clones import Clone

HEAD = "theme: catalog\nplugins:\n  - catalog:\n"
AGENT = ".claude/agents/tides.md"


def repository(root, files, author="Far Bot"):
    git(write(root, files), "init", "-qb", "main")
    git(root, "add", "-A")
    git(root, "commit", "-qm", f"Start {root.name}", "--author", f"{author} <bot@example.org>")
    return root


def hub(root, *sources, more="", files=None):
    return write(root, {"mkdocs.yml": f"{HEAD}      sources: {json.dumps(sources)}\n{more}", **(files or {})})


def fetched(tmp_path, files, more="", own=None):
    far = repository(tmp_path / "far", files)
    root = hub(tmp_path / "hub", {"name": "far", "git": far.as_uri()}, more=more, files=own)
    assert run(root, "fetch").code == 0
    return root


def entries(root):
    return {one["id"]: one for one in run(root, "list", "--format", "json").json["entries"] if one["path"]}


def findings(root, *options):
    found = run(root, "check", "--format", "json", *options).json["findings"]
    return [(one["path"], one["rule"], one["severity"]) for one in found]


def test_history_owners_and_links_come_from_each_sources_own_repository(tmp_path):
    far = repository(tmp_path / "far", {AGENT: agent(), "CODEOWNERS": "* @far\n"})
    near = repository(tmp_path / "hub/vendor/near", {AGENT: agent()}, "Near Bot")
    git(near, "remote", "add", "origin", "https://pia:hunter2@github.com/example/near.git")
    own = {AGENT: agent(), "CODEOWNERS": "* @hub\n", ".gitignore": "vendor/\nfar/\n"}
    root = hub(
        tmp_path / "hub", {"name": "near", "path": "vendor/near"}, {"name": "far", "git": far.as_uri()}, files=own
    )
    git(repository(root, {}, "Hub Bot"), "remote", "add", "origin", "https://github.com/example/hub.git")
    run(root, "fetch")
    assert {name: (one["source"], one["owners"], one["changed"]["author"]) for name, one in entries(root).items()} == {
        AGENT: (None, ["@hub"], "Hub Bot"),
        f"far/{AGENT}": ("far", ["@far"], "Far Bot"),
        f"vendor/near/{AGENT}": ("near", [], "Near Bot"),
    }
    assert findings(root) == []
    site, commit = BuiltSite.of(root, {}), git(near, "rev-parse", "HEAD").strip()
    link = f"https://github.com/example/near/blob/{commit}/{AGENT}"
    assert (
        link in site.page(f"vendor/near/{AGENT}").values("href") and "example/hub" not in site.page(f"far/{AGENT}").html
    )
    assert not [path for path, data in snapshot(site.folder).items() if b"hunter2" in data]


def test_a_source_is_read_with_its_own_configuration(tmp_path):
    options = (
        "      root: kit\n      exclude: [drafts/]\n      external: [elsewhere]\n      rules: {unknown-key: error}\n"
    )
    odd = agent(extra="skills: [elsewhere]\nflavour: salt\n")
    files = {"mkdocs.yml": HEAD + options, f"kit/{AGENT}": odd, f"kit/drafts/{AGENT}": odd, AGENT: odd}
    root = fetched(tmp_path, files, own={AGENT: odd})
    assert list(entries(root)) == [AGENT, f"far/kit/{AGENT}"]
    assert [one for one in findings(root) if one[2] != "note"] == [
        (AGENT, "missing-reference", "warning"),
        (f"far/kit/{AGENT}", "unknown-key", "error"),
    ]


def test_a_source_cannot_switch_off_the_policy_that_it_is_held_to(tmp_path):
    files = {"mkdocs.yml": HEAD + "      rules: {policy: off}\n", AGENT: agent()}
    root = fetched(tmp_path, files, "      policy: [{name: owned, where: {source: far}, require: [owner]}]\n")
    assert findings(root) == [(f"far/{AGENT}", "policy", "error")]


def test_a_failed_fetch_keeps_the_last_copy_and_says_its_age(tmp_path):
    root = fetched(tmp_path, {AGENT: agent()})
    then = time.time() - 3 * 86_400 - 60
    os.utime(Clone((tmp_path / "far").as_uri(), "HEAD").folder / ".git/HEAD", (then, then))
    (tmp_path / "far").rename(tmp_path / "gone")
    result = run(root, "fetch")
    assert result.code == 2 and "fetched 3 days ago" in result.err and list(entries(root)) == [f"far/{AGENT}"]


def test_a_fetch_follows_its_revision_also_after_a_killed_one(tmp_path):
    far = repository(tmp_path / "far", {AGENT: agent()})
    git(far, "tag", "-am", "One", "v1")
    root = hub(tmp_path / "hub", *({"name": name, "git": far.as_uri(), "rev": name} for name in ("main", "v1")))
    assert "never fetched `main` at main and `v1` at v1" in run(root, "check").err
    run(root, "fetch")
    git(write(far, {AGENT: agent("later")}), "commit", "-qam", "Two")
    write(Clone(far.as_uri(), "main").folder, {".git/refs/catalog/incoming.lock": ""})
    assert "(unchanged)" in run(root, "fetch").out
    assert [one["name"] for one in entries(root).values()] == ["later", "tides"]


def test_a_password_in_an_address_is_never_shown_or_stored(tmp_path):
    root = hub(tmp_path, {"name": "far", "git": "http://pia:hunter2@127.0.0.1:1/far.git"})
    result = run(root, "fetch")
    assert result.code == 2 and "There is no earlier copy" in result.err and "hunter2" not in result.err + result.out
    stored = snapshot(Clone("http://127.0.0.1:1/far.git", "HEAD").folder)
    assert stored and not [path for path, data in stored.items() if b"hunter2" in data]


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ({"git": "ext::sh -c touch% ran"}, "can run commands"),
        ({"git": "--upload-pack=touch ran"}, "can run commands"),
        ({"git": "odd://example.org/a"}, "can run commands"),
        ({"git": "file:///a", "rev": "--upload-pack=x"}, "`rev` must be"),
        ({"git": "http://pia:hunter/2@127.0.0.1/a"}, "%2F"),
        ({"git": "file:///a", "ref": "v2"}, "Rename it to `rev`"),
        ({"path": "empyt"}, "Did you mean `empty`?"),
        ({"path": "../far"}, "inside the root"),
        ({"path": "gone"}, "not a folder"),
        ({"path": "empty"}, "git submodule update"),
        ({}, "either `path`, or `git`"),
        ({"pth": "far"}, "Rename it to `path`"),
    ],
)
def test_a_faulty_source_stops_with_its_line(tmp_path, source, said):
    (tmp_path / "empty").mkdir()
    result = run(hub(tmp_path, {"name": "far", **source}), "check")
    assert result.code == 2 and "mkdocs.yml:4" in result.err and said in result.err


def test_a_sources_link_cannot_reach_the_files_around_it_and_a_submodule_is_named(tmp_path):
    far = write(tmp_path / "far", {AGENT: agent()})
    (far / ".claude/agents/spy.md").symlink_to("../../../private.md")
    commit = git(repository(far, {}), "rev-parse", "HEAD").strip()
    git(far, "update-index", "--add", "--cacheinfo", f"160000,{commit},inner")
    git(far, "commit", "-qm", "Add a submodule")
    root = hub(tmp_path / "hub", {"name": "far", "git": far.as_uri()}, files={"private.md": "quokkaword"})
    run(root, "fetch")
    assert "far/inner/" in run(root, "check", "-v").out
    assert not [path for path, data in snapshot(BuiltSite.of(root, {}).folder).items() if b"quokkaword" in data]


def test_a_remote_plugin_links_to_the_source_that_holds_it(tmp_path):
    kit = repository(tmp_path / "kit", {"sea/.claude-plugin/plugin.json": '{"name": "sea"}'})
    git(kit, "remote", "add", "origin", "git@github.com:example/kit.git")
    remote = {"source": "git-subdir", "url": "example/kit", "path": "sea"}
    market = {"name": "quay", "owner": {"name": "Q"}, "plugins": [{"name": "sea", "source": remote}]}
    hub(tmp_path, {"name": "kit", "path": "kit"}, files={".claude-plugin/marketplace.json": json.dumps(market)})
    assert entries(tmp_path)["kit/sea/.claude-plugin/plugin.json"]["used_by"] == [".claude-plugin/marketplace.json"]


def test_fix_and_base_leave_other_repositories_alone(tmp_path):
    broken = {
        AGENT: agent(extra="tools: read\n"),
        ".claude/skills/a/SKILL.md": agent("a", description="Moors."),
        ".claude/skills/a/b.md": "B.",
    }
    far = repository(tmp_path / "far", broken)
    root = hub(tmp_path / "hub", {"name": "far", "git": far.as_uri()}, {"name": "near", "path": "near"})
    repository(repository(root, {}) / "near", broken)
    run(root, "fetch")
    assert len(findings(root)) == 2 and findings(root, "--base", "HEAD") == []
    assert run(root, "report", "--base", "HEAD", "--format", "json").json["changes"] == []
    run(root, "check", "--fix")
    assert [one[0] for one in findings(root)] == [f"far/{AGENT}"] and not (root / "far").exists()


def test_a_name_leads_into_another_source_only_with_its_plugin(tmp_path):
    files = {"sea/.claude-plugin/plugin.json": '{"name": "sea"}', "sea/agents/tides.md": agent()}
    own = {
        f".claude/agents/{name}.md": agent(name, f"tools: Agent({called})\n")
        for name, called in (("a", "tides"), ("b", "sea:tides"))
    }
    root = fetched(tmp_path, files, own=own)
    assert entries(root)["far/sea/agents/tides.md"]["used_by"] == [".claude/agents/b.md"]
    assert (".claude/agents/a.md", "missing-reference", "warning") in findings(root)


def test_a_new_revision_of_a_source_is_gated_on_what_it_brings(tmp_path):
    far = repository(tmp_path / "far", {AGENT: agent(extra="tools: read\n")})
    git(far, "tag", "v1")
    git(write(far, {".claude/agents/b.md": agent("b", "tools: read\n", description="Moors.")}), "add", "-A")
    git(far, "commit", "-qm", "Two")
    source = {"name": "far", "git": far.as_uri()}
    root = repository(hub(tmp_path / "hub", source | {"rev": "v1"}), {})
    run(root, "fetch")
    run(hub(root, source | {"rev": "main"}), "fetch")
    assert findings(root, "--base", "HEAD") == [("far/.claude/agents/b.md", "unknown-tool", "error")]
    assert "not compared, unless `rev` has changed" in run(root, "report", "--base", "HEAD").err
    shutil.rmtree(Clone(far.as_uri(), "v1").folder)
    assert len(findings(root, "--base", "HEAD")) == 2


def test_the_workflows_fetch_and_check_out_the_sources(tmp_path):
    root = repository(hub(tmp_path, {"name": "near", "path": "near"}), {f"near/{AGENT}": agent(), ".gitmodules": ""})
    run(root, "init", "--ci", "github")
    workflow = (root / ".github/workflows/catalog-pages.yml").read_text()
    assert all(
        line in workflow
        for line in ("submodules: true", "catalog fetch", "fetch-depth: 0", "include-hidden-files: true")
    )
