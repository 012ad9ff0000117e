"""The commands of tools/dev.py: `play`, `test`, `smoke`, `package`, `translations` and `wine`."""

import os
import platform
import subprocess
import sys
from pathlib import Path

from tools.bootstrap import debian, testing
from tools.bootstrap.environment import ROOT, SetupError, lacks_venv, prepare_venv, print_status


def main(arguments: list[str], usage: str) -> int:
    try:
        match arguments:
            case ["play", *rest]:
                return _play(rest)
            case ["test", *rest]:
                return _test(rest)
            case ["smoke"]:
                return _smoke()
            case ["package", "test", *rest]:
                return _test_packages(rest)
            case ["package", *rest]:
                return _package(rest)
            case ["translations", *rest]:
                return _translations(rest)
            case ["wine", *rest]:
                return _wine(rest)
            case ["-h" | "--help"]:
                print(usage)
                return 0
            case _:
                print_status(usage)
                return 2
    except SetupError as error:
        print_status(str(error))
        return 1
    except KeyboardInterrupt:
        return 130


def _play(arguments: list[str]) -> int:
    if lacks_venv() and debian.has_apt():
        debian.install([debian.VENV])
    python = prepare_venv("play")
    if debian.has_apt():
        try:
            debian.install(debian.GAME)
        except SetupError as error:
            # Graphics drivers may have come some other way, and not every command opens a window.
            print_status(str(error))
    return _exec_module(python, "lantern", arguments)


def _test(arguments: list[str]) -> int:
    programs = _test_environment(debian.TESTS).parent
    if arguments in ([], ["--quick"]):
        return testing.check_and_test(programs, quick=bool(arguments))
    return testing.pytest(programs, arguments)


def _smoke() -> int:
    python = _test_environment(debian.GAME)
    os.chdir(ROOT)
    return _exec_module(python, "tools.smoke", [])


def _package(arguments: list[str]) -> int:
    _install_system_packages(debian.PACKAGING)
    # An environment of its own, or PyInstaller would also pack whatever else is installed.
    python = prepare_venv("bundle", "bundle")
    os.chdir(ROOT)
    return _exec_module(python, "tools.bundle", arguments)


def _test_packages(arguments: list[str]) -> int:
    programs = _test_environment(debian.PACKAGE_TESTS).parent
    return testing.pytest(programs, ["--override-ini=testpaths=tests/packages", *arguments])


def _translations(arguments: list[str]) -> int:
    if lacks_venv() and debian.has_apt():
        debian.install([debian.VENV])
    python = prepare_venv("test", "dev")
    os.chdir(ROOT)
    return _exec_module(python, "tools.translations", arguments)


def _wine(arguments: list[str]) -> int:
    if platform.system() != "Linux":
        raise SetupError("This runs the game's Windows code under Wine, and needs Linux.")
    python = _test_environment(debian.WINE)
    os.chdir(ROOT)
    return _exec_module(python, "tools.wine", arguments)


def _test_environment(packages: list[str]) -> Path:
    """Install these system packages and the tests' environment, and give its Python."""
    # Containers often set this. Each of the tests' hundreds of processes would compile the game.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    _install_system_packages(packages)
    return prepare_venv("test", "dev")


def _install_system_packages(packages: list[str]) -> None:
    if debian.has_apt():
        debian.install([*packages, debian.VENV] if lacks_venv() else packages)
    elif sys.platform == "linux":
        print_status(f"This needs your system's equivalents of Debian's: {' '.join(packages)}")


def _exec_module(python: Path, module: str, arguments: list[str]) -> int:
    command = [str(python), "-m", module, *arguments]
    if sys.platform != "win32":
        # In our place, so that Ctrl+C and other signals reach it alone.
        os.execv(python, command)
    return subprocess.call(command)
