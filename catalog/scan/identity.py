"""An entry's id, URL and basic line. The first two come from its own path alone, so no other file can move them."""

import hashlib
import re
import unicodedata
from dataclasses import replace
from functools import lru_cache

from catalog.model import Entry
from catalog.syntax import markdown

BASIC_LENGTH = 240
_SENTENCE_END = re.compile(r"[.!?。！？](?:(?<=[。！？])|(?= )(?<!\be\.g.)(?<!\bi\.e.)(?<!\bvs.)(?<!\betc.))")
_KEPT_EXTENSIONS = (".mdc", ".yaml", ".yml", ".toml", ".json", ".jsonc", ".xml", ".csv", ".txt")


def assign(entries: list[Entry]) -> list[Entry]:
    done: dict[str, Entry] = {}
    for entry in entries:
        key = entry.key
        while f"{entry.path}#{key}".removesuffix("#") in done:  # one file declares the same name twice
            key += "+"
        identifier = f"{entry.path}#{key}".removesuffix("#")
        name = " ".join(unicodedata.normalize("NFC", entry.name).split())
        description = unicodedata.normalize("NFC", entry.description)
        body = entry.body if entry.body_language == "markdown" else ""
        basic = basic_line(unicodedata.normalize("NFC", entry.basic) or description, body) or basic_line(
            entry.title or name, ""
        )
        url = page_url(entry.path or "", key)
        done[identifier] = replace(entry, id=identifier, url=url, name=name, description=description, basic=basic)
    return list(done.values())


def basic_line(description: str, body: str) -> str:
    text, example, _ = description[:5000].partition("<example>")
    text = " ".join(text.replace("\\n", " ").split())
    if example:
        text = text.removesuffix("Examples:").removesuffix("Example:").rstrip()
    if not text:
        text = unicodedata.normalize("NFC", " ".join(markdown.first_paragraph(body).split()))
        if end := _SENTENCE_END.search(text):
            text = text[: end.end()]
    if len(text) <= BASIC_LENGTH:
        return text
    if ends := [end.end() for end in _SENTENCE_END.finditer(text, 0, BASIC_LENGTH + 1) if end.end() <= BASIC_LENGTH]:
        return text[: ends[-1]]
    cut = text[: BASIC_LENGTH - 1]
    return (cut.rpartition(" ")[0] if " " in cut[-40:] else cut).rstrip(",;:- ") + "…"


def page_url(path: str, key: str = "") -> str:
    """The path in lower-case ASCII. Where that loses anything, a digest keeps pages apart on every file system."""
    *folders, file = path.split("/")
    page = "index" if file == "SKILL.md" else file.removesuffix(".md")
    faithful = file == "SKILL.md" or (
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
