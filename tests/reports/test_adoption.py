"""`catalog init --ci`, the example workflow, and the pre-commit hooks."""

import json
import os
import shutil
import subprocess
import sys
from importlib import metadata
from pathlib import Path

import pytest
import yaml
from support import REPOSITORY, agent, git, lacking, run, snapshot, write

TIDES = ".claude/agents/tides.md"
BROKEN = "---\nname: broken\n---\nIt has no description.\n"
PULL_REQUESTS, PAGES = ".github/workflows/catalog.yml", ".github/workflows/catalog-pages.yml"
SOURCE = "harbour/catalog@v1"


def load(path):
    return yaml.safe_load(path.read_text(encoding="utf-8"))


@pytest.fixture
def actionlint():
    if not shutil.which("actionlint"):
        lacking("actionlint is not on PATH; conda-forge has it")

    def lint(folder):
        done = subprocess.run(["actionlint"], cwd=folder, capture_output=True, text=True)
        return done.returncode, done.stdout + done.stderr

    return lint


def test_the_example_workflow_passes_actionlint(checkout, actionlint):
    root = checkout({name: (REPOSITORY / name).read_bytes() for name in ("action.yml", PULL_REQUESTS)}).root
    assert actionlint(root) == (0, "")
    # It does hold the workflow to the action's inputs.
    write(root, {PULL_REQUESTS: (root / PULL_REQUESTS).read_text().replace("fail-on:", "fail-at:")})
    assert "fail-at" in actionlint(root)[1]


def test_the_written_workflows_pass_actionlint(checkout, actionlint):
    root = checkout({f"it's: a team/{TIDES}": agent()}).root
    assert run(root, "init", "--ci", "github", "--root", "it's: a team").code == 0
    assert (root / PAGES).exists() and actionlint(root) == (0, "")


def test_the_written_workflow_is_the_example(checkout):
    root = checkout({}).root
    run(root, "init", "--ci", "github", "--source", SOURCE)
    example = load(REPOSITORY / PULL_REQUESTS)
    example["jobs"]["report"]["steps"][1]["uses"] = SOURCE
    assert load(root / PULL_REQUESTS) == example


def test_github_workflows_go_at_the_top_with_least_permissions(checkout):
    repository = checkout({f"team/{TIDES}": agent()})
    repository.git("branch", "-m", "main", "master")
    run(repository.root / "team", "init", "--ci", "github")
    requests, pages = load(repository.root / PULL_REQUESTS), load(repository.root / PAGES)
    assert requests["permissions"] == pages["permissions"] == {}
    assert {name: job["permissions"] for name, job in (requests["jobs"] | pages["jobs"]).items()} == {
        "report": {"contents": "read", "pull-requests": "write"},
        "build": {"contents": "read", "pages": "read"},
        "deploy": {"pages": "write", "id-token": "write"},
    }
    assert requests["jobs"]["report"]["steps"][1]["with"]["root"] == "team"
    assert pages[True]["push"]["branches"] == ["master"]  # YAML 1.1 reads `on` as true


@pytest.mark.parametrize(
    ("record", "uses"),
    [
        (
            {"url": "https://me:hunter2@github.com/harbour/catalog.git", "vcs_info": {"commit_id": "abc"}},
            "harbour/catalog@abc",
        ),
        ({"url": "file:///src/catalog", "dir_info": {}}, "_OWNER_/_REPOSITORY_@v"),
    ],
)
def test_the_source_is_where_catalog_was_installed_from(tmp_path, monkeypatch, record, uses):
    installed = write(tmp_path / "installed", {"direct_url.json": json.dumps(record)})
    monkeypatch.setattr(metadata, "distribution", lambda name: metadata.PathDistribution(installed))
    result = run(tmp_path, "init", "--ci", "github")
    assert f"uses: {uses}" in (tmp_path / PULL_REQUESTS).read_text()
    assert "hunter2" not in (tmp_path / PAGES).read_text()
    assert ("--source" in result.out) == ("vcs_info" not in record)


@pytest.mark.parametrize(
    "arguments",
    [
        ["--source", SOURCE],
        ["--ci", "gitlab", "--source", "catalog"],
        ["--ci", "github", "--source", "https://a.org/b/c@v1"],
    ],
)
def test_a_bad_source_writes_nothing(tmp_path, arguments):
    assert run(tmp_path, "init", *arguments).code == 2
    assert snapshot(tmp_path) == {}


