"""Writes what is published byte for byte: images, definitions, skills' archives, and the index that installers read."""

import hashlib
import io
import json
import zipfile
from collections.abc import Mapping

from catalog.levels import Context
from catalog.levels.download_offers import LONGEST_DESCRIPTION
from catalog.model import HOLDS_A_CREDENTIAL, Contents
from catalog.site.cache import Cache, digest
from catalog.site.destination import Destination, write
from catalog.text.wording import counted, series

SKILLS_INDEX = ".well-known/agent-skills/index.json"
_SCHEMA = "https://schemas.agentskills.io/discovery/0.2.0/schema.json"


def write_downloads(context: Context, destination: Destination, prefix: str) -> None:
    catalog, contents = context.catalog, context.catalog.contents
    copies = context.bundles.image_files()
    digests = {}
    with Cache(destination.cache) as cache:
        for identifier, download in context.downloads.by_id.items():
            if download.files:
                digests[identifier] = _write_archive(
                    prefix + download.url, download.files, contents, destination, cache
                )
            elif download.url:
                copies[download.url] = catalog.by_id[identifier].path or ""
    for url, path in copies.items():
        if destination.needs(contents.facts(path).digest, prefix + url):
            write(destination.folder, prefix + url, contents.read(path))
    skills = [
        {
            "name": name,
            "type": "archive",
            "description": " ".join(entry.description.split())[:LONGEST_DESCRIPTION],
            "url": f"../../{prefix}{context.downloads.by_id[entry.id].url}",
            "digest": f"sha256:{digests[entry.id]}",
        }
        for name, entry in context.downloads.indexed.items()
    ]
    if skills:
        destination.put(SKILLS_INDEX, json.dumps({"$schema": _SCHEMA, "skills": skills}, indent=1) + "\n")


def _write_archive(
    url: str, files: Mapping[str, str], contents: Contents, destination: Destination, cache: Cache
) -> str:
    """Gives the archive's digest."""
    key = digest("archive", [(name, contents.facts(path).digest) for name, path in files.items()])
    if not destination.needs(key, url) and (known := cache.get(key)):
        return known
    data = _archive({name: contents.read(path) for name, path in files.items()})
    write(destination.folder, url, data)
    cache.put(key, made := hashlib.sha256(data).hexdigest())
    return made


def _archive(files: Mapping[str, bytes]) -> bytes:
    """No time, owner or mode of this machine goes in, so the same files give the same bytes."""
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name, data in sorted(files.items()):
            member = zipfile.ZipInfo(name)
            member.create_system = 3  # Unix, whose modes these are
            member.external_attr = (0o100755 if data.startswith(b"#!") else 0o100644) << 16
            archive.writestr(member, data, zipfile.ZIP_DEFLATED)
    return stream.getvalue()


def summary(context: Context) -> list[str]:
    """What the site makes public besides the definitions' pages, for whoever builds it."""
    downloads = context.downloads.by_id.values()
    shown = sum(bool(one.page or one.document) for one in context.bundles.files.values())
    offered, indexed = sum(bool(one.url) for one in downloads), len(context.downloads.indexed)
    for_installers = f", {indexed:,} of them for `npx skills add`" if indexed else ""
    parts = {
        "bundled_files": shown and counted(shown, "bundled file"),
        "downloads": offered and counted(offered, "download") + for_installers,
        "history": context.commits and "commit subjects with their authors' names",
    }
    published = {f"`site.{setting}`": text for setting, text in parts.items() if isinstance(text, str)}
    lines = []
    if published:
        lines.append(
            f"Also published: {'; '.join(published.values())}. To stop that, set {series([*published], 'or')} to false."
        )
    paths = (*context.bundles.files, *(context.catalog.by_id[one].path or "" for one in context.downloads.by_id))
    if secret := sorted(path for path in paths if context.catalog.contents.facts(path).withheld == HOLDS_A_CREDENTIAL):
        more = f" and {len(secret) - 3:,} more" if len(secret) > 3 else ""
        lines.append(
            f"Kept out of the downloads, since each seems to hold a credential: {', '.join(secret[:3])}{more}."
        )
    return lines
