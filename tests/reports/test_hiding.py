"""Nothing that is committed can hide from `report`, and nothing that a checkout does to a file is a change."""

import pytest
from support import agent, git, run, write

from catalog.diff import baseline_for, compare
from catalog.project import Project

TIDES = ".claude/agents/tides.md"
SHELL = agent("shell", "tools: Bash\n")
CONFIG = "site_name: x\nplugins:\n  - catalog:\n      {}\n"
MARKER = "# Made by `catalog build`, which replaces the files listed here and leaves any others alone.\n"
BOTH_HEADS = pytest.mark.parametrize("head", [(), ("--head", "HEAD")])


def force(repository, files):
    repository.edit(files).git("add", "-Af")
    repository.commit()
    return repository


def passed_over(repository, *arguments):
    return [(item["path"], item["type"]) for item in repository.json(*arguments)["passed_over"]]


def listed(folder):
    return [entry["path"] for entry in run(folder, "list", "--format", "json").json["entries"] if entry["path"]]


@BOTH_HEADS
@pytest.mark.parametrize(
    ("path", "cover"),
    [
        (".claude/agents/team/shell.md", {".gitignore": "team/\n"}),
        (".claude/agents/team/shell.md", {".claude/agents/team/.gitignore": "*\n"}),
        (".claude/agents/team/shell.md", {".claude/agents/team/.catalog-site": ""}),
        (".claude/agents/shell.md", {".claude/.catalog-site": MARKER + "agents/shell.md\n"}),
        (".claude/agents/x/shell.basic.md", {".claude/agents/x/.catalog-site": MARKER + "shell.basic.md\n"}),
        (".claude/agents/.catalog-stage/shell.md", {".claude/agents/.catalog-stage/.catalog-site": MARKER}),
        (".claude/agents/.svn/shell.md", {}),
    ],
)
def test_what_git_tracks_is_read(checkout, head, path, cover):
    repository = force(checkout({TIDES: agent()}), {path: SHELL, **cover})
    assert "shell" in repository.changes(*head)["shell"]["gains"]
    assert path in listed(repository.root)


@BOTH_HEADS
@pytest.mark.parametrize(
    ("path", "cover"),
    [
        (f"tests/fixtures/{TIDES}", {}),
        (f"dist/{TIDES}", {}),
        (".claude/agents/node_modules/shell.md", {}),
        (".claude/agents/__pycache__/shell.md", {}),
        (".claude/agents/._shell.md", {}),
        (".claude/agents/shell.md", {"mkdocs.yml": CONFIG.format("exclude: [shell.md]")}),
        ("p/agents/shell.basic.md", {"p/.catalog-site": MARKER + "agents/shell.basic.md\n"}),
        ("dist/shell.catalog.yaml", {}),
    ],
)
def test_what_is_passed_over_is_named_when_it_changes(checkout, head, path, cover):
    repository = force(checkout({TIDES: agent()}), {path: SHELL, **cover})
    assert (path, "added") in passed_over(repository, *head)
    verdict, _, rest = repository.report(*head).out.partition("\n")
    assert "passed over" in verdict and "no new errors" not in verdict and path in rest
    skipped = run(repository.root, "check", "--format", "json").json["skipped"]
    assert any(path.startswith(item["path"]) for item in skipped)
    repository.git("branch", "-f", "main")
    assert passed_over(repository, *head) == []
    assert passed_over(force(repository, {path: SHELL + "More.\n"}), *head) == [(path, "edited")]


def test_a_new_exclude_names_what_it_hides(checkout):
    repository = checkout({TIDES: agent(), f"dist/{TIDES}": agent()})
    assert passed_over(repository.edit({"mkdocs.yml": CONFIG.format("exclude: [tides.md]")})) == [(TIDES, "hidden")]


def test_local_files_are_part_of_no_change(checkout):
    repository = checkout({TIDES: agent(), ".gitignore": "local/\nnode_modules/\n"})
    repository.edit({f"local/{TIDES}": SHELL, f"node_modules/a/{TIDES}": SHELL})
    assert run(repository.root, "build").code == 0
    assert "no new errors" in repository.report().out
    assert listed(repository.root) == [TIDES]


