"""How OpenCode's definitions are written."""

from catalog.dialects.kit import writing
from catalog.dialects.kit.writing import Form, Placeholders, Writing

WRITING = Writing(
    forms={
        "agent": Form(
            ".opencode/agents/{name}.md",
            header=("description",),
            fixed={"mode": "subagent"},
            tools="rules",
            tools_key="permission",
            model_key="model",
            settings={"temperature": "temperature", "max_turns": "steps"},
            guards=("disable", "disabled"),
        ),
        "command": Form(
            ".opencode/commands/{name}.md",
            header=("description",),
            nests=True,
            agent_key="agent",
            model_key="model",
            manual={},
            placeholders=Placeholders(
                r"\$(?:ARGUMENTS\b(?P<arguments>)|(?P<position>[1-9])(?!\w|[.,]\d))|!`(?P<shell>[^`\n]+)`|"
                + writing.BARE_FILE,
                arguments="$ARGUMENTS",
                position="$%s",
                shell="!`%s`",
                shell_fits=r"[^`\n]+",
                shell_runs="unasked",
                file="@%s",
                # It acts on the mark even inside a word, and has no escape.
                escapes=(writing.Escape("!`", r"!`(?=[^`]+`)", "! `"),),
            ),
        ),
        "skill": writing.skill_form(".opencode"),
        "instructions": writing.shared_instructions("AGENTS.md"),
    },
    models=r"[a-z][\w.-]*/\S+",
    roles={"edit": "edit create", "skill": "skill"},
    server_tool="{server}_{tool}",
    whole_server="{server}_*",
    server_tool_pattern=r"(?P<server>[A-Za-z0-9-]+)_(?P<tool>\*|[A-Za-z0-9_-]+)",
    main_tools=("read", "edit", "bash", "webfetch", "task"),
    every_server_tool="*_*",
)
