"""Addresses of files on GitHub and GitLab."""

import os
import re
from urllib.parse import quote, urlsplit

_REMOTE = re.compile(
    r"(?:(?P<web>https?)://(?:[^/]*@)?(?P<site>[\w.-]+(?::\d+)?)/"
    r"|ssh://(?:[^/]*@)?(?P<ssh>[\w.-]+)(?::\d+)?/"
    r"|[^/@]+@(?P<scp>[\w.-]+):/?)"
    r"(?P<path>[\w./~-]+?)(?:\.git)?/?"
)


def address(folder: str, path: str, line: int = 0) -> str:
    # Both forges render a Markdown file, and then ignore the line, unless they are asked for its plain text.
    plain = (
        "?plain=1" if folder.startswith("http") and path.lower().endswith((".md", ".mdc", ".markdown", ".csv")) else ""
    )
    return folder + quote(path, errors="surrogateescape") + (f"{plain}#L{line}" if line else "")


def web_address(remote: str) -> str:
    """A remote's address for a browser, without its password. Empty for a remote that is a folder."""
    found = _REMOTE.fullmatch(remote)
    return (
        f"{found['web'] or 'https'}://{found['site'] or found['ssh'] or found['scp']}/{found['path']}" if found else ""
    )


def file_viewer(remote: str) -> str:
    """The address to which a commit and a path are added, on a service that we know."""
    repository = web_address(remote)
    site = urlsplit(repository).netloc
    for service, variable, viewer in (("github", "GITHUB_SERVER_URL", "blob"), ("gitlab", "CI_SERVER_URL", "-/blob")):
        if site and (site.startswith(f"{service}.") or site == urlsplit(os.environ.get(variable, "")).netloc):
            return f"{repository}/{viewer}/"
    return ""


def commit_address(remote: str, commit: str) -> str:
    viewer = file_viewer(remote)
    return f"{viewer.removesuffix('blob/')}commit/{commit}" if viewer else ""
