# Pushing a tag such as v1.2.3 publishes winded.zip and module.json as a release.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: write

jobs:
  release:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - name: Check that the tag names the module's version
        run: test "$GITHUB_REF_NAME" = "v$(jq -r .version foundry-module/module.json)"
      - run: pip install .
      # Foundry looks for updates at the manifest's address, so that has to name the latest release.
      - run: winded package -o dist --url "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/releases/latest/download"
      - run: gh release create "$GITHUB_REF_NAME" dist/winded.zip dist/module.json --verify-tag --notes "See CHANGELOG.md."
        env:
          GH_TOKEN: ${{ github.token }}
