workflow:
  id: request-to-release
  name: Request to release
  description: The path of one change to the booking service, from a dispatcher's request to a cleared release.
  type: brownfield
  sequence:
    - step: Write the story
      agent: planner
      uses: story-tmpl
      creates: story.md
    - step: Build it
      agent: developer
      task: build-story
      requires: story.md
    - step: Pick a window
      agent: release-keeper
      task: pick-release-window
    - step: Clear the release
      agent: release-keeper
      uses: release-checklist