@BOTH_HEADS
def test_a_committed_site_is_named_once_and_defines_nothing(checkout, head):
    files = {TIDES: agent(), "commands/go.md": "Go to $ARGUMENTS.\n", "skills/datum/SKILL.md": agent("datum")}
    repository = checkout(files)
    before = listed(repository.root)
    assert run(repository.root, "build", "--out", "docs").code == 0
    repository.git("branch", "-f", "main", repository.commit() + "~1")
    assert (repository.changes(*head), passed_over(repository, *head)) == ({}, [("docs/", "added")])
    assert listed(repository.root) == before
    repository.git("branch", "-f", "main")
    run(repository.edit({TIDES: agent(body="Other.\n")}).root, "build", "--out", "docs")
    repository.commit({"docs/.claude/agents/shell.md": SHELL})
    assert (set(repository.changes(*head)), passed_over(repository, *head)) == ({"tides", "shell"}, [])


def test_each_clone_under_the_root_speaks_for_its_own_files(tmp_path):
    inner = write(tmp_path / "kit", {TIDES: agent(), ".claude/agents/mine.md": agent("mine"), ".gitignore": ".claude"})
    git(inner, "init", "-q")
    git(inner, "add", "-f", TIDES)
    assert listed(tmp_path) == [f"kit/{TIDES}"]


def test_without_git_ignored_files_are_named_and_no_git_of_the_tree_is_run(checkout, monkeypatch):
    files = {".claude/agents/shell.md": SHELL, ".gitignore": "shell.md\n", "git": "#!/bin/sh\n: > ran\n"}
    root = force(checkout({TIDES: agent()}), files).root
    (root / "git").chmod(0o755)
    monkeypatch.setenv("PATH", ".")
    result = run(root, "check")
    assert result.code == 0 and "(ignored by .gitignore): .claude/agents/shell.md" in result.out
    assert not (root / "ran").exists()


GEMINI = ".gemini/agents/tides.md"
LENIENT = agent(description="Checks: gaps.")  # which Claude Code forgives, but not with CRLF


@pytest.fixture(params=["autocrlf", "attribute"])
def windows_clone(request, checkout, tmp_path):
    origin = checkout(
        {
            GEMINI: agent(),
            TIDES: LENIENT,
            ".gemini/agents/dos.md": agent("dos").replace("\n", "\r\n"),
            "shared/datum/SKILL.md": agent("datum"),
            "shared/datum/run.sh": "true\n",
        }
    )
    (origin.root / ".gemini/agents/link.md").symlink_to("tides.md")
    (origin.root / ".gemini/skills").symlink_to("../shared")
    origin.commit()
    by_attribute = request.param == "attribute"
    origin.commit({".gitattributes": "* filter=mark" + (" text=auto eol=crlf\n" if by_attribute else "\n")})
    settings = "-c", f"core.autocrlf={not by_attribute}", "-c", "core.symlinks=false"
    git(tmp_path, "clone", "-q", *settings, str(origin.root), "clone")
    git(tmp_path / "clone", "config", "filter.mark.clean", f"touch {tmp_path / 'ran'}; cat")
    assert b"\r\n" in (tmp_path / "clone" / GEMINI).read_bytes()
    yield tmp_path / "clone"
    assert not (tmp_path / "ran").exists()


def test_a_windows_clone_is_no_change(windows_clone):
    report = run(windows_clone, "report", "--base", "HEAD", "--format", "json").json
    assert (report["changes"], report["findings"], report["passed_over"]) == (
        [],
        {"new": [], "fixed": [], "silenced": []},
        [],
    )
    project = Project.open(windows_clone)
    built = compare(baseline_for(project, "HEAD"), project.analyze())  # as `build --base` does
    assert (built.changes, built.new_findings, built.fixed_findings, built.passed_over) == ((), (), (), ())


def test_an_edit_in_a_windows_clone_is_only_that_edit(windows_clone):
    edits = {GEMINI: agent(body="Other.\n"), ".claude/agents/new.md": LENIENT.replace("tides", "new")}
    write(windows_clone, {path: text.replace("\n", "\r\n") for path, text in edits.items()})
    report = run(windows_clone, "report", "--base", "HEAD", "--format", "json").json
    assert {change["name"] for change in report["changes"]} == {"tides", "new"}
    assert [finding for finding in report["findings"]["new"] if finding["severity"] == "error"] == []


def test_crlf_that_git_would_commit_is_a_new_error(checkout):
    assert checkout({TIDES: LENIENT}).edit({TIDES: LENIENT.replace("\n", "\r\n")}).report().code == 1


def test_the_changes_page_names_what_was_passed_over(checkout, tmp_path_factory):
    tree = checkout({".claude/agents/tides.md": agent()})
    tree.commit({"vendor/.claude/agents/sly.md": agent("sly")})
    out = tmp_path_factory.mktemp("out") / "site"
    assert run(tree.root, "build", "--base", "HEAD~1", "--out", out).code == 0
    assert "vendor/.claude/agents/sly.md" in (out / "changes/index.html").read_text(encoding="utf-8")
