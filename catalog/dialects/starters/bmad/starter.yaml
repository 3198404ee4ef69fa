label: BMAD v4
folder: .bmad-core
other_folders: [bmad-core]
# Later generations have no such folder, and do not load this form.
needs_folder: true
types:
  agent:
    path: agents/{name}.md
    template: agent.md.j2
    syntax: YAML
    started: adopted
    call: "*run"
