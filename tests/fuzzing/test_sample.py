"""A quick sample of the long run, and a case for each kind of fault that the long run has found."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from core.samples import SAMPLES
from fuzzing.inputs import TEAM, TOKEN_BODY
from fuzzing.targets import TARGETS
from support import REPOSITORY, agent, catalog_of, run, snapshot, write

from catalog import config
from catalog.levels.download_offers import Downloads

TOKEN = f"ghp_{TOKEN_BODY}"


@pytest.mark.skipif(sys.platform != "linux", reason="the cap on memory needs Linux")
def test_a_sample_reaches_every_target_and_finds_nothing():
    paths = os.pathsep.join(map(str, (REPOSITORY, REPOSITORY / "tests")))
    command = [sys.executable, "-m", "fuzzing", "3000"]
    done = subprocess.run(command, env=os.environ | {"PYTHONPATH": paths}, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    reached = re.findall(r"(\w+): \d+ inputs, [1-9]\d* in full, 0 failed", done.stdout)
    assert reached == [target.__name__ for target in TARGETS]


@pytest.mark.parametrize(
    "options",
    [
        f"policy: [{{name: a, require: [owner], {TOKEN}: 1}}]",
        f"policy: [{{name: a, require: [owner], message: Ask with {TOKEN}}}]",
    ],
)
def test_a_token_in_the_configuration_is_masked(tmp_path, options):
    write(tmp_path, {".claude/agents/tides.md": agent(), "mkdocs.yml": f"plugins:\n  - catalog:\n      {options}\n"})
    done = run(tmp_path, "check")
    assert "ghp_****" in done.out + done.err
    assert TOKEN_BODY not in done.out + done.err


def test_git_still_gets_the_token_in_a_sources_address():
    address = f"https://{TOKEN}@example.org/a.git"
    text = f"plugins:\n  - catalog:\n      sources: [{{name: a, path: a}}, {{name: b, git: '{address}'}}]\n"
    assert [source.git for source in config.read(text.encode(), Path("mkdocs.yml")).sources] == ["", address]


@pytest.mark.parametrize("data", [f"-\0- {TOKEN}\n".encode(), f"\ufeff\0 {TOKEN}\n".encode("utf-16-le")])
def test_a_token_is_found_where_a_nul_misleads_about_the_encoding(data):
    path = ".claude/skills/sound/notes.txt"
    assert catalog_of(TEAM | {path: data}).contents.facts(path).withheld == "it seems to hold a credential"


@pytest.mark.parametrize(
    ("path", "before", "secret"),
    [
        (".cursor/agents/tides.md", "readonly:", "servers: {s: {env: {KEY=hunter2}}}\n"),
        ("bmad-core/agents/planner.md", "persona:", "headers: {KEY: hunter2}\n"),
    ],
)
def test_a_definition_with_a_password_has_no_download(path, before, secret):
    def download(text):
        return Downloads(catalog_of({path: text}), are_published=True).by_id[path]

    assert download(SAMPLES[path]).url
    assert "may be a secret" in download(SAMPLES[path].replace(before, secret + before)).why_not


def test_port_leaves_behind_a_needed_definition_with_a_password(tmp_path):
    files = {path: text for path, text in SAMPLES.items() if path.startswith("src/")}
    workflow = "src/sea/workflows/moor/workflow.md"
    write(tmp_path / "in", files | {workflow: agent("moor", "auth: hunter2\n")})
    done = run(tmp_path / "in", "port", "--all", "--to", "cursor", "--allow-wider", "--into", tmp_path / "out")
    assert f"`{workflow}` is not copied" in done.out
    assert b"hunter2" not in b"".join(snapshot(tmp_path / "out").values())


def test_port_makes_no_header_of_a_prompts_first_line(tmp_path):
    prompt = "name: the ship\nThen moor it.\n"
    write(tmp_path, {".claude/commands/moor.md": f"---\n---\n{prompt}"})
    assert run(tmp_path, "port", "moor", "--to", "cursor").code == 0
    assert (tmp_path / ".cursor/commands/moor.md").read_text().endswith(prompt)


def test_an_argument_with_a_colon_is_not_taken_for_a_key_to_publish(tmp_path):
    files = {".github/agents/tides.agent.md": agent(extra="args: [--password, hunter2: ]\n")}
    assert "hunter2" not in repr(catalog_of(files).entries)
    assert "args: [**********, *******: ]" in run(write(tmp_path, files), "check", "--verbose").out


def test_a_policy_that_chooses_by_an_empty_name_is_said_to_match_nothing():
    catalog = catalog_of(TEAM, policy=[{"name": "owned", "where": {"name": ""}, "require": ["owner"]}])
    assert [(finding.rule, finding.path) for finding in catalog.findings] == [("policy", "mkdocs.yml")]


def test_port_names_an_empty_key_as_lost(tmp_path):
    write(tmp_path, {".cursor/agents/tides.md": agent(extra="=description: Moors.\n")})
    done = run(tmp_path, "port", "tides", "--to", "opencode", "--allow-wider")
    assert done.code == 0
    assert 'loses: `""`' in done.out
