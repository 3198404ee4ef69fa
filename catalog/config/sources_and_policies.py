"""Reads `sources` and `policy`, once the schema has passed them."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from catalog.config.values import Config, Policy, SourceSetting
from catalog.model import KeyPath
from catalog.text.suggest import nearest
from catalog.tree.paths import ancestors, join, leaves_root

# Git takes `name::address` and an unknown `name://` for the name of a program to run.
TRANSPORTS = ("https", "http", "ssh", "git", "file")
_ADDRESS = re.compile(rf"(?:{'|'.join(TRANSPORTS)})://(?!-)\S+|(?:\w[\w.-]*@)?\w[\w.-]+:(?!:|//)\S+")
_SLASH_IN_PASSWORD = re.compile(r"://[^/@]*:[^/@]*/.*@")
_REVISION = re.compile(r"\w(?:[\w./+@-]*\w)?")
_MAY_HOLD_COMMAS = ("path", "runs", "grant", "unknown")
_COMMA = re.compile(r",\s*(?![^()]*\))")
_DEMANDS = ("allow", "deny", "require", "max_tokens")


def sources(items: Sequence[Mapping[str, Any]], config: Config) -> Iterator[SourceSetting]:
    """`config` gives the places of faults."""
    _require_unique_names("sources", items, config)
    folders: list[str] = []
    for index, item in enumerate(items):
        keys = "sources", index
        if ("path" in item) == ("git" in item) or ("rev" in item and "path" in item):
            raise config.error(keys, "A source takes either `path`, or `git` with an optional `rev`.")
        if "git" in item and not _ADDRESS.fullmatch(item["git"]):
            raise config.error(
                (*keys, "git"),
                f"`git` must be an address for {', '.join(TRANSPORTS)}; other transports can run commands."
                " For a folder inside this one, use `path`.",
            )
        if _SLASH_IN_PASSWORD.search(item.get("git", "")):
            raise config.error(
                (*keys, "git"), "A `/` in a password must be written `%2F`. A credential helper is safer."
            )
        if not _REVISION.fullmatch(revision := item.get("rev", "HEAD")):
            raise config.error((*keys, "rev"), "`rev` must be a branch, a tag or a commit's whole id.")
        folder = join(item.get("path", item["name"]).replace("\\", "/"))
        if not folder or leaves_root(folder):
            raise config.error(
                (*keys, "path"), "`path` must be a folder inside the root. For one elsewhere, use `git`."
            )
        if shared := next((one for one in folders if one in ancestors(f"{folder}/") or folder in ancestors(one)), None):
            raise config.error(keys, f"This source overlaps the one at `{shared}/`. Give each a folder of its own.")
        folders.append(folder)
        yield SourceSetting(item["name"], folder, item.get("git", ""), revision)


def policies(items: Sequence[Mapping[str, Any]], config: Config) -> Iterator[Policy]:
    _require_unique_names("policy", items, config)
    for index, item in enumerate(items):
        if not any(item.get(key) for key in _DEMANDS):
            advice = "Give it `allow`, `deny`, `require` or `max_tokens`."
            raise config.error(("policy", index), f"The policy `{item['name']}` asks for nothing. {advice}")
        where, allow, deny = (
            {name: _patterns(name, value) for name, value in item.get(key, {}).items()}
            for key in ("where", "allow", "deny")
        )
        for key, patterns in (("allow", allow), ("deny", deny)):
            if any("/" in host for host in patterns.get("contacts", ())):
                raise config.error(
                    ("policy", index, key, "contacts"), "`contacts` takes host names, such as `*.example.org`."
                )
        if empty := next((key for key, patterns in deny.items() if not patterns), None):
            raise config.error(
                ("policy", index, "deny", empty), 'An empty list denies nothing. To deny all, write `"*"`.'
            )
        require, severity = listed(item.get("require", ())), item.get("severity", "error")
        yield Policy(
            item["name"], where, allow, deny, require, item.get("max_tokens"), severity, item.get("message", "")
        )


def _patterns(key: str, value: str | Iterable[str]) -> tuple[str, ...]:
    """`Read, Grep` is a list, as it is in an agent's header."""
    if key in _MAY_HOLD_COMMAS:
        return listed(value)
    return tuple(pattern for text in listed(value) for pattern in _COMMA.split(text) if pattern)


def listed(value: str | Iterable[str]) -> tuple[str, ...]:
    return (value,) if isinstance(value, str) else tuple(value)


def require_known(config: Config, keys: KeyPath, what: str, name: str, known: Iterable[str]) -> None:
    if name not in (known := sorted(known)):
        near = nearest(name, known, limit=1)
        remedy = f"Did you mean `{near[0]}`?" if near else f"Use one of {', '.join(known)}." if known else "Remove it."
        raise config.error(keys, f"There is no {what} `{name}`. {remedy}")


def _require_unique_names(key: str, items: Sequence[Mapping[str, Any]], config: Config) -> None:
    seen = set()
    for index, item in enumerate(items):
        if item["name"].lower() in seen:
            raise config.error((key, index, "name"), f"The name `{item['name']}` is used above too. Change one.")
        seen.add(item["name"].lower())
