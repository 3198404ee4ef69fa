"""What is typed to call each host's definitions, and where they have to lie. Each row has its source."""

import pytest
from support import catalog_of

CLAUDE = "Claude Code manual: "
GEMINI = "google-gemini/gemini-cli: "
COPILOT = "github/docs and microsoft/vscode-docs: "
CODEX = "openai/codex: "
CURSOR = "Cursor manual: "
OPENCODE = "anomalyco/opencode: "
BMAD = "bmad-code-org/BMAD-METHOD: "
SECOND_HAND = "second-hand, from the sources on the host's page in our manual"
NAMED = '{"name": "sea", "version": "1.0.0"}'
HIDDEN = "user-invocable: false\n"
PROMPT = 'description = "Checks."\nprompt = "Go on."\n'
ROLE = 'name = "tide"\ndescription = "Checks."\ndeveloper_instructions = "Go on."\n'
PERSONA = "```yaml\nagent:\n  id: tide\npersona:\n  role: Pilot\n```\n"


def md(more=""):
    return f"---\nname: tide\ndescription: Checks tide tables.\n{more}---\nGo on.\n"


def row(path, calls, home, source, text=None, beside=None):
    return pytest.param(path, text or md(), beside or {}, calls, home, id=f"{path} ({source})")


def plugin(*manifests):
    return dict.fromkeys(manifests, NAMED)


