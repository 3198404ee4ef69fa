"""Inputs so large that work which grew faster than their size would not end."""

import pytest
from fuzzing.inputs import SKILL, TEAM
from support import agent, catalog_of

from catalog import config, limits
from catalog.levels import Context, level_markdown
from catalog.model import CatalogError

GUIDE = f"{SKILL}references/datums.md"


def test_the_last_fitting_line_of_a_long_codeowners_file_wins():
    lines = [f"/docs{number}/*.md @docs" for number in range(50_000)]
    text = "\n".join(["* @all", "p[a-z]l?t.* @quay", *lines, "*a" * 400 + "b @stars"])
    catalog = catalog_of(TEAM | {".github/CODEOWNERS": text})
    assert catalog.by_id[".claude/agents/pilot.md"].owners == ("@quay",)
    assert catalog.by_id[f"{SKILL}SKILL.md"].owners == ("@all",)


def test_one_dead_anchor_is_found_among_thousands():
    links = "".join(f"[a](references/datums.md#part-{number})\n\n" for number in range(5_001))
    headings = "".join(f"# Part {number}\n" for number in range(5_000))
    catalog = catalog_of(TEAM | {GUIDE: headings, f"{SKILL}SKILL.md": agent("sound", body=links)})
    shown = level_markdown(catalog.by_id[f"{SKILL}SKILL.md"], "advanced", Context(catalog))
    assert "#part-4999" in shown
    [dead] = [finding for finding in catalog.findings if finding.rule == "missing-reference"]
    assert (dead.detail.found, dead.detail.suggestions) == ("references/datums.md#part-5000", ())


def owned(name, **where):
    return {"name": name, "where": where, "require": ["owner"]}


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"policy": [owned("a", path="**/a" * (limits.PATTERN_STARS + 1))]}, "at most 8 places"),
        ({"policy": [owned(f"a{number}", kind="agent") for number in range(201)]}, "at most 200 items"),
    ],
)
def test_a_configuration_past_a_limit_is_refused(options, said):
    with pytest.raises(CatalogError, match=said):
        config.parse(options)
