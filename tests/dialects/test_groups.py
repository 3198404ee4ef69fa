"""Every entry of a file belongs to the plugin that holds the file."""

import pytest

from catalog.config import Config
from catalog.session import analyze
from catalog.tree.overlay import MemoryTree

AGENT = "---\nname: pilot\ndescription: Steers.\n{key}:\n  charts:\n    command: charts\n---\nSteer the ship home.\n"


@pytest.mark.parametrize(
    ("manifest", "key"), [("gemini-extension.json", "mcp_servers"), ("qwen-extension.json", "mcpServers")]
)
def test_a_server_that_a_plugins_agent_declares_is_in_that_plugin(manifest: str, key: str) -> None:
    files = {f"kit/{manifest}": '{"name": "harbour", "version": "1.0.0"}', "kit/agents/pilot.md": AGENT.format(key=key)}
    catalog = analyze(MemoryTree({path: text.encode() for path, text in files.items()}), Config())
    groups = {entry.name: entry.group for entry in catalog.entries if entry.path}
    assert groups == {"harbour": "harbour", "pilot": "harbour", "charts": "harbour"}
