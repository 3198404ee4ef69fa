"""How Qwen Code's definitions are written."""

from catalog.dialects.kit import writing
from catalog.dialects.kit.writing import Form, Placeholders, ServerForm, Writing

WRITING = Writing(
    forms={
        "agent": Form(
            ".qwen/agents/{name}.md",
            tools="list",
            model_key="model",
            settings={"max_turns": "maxTurns", "background": "background"},
            guards=("hooks",),
            servers=ServerForm("mcpServers", url_key="httpUrl"),
            placeholders=Placeholders(
                r"\$\{(?P<variable>task_prompt|hook_context|extensionPath)\}", escapes=writing.NO_INPUTS
            ),
        ),
        "command": Form(
            ".qwen/commands/{name}.md",
            header=("description",),
            nests=True,
            manual=writing.ONLY_BY_HAND,
            placeholders=writing.BRACES,
        ),
        "skill": writing.skill_form(".qwen"),
        "instructions": writing.shared_instructions("QWEN.md", imports=True),
    },
    packages=("qwen-extension.json",),
    models=r"qwen[a-z0-9.-]+",
    roles={"skill": "skill"},
    idle_tool="todo_write",
    server_tool="mcp__{server}__{tool}",
    whole_server="mcp__{server}",
    server_tool_pattern=r"mcp__(?P<server>[A-Za-z0-9_-]+?)(?:__(?P<tool>\*|[A-Za-z0-9_-]+))?",
)
