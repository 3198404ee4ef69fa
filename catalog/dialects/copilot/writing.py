"""How Copilot's definitions are written."""

from catalog.dialects.kit import writing
from catalog.dialects.kit.writing import Form, Placeholders, ServerForm, Writing

_EVERY_TOOL = {"tools": ("*",)}
_EDITOR_VARIABLES = "selection|selectedText|file|fileBasename|fileDirname|fileBasenameNoExtension|workspaceFolder\\w*"
# The sets come first, since the first tool with a role is the one that is written.
_ROLES = {
    "search": "search find list",
    "edit": "edit create",
    "web": "fetch web-search",
    "readFile": "read",
    **dict.fromkeys(("codebase", "textSearch"), "search"),
    "fileSearch": "find",
    "listDirectory": "list",
    "editFiles": "edit create",
    "createFile": "create",
    **dict.fromkeys(("runInTerminal", "runCommands", "terminalCommand"), "shell"),
    "fetch": "fetch",
    "runSubagent": "delegate",
}
WRITING = Writing(
    forms={
        "agent": Form(
            ".github/agents/{name}.agent.md",
            tools="list",
            callees_key="agents",
            skills_key="skills",
            model_key="model",
            manual=writing.ONLY_BY_HAND,
            settings={**writing.MENU_SETTINGS, "effort": "reasoning-effort"},
            guards=("hooks",),
            servers=ServerForm(
                "mcp-servers",
                local={"type": "local", **_EVERY_TOOL},
                http={"type": "http", **_EVERY_TOOL},
                sse={"type": "sse", **_EVERY_TOOL},
            ),
        ),
        "command": Form(
            ".github/prompts/{name}.prompt.md",
            header=("description",),
            tools="list",
            agent_key="agent",
            model_key="model",
            manual={},
            settings={"hint": "argument-hint"},
            guards=("mode",),
            placeholders=Placeholders(
                rf"\$\{{input:(?P<named>\w+)(?::[^}}\n]{{0,200}})?\}}|\$\{{(?P<variable>{_EDITOR_VARIABLES})\}}",
                arguments="${input:request}",
            ),
        ),
        "skill": writing.skill_form(".github")._replace(
            manual=writing.ONLY_BY_HAND, settings={**writing.MENU_SETTINGS, **writing.SKILL_SETTINGS}
        ),
        "instructions": Form(
            ".github/instructions/{name}.instructions.md",
            header=("description",),
            applies={"always": {"applyTo": "**"}, "files": {}, "model": {}},
            patterns_key="applyTo",
            patterns_as="line",
        ),
    },
    roles=_ROLES,
    server_tool="{server}/{tool}",
    whole_server="{server}/*",
    server_tool_pattern=r"(?P<server>[A-Za-z0-9_-]+)/(?P<tool>\*|[A-Za-z0-9_.-]+)",
)
