template:
  id: story-tmpl
  name: Story
  version: "1.0"
  output:
    format: markdown
    filename: docs/stories/{{number}}-{{slug}}.md
sections:
  - id: need
    title: Need
    instruction: Say who is waiting for this, and what they do today instead.
  - id: checks
    title: Checks
    type: numbered-list
    instruction: Give cases that dispatch can try, each with a ship, a berth and a time.
  - id: left-out
    title: Left out
    instruction: Name what this story does not cover.
