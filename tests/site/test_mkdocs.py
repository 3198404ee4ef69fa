"""The plugin under MkDocs' own commands, in our theme and in others."""

import socket
import subprocess
import sys
import time
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import pytest
from html_page import BuiltSite
from support import REPOSITORY, agent, git, run, write

AGENT = ".claude/agents/tides.md"
MATERIAL = """\
site_name: Handbook
site_url: https://example.org/handbook/
theme: {name: material, font: false}
nav: [index.md, guide.md]
plugins:
  - search
  - catalog: {site: {path: crew/agents}}
"""


def mkdocs(folder, *arguments):
    return subprocess.run([sys.executable, "-m", "mkdocs", *arguments], cwd=folder, capture_output=True, text=True)


def test_mkdocs_build_needs_only_the_plugin(tmp_path):
    write(tmp_path, {AGENT: agent(), "docs/.keep": "", "mkdocs.yml": "site_name: Crew\nplugins: [catalog]\n"})
    for _ in range(2):
        done = mkdocs(tmp_path, "build", "--strict")
        assert done.returncode == 0 and "Warning" not in done.stderr, done.stderr
    site = BuiltSite(tmp_path / "site")
    assert len(site.entries) == 1 and site.dead_links() == []
    assert run(tmp_path, "build").code == 0


def test_inside_a_material_site_under_a_sub_path(tmp_path):
    guide = "# Guide\n\n[By name](catalog:tides#advanced), [by path](crew/agents/browse/index.html).\n"
    write(tmp_path, {AGENT: agent(), "mkdocs.yml": MATERIAL, "docs/index.md": "# Home\n", "docs/guide.md": guide})
    done = mkdocs(tmp_path, "build", "--strict")
    assert done.returncode == 0, done.stderr
    site, own = BuiltSite(tmp_path / "site"), BuiltSite(tmp_path / "site/crew/agents")
    assert f"../crew/agents/{own.url('tides')}#advanced" in site.page("guide/index.html").values("href")
    assert "crew/agents/index.html" in site.page("index.html").values("href")
    assert "md-header" in own.page("tides").html and own.url("tides") in (site.folder / "sitemap.xml").read_text()
    assert "Checks tide tables" in (site.folder / "search/search_index.json").read_text()
    assert site.dead_links() == []


def test_a_link_to_a_missing_entry_is_reported(tmp_path):
    write(
        tmp_path, {AGENT: agent(), "mkdocs.yml": MATERIAL, "docs/index.md": "[a](catalog:tieds)", "docs/guide.md": ""}
    )
    done = mkdocs(tmp_path, "build", "--strict")
    assert done.returncode == 1 and "Did you mean catalog:tides?" in done.stderr
    assert [run(tmp_path, "build", *flags).code for flags in ((), ("--strict",))] == [0, 1]


def test_a_link_names_a_heading_and_a_missing_one_is_reported(tmp_path):
    links = "[a](catalog:tides#low-water) [b](<catalog:tides#Low water>) [c](catalog:tides#prompt) [d](catalog:tides#low-watr)"
    files = {AGENT: agent(body="## Low water\n"), "mkdocs.yml": MATERIAL, "docs/index.md": links, "docs/guide.md": ""}
    write(tmp_path, files)
    for _ in range(2):  # the second build finds the entry's page written
        result, site = run(tmp_path, "build"), BuiltSite(tmp_path / "site")
        ends = [url.partition("tides.html")[2] for url in site.page("index.html").values("href") if "tides" in url]
        assert ends == ["#prompt--low-water", "#prompt--low-water", "#advanced-prompt", ""]
        assert result.err.count("no such heading. Did you mean catalog:tides#low-water") == 1


@pytest.mark.parametrize("target", ["crew/agents/index.md", "crew/agents/index.html", "crew/agents/"])
def test_a_label_in_nav_is_kept(tmp_path, target):
    settings = MATERIAL.replace("guide.md]", f"Team: [Our crew: {target}, Find one: crew/agents/browse/index.md]]")
    text = (
        BuiltSite.of(tmp_path, {AGENT: agent(), "mkdocs.yml": settings, "docs/index.md": ""}).page("index.html").text()
    )
    assert "Our crew" in text and "Find one" in text and "Agent catalogue" not in text


def test_a_page_of_the_users_is_never_overwritten(tmp_path):
    files = {AGENT: agent(), "mkdocs.yml": "plugins: [catalog]\n", "docs/health.md": "# Ours\n"}
    result = run(write(tmp_path, files), "build")
    assert result.code == 2 and "health.md" in result.err and "path: catalog" in result.err


def test_a_missing_theme_or_plugin_has_a_remedy(tmp_path):
    for settings in ("theme: absent\nplugins: [catalog]", "plugins: [catalog, absent]"):
        result = run(write(tmp_path, {AGENT: agent(), "mkdocs.yml": settings}), "build")
        assert result.code == 2 and "absent" in result.err and "pipx inject" in result.err


