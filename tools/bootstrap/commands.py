"""What `play` and `test` do."""

import os
import subprocess
import sys
from pathlib import Path

from tools.bootstrap import debian
from tools.bootstrap.environment import ROOT, SetupError, lacks_venv, prepare, say

CHECKS = [
    ["ruff", "check"],
    ["ruff", "format", "--check"],
    # A cache each, or every run would throw away the last one's.
    *(
        ["mypy", f"--platform={platform}", f"--cache-dir=.mypy_cache/{platform}"]
        for platform in ("linux", "win32", "darwin")
    ),
    ["lint-imports"],
    ["pytest"],
]


def main(arguments: list[str], usage: str) -> int:
    try:
        match arguments:
            case ["play", *rest]:
                return _play(rest)
            case ["test", *rest]:
                return _test(rest)
            case ["-h" | "--help"]:
                print(usage)
                return 0
            case _:
                say(usage)
                return 2
    except SetupError as error:
        say(str(error))
        return 1
    except KeyboardInterrupt:
        return 130


def _environment(name: str, extra: str | None = None) -> Path:
    if lacks_venv() and debian.is_here():
        debian.install([debian.VENV])
    return prepare(name, extra)


def _play(arguments: list[str]) -> int:
    python = _environment("play")
    if debian.is_here():
        try:
            debian.install(debian.GAME)
        except SetupError as error:
            # Graphics drivers may have come some other way, and not every command opens a window.
            say(str(error))
    command = [str(python), "-m", "lantern", *arguments]
    if sys.platform != "win32":
        # In our place, so that Ctrl+C and other signals reach the game alone.
        os.execv(python, command)
    return subprocess.call(command)


def _test(arguments: list[str]) -> int:
    if debian.is_here():
        debian.install([*debian.TESTS, debian.VENV] if lacks_venv() else debian.TESTS)
    elif sys.platform == "linux":
        say(f"The tests need this system's equivalents of Debian's: {' '.join(debian.TESTS)}")
    programs = _environment("test", "dev").parent
    environment = {**os.environ, "PATH": f"{programs}{os.pathsep}{os.environ.get('PATH', '')}"}
    failed = []
    # Every check runs, so that one run shows all that is wrong.
    for program, *options in [["pytest", *arguments]] if arguments else CHECKS:
        name = " ".join([program, *options])
        say(f"\n== {name}")
        if subprocess.call([programs / program, *options], cwd=ROOT, env=environment):
            failed.append(name)
    if failed:
        say(f"\nFailed: {'; '.join(failed)}")
    return 1 if failed else 0
