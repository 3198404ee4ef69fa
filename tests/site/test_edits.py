"""After any edit, a site that was rebuilt from what was kept equals a clean build. And the cache can only save time."""

import os
import pickle
import random
import shutil

import pytest
from core.test_session import CASES, edited
from support import REPOSITORY, agent, run, snapshot, tree_of, write

from catalog import stored_session
from catalog.config import Config
from catalog.levels.context import Context, Published
from catalog.resources import cache_folder
from catalog.session import analyze
from catalog.site import entries, file_pages
from catalog.site.cache import digest
from catalog.site.recording import PageMemo
from catalog.tree import disk

SKILL = {
    "sea/.claude-plugin/plugin.json": '{"name": "sea", "author": {"name": "Ola"}}',
    "sea/README.md": "# Sea\n\nSee [the guide](skills/tide-tables/references/guide.md#levels).\n",
    "sea/skills/tide-tables/SKILL.md": agent(
        "tide-tables", body="See [it](references/guide.md#levels), and `scripts/a.sh`.\n"
    ),
    "sea/skills/tide-tables/references/guide.md": "# Guide\n\n## Levels\n\n![Chart](../chart.svg)\n",
    "sea/skills/tide-tables/chart.svg": "<svg\n/>\n",
    "sea/skills/tide-tables/scripts/a.sh": "curl https://example.org\necho done\n",
    "sea/agents/tide-reader.md": agent("tide-reader", "skills: [tide-tables]\ntools: Read\n"),
    "sea/agents/tide-reader.catalog.yaml": "status: deprecated\naliases: [reader]\nowner: Rota\n",
    "CODEOWNERS": "* @quay\n*.md @writers\n",
}


@pytest.fixture(autouse=True)
def everything_is_kept(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setattr(stored_session, "WORTH_STORING", 0)
    monkeypatch.setattr(disk, "_COARSEST_CLOCK_NS", -1)


def lay_out(root, before, after):
    """Each version of a file has a time of its own, so that the test need not wait for the clock."""
    for path in before.keys() - after.keys():
        (root / path).unlink()
    for path, text in after.items():
        if before.get(path) != text:
            if (root / path).is_dir():
                shutil.rmtree(root / path)
            os.utime(write(root, {path: text}) / path, ns=(0, random.getrandbits(60)))


def can_be_files(files):
    return not any(f"{path}/" in other[: len(path) + 1] for path in files for other in files)


@pytest.mark.parametrize("seed", range(int(os.environ.get("CATALOG_SITE_SEEDS", "2"))))
def test_after_random_edits_a_rebuild_equals_a_clean_build(tmp_path, monkeypatch, seed):
    dice, root, files = random.Random(seed), tmp_path / "tree", {}
    history = [SKILL | dice.choice(CASES)]
    for _ in range(10):
        lay_out(root, files, files := history[-1])
        monkeypatch.setattr(stored_session, "WORTH_STORING", dice.choice([0, 10**9]))  # so some are stale
        rebuilt = run(root, "build", "--out", tmp_path / "site")
        clean = run(root, "build", "--out", tmp_path / "clean", "--no-cache")
        assert (rebuilt.code, rebuilt.out.replace("/site/index.html", "/clean/index.html")) == (clean.code, clean.out)
        assert snapshot(tmp_path / "site") == snapshot(tmp_path / "clean"), history[-2:]
        after = dice.choice(history) if dice.random() < 0.15 else edited(files, dice)
        history.append(after if can_be_files(after) else files)


@pytest.fixture
def composed(monkeypatch):
    names, compose = [], entries.compose
    monkeypatch.setattr(entries, "compose", lambda entry, *rest: names.append(entry.name) or compose(entry, *rest))
    return names


def test_an_edit_composes_only_the_pages_that_read_it(tmp_path, composed):
    root = shutil.copytree(REPOSITORY / "examples", tmp_path / "tree")
    run(write(root, {".claude/agents/alone.md": agent("alone")}), "build")
    composed.clear()
    run(root, "build")
    assert composed == []
    run(write(root, {".claude/agents/alone.md": agent("alone", body="Wait for slack water.\n")}), "build")
    assert set(composed) == {"alone"}


def flip_a_byte(file):
    data = bytearray(file.read_bytes())
    data[len(data) // 2] ^= 1
    file.write_bytes(data)


@pytest.mark.parametrize(
    "damage",
    [
        flip_a_byte,
        lambda file: os.truncate(file, 300),
        lambda file: file.write_bytes(b"older " + file.read_bytes()),
        lambda file: file.unlink() or file.mkdir(),
    ],
)
def test_a_damaged_session_costs_only_time(tmp_path, damage):
    root = write(tmp_path / "tree", SKILL | {".claude/agents/a.md": agent("a", "skills: [gone]\n")})
    before = run(root, "check")
    [file] = (cache_folder() / "sessions").iterdir()
    damage(file)
    assert run(root, "check") == before and len([*file.parent.iterdir()]) == 1


def test_no_cache_leaves_nothing_behind(tmp_path):
    assert run(write(tmp_path / "tree", SKILL), "build", "--no-cache").code == 0
    assert not cache_folder().exists()


def test_a_cache_inside_the_scanned_tree_is_not_read(tmp_path, monkeypatch):
    root = write(tmp_path / "tree", SKILL)
    run(root, "check")
    monkeypatch.setenv("XDG_CACHE_HOME", str(shutil.move(tmp_path / "cache", root / ".cache")))
    monkeypatch.setattr(pickle, "load", lambda stream: pytest.fail("the tree's own cache was loaded"))
    assert run(root, "check").code == 0


@pytest.mark.parametrize("seed", range(int(os.environ.get("CATALOG_EDIT_SEEDS", "3"))))
def test_after_random_edits_the_kept_digest_of_each_page_equals_a_fresh_one(tmp_path, monkeypatch, seed):
    """Nothing is rendered, so this can try many more edits than the test of whole sites."""
    dice = random.Random(seed)
    history = [SKILL | dice.choice(CASES)]
    for _ in range(20):
        tree = tree_of(history[-1])
        fresh = Context(analyze(tree, Config()), "", Published(True, True))
        monkeypatch.setattr(stored_session, "WORTH_STORING", dice.choice([0, 0, 10**9]))
        with stored_session.stored_session(tmp_path, tmp_path, "site") as session:
            kept = session.memos.pages = session.memos.pages or PageMemo()
            kept.move_to(Context(session.analyze(tree, Config()), "", fresh.published))
            assert kept.context.catalog == fresh.catalog
            pages = [(entries.filled_page, entry.id, None) for entry in fresh.catalog.entries]
            pages += [(file_pages.filled_page, path) for path, shown in fresh.bundles.files.items() if shown.page]
            for make, *arguments in pages:
                assert kept.key(make, *arguments) == digest(make(fresh, *arguments)), (arguments, history[-2:])
        history.append(dice.choice(history) if dice.random() < 0.15 else edited(history[-1], dice))
