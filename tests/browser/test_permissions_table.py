from html_page import BuiltSite
from playwright.sync_api import expect
from support import agent

NAMES = ".cat-permissions tbody tr:visible th a"


def test_the_table_is_filtered_and_sorted_and_its_address_keeps_the_choice(visit):
    page = visit("permissions/index.html")
    page.get_by_label("Filter", exact=True).fill("lookout-1")
    expect(page.locator(NAMES)).to_have_count(11)
    page.locator("[name=capability]").select_option("shell")
    wanted = ["lookout-1", *(f"lookout-{number}" for number in range(10, 20, 2))]
    expect(page.locator(NAMES)).to_have_text([*wanted[1:], wanted[0]])
    page.locator("[name=sort]").select_option("name")
    expect(page.locator(NAMES)).to_have_text(wanted)
    page.reload()
    expect(page.locator(NAMES)).to_have_text(wanted)


def test_without_javascript_a_link_answers_who_has_a_shell(visit):
    page = visit("permissions/index.html", java_script_enabled=False)
    expect(page.locator("select:visible")).to_have_count(0)
    page.get_by_label("Views").get_by_role("link", name="Shell").click()
    expect(page.get_by_role("link", name="lookout-1", exact=True)).to_be_visible()
    expect(page.get_by_role("link", name="lookout-3", exact=True)).to_have_count(0)


def test_a_source_and_an_owner_narrow_the_table_and_browse(visit, tmp_path):
    files = {f"{name[0]}/.claude/agents/{name}.md": agent(name, "tools: Read\n") for name in ("nets", "nails", "sails")}
    files["n/.claude/agents/nets.catalog.yaml"] = "owner: O'Neill & Co\n"
    sources = "[{name: north, path: n}, {name: south, path: s}]"
    files["mkdocs.yml"] = f"theme: catalog\nplugins: [catalog: {{sources: {sources}}}]\n"
    site = BuiltSite.of(tmp_path, files)
    page = visit("browse/source/north.html", site)
    page.get_by_role("link", name="See their permissions").click()
    expect(page.locator(NAMES)).to_have_text(["nails", "nets"])
    page.locator("[name=owner]").select_option("O'Neill & Co")
    expect(page.locator(NAMES)).to_have_text(["nets"])
    page = visit("browse/source/south.html", site)
    page.get_by_role("link", name="Search these entries").click()
    expect(page.locator(".cat-found .cat-row strong")).to_have_text(["sails"])
