label: Gemini CLI
folder: .gemini
packages: [gemini-extension.json]
fallback: true
input_pattern: '\{\{\s*(?i:args)\s*\}\}'
server_tool:
  pattern: 'mcp_(?P<server>[A-Za-z0-9.:-]+)_(?P<tool>\*|[A-Za-z0-9][A-Za-z0-9_.:-]*)'
  written: "mcp_{server}_{tool}"
other_tools: 'discovered_tool_[A-Za-z0-9_]+'
types:
  command:
    path: commands/{name}.toml
    template: command.toml.j2
    syntax: TOML
    started: typed
    call: /{name}
    placeholders: {input: "{{args}}", file: "@{path}", shell: "!{command}"}
    # Files are inserted first, even from inside a shell block.
    embeds_shell: '(?!.*[@!]\{).+'
    # A shell block in an inserted file is run too.
    file_hazard: '!\{'
    escapes:
      # The host has no escape of its own. Markdown and the shell both read `\{` as `{`.
      - ['([!@])\{', '\1\\{']
      - ['(?<!\S)!`', '\\!`']
  agent:
    path: agents/{name}.md
    template: agent.md.j2
    tools: restrict
    takes_model: true
    started: delegated
    call: "@{name}"
    escapes:
      # `${word}` loads, and then fails when the agent is run.
      - ['\$\{(\w+)\}(?!\w)', '$\1']
      - ['\$\{(\w+)\}', '${\1:-}']
  skill:
    path: skills/{name}/SKILL.md
    template: skill.md.j2
    started: loaded
    call: /{prefix}{name}
    description_limit: 1024
