# What `catalog new` needs beyond a host's `writing` table; the keys are those of catalog/scaffold/starters.py.
# A host that has such a table is offered even with no entry here. One that has none needs a path and a template.

bmad:
  label: BMAD v4
  preferred: true
  other_folders: [bmad-core]
  # Later generations have no such folder, and do not load this form.
  needs_folder: true
  types:
    agent: {path: ".bmad-core/agents/{name}.md", template: bmad/agent.md.j2, syntax: YAML, started: adopted, call: "*run"}

claude:
  preferred: true
  input_pattern: '\$ARGUMENTS\b'
  other_tools: 'mcp__[A-Za-z0-9_-]+|(?:Bash|PowerShell|Read|Edit|WebFetch|Skill|Agent)\([^()\n]+\)'
  types:
    command: &command
      call: /{prefix}{name}
      # An embedded command fails unless a rule allows it, and one rule covers only a simple command.
      embeds_shell: '[^`$(){}*,;&|<>\\\n]+'
    agent: {call: "@agent-{prefix}{name}"}
    skill: *command

cline:
  types:
    command: {call: "/{name}.md"}

codex:
  types:
    skill: {call: "${name}"}

copilot:
  preferred: true
  folder_is_shared: true
  input_pattern: '\$\{input:request\}'
  types:
    # A link counts from the prompt file.
    command: {label: VS Code Copilot, file_link: "[{path}](../../{path})"}
    agent: {started: picked, call: "copilot --agent {name} --prompt", quotes_input: true}
    skill: {call: "/{name}"}

gemini:
  preferred: true
  fallback: true
  input_pattern: '\{\{\s*(?i:args)\s*\}\}'
  other_tools: 'discovered_tool_[A-Za-z0-9_]+'
  types:
    # A shell block in an inserted file is run too.
    command: {file_hazard: '!\{'}
    agent: {call: "@{name}"}
    skill: {call: "/{prefix}{name}"}

kiro:
  types:
    agent: {started: picked, call: "kiro-cli chat --agent {name}", quotes_input: true}

opencode:
  types:
    agent: {call: "@{name}"}

qwen:
  types:
    command: {file_hazard: '!\{'}

skill:
  label: Agent Skills
  preferred: true
  portable: true
  types:
    skill: {path: ".agents/skills/{name}/SKILL.md", template: skill/skill.md.j2, call: "/{name}", description_limit: 1024}
