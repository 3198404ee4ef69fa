name: Agent catalogue

on: pull_request

permissions: {}

concurrency:
  group: catalog-${{ github.ref }}
  cancel-in-progress: true

jobs:
  report:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      contents: read
      pull-requests: write # for the comment
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 2 # the merge commit, and the base that it was made on
          persist-credentials: false
          submodules: false # true if `sources` names one
      - uses: ./ # in another repository: OWNER/REPOSITORY@TAG
        with:
          root: "."
          fail-on: errors # or: warnings, gains, silenced
