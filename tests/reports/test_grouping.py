"""One cause reads as one finding, and nothing is lost by that."""

import json

import pytest
from html_page import BuiltSite
from support import agent, catalog_of, run, write

from catalog.levels.grouping import grouped

NAMES = [f"reef{letter * 4}" for letter in "abcdefgh"]
MOVED = "References into `plugins/` lead nowhere; the same names are in `packages/`"


def marketplace(folder, listed=NAMES, present=NAMES, source="plugins"):
    plugins = [{"name": name, "source": f"./{source}/{name}"} for name in listed]
    manifest = json.dumps({"name": "sea", "owner": {"name": "Crew"}, "plugins": plugins}, indent=1)
    files = {f"{folder}/{name}/.claude-plugin/plugin.json": json.dumps({"name": name}) for name in present}
    return files | {".claude-plugin/marketplace.json": manifest}


def skill(name, *links):
    return {f".claude/skills/{name}/SKILL.md": agent(name, body="".join(f"Read [it]({link}).\n" for link in links))}


def agents(count, extra):
    return {f".claude/agents/a{n}.md": agent(f"a{n}", extra.format(n=n)) for n in range(count)}


CASES = {
    "a moved folder": (marketplace("packages"), [(8, MOVED)]),
    "a removed folder": (marketplace("packages", present=[]), [(8, "References into `plugins/` lead nowhere")]),
    "part of a folder moved": (
        marketplace("plugins", present=NAMES[:4]) | marketplace("packages", present=NAMES[4:]),
        [(4, MOVED)],
    ),
    "what did not move is a fault of its own": (marketplace("packages", listed=[*NAMES, "kelp"]), [(8, MOVED)]),
    "different files of a folder that is there": (marketplace("plugins", present=NAMES[:1]), []),
    "two references are no pattern": (marketplace("packages", NAMES[:2], NAMES[:2]), []),
    "bundled files": (
        skill("tides", *(f"notes/{name}.md" for name in NAMES))
        | {f".claude/skills/tides/charts/{name}.md": "Text.\n" for name in NAMES},
        [
            (
                8,
                "References into `.claude/skills/tides/notes/` lead nowhere; the same names are in `.claude/skills/tides/charts/`",
            )
        ],
    ),
    "copies that are in use are not where it went": (
        skill("tides", *(f"notes/{name}.md" for name in NAMES))
        | skill("waves", *(f"charts/{name}.md" for name in NAMES))
        | {f".claude/skills/waves/charts/{name}.md": "Text.\n" for name in NAMES},
        [(8, "References into `.claude/skills/tides/notes/` lead nowhere")],
    ),
    "names that are all in one other folder": (
        {"one/.claude/agents/a.md": agent("a", f"skills: [{', '.join(NAMES)}]\n")}
        | {f"other/.claude/skills/{name}/SKILL.md": agent(name) for name in NAMES},
        [(8, "References name what is in `other/.claude/skills/`, where it cannot be found from their files")],
    ),
    "the same fault": (agents(6, "tools: Read, Grpe\n"), [(6, "`Grpe` is not a Claude Code tool, so it is left out")]),
    "a few of the same": (agents(5, "tools: Read, Grpe\n"), []),
    "notes of one kind": (agents(6, "depth{n}: 1\n"), [(6, "Unknown key `…`")]),
    "errors that name different things": (
        {f"{n}.catalog.yaml": f"kind: agent\nname: b{n}\nbasic: Tends.\ntools: [lamp-{n}]\n" for n in range(40)},
        [],
    ),
}


@pytest.mark.parametrize(("files", "expected"), CASES.values(), ids=CASES)
def test_what_is_grouped(files, expected):
    catalog = catalog_of(files, rules={"colliding-description": "off"})
    groups = grouped(catalog.findings, catalog)
    assert catalog.findings
    assert [(len(group.findings), group.message) for group in groups if len(group.findings) > 1] == expected
    assert sorted(id(finding) for group in groups for finding in group.findings) == sorted(map(id, catalog.findings))


def test_check_shows_a_few_and_counts_them_all(tmp_path):
    result = run(write(tmp_path, marketplace("packages", listed=[*NAMES, "kelp"])), "check")
    assert f"error: {MOVED} (8 errors in 1 file) [missing-reference]" in result.out
    assert "3 more like this, in 1 file; --verbose lists them." in result.out
    assert "error: The member `./plugins/kelp` does not exist" in result.out
    assert result.out.splitlines()[-1].startswith("9 errors") and result.code == 1
    assert run(tmp_path, "check", "--verbose").out.count("[missing-reference]") == 9
    assert len(run(tmp_path, "check", "--format", "json").json["findings"]) == 9


def test_the_summary_counts_what_was_passed_over(tmp_path):
    write(tmp_path, agents(1, "") | {f"dist/{path}": text for path, text in agents(5, "").items()})
    assert run(tmp_path, "check").out.endswith("No findings. Passed over 5 files; --verbose lists them all.\n")
    assert run(tmp_path, "check", "--verbose").out.count("dist/.claude/agents/") == 5


def test_the_report_and_the_changes_page_group_new_and_fixed_findings(checkout):
    repository = checkout(marketplace("plugins") | agents(7, "tools: Read, Grpe\n"))
    repository.git("mv", "plugins", "packages")
    repository.commit(agents(7, "tools: Read, Grep\n"))
    report = repository.report().out
    assert report.startswith("**Agent catalogue: 8 new errors") and report.count("`missing-reference`") == 1
    assert f"- **8 errors in 1 file**: {MOVED}." in report and "  - and 3 more" in report
    assert "Fixed findings (7)" in report and "- 7 warnings in 7 files: `Grpe`" in report
    assert len(repository.json()["findings"]["new"]) == 8
    page = BuiltSite.of(repository.root, {}, "--base", "main").page("changes/index.html").text()
    assert page.count("lead nowhere") == page.count("Grpe is not") == 1 and "(the first" not in page
    assert all(f"./plugins/{name} does not exist" in page for name in NAMES)


def test_health_keeps_every_member_in_a_fold_and_a_folders_name_stays_text(tmp_path):
    page = BuiltSite.of(tmp_path, marketplace("packages", source="<img src=x>")).page("health/index.html")
    assert page.text().count("References into <img src=x>/ lead nowhere") == 1 and "x" not in page.values("src")
    shown, _, folded = page.html.partition("<details><summary>3 more</summary>")
    assert [sum(f"/{name}</code>" in part for name in NAMES) for part in (shown, folded)] == [5, 3]


def test_a_folder_of_plain_files_is_followed_to_its_new_name(tmp_path):
    links = "".join(f"See [it](guides/{name}.txt).\n" for name in "abc")
    write(tmp_path, {"CLAUDE.md": links, **{f"manuals/{name}.txt": "Text." for name in "abc"}})
    out = run(tmp_path, "check").out
    assert "guides/" in out and "manuals/" in out
