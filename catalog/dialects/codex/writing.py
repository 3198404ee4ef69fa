"""How Codex's definitions are written. A project has no commands, so a command becomes a skill."""

from catalog.dialects.kit import writing
from catalog.dialects.kit.writing import Form, ServerForm, Writing

WRITING = Writing(
    forms={
        "agent": Form(
            ".codex/agents/{name}.toml",
            "developer_instructions",
            tools="modes",
            model_key="model",
            settings={"effort": "model_reasoning_effort"},
            servers=ServerForm("mcp_servers", passed_key="env_vars"),
        ),
        "skill": writing.skill_form(".agents")._replace(
            manual={}, manual_file=("agents/openai.yaml", "policy:\n  allow_implicit_invocation: false\n")
        ),
        "instructions": writing.shared_instructions("AGENTS.md"),
    },
    models=r"gpt-5[a-z0-9.-]*",
    # Not `features.shell_tool`: Codex reads files through its shell.
    modes=("sandbox_mode",),
)
