# Any file may be a definition, so none of these filters by name. Each run reads the whole tree: one run is enough.
# --pre-commit must come first. It tells the user's `args` from a file whose name starts with `-`.
- id: catalog-check
  name: Check agent definitions
  description: Reports on the files being committed, with references resolved against the whole tree.
  entry: catalog check --pre-commit
  language: python
  require_serial: true

- id: catalog-fix
  name: Mend agent definitions
  description: Mends what is safe to mend in the files being committed, and reports what is left.
  entry: catalog check --pre-commit --fix
  language: python
  require_serial: true

- id: catalog-check-all
  name: Check all agent definitions
  description: Reports on the whole tree, so it also sees what a deleted or renamed file breaks.
  entry: catalog check --pre-commit
  language: python
  pass_filenames: false
  always_run: true

- id: catalog-check-new
  name: Check what this commit does to agent definitions
  description: Reports what the commit breaks, in any file, and leaves older findings alone.
  entry: catalog check --pre-commit --base HEAD
  language: python
  pass_filenames: false
  always_run: true
