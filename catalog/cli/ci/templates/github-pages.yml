name: Publish the agent catalogue

on:
  push:
    branches: [<branch>]
  workflow_dispatch:

permissions: {}

concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      contents: read
      pages: read # to learn the site's address
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0 # for each entry's recent changes
          persist-credentials: false
          submodules: <submodules> # true if `sources` names one
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - id: pages
        uses: actions/configure-pages@v6
      - name: Build
        env:
          CATALOG_PACKAGE: <package>
          CATALOG_ROOT: <root>
          SITE_URL: ${{ steps.pages.outputs.base_url }}
        run: |
          pip install "$CATALOG_PACKAGE"
          catalog fetch "$CATALOG_ROOT"
          catalog build "$CATALOG_ROOT" --out "$RUNNER_TEMP/site" --site-url "$SITE_URL"
      - uses: actions/upload-pages-artifact@v5
        with:
          include-hidden-files: true # the index of skills is in .well-known/
          path: ${{ runner.temp }}/site

  deploy:
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      pages: write
      id-token: write # proves to Pages which workflow deploys
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5
