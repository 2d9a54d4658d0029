name: Build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    runs-on: ubuntu-latest
    # .ci/run installs Debian's packages.
    container:
      image: rust:1.95-bookworm
      options: --init
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: .ci/run
      - name: Add the licences to the site
        run: |
          cp LICENSE dist/
          python3 scripts/licences.py wasm32-unknown-unknown >dist/THIRD-PARTY-LICENSES.txt
      - uses: actions/upload-pages-artifact@v3
        with:
          path: dist

  archive:
    strategy:
      fail-fast: false
      matrix:
        # The older Ubuntu, so that the program asks for an older C library.
        system: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    steps:
      # A replay holds its level's text, so that must be the same bytes on every system.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal --no-self-update && rustup default 1.95
      - run: ./build.sh archive
      - name: Verify the released replays on this system
        run: for replay in tests/fixtures/replays/*.replay; do target/release/graveyard-shift replay "$replay" --verify; done
      - uses: actions/upload-artifact@v4
        with:
          name: graveyard-shift-${{ matrix.system }}
          path: target/archives/*
          if-no-files-found: error

  publish:
    if: github.ref == 'refs/heads/main'
    needs: test
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v4