def test_another_sites_configuration_is_left_alone(tmp_path):
    files = {AGENT: agent(), "mkdocs.yml": "site_name: Other\nhooks: [hook.py]\n", "hook.py": "raise SystemExit(9)"}
    assert "Other" not in BuiltSite.of(tmp_path, files).page("index.html").text()


def test_name_logo_colours_and_templates_are_settings(tmp_path):
    options = "{site: {name: Harbour crew, logo: art/logo.svg, colors: {light: '#123456', dark: '#abcdef'}}}"
    files = {
        AGENT: agent(),
        "mkdocs.yml": f"theme: {{name: catalog, custom_dir: own}}\nplugins: [catalog: {options}]\n",
        "art/logo.svg": "<svg/>",
        "own/main.html": '{% extends "base.html" %}{% block footer %}Ask the pilots{% endblock %}',
    }
    site = BuiltSite.of(tmp_path, files)
    page = site.page("tides")
    assert "Harbour crew" in page.text() and "Ask the pilots" in page.text() and "#123456,#abcdef" in page.html
    assert page.values("src").count("../../../assets/catalog/logo.svg") == 1 and site.dead_links() == []


def test_a_logo_outside_the_repository_is_refused(tmp_path):
    write(tmp_path, {"secret.svg": "<svg/>"})
    root = write(tmp_path / "tree", {AGENT: agent(), "mkdocs.yml": "plugins: [catalog: {site: {logo: ../secret.svg}}]"})
    result = run(root, "build")
    assert result.code == 2 and "not an image in this repository" in result.err


def test_gh_deploy_publishes_to_a_branch(tmp_path):
    root = write(
        tmp_path / "tree", {AGENT: agent(), "docs/.keep": "", "mkdocs.yml": "site_name: Crew\nplugins: [catalog]"}
    )
    git(tmp_path, "init", "-q", "--bare", "remote")
    for command in (
        "init -q",
        "config user.name T",
        "config user.email t@example.org",
        "add -A",
        "commit -qm Start",
        "remote add origin ../remote",
    ):
        git(root, *command.split())
    done = mkdocs(root, "gh-deploy")
    assert done.returncode == 0, done.stderr
    published = git(tmp_path / "remote", "ls-tree", "-r", "--name-only", "gh-pages").split()
    assert {"index.html", "search-index/documents.js", BuiltSite(root / "site").url("tides")} <= set(published)


@pytest.mark.parametrize("command", ["catalog serve --port {}", "mkdocs serve -a 127.0.0.1:{}"])
def test_serving_follows_edits_and_survives_broken_ones(tmp_path, command):
    settings = "site_name: Crew\nplugins: [catalog]\n"
    root = write(tmp_path / "tree", {AGENT: agent(), "docs/.keep": "", "mkdocs.yml": settings})
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    log = tmp_path / "log"

    def wait_for(condition):
        for _ in range(600):
            try:
                if condition():
                    return
            except OSError:
                pass
            time.sleep(0.1)
        pytest.fail(log.read_text())

    def read(name, folder="agents"):
        url = f"http://127.0.0.1:{port}/entries/dot-claude/{folder}/{name}.html"
        try:
            return build_opener(ProxyHandler({})).open(url, timeout=60).read().decode()
        except HTTPError as error:
            with error:
                return error.read().decode()

    def shows(text):
        wait_for(lambda: text in read("tides"))

    arguments = [sys.executable, "-m", *command.format(port).split()]
    with log.open("w") as out, subprocess.Popen(arguments, cwd=root, stdout=out, stderr=out) as server:
        try:
            shows("livereload")
            write(root, {AGENT: "---\nname: tides\ndescription: Never closed\n"})
            shows("cat-trouble cat-")
            write(root, {"mkdocs.yml": "site_name: Crew\nplugins: [catalog: {exclud: []}]\n"})
            wait_for(lambda: "exclud" in log.read_text())
            write(root, {AGENT: agent(body="Sound again."), "mkdocs.yml": settings})
            shows("Sound again.")
            for old, new in (("tides", "ebb"), ("ebb", "flood")):
                (root / AGENT).with_stem(old).rename((root / AGENT).with_stem(new))
                shows(f'url={new}.html"')
            assert "Browse the catalogue" in read("never-here")
            (root / AGENT).with_stem("flood").rename(root / AGENT)
            shows("Sound again.")
            assert 'url=tides.html"' in read("flood")

            skills = root / ".claude/skills"
            write(skills, {"knots/SKILL.md": "---\ndescription: Ties knots.\n---\nTie.\n", "knots/guide.md": "Over."})
            wait_for(lambda: "Over." in read("knots/guide", "skills"))
            (skills / "knots").rename(skills / "bends")
            wait_for(lambda: 'url=../bends/guide.html"' in read("knots/guide", "skills"))
        finally:
            server.terminate()
    assert "Traceback" not in log.read_text()


def test_the_projects_own_site_has_no_dead_link(tmp_path):
    result = run(REPOSITORY, "build", "--out", tmp_path / "site")
    assert (result.code, result.err) == (0, "")
    assert BuiltSite(tmp_path / "site").dead_links() == []
