"""Claude Code's tools, and the patterns that its tool lists allow."""

import re
from dataclasses import replace

from catalog.dialects.claude.references import refer_to_agent, refer_to_skill
from catalog.dialects.kit.reader import Reader
from catalog.dialects.kit.tools import counterpart, listed, table
from catalog.model import CAPABILITIES, Span, ToolUse
from catalog.syntax.document import Document

_MAIN_ONLY = "it is never given to a subagent"
_RETIRED = "current versions no longer have it"

TOOLS = table(
    ("Read", "read", "Opens a file.", "read"),
    ("Glob", "read", "Finds files by a name pattern.", "find"),
    ("Grep", "read", "Searches inside files.", "search"),
    ("LSP", "read", "Asks a language server for definitions, references and diagnostics."),
    ("ListMcpResourcesTool ReadMcpResourceTool", "read", "Lists or opens MCP resources."),
    ("Write", "write", "Creates or replaces a file.", "create"),
    ("Edit", "write", "Changes part of a file.", "edit"),
    ("NotebookEdit", "write", "Changes a Jupyter cell."),
    ("EnterWorktree ExitWorktree", "write", "Moves into or out of a separate git worktree."),
    ("Bash", "shell", "Runs a shell command.", "shell"),
    ("PowerShell", "shell", "Runs a PowerShell command."),
    ("Monitor", "shell network", "Streams the output of a background command or a WebSocket."),
    ("WebFetch", "network", "Retrieves a URL.", "fetch"),
    ("WebSearch", "network", "Searches the web.", "web-search"),
    ("Artifact", "network", "Publishes a page on claude.ai."),
    ("PushNotification SendUserFile", "network", "Sends the user a notice or a file."),
    ("ShareOnboardingGuide", "network", "Uploads ONBOARDING.md."),
    ("RemoteTrigger", "network delegate", "Manages and starts cloud routines."),
    ("Agent", "delegate", "Starts a subagent.", "delegate", "subagent_type"),
    ("Workflow", "delegate", "Runs a script that drives many subagents.", "", "", _MAIN_ONLY),
    ("SendMessage ListAgents", "delegate", "Messages or lists running agents."),
    ("Skill", "delegate", "Runs a skill or command."),
    ("TodoWrite", "", "Keeps a to-do list.", "todo"),
    ("TaskCreate TaskGet TaskList TaskUpdate", "", "Works on the task list."),
    ("TaskOutput", "", "Reads the output of a background job.", "", "", _MAIN_ONLY),
    ("TaskStop", "", "Ends a background job."),
    ("CronCreate CronDelete CronList", "", "Manages scheduled prompts."),
    ("ScheduleWakeup", "", "Schedules the next turn.", "", "", _MAIN_ONLY),
    ("AskUserQuestion", "", "Puts a multiple-choice question to the user.", "ask", "", _MAIN_ONLY),
    ("EnterPlanMode ExitPlanMode", "", "Enters or leaves planning.", "", "", _MAIN_ONLY),
    ("ToolSearch", "", "Loads deferred tools."),
    ("WaitForMcpServers", "", "Waits for MCP servers to start.", "", "", _MAIN_ONLY),
    ("ReportFindings", "", "Returns review findings as data."),
    ("EndConversation", "", "Closes the conversation.", "", "", _MAIN_ONLY),
    ("LS", "read", "Listed a folder, in older versions."),
    ("NotebookRead", "read", "Opened a Jupyter notebook, in older versions."),
    ("TeamCreate TeamDelete", "delegate", "Managed an agent team, in older versions.", "", "", _RETIRED),
)
_RENAMED = {
    "Task": "Agent",
    "BashOutput": "TaskOutput",
    "KillShell": "TaskStop",
    "KillBash": "TaskStop",
    "MultiEdit": "Edit",
    "SlashCommand": "Skill",
}
_PATTERN = re.compile(r"([^(]+?)\s*(?:\((.*)\))?", re.DOTALL)


