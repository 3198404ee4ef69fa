"""Keeps one comment on a pull request up to date, through `gh`."""

import json
import os
import subprocess
from collections.abc import Iterator
from typing import Any
from urllib.parse import quote, urlsplit

_SECONDS = 120


class Refused(Exception):
    """`gh` could not do it; the message is what it said."""


def marker(name: str) -> str:
    """Hidden by GitHub's renderer. Two hyphens in a row could close it early."""
    return f"<!-- catalog-report {quote(name, errors='replace').replace('-', '%2D')} -->"


def keep_comment(repository: str, number: int, name: str, text: str, *, create: bool) -> None:
    """`name` tells apart the comments of several collections in one repository."""
    comments, body = f"repos/{repository}/issues/{number}/comments", f"{marker(name)}\n{text}"
    listed = (comment for page in _values(_api("--paginate", f"{comments}?per_page=100")) for comment in page)
    marked = [comment for comment in listed if (comment.get("body") or "").startswith(marker(name))]
    login = _login() if marked else ""
    own = next((comment for comment in marked if _is_by(comment.get("user") or {}, login)), None)
    if own and own["body"] != body:
        _api("--method", "PATCH", f"repos/{repository}/issues/comments/{own['id']}", body=body)
    elif not own and create:
        _api("--method", "POST", comments, body=body)


def _is_by(user: dict[str, Any], login: str) -> bool:
    """Anyone can paste the marker, and could then edit a report that was written into their comment."""
    return user.get("login") == login if login else user.get("type") == "Bot"


def _login() -> str:
    """Empty for a workflow's or an app's token, which is no user's."""
    try:
        return next((str(user["login"]) for user in _values(_api("user"))), "")
    except Refused:
        return ""


def _values(text: str) -> Iterator[Any]:
    """`gh` may print one JSON value for each page."""
    while text := text.lstrip():
        try:
            value, end = json.JSONDecoder().raw_decode(text)
        except ValueError as error:
            raise Refused("its answer was not JSON") from error
        yield value
        text = text[end:]


def _api(*arguments: str, body: str | None = None) -> str:
    host = urlsplit(os.environ.get("GITHUB_SERVER_URL", "")).netloc
    try:
        done = subprocess.run(
            ["gh", "api", *arguments, *(["--input", "-"] if body else [])],
            input=json.dumps({"body": body}) if body else "",
            env={**os.environ, **({"GH_HOST": host} if host else {})},
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=_SECONDS,
        )
    except FileNotFoundError as error:
        raise Refused("gh is not installed on this runner") from error
    except subprocess.TimeoutExpired as error:
        raise Refused(f"no answer in {_SECONDS} seconds") from error
    if done.returncode:
        raise Refused(done.stderr.strip() or f"gh exited with {done.returncode}")
    return done.stdout
