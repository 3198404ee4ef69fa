slashPrefix: Harbour
storyLocation: docs/stories