@pytest.mark.parametrize(
    ("system", "mine", "written", "said"),
    [("github", PULL_REQUESTS, PAGES, "left alone"), ("gitlab", ".gitlab-ci.yml", ".gitlab/catalog.yml", "include:")],
)
def test_existing_files_are_kept(tmp_path, system, mine, written, said):
    result = run(write(tmp_path, {mine: "mine: 1\n"}), "init", "--ci", system)
    after = snapshot(tmp_path)
    assert said in result.out and after.keys() == {mine, written} and after[mine] == b"mine: 1\n"
    assert "Wrote" not in run(tmp_path, "init", "--ci", system).out and snapshot(tmp_path) == after


def test_nothing_is_written_through_a_link(checkout, tmp_path):
    root = checkout({}).root
    (tmp_path / "outside").mkdir()
    (root / ".github").symlink_to(tmp_path / "outside")
    assert run(root, "init", "--ci", "github").code == 2
    assert snapshot(tmp_path / "outside") == {}


def test_the_gitlab_jobs_run(checkout):
    repository = checkout({f"team/{TIDES}": agent()})
    run(repository.root, "init", "--ci", "gitlab", "--root", "team", "--source", "https://gitlab.com/it/catalog@v1")
    repository.commit({"team/.claude/agents/new.md": BROKEN})
    jobs = load(repository.root / ".gitlab-ci.yml")
    assert jobs.pop("workflow")["rules"][-1] == {"when": "always"}
    variables = jobs.pop(".catalog")["variables"] | {
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "CI_MERGE_REQUEST_DIFF_BASE_SHA": repository.git("rev-parse", "main"),
        "CI_PAGES_URL": "https://example.org/agents",
    }
    assert variables["CATALOG_PACKAGE"] == "agent-catalog @ git+https://gitlab.com/it/catalog@v1"
    statuses = {}
    for name, job in jobs.items():
        script = ["bash", "-ec", "\n".join(job["script"])]
        statuses[name] = subprocess.run(script, cwd=repository.root, env=os.environ | variables).returncode
        artifacts = [*job["artifacts"].get("paths", ()), *job["artifacts"].get("reports", {}).values()]
        assert all((repository.root / path).exists() for path in artifacts)
    assert statuses == {"catalog-report": 1, "catalog-review": 0, "catalog-quality": 0, "catalog-pages": 0}
    assert "1 new error" in (repository.root / "catalog-report.md").read_text(encoding="utf-8")
    assert jobs["catalog-review"]["artifacts"]["paths"] == ["catalog-report.html"]
    assert "1 new error" in (repository.root / "catalog-report.html").read_text(encoding="utf-8")
    assert "major" in [
        issue["severity"] for issue in json.loads((repository.root / "catalog-quality.json").read_text())
    ]


def test_the_hooks_run_under_pre_commit(checkout, tmp_path):
    """pre-commit installs the package from a commit, so this needs a package index."""
    hooks = tmp_path / "hooks"
    for folder in ("catalog", "themes", "schemas"):
        shutil.copytree(REPOSITORY / folder, hooks / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for name in (".pre-commit-hooks.yaml", "pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(REPOSITORY / name, hooks)
    for arguments in (["init", "-q"], ["add", "-A"], ["commit", "-qm", "Add"]):
        git(hooks, *arguments)
    repository = checkout({".claude/agents/old.md": BROKEN, ".claude/agents/berths.md": agent("berths")})
    repository.edit({TIDES: agent(body='Use subagent_type: "berths".\n'), "README.md": "Hello"}).git("add", "-A")
    done = subprocess.run(
        [sys.executable, "-m", "pre_commit", "try-repo", str(hooks), "--color=never"],
        cwd=repository.root,
        env=os.environ | {"PRE_COMMIT_HOME": str(tmp_path / "home")},
        capture_output=True,
        text=True,
    )
    verdicts = [
        (line.partition(".")[0], line.rpartition(".")[2]) for line in done.stdout.splitlines() if "....." in line
    ]
    assert sorted(verdicts) == [
        ("Check agent definitions", "Passed"),
        ("Check all agent definitions", "Failed"),
        ("Check what this commit does to agent definitions", "Passed"),
        ("Mend agent definitions", "Passed"),
    ], done.stdout + done.stderr
    assert ".claude/agents/old.md:" in done.stdout