def read_tools(reader: Reader, document: Document, key: str, *, subagent: bool) -> tuple[ToolUse, ...] | None:
    if document.get(key) is None:
        return None
    items = list(listed(document, key, spaces=not subagent))
    known = [_use(reader, text, span, document, subagent) for text, span in items]
    fatal = subagent and not any(known)
    outcome = "and with no tool left the agent refuses to start" if fatal else "it is left out"
    return tuple(
        use
        or reader.unknown_tool(
            text, span, "error" if fatal else "warning", f"it is left out, {outcome}" if fatal else outcome, _hint(text)
        )
        for use, (text, span) in zip(known, items, strict=True)
    )


def _hint(text: str) -> str:
    """The right spelling of a list that lacks its commas, or of a pattern whose tool is misspelt."""
    words = text.split()
    if len(words) > 1 and all(word in TOOLS for word in words):
        return ", ".join(words)
    name, bracket, rest = text.partition("(")
    near = counterpart(name, TOOLS)[0] if bracket and name not in TOOLS else ()
    return f"{near[0]}({rest}" if near else ""


def denied_tools(reader: Reader, document: Document, key: str) -> set[str]:
    denied = set()
    for text, span in listed(document, key, spaces=reader.claim.kind != "agent"):
        name = text.partition("(")[0].strip()
        if name not in TOOLS and name not in _RENAMED and not name.startswith("mcp__") and name != "*":
            reader.unknown_tool(text, span, "warning", "nothing is taken away", _hint(text))
        denied.add(text if text == "MultiEdit" else _RENAMED.get(text, text))
    return denied


def agent_tools(reader: Reader, document: Document) -> tuple[tuple[ToolUse, ...] | None, set[str]]:
    """The allow-list, and the capabilities that are left once `disallowedTools` and `memory` have had their say."""
    denied = denied_tools(reader, document, "disallowedTools")
    uses = read_tools(reader, document, "tools", subagent=True) if document.problem is None else None
    if uses is not None:
        uses = tuple(
            replace(use, refusal="`disallowedTools` takes it away") if use.tool in denied else use for use in uses
        )
    if uses is None or any(use.text == "*" for use in uses):
        # Denying Write and Edit is how authors make an agent read-only, so rarer tools of a class do not count.
        held = {
            capability
            for tool in TOOLS.values()
            if tool.role and tool.name not in denied
            for capability in tool.capabilities
        }
    else:
        held = {capability for use in uses if not use.refusal for capability in use.capabilities}
    return uses, held | ({"read", "write"} if document.text("memory") else set())


def _use(reader: Reader, text: str, span: Span, document: Document, subagent: bool) -> ToolUse | None:
    pattern = _PATTERN.fullmatch(text)
    name = _RENAMED.get(pattern[1], pattern[1]) if pattern else text
    if text == "*":
        return ToolUse(text=text, span=span, capabilities=CAPABILITIES)
    if name.startswith("mcp__"):
        server = re.sub(r"^(?:plugin_[^_]+|claude_ai)_", "", name.split("__")[1])
        if name == "mcp__*":
            message = "`mcp__*` works in a deny-list only, and allows nothing here"
            reader.fault("ignored-setting", "warning", span, message, "Name each server, as in `mcp__harbour`.")
        return ToolUse(text=text, span=span, server=server if server.strip("*") else None)
    if not pattern or name not in TOOLS:
        return None
    for match in re.finditer(r"[^,\s][^,]*", pattern[2] or "") if name in ("Agent", "Skill") else ():
        target = match[0].strip().removesuffix("*").strip().rstrip(":").lstrip("/")
        start = span.start + pattern.start(2) + match.start()
        if target and "*" not in target and not (match[0].strip().endswith("*") and target.endswith("-")):
            place = reader.source.span(start, start + len(target)) if reader.text.startswith(target, start) else span
            if name == "Agent":
                refer_to_agent(reader, target, place, declared=True)
            else:
                refer_to_skill(reader, target, place)
    caveat = TOOLS[name].caveat
    allowed = not subagent or (name == "ExitPlanMode" and document.text("permissionMode") == "plan")
    return reader.builtin_tool(text, span, name, "" if allowed and caveat == _MAIN_ONLY else caveat)
