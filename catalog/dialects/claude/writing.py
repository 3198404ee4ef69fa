"""How Claude Code's definitions are written."""

from catalog.dialects.kit import writing
from catalog.dialects.kit.writing import Escape, Form, Placeholders, ServerForm, Writing

_VARIABLE = r"\$\{(?P<variable>CLAUDE_[A-Z_]+|user_config\.\w+)\}"
_PLACEHOLDERS = Placeholders(
    pattern="|".join(
        (
            r"\$(?<!\\\$)(?:ARGUMENTS\[(?P<position>\d{1,2})\]|ARGUMENTS\b(?P<arguments>)|(?P<position2>\d)(?!\w|[.,]\d))",
            writing.BACKTICK_SHELL,
            r"```!\n(?P<shell2>[^`]+)```",
            writing.BARE_FILE,
            _VARIABLE,
        )
    ),
    arguments="$ARGUMENTS",
    position="$%s",
    first_position=0,
    shell="!`%s`",
    shell_fits=r"[^`\n]+",
    shell_runs="by-rule",
    file="@%s",
    escapes=(writing.NO_BACKTICK_SHELL, Escape("```!", "```!", "``` !"), Escape("$", r"\$(?<!\\\$)(?=\d)", r"\\$")),
)
_COMMAND = Form(
    ".claude/commands/{name}.md",
    header=("description",),
    nests=True,
    approved_key="allowed-tools",
    agent_key="agent",
    with_agent={"context": "fork"},
    model_key="model",
    manual=writing.ONLY_BY_HAND,
    settings={**writing.MENU_SETTINGS, "effort": "effort"},
    guards=("hooks",),
    placeholders=_PLACEHOLDERS,
)
WRITING = Writing(
    forms={
        "agent": Form(
            ".claude/agents/{name}.md",
            tools="line",
            skills_key="skills",
            model_key="model",
            settings={"max_turns": "maxTurns", "effort": "effort", "background": "background"},
            guards=("hooks", "isolation"),
            servers=ServerForm("mcpServers", in_list=True, http={"type": "http"}, sse={"type": "sse"}),
            placeholders=Placeholders(_VARIABLE),
        ),
        "command": _COMMAND,
        "skill": _COMMAND._replace(
            path=".claude/skills/{name}/SKILL.md",
            header=("name", "description"),
            nests=False,
            description_limit=1024,
            settings={**_COMMAND.settings, **writing.SKILL_SETTINGS},
        ),
        "instructions": Form(
            ".claude/rules/{name}.md",
            header=(),
            applies={"always": {}, "files": {}},
            patterns_key="paths",
            # Imports from the project are known by their references. One from the home folder has none.
            placeholders=Placeholders(r"@(?<!\S@)(?P<file>~/[\w./-]*\w)", file="@%s", file_fits=r"~?[\w./-]+"),
        ),
    },
    packages=(".claude-plugin/plugin.json",),
    models=r"sonnet|opus|haiku|fable|claude-[a-z0-9-]+",
    roles={"Glob": "find list", "LS": "list", "Skill": "skill"},
    idle_tool="TodoWrite",
    server_tool="mcp__{server}__{tool}",
    whole_server="mcp__{server}",
    server_tool_pattern=r"mcp__(?P<server>[A-Za-z0-9_-]+?)(?:__(?P<tool>\*|[A-Za-z0-9_-]+))?",
    plugin_server="mcp__plugin_{plugin}_{server}",
    limited_tool="{tool}({pattern})",
)
