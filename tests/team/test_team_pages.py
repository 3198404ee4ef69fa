"""The pages of sources, owners, unused entries and copies."""

import pytest
from html_page import BuiltSite
from support import agent, git, write

BODY = "".join(f"Check station {number}.\n" for number in range(8))
SECRET = "ghp_" + "a1B2c3D4e5F6" * 3
NORTH, SOUTH = "n/.claude/agents/tides.md", "s/.claude/agents/tides.md"
FILES = {
    "mkdocs.yml": "site_name: Harbour\ntheme: catalog\nplugins:\n  - catalog:\n"
    "      sources: [{name: north, path: n}, {name: south, path: s}]\n",
    "n/CODEOWNERS": "* @pilots\n",
    NORTH: agent(extra="tools: Bash\n", body=BODY),
    SOUTH: agent(
        extra="tools: Read\n", body=f"{BODY}Ring the <b>bell</b>.\n```yaml\nenv:\n  API_TOKEN: {SECRET}\n```\n"
    ),
    "s/.mcp.json": "{broken",
    "spare.catalog.yaml": "kind: tool\nname: spare\nbasic: Waits.\n",
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    root = write(tmp_path_factory.mktemp("hub"), FILES)
    remote = "remote", "add", "origin", "https://pia:hunter2@github.com/example/north.git"
    for command in (("init", "-qb", "main"), ("add", "-A"), ("commit", "-qm", "Start"), remote):
        git(root / "n", *command)
    return BuiltSite.of(root, {})


def test_a_source_has_its_entries_address_and_commit(site):
    page, commit = site.page("browse/source/north.html"), git(site.folder.parent / "n", "rev-parse", "HEAD").strip()
    assert page.values("data-entry") == [NORTH]
    assert f"https://github.com/example/north/commit/{commit}" in page.values("href")
    assert "https://github.com/example/north" in page.values("href") and "hunter2" not in page.html


def test_a_file_that_cannot_be_read_counts_against_its_source(site):
    assert "s/.mcp.json" in site.page("browse/source/south.html").text()
    assert "s/.mcp.json" not in site.page("browse/source/north.html").text()


def test_home_and_entry_lead_to_the_source_and_the_owner(site):
    [owner] = [url for url in site.page("index.html").values("href") if url.startswith("browse/owner/")]
    assert site.page(owner).values("data-entry") == [NORTH]
    for name in ("index.html", NORTH):
        assert {owner, "browse/source/north.html"} <= {url.lstrip("./") for url in site.page(name).values("href")}
    assert site.dead_links() == []


def test_namesakes_are_told_apart_by_source(site):
    assert "tides (south)" in site.page(NORTH).text("advanced")
    assert "· north Checks tide tables" in site.page("browse/index.html").text()


def test_health_leads_to_what_is_unused_and_to_masked_diffs(site):
    assert {"unused.html", "copies.html"} <= set(site.page("health/index.html").values("href"))
    assert site.page("health/unused.html").values("data-entry") == ["spare.catalog.yaml"]
    copies = site.page("health/copies.html")
    assert "drifted, between sources" in copies.text() and "Ring the <b>bell</b>" in copies.text()
    assert SECRET not in copies.html


def test_diffs_are_bounded(tmp_path):
    body = "".join(f"Check station {number}.\n" for number in range(400))
    files = {
        f"p{copy}/.claude/agents/tides.md": agent(body=body + "".join(f"Ring {copy}.{at}.\n" for at in range(100)))
        for copy in range(6)
    }
    page = BuiltSite.of(tmp_path, files).page("health/copies.html")
    assert page.values("class").count("cat-diff") == 3
    assert "More lines may differ" in page.text() and "No diff is shown for 2 other versions" in page.text()
