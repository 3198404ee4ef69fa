site_name: catalog
docs_dir: site_src
use_directory_urls: false
theme: catalog

plugins:
  - catalog:
      root: examples
      policy:
        - {name: owned, where: {kind: agent}, require: [owner]}
        - {name: known-hosts, allow: {contacts: ["*.example.org", "*.example"]}}

nav:
  - Start: index.md
  - Use:
      - Checking: checking.md
      - Fixing: fixing.md
      - Access: access.md
      - The site: site.md
      - Search: search.md
      - Routing and cost: routing.md
      - Pull-request reports: pull-requests.md
      - CI and hooks: ci.md
      - For a whole team: teams.md
      - Discovery and MCP: discovery.md
      - New definitions: new.md
      - Porting to another host: port.md
      - Renaming and retiring: renaming.md
  - Hosts:
      - All hosts: hosts/index.md
      - Antigravity: hosts/antigravity.md
      - BMAD: hosts/bmad.md
      - Claude Code: hosts/claude.md
      - Cline: hosts/cline.md
      - Codex: hosts/codex.md
      - Copilot: hosts/copilot.md
      - CrewAI: hosts/crewai.md
      - Cursor: hosts/cursor.md
      - Devin and Windsurf: hosts/devin.md
      - Gemini CLI: hosts/gemini.md
      - Kiro: hosts/kiro.md
      - OpenCode: hosts/opencode.md
      - Qwen Code: hosts/qwen.md
      - Agent Skills: hosts/skill.md
  - Reference:
      - Configuration: configuration.md
      - "*.catalog.yaml": notes.md
      - Python API: api.md
      - Limits: limits.md
      - Accuracy: accuracy.md
      - Speed: speed.md
      - Design: design.md
