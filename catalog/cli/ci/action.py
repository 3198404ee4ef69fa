"""The steps of `action.yml`: `page`, `site`, then `report`.

Inputs arrive as `CATALOG_*` variables and the event as a file, so nothing of a pull request passes through a shell.
"""

import json
import os
import re
import sys
import tempfile
from dataclasses import replace
from pathlib import Path
from typing import Any

from catalog import cli, config
from catalog.cli import process, terminal
from catalog.cli.ci.comment import Refused, keep_comment
from catalog.diff import compare_revisions
from catalog.diff.gates import failures, parse_gates
from catalog.levels.as_markdown import fenced
from catalog.model import CatalogError
from catalog.project import Project
from catalog.reports import github
from catalog.reports.links import links_for
from catalog.reports.markup import code, link
from catalog.reports.report_html import html
from catalog.reports.report_markdown import markdown
from catalog.text.wording import series
from catalog.tree.revision import Repository, path_in_repository


def main(step: str) -> int:
    try:
        return {"page": _page, "site": _site, "report": _report}[step]()
    except CatalogError as error:
        terminal.say(github.remark("error", str(error)))
        if step == "report":
            # The comment must not go on showing the verdict on an earlier push.
            _publish(f"**Agent catalogue: no report could be made.**\n\n{fenced(str(error)[:5000])}", is_news=False)
        return 2


def _project() -> Project:
    """An event such as `pull_request_target` has more rights than the change's author, whose addresses are not fetched."""
    is_trusted = os.environ.get("GITHUB_EVENT_NAME") == "pull_request" or not _is_for_pull_request()
    if is_trusted and any(source.git for source in config.load(_root()).sources):
        cli.run(["fetch", "--", str(_root())])  # one that was never fetched is named below
    return Project.open(_root())


def _page() -> int:
    project = _project()
    report = compare_revisions(project, _base(project))
    # An unzipped artifact takes its file's name, which must differ from every other in the run.
    name = re.sub(r"[^\w.-]", "-", _input("artifact"))
    file = Path(tempfile.mkdtemp(prefix="catalog-", dir=os.environ["RUNNER_TEMP"]), f"{name}-report.html")
    file.write_text(html(report, links_for(project, report, _input("site-url"))), encoding="utf-8")
    _append("GITHUB_OUTPUT", f"file={file}")
    return 0


def _site() -> int:
    base = _base(_project())
    out = Path(tempfile.mkdtemp(prefix="catalog-", dir=os.environ["RUNNER_TEMP"]), "site")
    address = [f"--site-url={url}"] if (url := _input("site-url")) else []
    hooks = ["--no-hooks"] if _is_for_pull_request() else []
    if status := cli.run(["build", f"--out={out}", f"--base={base}", *address, *hooks, "--", str(_root())]):
        return status
    _append("GITHUB_OUTPUT", f"path={out}")
    return 0


def _is_for_pull_request() -> bool:
    """A comment on one, or a workflow that one set off, may check it out too."""
    return bool(
        _event("pull_request")
        or _event("merge_group")
        or _event("issue", "pull_request")
        or str(_event("workflow_run", "event")).startswith(("pull_request", "merge_group"))
    )


def _report() -> int:
    gates = parse_gates([_input("fail-on")])
    if _input("comment") not in ("", "true", "false"):
        raise CatalogError(f"The input `comment` must be true or false, not `{_input('comment')}`.")
    project = _project()
    report = compare_revisions(project, _base(project))
    faults = [finding for finding in report.new_findings if finding.severity != "note"]
    terminal.say(github.annotations(faults, path_in_repository(project.root)))
    links = replace(links_for(project, report, _input("site-url")), whole_report=_input("page-url"))
    text = markdown(report, links)
    if pushed := _event("pull_request", "head", "sha"):
        text += f" The pull request was at {code(pushed[:10])}."
    if artifact := _input("artifact-url"):
        text += f" {link('Download the site', artifact)}."
    news = report.changes, faults, report.fixed_findings, report.silenced, report.config_changed, report.passed_over
    _publish(text, is_news=any(news))
    if reasons := failures(report, gates):
        terminal.say(github.remark("error", f"Failed on {series(reasons)}. The job's summary has the report."))
    return int(bool(reasons))


def _base(project: Project) -> str:
    if os.environ.get("GITHUB_EVENT_NAME") == "pull_request_target":
        raise CatalogError(
            "Run this action on `pull_request`, not `pull_request_target`. That event checks out the target and"
            " not the change, and gives a fork's pull request a token that can write."
        )
    if given := _input("base"):
        return given
    repository = Repository(project.root)
    if target := _event("pull_request", "base", "ref"):
        # The event's own base commit can be older than the one that GitHub merged the pull request into.
        is_merge = repository.find("HEAD^2") == _event("pull_request", "head", "sha")
        return "HEAD^1" if is_merge else f"origin/{target}"
    if queued := _event("merge_group", "base_sha"):
        return str(queued)
    # The commit before a push is absent for a new branch, and after a forced push.
    default = _event("repository", "default_branch") or repository.default_branch()
    return repository.find(_event("before") or "") or f"origin/{default}"


def _publish(text: str, *, is_news: bool) -> None:
    """A pull request that leaves the definitions alone gets no comment, but one that it has is kept true."""
    _append("GITHUB_STEP_SUMMARY", text)
    number = _event("pull_request", "number")
    if not number or _input("comment") == "false":
        return
    repository = os.environ["GITHUB_REPOSITORY"]
    try:
        keep_comment(repository, number, _root().as_posix(), text, create=is_news)
    except Refused as refusal:
        instead = "The report is in the job's summary."
        if _event("pull_request", "head", "repo", "full_name") != repository:
            terminal.say(github.remark("note", f"A pull request from a fork cannot be commented on. {instead}"))
        else:
            remedy = "To comment, the job needs gh and the permission `pull-requests: write`."
            terminal.say(github.remark("warning", f"The comment was not written: {refusal}\n{instead} {remedy}"))


def _root() -> Path:
    return Path(_input("root"))


def _input(name: str) -> str:
    return os.environ.get(f"CATALOG_{name.upper().replace('-', '_')}", "").strip()


def _event(*keys: str) -> Any:
    value = json.loads(Path(os.environ["GITHUB_EVENT_PATH"]).read_bytes())
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def _append(variable: str, text: str) -> None:
    with open(os.environ[variable], "a", encoding="utf-8") as file:
        file.write(text + "\n")


if __name__ == "__main__":
    process.prepare()
    sys.exit(main(sys.argv[1]))
