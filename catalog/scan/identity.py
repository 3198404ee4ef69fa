"""An entry's id, URL and basic line. The first two come from its own path alone, so no other file can move them."""

import re
import unicodedata
from dataclasses import replace

from catalog.model import Entry
from catalog.syntax import markdown
from catalog.text.escapes import with_line_ends
from catalog.text.slugs import page_url

BASIC_LENGTH = 240
_SENTENCE_END = re.compile(r"[.!?。！？](?:(?<=[。！？])|(?= )(?<!\be\.g.)(?<!\bi\.e.)(?<!\bvs.)(?<!\betc.))")


def assign(entries: list[Entry]) -> list[Entry]:
    done: dict[str, Entry] = {}
    for entry in entries:
        key = entry.key
        while f"{entry.path}#{key}".removesuffix("#") in done:  # one file declares the same name twice
            key += "+"
        identifier = f"{entry.path}#{key}".removesuffix("#")
        name = " ".join(unicodedata.normalize("NFC", entry.name).split())
        description = unicodedata.normalize("NFC", entry.description)
        body = entry.prompt.text if entry.prompt.language == "markdown" else ""
        basic = basic_line(unicodedata.normalize("NFC", entry.basic) or description, body) or basic_line(
            entry.title or name, ""
        )
        url = page_url(entry.path or "", key, stands_for_folder=entry.placement.stands_for_folder)
        done[identifier] = replace(entry, id=identifier, url=url, name=name, description=description, basic=basic)
    return list(done.values())


def basic_line(description: str, body: str) -> str:
    text, example, _ = with_line_ends(description[:5000]).partition("<example>")
    text = " ".join(text.split())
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
