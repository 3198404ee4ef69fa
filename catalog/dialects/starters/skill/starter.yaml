label: Agent Skills
folder: .agents
portable: true
types:
  skill:
    path: skills/{name}/SKILL.md
    template: skill.md.j2
    started: loaded
    call: /{name}
    description_limit: 1024
