label: Copilot
folder: .github
folder_is_shared: true
input_pattern: '\$\{input:request\}'
server_tool:
  pattern: '(?P<server>[A-Za-z0-9_.-]+)/(?P<tool>\*|[A-Za-z0-9_.-]+)'
  written: "{server}/{tool}"
types:
  command:
    path: prompts/{name}.prompt.md
    template: command.md.j2
    label: VS Code Copilot
    tools: restrict
    takes_model: true
    started: typed
    call: /{name}
    placeholders: {input: "${input:request}", file: "[name](path)"}
  agent:
    path: agents/{name}.agent.md
    template: agent.md.j2
    tools: restrict
    takes_model: true
    started: picked
    call: copilot --agent {name} --prompt
    quotes_input: true
  skill:
    path: skills/{name}/SKILL.md
    template: skill.md.j2
    started: loaded
    call: /{name}
    description_limit: 1024
