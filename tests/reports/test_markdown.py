"""The comment, as it renders."""

import re
from html.parser import HTMLParser

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from support import agent, run

from catalog.reports.markup import code, prose, row

TIDES, CALLER = ".claude/agents/tides.md", ".claude/agents/caller.md"
SITE = "https://example.org/pr-7"
CALL = 'Use subagent_type: "absent".\n'
AWKWARD = "@octocat #12 <img src=x> </details> a|b \\| ``` ` [x](https://example.com) www.example.com :tada: <!--"


class Rendered(HTMLParser):
    def __init__(self, markdown):
        super().__init__()
        self.tags, self.links, self.prose, self.code, self._open = [], [], "", [], []
        self.feed(MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(markdown))
        assert not self._open

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self._open.append(tag)
        self.links += [value for name, value in attributes if name == "href"]

    def handle_endtag(self, tag):
        assert self._open.pop() == tag

    def handle_data(self, data):
        if "code" in self._open:
            self.code.append(data)
        else:
            self.prose += data


def test_the_verdict_is_the_first_line_and_gains_follow(checkout):
    repository = checkout(
        {TIDES: agent(extra="tools: Read\n"), CALLER: agent("caller", description="Calls the others.")}
    )
    text = repository.edit({TIDES: agent(extra="tools: Read, Write\n", body=CALL), CALLER: None}).report().out
    assert text.split("\n")[:3] == [
        "**Agent catalogue: 1 agent gains capabilities, 1 new warning.** Entries: 1 removed, 1 changed.",
        "",
        "### Capabilities gained",
    ]
    assert "| **write** | tools: added `Write` |" in text
    assert '```diff\n- List every gap.\n+ Use subagent_type: "absent".\n```' in text.partition("<details>")[2]


@pytest.mark.parametrize(
    ("files", "said"), [({TIDES: agent()}, "No entry changed."), ({"README.md": "Hello"}, "no definitions were found")]
)
def test_no_change_is_said_in_a_line(checkout, files, said):
    result = checkout(files).report()
    assert result.code == 0 and said in result.out.split("\n")[0] and "###" not in result.out


def test_a_gain_by_delegation_names_its_chain(checkout):
    caller = '---\ndescription: Calls.\n---\nUse subagent_type: "tides".\n'
    repository = checkout({TIDES: agent(extra="tools: Read\n"), ".claude/commands/caller.md": caller})
    text = repository.edit({TIDES: agent(extra="tools: Read, Bash\n")}).report().out
    assert re.search(r"`caller`.* \| \*\*shell\*\* \| through \[`tides`\]", text)
    assert "Entries: 1 changed." in text


def test_links_lead_to_pages_tabs_rules_and_lines(checkout):
    repository = checkout({TIDES: agent(), CALLER: agent("caller", description="Calls the others.")})
    repository.git("remote", "add", "origin", "git@github.com:harbour/agents.git")
    head = repository.commit({TIDES: agent(body=CALL), CALLER: None})
    base = repository.git("rev-parse", "main")
    page = next(
        e["url"] for e in run(repository.root, "list", "--format", "json").json["entries"] if e["path"] == TIDES
    )
    assert set(Rendered(repository.report("--site-url", SITE).out).links) == {
        f"{SITE}/changes/index.html#changed-59d45c63",
        f"{SITE}/changes/index.html#removed-bf48efba",
        f"{SITE}/{page}#troubleshooting",
        f"{SITE}/rules/missing-reference.html",
        f"{SITE}/changes/index.html",
        f"https://github.com/harbour/agents/blob/{head}/{TIDES}",
        f"https://github.com/harbour/agents/blob/{head}/{TIDES}?plain=1#L5",
        f"https://github.com/harbour/agents/blob/{base}/{CALLER}",
    }


@pytest.mark.parametrize(
    ("remote", "start"),
    [
        ("https://me:hunter2@github.com/harbour/agents.git", "https://github.com/harbour/agents/blob/{}/"),
        ("ssh://git@gitlab.com:22/harbour/it/agents.git", "https://gitlab.com/harbour/it/agents/-/blob/{}/"),
        ("https://ci:hunter2@code.example.org/it/agents.git", "https://code.example.org/it/agents/-/blob/{}/"),
        ("https://elsewhere.example.org/agents.git", "./"),
        ("/srv/git/agents.git", "./"),
    ],
)
def test_source_links_follow_the_remote(checkout, monkeypatch, remote, start):
    monkeypatch.setenv("CI_SERVER_URL", "https://code.example.org")
    repository = checkout({f"a (b)/{TIDES}": agent()})
    repository.git("remote", "add", "origin", remote)
    head = repository.commit({f"a (b)/{TIDES}": agent(body=CALL)})
    text = repository.report("--root", "a (b)").out
    (line,) = (link for link in Rendered(text).links if link.endswith("#L5"))
    assert line.startswith(f"{start.format(head)}a%20%28b%29/{TIDES}")
    assert "hunter2" not in text


