"""How Kiro's agents are written. Its steering, prompts and skills are not known first-hand, so they have no form."""

from catalog.dialects.kit.writing import Form, ServerForm, Writing

WRITING = Writing(
    forms={
        "agent": Form(
            ".kiro/agents/{name}.md",
            tools="list",
            model_key="model",
            guards=("hooks", "excludedTools"),
            servers=ServerForm("mcpServers"),
        )
    },
    # In a Markdown agent, each of these tags stands for a whole class of tools.
    roles={"read": "read list find search", "write": "create edit", "web": "fetch web-search"},
    idle_tool="thinking",
    server_tool="@{server}/{tool}",
    whole_server="@{server}",
    server_tool_pattern=r"@(?!(?:builtin|mcp)(?:/|$))(?P<server>[A-Za-z0-9_-]+)(?:/(?P<tool>\*|[A-Za-z0-9_-]+))?",
    imports="#[[file:%s]]",
)
