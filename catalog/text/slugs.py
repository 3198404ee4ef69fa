"""The URLs of pages. They are released, so nothing here may change, not even for a new host."""

import hashlib
import posixpath
import re
import unicodedata
from functools import lru_cache

from catalog.model import Entry

# A page for a file with any other extension gets a digest in its name.
_KEPT_EXTENSIONS = (".mdc", ".yaml", ".yml", ".toml", ".json", ".jsonc", ".xml", ".csv", ".txt")


def page_url(path: str, key: str = "", *, stands_for_folder: bool = False) -> str:
    """The path in lower-case ASCII. Where that loses anything, a digest keeps pages apart on every file system."""
    *folders, file = path.split("/")
    page = "index" if stands_for_folder else file.removesuffix(".md")
    faithful = stands_for_folder or (
        page not in ("index", "readme") and page.endswith(_KEPT_EXTENSIONS) == (page == file)
    )
    slugs = []
    for made, whole in map(_url_part, (*folders, page)):
        slugs.append(made)
        faithful &= whole
    if key:
        slugs[-1] += f"--{slug(key)}"
    if not faithful or slug(key) != (key or "x") or "--" in page or "--" in key:
        slugs[-1] += "--" + digest(f"{path}#{key}")
    return "/".join(["entries", *slugs]) + ".html"


def former_url(entry: Entry, name: str) -> str:
    """Where its page was when it had that name. A name with a slash is a former path."""
    path, is_folder = entry.path or "", entry.placement.stands_for_folder
    *folders, file = path.split("/")
    if "/" in name:
        return page_url(posixpath.normpath(name).lstrip("/"), stands_for_folder=is_folder and name.endswith(f"/{file}"))
    if entry.key:
        return page_url(path, entry.key.replace(entry.name, name))
    stem, dot, suffixes = file.partition(".")
    if stem.isupper():  # named by its folder
        return page_url("/".join([*folders[:-1], name, file]), stands_for_folder=is_folder)
    # A nested command has the names of its folders in its own.
    nested = entry.name.split(":")[:-1]
    is_nested = bool(nested) and folders[-len(nested) :] == nested
    above = folders[: -len(nested)] if is_nested else folders
    parts = name.removeprefix(f"{entry.group}:").split(":") if entry.kind == "command" else name.split(":")[-1:]
    return page_url("/".join([*above, *parts]) + dot + suffixes)


@lru_cache(maxsize=4096)
def _url_part(name: str) -> tuple[str, bool]:
    """A file's or folder's name in a URL, and whether the name can be told from it."""
    undotted = f"dot-{name[1:]}" if name.startswith(".") else name
    made = slug(undotted)
    return made, made == undotted and not name.startswith("dot-") and not name.endswith(".html")


def named_url(folder: str, name: str) -> str:
    """The page of an entry that has no file."""
    return f"{folder}/{slug(name)}{'' if slug(name) == name and name != 'index' else '--' + digest(name)}.html"


@lru_cache(maxsize=4096)
def slug(text: str) -> str:
    plain = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode().lower()
    return re.sub(r"[^a-z0-9._-]+", "-", plain)[:80].strip("-.") or "x"


def digest(text: str) -> str:
    return hashlib.sha256(text.encode("utf-8", "surrogatepass")).hexdigest()[:8]