def test_an_uncommitted_line_is_not_linked_to_a_commit(checkout):
    repository = checkout({TIDES: agent()}).edit({TIDES: agent(body=CALL)})
    repository.git("remote", "add", "origin", "https://github.com/harbour/agents")
    assert f"./{TIDES}#L5" in Rendered(repository.report().out).links
    assert f"{SITE}/{TIDES}?plain=1#L5" in Rendered(repository.report("--source-url", SITE).out).links


def test_an_authors_text_stays_text(checkout):
    quoted = f"'{AWKWARD}'"
    odd = ".claude/agents/@octocat <b>|`).md"
    repository = checkout({TIDES: agent(extra="tools: Read\n")})
    repository.edit(
        {
            TIDES: agent(
                quoted, f"model: {quoted}\ntools: [Bash, {quoted}]\n{quoted}: 1\n", f"```\n{AWKWARD}\n", quoted
            ),
            odd: agent("odd", body=CALL, description=quoted),
            "own.catalog.yaml": f"kind: {quoted}\nname: {quoted}\nbasic: {quoted}\n",
        }
    )
    text = repository.report("--site-url", SITE).out
    page = Rendered(text)
    assert not {"img", "b"} & set(page.tags)
    assert not re.search("@|#12|www|:tada:|<|https", page.prose)
    assert all(link.startswith((SITE, "./")) for link in page.links)
    assert page.code.count(AWKWARD) >= 3
    rows = [line for line in text.split("\n") if line.startswith("| ")]
    assert rows and all(len(re.findall(r"(?<!\\)\|", line)) == 4 for line in rows)


@settings(max_examples=300, derandomize=True, database=None, deadline=None)
@given(st.lists(st.sampled_from([*"`|\\ \n@#*_~<>&[]()!$:a.", "`" * 90, "<b>", "&lt;", "www.", "\u2028"])).map("".join))
def test_no_text_escapes_its_cell(text):
    page = Rendered("\n".join([row("abc"), row(["-"] * 3), row([code(text), f"Said: {prose(text)}", "end"])]))
    assert set(page.tags) <= {"table", "thead", "tbody", "tr", "th", "td", "code"}
    assert page.prose.split()[-1] == "end"
    assert not re.search(r"[@#<&$`|]|www\.", page.prose)


def test_the_diff_shows_what_is_invisible_or_far_along_a_line(checkout):
    long = "Check the gauge. " * 40
    repository = checkout({TIDES: agent(body=f"{long}Stop.\n")})
    text = repository.edit({TIDES: agent(body=f"{long}Stop.\U000e0041\n")}).report().out
    assert re.search(r"\n\+ ….* Stop\.<U\+E0041>\n", text)


def test_a_huge_change_fits_and_counts_what_it_left_out(checkout):
    names = [f"agent-{number}" for number in range(250)]
    wide = "潮汐" * 200
    repository = checkout({f".claude/agents/{name}.md": agent(name, "tools: Read\n") for name in names})
    bodies = {name: CALL.replace("absent", f"absent-{name}") * 6 + f"{wide}\n" * 2 for name in names}
    repository.edit({f".claude/agents/{name}.md": agent(name, body=bodies[name], description=wide) for name in names})
    text = repository.report("--site-url", f"{SITE}/{'x' * 100}").out
    assert 55_000 < len(text.encode()) < 65_536
    assert Rendered(text).tags.count("details") >= 3
    assert "250 agents gain capabilities, 1,500 new warnings" in text.split("\n")[0]
    findings = text.partition("### New findings")[2].partition("### Changes")[0]
    left_out = int(re.search(r"Left out for length: ([\d,]+) findings", findings)[1].replace(",", ""))
    assert 6 * findings.count("- **6 warnings in 1 file**") + left_out == 1_500
    assert "#### " in text and text.rstrip().split("\n")[-1].startswith("Compared")
