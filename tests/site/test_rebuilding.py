"""The same input gives the same bytes, whatever was built before."""

import os
import shutil
import subprocess
import sys

import pytest
from html_page import BuiltSite
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from support import REPOSITORY, agent, run, snapshot, write

from catalog.resources import cache_folder
from catalog.site import cache, workers

NAMES = ["ebb", "flood", "neap", "slack"]
SHARED = "".join(f"Check station {number} against the almanac.\n" for number in range(12))
names = st.sampled_from(NAMES)
places = st.sampled_from([".claude/agents/{}.md", ".claude/skills/{}/SKILL.md", "sea/agents/{}.md"])
paths = st.builds(str.format, places, names)
headers = st.sampled_from(["", "tools: Bash\n", "tools: Read, Agent(ebb)\n", "skills: [neap]\n", "model: [\n"])
bodies = st.sampled_from(["Go.\n", SHARED, SHARED + "Again.\n", "See [it](flood.md).\n", "```sh\nls\n```\n"])
OTHER_FILES = [
    ("mkdocs.yml", "plugins: [catalog]\n"),
    ("mkdocs.yml", "plugins: [{catalog: {rules: {missing-reference: off}, site: {name: Sea, path: sea}}}]\n"),
    ("mkdocs.yml", "theme: {name: catalog, custom_dir: own}\nplugins: [{catalog: {exclude: [sea/]}}]\n"),
    ("mkdocs.yml", "theme: material\nplugins: [catalog]\n"),
    ("own/main.html", '{% extends "base.html" %}{% block footer %}Later{% endblock %}'),
    ("docs/index.md", "# Crew\n"),
    ("sea/.claude-plugin/plugin.json", '{"name": "sea"}'),
    (".claude/agents/ebb.catalog.yaml", "basic: Runs out\naliases: [low]\n"),
]
edits = st.one_of(
    st.tuples(st.just("write"), paths, st.builds(agent, names, headers, bodies)),
    st.sampled_from([("write", *file) for file in OTHER_FILES]),
    st.tuples(st.just("rename"), st.integers(0, 9), paths),
    st.tuples(st.just("delete"), st.integers(0, 9), st.none()),
)


@pytest.fixture(autouse=True, scope="module")
def fixed_date():
    """MkDocs' own theme prints the time of the build."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SOURCE_DATE_EPOCH", "0")
        yield


def build_afresh(root, out):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", f"{out}-cache")
        assert run(root, "build", "--out", out).code == 0
    return snapshot(out)


@settings(max_examples=6, derandomize=True, deadline=None, phases=[Phase.generate])
@given(st.lists(edits, min_size=4, max_size=8))
def test_a_rebuild_equals_a_clean_build(tmp_path_factory, steps):
    folder = tmp_path_factory.mktemp("rebuild")
    start = {f".claude/agents/{name}.md": agent(name, "skills: [neap]\n", SHARED) for name in NAMES[:2]}
    root = write(
        folder / "tree",
        {**start, ".gemini/commands/go.toml": 'prompt = "Go"', "own/main.html": '{% extends "base.html" %}'},
    )
    assert run(root, "build", "--out", folder / "site").code == 0
    for number, (action, which, content) in enumerate(steps):
        present = sorted(file for file in root.rglob("*.*") if file.is_file() and file.suffix not in (".toml", ".html"))
        if action == "write":
            write(root, {which: content})
        elif present:
            chosen = present[which % len(present)]
            text = chosen.read_bytes()
            chosen.unlink()
            write(root, {content: text} if content else {})
        assert run(root, "build", "--out", folder / "site").code == 0
        assert snapshot(folder / "site") == build_afresh(root, folder / f"clean-{number}")


def test_the_bytes_depend_on_neither_the_place_nor_the_hash_seed_nor_the_workers(tmp_path, monkeypatch):
    first, second = (shutil.copytree(REPOSITORY / "examples", tmp_path / name) for name in ("one", "another"))
    environment = {**os.environ, "PYTHONHASHSEED": "7", "XDG_CACHE_HOME": str(tmp_path / "cache")}
    subprocess.run([sys.executable, "-m", "catalog", "build"], cwd=first, env=environment, check=True)
    monkeypatch.setattr(workers, "WORTH_A_POOL", 0)
    assert snapshot(first / "site") == build_afresh(second, tmp_path / "pooled")


def test_a_rebuild_writes_only_what_changed_and_mends_what_was_tampered_with(tmp_path):
    site = BuiltSite.of(tmp_path, {f".claude/agents/{name}.md": agent(name, body=name) for name in NAMES})
    files = [site.folder / site.url(name) for name in NAMES]
    before = [(file.stat().st_mtime_ns, file.read_bytes()) for file in files]
    files[1].write_text("Scribbled")
    files[2].unlink()
    BuiltSite.of(tmp_path, {".claude/agents/slack.md": agent("slack", body="Wait.")})
    assert files[0].stat().st_mtime_ns == before[0][0]
    assert [file.read_bytes() == old for file, (_, old) in zip(files, before, strict=True)] == [True, True, True, False]


def scrambled(file):
    content = bytearray(file.read_bytes())
    content[4200::97] = bytes(len(content[4200::97]))
    file.write_bytes(content)


def blocked(file):
    shutil.rmtree(file.parent)
    file.parent.write_text("A file, where the folder should be")


@pytest.mark.parametrize(
    "damage", [lambda file: file.write_bytes(b"junk" * 999), lambda file: os.truncate(file, 5000), scrambled, blocked]
)
def test_a_damaged_or_unwritable_cache_costs_only_time(tmp_path, monkeypatch, damage):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    site = BuiltSite.of(tmp_path / "tree", {f".claude/agents/{name}.md": agent(name, body=SHARED) for name in NAMES})
    before = snapshot(site.folder)
    damage(cache_folder() / "results.sqlite")
    shutil.rmtree(site.folder / "entries")
    assert snapshot(BuiltSite.of(tmp_path / "tree", {}).folder) == before


def test_the_cache_is_bounded(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setattr(cache, "MOST_BYTES", 200_000)
    for number in range(100):
        with cache.Cache(cache_folder()) as stored:
            stored.put(f"key {number}", os.urandom(20_000).hex())
    with cache.Cache(cache_folder()) as stored:
        assert stored.get("key 99") and not stored.get("key 0")
    assert (cache_folder() / "results.sqlite").stat().st_size < 300_000
