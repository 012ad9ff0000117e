# Checked with actionlint, and never run: the project has not been on GitHub yet.
# Started by hand, it builds and tries the packages, and publishes nothing.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

env:
  GALLIUM_DRIVER: llvmpipe

jobs:
  linux:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    # Debian 12, so that the packages run on older systems than the runner's. The tests mount /proc.
    container:
      image: python:3.11-bookworm
      options: --privileged --init
    steps:
      - uses: actions/checkout@v5
      - run: python tools/dev.py package deb tarball
      - run: python tools/dev.py package test
      - uses: actions/upload-artifact@v7
        with:
          name: linux
          path: dist

  others:
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest, macos-15-intel]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - if: runner.os == 'Windows'
        run: choco install nsis --yes --no-progress
      - run: python tools/dev.py package
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.system }}
          path: dist
      # The Windows runners have no OpenGL 3.3. It comes after the build, so none of it is packed.
      - if: runner.os == 'Windows'
        uses: ssciwr/setup-mesa-dist-win@v3
      - run: python tools/dev.py package test

  publish:
    if: github.event_name == 'push'
    needs: [linux, others]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v7
        with:
          path: dist
          merge-multiple: true
      - run: python3 -m tools.bundle.release "$GITHUB_REF_NAME" > notes.md
      - run: gh release create "$GITHUB_REF_NAME" dist/* --verify-tag --notes-file notes.md
        env:
          GH_TOKEN: ${{ github.token }}
