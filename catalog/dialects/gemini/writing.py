"""How Gemini CLI's definitions are written."""

from catalog.dialects.kit import writing
from catalog.dialects.kit.writing import Form, Placeholders, ServerForm, Writing

WRITING = Writing(
    forms={
        "agent": Form(
            ".gemini/agents/{name}.md",
            tools="list",
            model_key="model",
            settings={"title": "display_name", "temperature": "temperature", "max_turns": "max_turns"},
            servers=ServerForm("mcp_servers", http={"type": "http"}, sse={"type": "sse"}),
            placeholders=Placeholders(
                r"\$\{(?P<variable>query|cliVersion|activeModel|today|extensionPath)\}", escapes=writing.NO_INPUTS
            ),
        ),
        "command": Form(
            ".gemini/commands/{name}.toml",
            "prompt",
            ("description",),
            nests=True,
            manual={},
            placeholders=writing.BRACES,
        ),
        "skill": writing.skill_form(".gemini"),
        "instructions": writing.shared_instructions("GEMINI.md", imports=True),
    },
    packages=("gemini-extension.json",),
    models=r"gemini-[a-z0-9.-]+",
    roles={"activate_skill": "skill"},
    server_tool="mcp_{server}_{tool}",
    whole_server="mcp_{server}_*",
    server_tool_pattern=r"mcp_(?P<server>[A-Za-z0-9.:-]+)_(?P<tool>\*|[A-Za-z0-9][A-Za-z0-9_.:-]*)",
)
