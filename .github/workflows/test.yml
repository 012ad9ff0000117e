# Checked with actionlint, and never run: the project has not been on GitHub yet.
name: Test and build

on: [push, pull_request, workflow_dispatch]

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, windows-latest, macos-latest]
        python: ["3.11", "3.14"]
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
      - if: runner.os != 'Linux'
        run: python tools/dev.py test

  installer:
    runs-on: windows-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.14"
      - run: choco install nsis --yes --no-progress
      - run: python -m tools.bundle
      - name: Install it, and check a game with it
        run: |
          Start-Process -Wait (Get-Item dist/*-setup.exe) /S
          & "$env:LOCALAPPDATA/Programs/Triad Lantern/lantern.exe" verify tests/samples/eight-seats.jsonl
      - uses: actions/upload-artifact@v4
        with:
          name: installer
          path: dist/*-setup.exe
          if-no-files-found: error
