name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # A Linux build carries its machine's SQLite, so an older Linux gives an executable that runs on more.
        os: [ubuntu-22.04, ubuntu-22.04-arm, macos-15, macos-15-intel, windows-2022]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: denoland/setup-deno@v2
        with:
          deno-version: 2.9.6
      - run: deno task release
      - name: Run what was built
        run: |
          mkdir unpacked
          tar -xzf dist/release/*.tar.gz -C unpacked --strip-components 1
          unpacked/doberman version
          unpacked/doberman demo
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: dist/release/

  publish:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          ls "doberman-${GITHUB_REF_NAME#v}"-*.tar.gz # Fails if the tag is not the version in deno.json.
          sha256sum --check ./*.sha256
          gh release create "$GITHUB_REF_NAME" --draft --generate-notes ./*
