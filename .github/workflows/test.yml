# Checked with actionlint, and never run: the project has not been on GitHub yet.
name: Test

on: [push, pull_request, workflow_dispatch]

env:
  GALLIUM_DRIVER: llvmpipe

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, windows-latest, macos-latest]
        python: ["3.11", "3.15"]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      # As root, to install the system packages and to make the lab's network namespaces.
      - if: runner.os == 'Linux'
        run: sudo --preserve-env=CI "$(command -v python)" tools/dev.py test
      # The Windows runners have no OpenGL 3.3 of their own.
      - if: runner.os == 'Windows'
        uses: ssciwr/setup-mesa-dist-win@v3
      - if: runner.os != 'Linux'
        run: python tools/dev.py smoke
      - if: runner.os != 'Linux'
        run: python tools/dev.py test
