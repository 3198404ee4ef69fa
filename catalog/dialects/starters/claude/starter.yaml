label: Claude Code
folder: .claude
packages: [.claude-plugin/plugin.json]
input_pattern: '\$ARGUMENTS\b'
server_tool:
  pattern: 'mcp__(?P<server>[A-Za-z0-9_-]+?)__(?P<tool>\*|[A-Za-z0-9_-]+)'
  written: "mcp__{server}__{tool}"
other_tools: 'mcp__[A-Za-z0-9_-]+|(?:Bash|PowerShell|Read|Edit|WebFetch|Skill|Agent)\([^()\n]+\)'
types:
  command: &command
    path: commands/{name}.md
    template: command.md.j2
    tools: approve
    takes_model: true
    started: typed
    call: /{prefix}{name}
    placeholders: {input: $ARGUMENTS, file: "@path", shell: "!`command`"}
    # An embedded command fails unless a rule allows it, and one rule covers only a simple command.
    embeds_shell: '[^`$(){}*,;&|<>\\]+'
    shell_rule: Bash({command})
    escapes:
      - ['(?<!\S)!`', '\\!`']
      - ['```!', '``` !']
      - ['(?<!\\)\$(?=\d)', '\\$']
  agent:
    path: agents/{name}.md
    template: agent.md.j2
    tools: restrict
    takes_model: true
    started: delegated
    call: "@agent-{prefix}{name}"
  skill:
    <<: *command
    path: skills/{name}/SKILL.md
    template: skill.md.j2
    started: loaded
    description_limit: 1024
