"""What is measured: a tree of definitions, ten copies of it, and its Markdown as Hugo takes it."""

import json
import random
import re
import shutil
import string
import subprocess
from collections.abc import Sequence
from itertools import cycle, islice, permutations
from pathlib import Path

from catalog.model import Entry
from catalog.project import Project

_ACCEPTANCE = Path(__file__).parent.parent.parent / "shared/acceptance/run"
_NAME = re.compile(rb"""\A(---\r?\n(?:.*\n)*?name: *["']?[^"'\r\n]+)""")
_HUGO = """\
title = "Peer"
disableKinds = ["taxonomy", "term", "rss"]
[markup.highlight]
noClasses = false
"""
_HUGO_PAGE = '<!doctype html><html lang="en"><title>{{ .Title }}</title><main><h1>{{ .Title }}</h1>%s</main></html>'


def lay_out(given: Path | None, tree: Path) -> None:
    """A copy, since the benchmark edits it."""
    if given:
        shutil.copytree(given, tree, symlinks=True, ignore=shutil.ignore_patterns(".git"))
    elif _ACCEPTANCE.exists():
        for name in ("claude-marketplace", "copilot"):
            subprocess.run([_ACCEPTANCE, "--unpack", name, tree / name], check=True, capture_output=True)
    else:
        raise SystemExit("The default collections are not on this machine. Give a folder: make bench INPUT=DIR")


def definitions(tree: Path) -> list[Entry]:
    entries = Project.open(tree).analyze().entries
    kinds = ("agent", "command", "skill", "instructions")
    return [entry for entry in entries if entry.kind in kinds and entry.path and entry.prompt.language == "markdown"]


def multiply(tree: Path, entries: Sequence[Entry], target: Path, times: int) -> None:
    """Every copy differs in name and text, so that none is served from the cache."""
    for number in range(times):
        copy = shutil.copytree(tree, target / f"copy-{number}", symlinks=True)
        paths = {entry.path for entry in entries if entry.path and entry.path.endswith(".md")}
        for path in paths | {document.path for entry in entries for document in entry.documents}:
            text = _NAME.sub(rb"\1-%d" % number, (copy / path).read_bytes())
            (copy / path).write_bytes(text + b"\n\nThis is copy %d.\n" % number)


def write_misspelt(target: Path, count: int) -> None:
    """That many agents and skills. Each agent misspells the name of a skill, and the path of another agent."""
    chance = random.Random(count)
    words = ["".join(chance.choices(string.ascii_lowercase, k=chance.randint(4, 8))) for _ in range(200)]
    names = ["-".join(pair) for pair in chance.sample(list(permutations(words, 2)), count)]
    for name, other in zip(names, reversed(names), strict=True):
        at = chance.randrange(len(other))
        slip = other[:at] + other[at + 1 :] + "x"
        header = f"---\nname: {name}\ndescription: Looks after {name}.\n"
        files = {
            f"agents/{name}.md": f"{header}skills: [{slip}]\n---\nSee [the other]({slip}.md).\n",
            f"skills/{name}/SKILL.md": f"{header}---\nKnow {name}.\n",
        }
        for path, text in files.items():
            (target / ".claude" / path).parent.mkdir(parents=True, exist_ok=True)
            (target / ".claude" / path).write_text(text, "utf-8")


def write_sources(entries: Sequence[Entry], work: Path, sources: int, each: int) -> tuple[Path, Path]:
    """The same agents twice: as folders of one repository, and as the git sources of another."""
    agents = cycle(entry for entry in entries if entry.kind == "agent")
    whole, hub, listed = work / "whole", work / "hub", []
    for number in range(sources):
        far = work / f"team-{number}"
        for at, entry in enumerate(islice(agents, each)):
            header = f"name: agent-{number}-{at}\ndescription: {json.dumps(entry.basic)}\ntools: Read, Grep"
            (far / ".claude/agents").mkdir(parents=True, exist_ok=True)
            (far / f".claude/agents/agent-{number}-{at}.md").write_text(
                f"---\n{header}\n---\n{entry.prompt.text}", "utf-8"
            )
        shutil.copytree(far, whole / far.name)
        _commit(far)
        listed.append({"name": far.name, "git": far.as_uri()})
    hub.mkdir()
    (hub / "mkdocs.yml").write_text(json.dumps({"plugins": [{"catalog": {"sources": listed}}]}))
    _commit(whole)
    return whole, hub


def _commit(folder: Path) -> None:
    for arguments in (("init", "-q"), ("add", "-A"), ("commit", "-qm", "Start")):
        subprocess.run(
            ["git", "-c", "user.name=Bench", "-c", "user.email=bench@example.org", *arguments], cwd=folder, check=True
        )


def write_hugo_project(entries: Sequence[Entry], hugo: Path) -> None:
    files = {
        hugo / "hugo.toml": _HUGO,
        hugo / "layouts/single.html": _HUGO_PAGE % "{{ .TableOfContents }}{{ .Content }}",
        hugo / "layouts/list.html": _HUGO_PAGE
        % '{{ range .Pages }}<a href="{{ .Permalink }}">{{ .Title }}</a>{{ end }}',
    }
    texts = [(entry.kind, entry.name, f"{entry.description}\n\n{entry.prompt.text}") for entry in entries]
    texts += [("document", document.path, document.text) for entry in entries for document in entry.documents]
    for number, (kind, title, text) in enumerate(texts):
        page = f"---\ntitle: {json.dumps(title, ensure_ascii=False)}\n---\n{text}"
        # Hugo fails on what it takes for a shortcode, or for the attributes of a fence.
        page = re.sub(r"(```[^`{\n]*)\{.*", r"\1", page)
        files[hugo / f"content/{kind}/{number}.md"] = page.replace("{{<", "{ {<").replace("{{%", "{ {%")
    for file, text in files.items():
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text, "utf-8")
