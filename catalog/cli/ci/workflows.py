"""Writes the workflows for pull requests and for Pages. A file that is there already is never changed."""

import json
import os
import re
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

from catalog import config
from catalog.cli.ci import gitlab_pipeline
from catalog.model import CatalogError
from catalog.tree.revision import Repository, path_in_repository
from catalog.version import __version__

_TEMPLATES = Path(__file__).parent / "templates"
_SOURCE = re.compile(
    r"(?:(?:git\+)?(?:https|ssh)://(?:[^/]*@)?(?P<host>[\w.-]+(?::\d+)?)/)?"
    r"(?P<path>[\w.-]+(?:/[\w.-]+?)+)(?:\.git)?@(?P<revision>[\w./-]+)"
)
_GITHUB = "github.com"
_GITLAB_MAIN, _GITLAB_INCLUDED = ".gitlab-ci.yml", ".gitlab/catalog.yml"


class InstallSource(NamedTuple):
    """The repository from which a pipeline installs catalog."""

    host: str
    path: str
    revision: str


# No account on GitHub can start with an underscore, so a stranger cannot answer for this one.
_UNKNOWN = InstallSource(_GITHUB, "_OWNER_/_REPOSITORY_", f"v{__version__}")


def write_workflows(system: str, root: Path, source: str | None) -> Iterator[str]:
    """Yields what to tell the user."""
    origin = _parse(source) if source else _installed_from()
    if source and not origin:
        raise CatalogError(
            f"--source must be OWNER/REPOSITORY@TAG on GitHub, or https://HOST/PATH@TAG, not `{source}`."
        )
    if system == "github" and origin and origin.host != _GITHUB:
        if source:
            raise CatalogError(
                f"GitHub runs only actions that it hosts. Mirror {origin.path} on GitHub, and give the mirror with --source."
            )
        origin = None
    prefix = path_in_repository(root)
    top = root.resolve().joinpath(*[".."] * prefix.count("/")).resolve()
    host, path, revision = origin or _UNKNOWN
    has_submodules = (top / ".gitmodules").is_file() and any(not one.git for one in config.load(root).sources)
    values = {
        "submodules": json.dumps(has_submodules),
        "submodule_strategy": "normal" if has_submodules else "none",
        "action": f"{path}@{revision}",
        "package": json.dumps(f"agent-catalog @ git+https://{host}/{path}@{revision}"),
        "root": json.dumps(prefix.rstrip("/") or ".", ensure_ascii=False),
        "branch": json.dumps(_default_branch(top), ensure_ascii=False),
    }
    if system == "github":
        files = {
            ".github/workflows/catalog.yml": _filled("github-pull-requests.yml", values),
            ".github/workflows/catalog-pages.yml": _filled("github-pages.yml", values),
        }
        advice = [
            "To publish, choose GitHub Actions as the source under Settings, Pages. A repository has one such site."
        ]
    else:
        files, advice = _for_gitlab(top, values)
    for name in files:
        if not (top / name).parent.resolve().is_relative_to(top):
            raise CatalogError(f"{top / name} is behind a link that leads out of {top}. Nothing was written.")
    written = False
    for name, text in files.items():
        shown = os.path.relpath(top / name)
        if os.path.lexists(top / name):
            yield f"{shown} exists, and was left alone. To get a new one, delete it and run this again."
        else:
            (top / name).parent.mkdir(parents=True, exist_ok=True)
            (top / name).write_text(text, encoding="utf-8", newline="\n")
            written = True
            yield f"Wrote {shown}."
    if written:
        yield from advice
    if written and not origin:
        yield (
            f"Before you commit, replace {path}@{revision} with the repository and tag that catalog comes from:"
            " this installation does not record them. You can also give them with --source."
        )


def _for_gitlab(top: Path, values: dict[str, str]) -> tuple[dict[str, str], list[str]]:
    main = top / _GITLAB_MAIN
    if not os.path.lexists(main) or (main.is_file() and b"\n.catalog:" in main.read_bytes()):
        jobs = _filled("gitlab.yml", values | gitlab_pipeline.ALONE)
        return {_GITLAB_MAIN: _filled("gitlab-workflow.yml", values) + jobs}, []
    fit = gitlab_pipeline.beside(main)
    advice = f"{_GITLAB_MAIN} was left alone. Add this to it:\n\ninclude:\n  - local: {_GITLAB_INCLUDED}\n"
    pages = "If the project has a Pages site already, delete the job catalog-pages."
    return {_GITLAB_INCLUDED: _filled("gitlab.yml", values | fit.values)}, [advice, *fit.advice, pages]


def _filled(template: str, values: dict[str, str]) -> str:
    return re.sub(r"<(\w+)>", lambda match: values[match[1]], (_TEMPLATES / template).read_text(encoding="utf-8"))


def _parse(source: str) -> InstallSource | None:
    """A password in the address is dropped."""
    found = _SOURCE.fullmatch(source)
    return InstallSource(found["host"] or _GITHUB, found["path"], found["revision"]) if found else None


def _installed_from() -> InstallSource | None:
    """Installers record a git origin: https://packaging.python.org/specifications/direct-url/"""
    try:
        record = json.loads(metadata.distribution("agent-catalog").read_text("direct_url.json") or "{}")
    except metadata.PackageNotFoundError:
        return None
    return _parse(f"{record['url']}@{record['vcs_info']['commit_id']}") if "vcs_info" in record else None


def _default_branch(top: Path) -> str:
    try:
        return Repository(top).default_branch()
    except CatalogError:
        return "main"
