"""A name that a host accepts, and the place of its file."""

import re
import unicodedata
from functools import lru_cache

from catalog.dialects.kit.host import Host
from catalog.text.slugs import digest
from catalog.tree.base import Tree

_LONGEST = 50  # the strictest host's


@lru_cache(maxsize=4096)
def _plain(name: str, kind: str) -> str:
    letters = unicodedata.normalize("NFKD", name.lower().replace("đ", "d")).encode("ascii", "ignore").decode()
    plain = re.sub(r"[^a-z0-9]+" if kind == "skill" else r"[^a-z0-9_]+", "-", letters).strip("-_")
    if len(plain) > (64 if kind == "skill" else _LONGEST):
        return f"{plain[: _LONGEST - 7].rstrip('-_')}-{digest(name)[:6]}"
    return plain or f"{kind}-{digest(name)[:6]}"


def name_for(name: str, kind: str, host: Host) -> str:
    """`kind` is the one that it has in that host. A folder's name comes before a `:`."""
    if host.writing.forms[kind].nests and (":" in name or "/" in name):
        return ":".join(_plain(part, kind) for part in re.split("[:/]", name))
    plain = _plain(name, kind)
    is_kept = plain in host.reserved.get(kind, ()) or (kind == "agent" and (kind, plain) in host.builtins)
    return f"{plain}-{kind}" if is_kept else plain


def placed(path: str, host: Host, tree: Tree) -> str:
    """A path from the top of a project, in a tree that may be a plugin, the host's folder, or a folder in that."""
    parts = path.split("/")
    if len(parts) > 1 and any(map(tree.is_file, host.writing.packages)):
        return "/".join(parts[1:])
    depth = next((depth for depth in (2, 1) if depth < len(parts) and tree.location[-depth:] == (*parts[:depth],)), 0)
    return "/".join(parts[depth:])