# fmt: off
ROWS = [
    row(".claude/agents/tide.md", ["@agent-tide <request>"], ".claude/agents/", CLAUDE + "sub-agents"),
    row(".claude/commands/db/tide.md", ["/db:tide"], ".claude/commands/db/", CLAUDE + "skills"),
    row(".claude/skills/tide/SKILL.md", ["/tide"], ".claude/skills/", CLAUDE + "skills"),
    row(".claude/skills/tide/SKILL.md", [], ".claude/skills/", CLAUDE + "skills, user-invocable", md(HIDDEN)),
    row("agents/tide.md", ["@agent-sea:tide <request>"], ".claude/agents/", CLAUDE + "sub-agents",
        beside=plugin(".claude-plugin/plugin.json")),
    row(".claude/rules/tide.md", [], ".claude/rules/", CLAUDE + "memory"),
    row("CLAUDE.md", [], "./", CLAUDE + "memory"),
    row(".gemini/agents/tide.md", ["@tide <request>"], ".gemini/agents/", GEMINI + "docs/core/subagents.md"),
    row(".gemini/commands/db/tide.toml", ["/db:tide"], ".gemini/commands/db/", GEMINI + "FileCommandLoader.ts", PROMPT),
    row(".gemini/skills/tide/SKILL.md", ["/tide"], ".gemini/skills/", GEMINI + "SlashCommandResolver.ts"),
    row("skills/tide/SKILL.md", ["/sea:tide"], ".gemini/skills/", GEMINI + "SlashCommandResolver.ts",
        beside=plugin("gemini-extension.json")),
    row("GEMINI.md", [], "./", GEMINI + "docs/cli/gemini-md.md"),
    row(".github/agents/tide.agent.md", ["copilot --agent tide", "tide"], ".github/agents/", COPILOT + "custom agents"),
    row(".github/agents/tide.agent.md", [], ".github/agents/", COPILOT + "user-invocable", md(HIDDEN)),
    row(".github/agents/tide.agent.md", ["tide"], ".github/agents/", COPILOT + "target vscode", md("target: vscode\n")),
    row(".github/agents/tide.agent.md", ["copilot --agent tide"], ".github/agents/", COPILOT + "target github-copilot",
        md("target: github-copilot\n")),
    row("agents/tide.agent.md", ["copilot --agent sea:tide", "tide"], ".github/agents/",
        "second-hand, from plugin authors", beside=plugin(".github/plugin/plugin.json")),
    row(".github/prompts/tide.prompt.md", ["/tide"], ".github/prompts/", COPILOT + "prompt files"),
    row(".github/skills/tide/SKILL.md", ["/tide"], ".github/skills/", COPILOT + "agent skills"),
    row(".github/skills/tide/SKILL.md", [], ".github/skills/", COPILOT + "user-invocable", md(HIDDEN)),
    row(".github/instructions/tide.instructions.md", [], ".github/instructions/", COPILOT + "custom instructions"),
    row(".github/copilot-instructions.md", [], ".github/", COPILOT + "custom instructions"),
    row(".codex/agents/tide.toml", ["Have tide <request>"], ".codex/agents/", "Codex manual: Subagents", ROLE),
    row(".codex/prompts/tide.md", [], "", CODEX + "removed in 0.117.0"),
    row(".codex/skills/tide/SKILL.md", ["$tide"], ".agents/skills/", "Codex manual: Skills"),
    row("skills/tide/SKILL.md", ["$sea:tide"], ".agents/skills/", CODEX + "namespace.rs, as quoted by others",
        beside=plugin(".codex-plugin/plugin.json")),
    row("skills/tide/SKILL.md", ["/sea:tide", "$sea:tide"], ".claude/skills/", CODEX + "namespace.rs, as quoted by others",
        beside=plugin(".codex-plugin/plugin.json", ".claude-plugin/plugin.json")),
    row(".agents/skills/tide/SKILL.md", ["/tide", "$tide", "$sea:tide"], ".agents/skills/", CODEX + "manifest.rs",
        beside={".codex-plugin/plugin.json": '{"name": "sea", "skills": "./.agents/skills"}'}),
    row(".agents/skills/tide/SKILL.md", ["/tide", "$tide"], ".agents/skills/", "each host's page on skills"),
    row(".agents/skills/tide/SKILL.md", ["$tide"], ".agents/skills/", COPILOT + "user-invocable", md(HIDDEN)),
    row("AGENTS.md", [], "./", "agents.md"),
    row(".cursor/agents/tide.md", ["/tide"], ".cursor/agents/", CURSOR + "Subagents"),
    row(".cursor/commands/tide.md", ["/tide"], ".cursor/commands/", CURSOR + "Commands"),
    row(".cursor/skills/tide/SKILL.md", ["/tide"], ".agents/skills/", CURSOR + "Skills"),
    row(".cursor/rules/tide.mdc", ["@tide"], ".cursor/rules/", CURSOR + "Rules"),
    row(".cursorrules", [], "./", CURSOR + "Rules"),
    row(".opencode/agents/tide.md", ["@tide <request>"], ".opencode/agents/", OPENCODE + "agents.mdx"),
    row(".opencode/agents/tide.md", ["opencode --agent tide"], ".opencode/agents/", OPENCODE + "cli.mdx", md("mode: primary\n")),
    row(".opencode/agents/tide.md", [], ".opencode/agents/", OPENCODE + "agents.mdx, hidden", md("hidden: true\n")),
    row(".opencode/agents/tide.md", [], ".opencode/agents/", OPENCODE + "agents.mdx, disable", md("disable: true\n")),
    row(".opencode/commands/db/tide.md", ["/db/tide"], ".opencode/commands/db/", OPENCODE + "config/command.ts", "Go on.\n"),
    row(".opencode/skills/tide/SKILL.md", ["/tide"], ".agents/skills/", OPENCODE + "the /skills dialog"),
    row(".qwen/agents/tide.md", ["Use the tide agent to <task>"], ".qwen/agents/", "Qwen Code manual: Subagents"),
    row(".qwen/commands/db/tide.md", ["/db:tide"], ".qwen/commands/db/", "Qwen Code manual: Commands"),
    row(".qwen/skills/tide/SKILL.md", ["/tide"], ".qwen/skills/", "Qwen Code manual: Skills"),
    row(".qwen/rules/tide.md", [], ".qwen/rules/", SECOND_HAND),
    row("QWEN.md", [], "./", "Qwen Code manual: Settings"),
    row(".kiro/agents/tide.json", ["kiro-cli chat --agent tide"], ".kiro/agents/", SECOND_HAND, '{"name": "tide"}'),
    row(".amazonq/cli-agents/tide.json", ["q chat --agent tide"], ".amazonq/cli-agents/",
        "aws/amazon-q-developer-cli: docs/agent-file-locations.md", '{"name": "tide"}'),
    row(".kiro/prompts/tide.md", ["@tide"], ".kiro/prompts/", SECOND_HAND),
    row(".kiro/skills/tide/SKILL.md", ["/tide"], ".kiro/skills/", SECOND_HAND),
    row(".kiro/steering/tide.md", ["#tide"], ".kiro/steering/", SECOND_HAND, md("inclusion: manual\n")),
    row(".clinerules/workflows/tide.md", ["/tide.md"], ".clinerules/workflows/", "Cline manual: Workflows"),
    row(".cline/skills/tide/SKILL.md", ["/tide"], ".cline/skills/", "Cline manual: Skills"),
    row(".clinerules/tide.md", [], ".clinerules/", "Cline manual: Rules"),
    row(".clinerules", [], "./", "Cline manual: Rules"),
    row(".devin/agents/tide.md", ["Use the tide agent to <task>"], ".devin/agents/", SECOND_HAND),
    row("skills/tide/SKILL.md", ["/sea:tide"], ".devin/skills/", "Devin manual: Plugins", beside=plugin(".devin-plugin/plugin.json")),
    row(".windsurf/workflows/tide.md", ["/tide"], ".windsurf/workflows/", SECOND_HAND),
    row(".devin/rules/tide.md", ["@tide"], ".devin/rules/", SECOND_HAND, md("trigger: manual\n")),
    row(".windsurfrules", [], "./", SECOND_HAND),
    row(".agent/workflows/tide.md", ["/tide"], ".agents/workflows/", SECOND_HAND),
    row(".agent/skills/tide/SKILL.md", ["/tide"], ".agents/skills/", SECOND_HAND),
    row(".agent/rules/tide.md", ["@tide"], ".agents/rules/", SECOND_HAND, md("trigger: manual\n")),
    row("expansion-packs/sea/agents/tide.md", ["/sea:agents:tide", "/BMad:agents:tide", "@tide"], "",
        BMAD + "v4, ide-setup.js", PERSONA, {"expansion-packs/sea/config.yaml": "name: sea\nslashPrefix: sea\n"}),
]
# fmt: on


@pytest.mark.parametrize(("path", "text", "beside", "calls", "home"), ROWS)
def test_what_is_typed_and_where_it_lies(path, text, beside, calls, home):
    [entry] = [entry for entry in catalog_of({path: text} | beside).entries if entry.path == path]
    assert ([call.text for call in entry.usage.invocations], entry.placement.home) == (calls, home)
