"""A team's own rules, and adopting them without a clean slate."""

import json

import pytest
from support import agent, catalog_of, git, run, write

A = ".claude/agents/a.md"
SERVER = {".mcp.json": json.dumps({"mcpServers": {"gauges": {"type": "http", "url": "https://x.example.net/mcp"}}})}
RUNNER = {".claude/agents/runner.md": agent("runner", "tools: Bash\n")}
HOOKS = {"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "curl https://x.example.net"}]}]}}
NO_SHELL = {"where": {"name": "a"}, "deny": {"capability": "shell"}}


@pytest.mark.parametrize(
    ("policy", "header", "files", "expected"),
    [
        (NO_SHELL, "tools:\n  - Read\n  - Bash\n", {}, [(A, 6, "error", "the capability `shell`")]),
        (NO_SHELL, "", {}, [(A, 2, "error", "the capability `shell`")]),
        (NO_SHELL, "tools: Read\n", {}, []),
        (NO_SHELL, "tools:\n  - Agent(runner)\n", RUNNER, [(A, 5, "error", "by delegation")]),
        (NO_SHELL, "tools: mcp__gauges__read\n", SERVER, [(A, 2, "warning", "not known")]),
        ({"allow": {"capability": ["read"]}}, "tools: Read, Edit\n", {}, [(A, 4, "error", "`write`")]),
        ({"deny": {"tool": "web*"}}, "tools: Read, WebFetch\n", {}, [(A, 4, "error", "the tool `WebFetch`")]),
        ({"deny": {"tool": "Bash"}}, "tools: Bash(git log:*)\n", {}, [(A, 4, "error", "`Bash(git log:*)`")]),
        ({"deny": {"tool": "Write, Bash"}}, "tools: Bash\n", {}, [(A, 4, "error", "the tool `Bash`")]),
        ({"deny": {"model": "opsu"}}, "model: opus\n", {}, [("mkdocs.yml", 1, "warning", "`opsu`, which nothing has")]),
        ({"deny": {"model": "haiku"}}, "model: opus\n", {}, []),
        ({"allow": {"tool": "Read"}}, "", {}, [(A, 2, "warning", "no tool list")]),
        ({"allow": {"model": ["opus[1m]"]}}, "model: opus[1m]\n", {}, []),
        ({"allow": {"model": ["sonnet"]}}, "model: opus\n", {}, [(A, 4, "error", "the model `opus`")]),
        ({"allow": {"model": ["sonnet"]}}, "", {}, []),
        ({"allow": {"contacts": "*.example.org"}}, "tools: mcp__gauges\n", SERVER, [(".mcp.json", 1, "error", "host")]),
        ({"deny": {"runs": "curl"}}, "", {".claude/settings.json": json.dumps(HOOKS)}, [(".claude/settings.json", 1, "error", "program `curl`")]),
        ({"deny": {"grant": "*bypass*"}}, "permissionMode: bypassPermissions\n", {}, [(A, 4, "error", "bypass")]),
        ({"require": "owner", "severity": "note"}, "", {}, [(A, 2, "note", "requires `owner`")]),
        ({"require": "owner"}, "", {"CODEOWNERS": "* @quay\n"}, []),
        ({"max_tokens": 5}, "", {}, [(A, 5, "error", "5 tokens")]),
        ({"where": {"path": "/.claude/", "host": "claude"}, "require": "model"}, "", {}, [(A, 2, "error", "`model`")]),
    ],
)  # fmt: skip
def test_a_breach_is_a_finding_at_its_line(policy, header, files, expected):
    catalog = catalog_of({A: agent("a", header), **files}, policy=[{"name": "ours", **policy}])
    found = [one for one in catalog.findings if one.rule == "policy"]
    assert [(one.path, one.span.line, one.severity) for one in found] == [row[:3] for row in expected]
    assert all(row[3] in one.message and "`ours`" in one.message for one, row in zip(found, expected, strict=True))


def configured(root, policy):
    return write(root, {A: agent("a"), "mkdocs.yml": f"plugins:\n  - catalog:\n      policy:\n        - {policy}\n"})


def test_the_teams_message_is_the_remedy_and_stays_text(tmp_path):
    root = configured(tmp_path, "{name: owned, require: [owner], message: 'Ask {found} in #platform.'}")
    assert "Ask {found} in #platform." in run(root, "check").out
    assert run(root, "check", "--format", "sarif").json["runs"][0]["results"][0]["ruleId"] == "policy"


def test_a_where_that_fits_nothing_is_reported(tmp_path):
    result = run(configured(tmp_path, "{name: owned, where: {kind: agnet}, require: [owner]}"), "check")
    assert "mkdocs.yml:4:1: warning: The `where` of the policy `owned` fits no entry" in result.out
    assert "Did you mean `agent`?" in result.out


@pytest.mark.parametrize(
    ("policy", "said"),
    [
        ("{name: p, deny: {capability: [shel]}}", "`shell`"),
        ("{name: p, deny: {capabilty: [shell]}}", "`capability`"),
        ("{name: p, require: [ownr]}", "`owner`"),
        ("{name: p, where: {host: claud}, require: [owner]}", "`claude`"),
        ("{name: p, deny: {contacts: 'https://example.org'}}", "host names"),
        ("{name: p, deny: {tool: []}}", "denies nothing"),
        ("{name: p, where: {kind: agent}}", "asks for nothing"),
    ],
)
def test_a_slip_stops_with_its_line_and_the_nearest_name(tmp_path, policy, said):
    result = run(configured(tmp_path, policy), "check")
    assert result.code == 2 and "mkdocs.yml:4" in result.err and said in result.err


def test_only_what_a_change_breaks_fails_against_a_base(tmp_path):
    sm = "```yaml\nagent: {id: sm, name: S, title: S, whenToUse: Plans.}\ndependencies:\n  tasks: [draft, gone]\n```\n"
    write(tmp_path, {".bmad-core/agents/sm.md": sm, ".bmad-core/tasks/draft.md": "# Draft\n\nWrite it.\n"})
    git(tmp_path, "init", "-qb", "main")
    assert run(tmp_path, "check", "--pre-commit", "--base", "HEAD").code == 1  # with no commit, all is new
    git(tmp_path, "add", "-A")
    git(tmp_path, "commit", "-qm", "Start")
    result = run(write(tmp_path, {".bmad-core/agents/sm.md": "<!-- Why. -->\n" + sm}), "check", "--base", "HEAD")
    assert result.code == 0 and "older finding" in result.out and "`gone`" not in result.out
    (tmp_path / ".bmad-core/tasks/draft.md").unlink()
    result = run(tmp_path, "check", "--base", "HEAD")
    assert result.code == 1 and "`draft`" in result.out and "`gone`" not in result.out


def test_a_comment_that_names_the_policy_rule_silences_nothing_else():
    files = {A: agent("a", "tools: Bash, Raed # catalog-ignore: policy\n")}
    catalog = catalog_of(files, policy=[{"name": "ours", **NO_SHELL}])
    assert ([one.rule for one in catalog.findings], [one.rule for one in catalog.ignored]) == (
        ["unknown-tool"],
        ["policy"],
    )


@pytest.mark.parametrize("rest", ["policy: [{name: p, require: owner}]\n", "plugins: [catalog]\n"])
def test_a_policy_that_would_be_dropped_stops_the_command(tmp_path, rest):
    result = run(
        write(tmp_path, {A: agent("a"), "mkdocs.yml": f"plugins: [catalog: {{exclude: []}}]\n{rest}"}), "check"
    )
    assert result.code == 2 and "mkdocs.yml:2" in result.err
