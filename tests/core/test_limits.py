"""Hostile files, read in a process whose memory and processor time are capped far above what sound code needs."""

import json
import os
import subprocess
import sys

import pytest
from support import REPOSITORY, agent, catalog_of, run, write

from catalog import limits

resource = pytest.importorskip("resource")

MEGABYTE = 1 << 20
AGENT = ".claude/agents/tides.md"


def capped(folder, *arguments, seconds=20):
    def cap():
        resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))
        if sys.platform == "linux":
            resource.setrlimit(resource.RLIMIT_AS, (512 * MEGABYTE, 512 * MEGABYTE))

    environment = os.environ | {"PYTHONPATH": str(REPOSITORY / "tests")}
    command = [sys.executable, *arguments]
    return subprocess.run(command, cwd=folder, env=environment, preexec_fn=cap, capture_output=True, text=True)


def doubling(item, levels):
    lines = (f"k{level}: &k{level} [*k{level - 1}, *k{level - 1}]\n" for level in range(1, levels))
    return f"k0: &k0 {item}\n" + "".join(lines)


def test_a_file_past_a_limit_is_one_finding_that_names_it(tmp_path):
    deep, nesting = "[" * 100_000 + "]" * 100_000, f"{limits.NESTING} levels"
    aliases, size = f"{limits.ALIAS_NODES:,} values", f"{limits.FILE_BYTES >> 20} MiB"
    merges = "k0: &k0 {a: 1}\n" + "".join(f"k{n}: &k{n} {{<<: [*k{n - 1}, *k{n - 1}]}}\n" for n in range(1, 60))
    cases = {
        ".claude/agents/flow.md": (agent("flow", f"tools: {deep}\n"), nesting),
        ".claude/agents/block.md": (agent("block", "tools:\n" + "- " * 100_000 + "x\n"), nesting),
        ".claude/agents/aliases.md": (agent("aliases", doubling("x", 60)), aliases),
        ".claude/agents/merges.md": (agent("merges", merges), aliases),
        ".claude/agents/long-text.md": (agent("long-text", doubling("x" * MEGABYTE, 12)), aliases),
        ".claude/agents/huge.md": ("", size),
        ".mcp.json": (f'{{"mcpServers": {deep}}}', nesting),
        ".gemini/commands/list.toml": (f"prompt = {deep}", nesting),
        ".gemini/commands/dots.toml": ("prompt" + ".a" * 100_000 + " = 1", nesting),
        "bmad-core/agents/planner.md": (f"```yaml\nagent:\n  id: planner\n{doubling('x', 60)}```\n", aliases),
        "bmad-core/workflows/ship.yaml": (f"workflow: {deep}", nesting),
    }
    write(tmp_path, {path: text for path, (text, _) in cases.items()} | {AGENT: agent()})
    os.truncate(tmp_path / ".claude/agents/huge.md", 2048 * MEGABYTE)
    done = capped(tmp_path, "-m", "catalog", "check", "--format", "json")
    assert (done.returncode, done.stderr) == (1, "")
    findings = [finding for finding in json.loads(done.stdout)["findings"] if finding["severity"] != "note"]
    assert [(f["path"], f["rule"]) for f in findings] == [(path, "limit-exceeded") for path in sorted(cases)]
    assert [f["path"] for f in findings if cases[f["path"]][1] not in f["message"]] == []


def test_a_file_just_within_the_limits_is_read():
    header = agent(extra="metadata: " + "{a: " * (limits.NESTING - 1) + "1" + "}" * (limits.NESTING - 1) + "\n")
    catalog = catalog_of({AGENT: header.ljust(limits.FILE_BYTES, "x")})
    assert "limit-exceeded" not in {finding.rule for finding in catalog.findings}
    assert catalog.entries[0].basic == "Checks tide tables for gaps."


def test_too_many_files_end_the_run(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "FILES", 3)
    result = run(write(tmp_path, {f"{name}/{AGENT}": agent() for name in "abcd"}), "check")
    assert result.code == 2
    assert "limit of 3 files" in result.err


@pytest.mark.parametrize(
    ("rule", "fields"),
    [
        ("unknown-tool", "tools: " + ", ".join(f"Tool{number}" for number in range(1000)) + "\n"),
        ("unknown-key", "".join(f"key{number}: 1\n" for number in range(1000))),
    ],
    ids=["tools", "keys"],
)
def test_a_flood_of_findings_is_cut_and_says_so(rule, fields):
    findings = [finding for finding in catalog_of({AGENT: agent(extra=fields)}).findings if finding.rule == rule]
    assert len(findings) == limits.FINDINGS_PER_RULE_AND_FILE + 1
    assert f"limit of {limits.FINDINGS_PER_RULE_AND_FILE} findings" in findings[-1].message


READ_EVERY_SAMPLE = f"""
import sys
from core.samples import SAMPLES, filled, tree_with
from support import catalog_of

pieces = sys.argv[1:]
line = "".join(piece * ({MEGABYTE} // len(pieces) // len(piece)) for piece in pieces)
for path in SAMPLES:
    print(path, file=sys.stderr)
    for text in filled(path, line):
        assert "internal-error" not in [finding.rule for finding in catalog_of(tree_with(path, text)).findings]
"""


def test_a_megabyte_of_brackets_anywhere_in_any_dialect(tmp_path):
    # One step that is quadratic in such a line takes minutes.
    done = capped(tmp_path, "-c", READ_EVERY_SAMPLE, "[", "](", "{", "{file:", seconds=60)
    assert done.returncode == 0, done.stderr[-500:]


def test_megabytes_of_markup_are_built_into_pages(tmp_path):
    bodies = {
        f"a{n}": piece * (MEGABYTE // len(piece)) for n, piece in enumerate(("[", "![", "{", "[a\n", "**a", "# a\n"))
    }
    bodies["short"] = "[" * 100_000
    write(tmp_path, {f".claude/agents/{name}.md": agent(name, body=body) for name, body in bodies.items()})
    assert capped(tmp_path, "-m", "catalog", "build").returncode == 0
    assert "[" * MEGABYTE in (tmp_path / "site/entries/dot-claude/agents/a0.html").read_text("utf-8")


def test_a_gitignore_of_many_stars(tmp_path):
    write(
        tmp_path, {".gitignore": "*a" * 40 + "b\n" + "**/" * 40 + "b\n", "a" * 100 + "/a" * 40 + f"/{AGENT}": agent()}
    )
    assert capped(tmp_path, "-m", "catalog", "check").returncode == 0


def test_references_may_run_in_a_circle():
    size = 1500  # past Python's recursion limit
    bodies = {number: f"Ask @agent-a{(number + 1) % size}.\n" for number in range(size)}
    files = {f".claude/agents/a{n}.md": agent(f"a{n}", "tools: Agent\n", body) for n, body in bodies.items()}
    catalog = catalog_of(files | {".claude/agents/a0.md": agent("a0", "tools: Agent, Bash\n", bodies[0])})
    assert all(len(catalog.used_by[path]) == 1 for path in files)
    assert "shell" in [reach.capability for reach in catalog.reach[".claude/agents/a1.md"]]


def test_the_manual_states_the_limits():
    page = (REPOSITORY / "site_src/limits.md").read_text(encoding="utf-8")
    for name, value in ((name, value) for name, value in vars(limits).items() if name.isupper()):
        size = f"{value // 1000} kB" if value % 2**20 else f"{value >> 20} MiB"
        figure = size if name.endswith("_BYTES") else f"{value:,}"
        assert f" {figure} " in page
