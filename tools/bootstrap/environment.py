"""Makes the virtual environments, and remakes one when its requirements or its paths change."""

import hashlib
import importlib.util
import os
import shlex
import subprocess
import sys
import sysconfig
import tomllib
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

NEWEST_PYTHON = (3, 15)
"""The newest that the game is known to run on. A later one is tried."""

# Arcade pins a pymunk that has no wheels after Python 3.13, and a Pillow that has none after 3.14.
# So Arcade goes in without its own requirements, and these stand for them.
_ARCADE_NEEDS = [
    "pytiled-parser~=2.2.9",
    "pymunk~=6.9.0; python_version < '3.14'",
    "pymunk>=7.1,<8; python_version >= '3.14'",
    "pillow~=11.3.0; python_version < '3.15'",
    "pillow<14; python_version == '3.15'",
]


class SetupError(Exception):
    """Something couldn't be installed. The message gives the command that will do it."""


def command_line(command: Sequence[str]) -> str:
    """The command as one would type it on this system."""
    return subprocess.list2cmdline(command) if os.name == "nt" else shlex.join(command)


def print_status(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def lacks_venv() -> bool:
    """Whether this Python can't put pip into a new environment, as Debian's can't at first."""
    return importlib.util.find_spec("ensurepip") is None


def prepare_venv(name: str, extra: str | None = None) -> Path:
    """Make an environment with the checkout installed as editable, and return its Python."""
    folder = ROOT / f".venv-{name}-{sysconfig.get_python_version()}"
    python = folder / "Scripts" / "python.exe" if os.name == "nt" else folder / "bin" / "python"

    def make() -> None:
        base = getattr(sys, "_base_executable", sys.executable)
        run([base, "-m", "venv", "--clear", str(folder)])
        try:
            for arguments in pip_steps(extra):
                run([str(python), *arguments])
        except SetupError as error:
            raise SetupError(f"{error}\n{_missing_wheels_advice()}") from None
        run([str(python), *pip_install("--no-deps", "--editable", str(ROOT))])
        # Before 3.13, Python reads this file in the system's code page, and won't start if the
        # checkout's path doesn't fit that. A relative path is ASCII.
        site = Path(sysconfig.get_path("purelib", "venv", {"base": str(folder)}))
        for link in site.glob("*triad_lantern.pth"):
            link.write_text(os.path.relpath(ROOT, site))

    # An environment holds absolute paths, so it doesn't survive a move of Python or the checkout.
    project = (ROOT / "pyproject.toml").read_text(encoding="utf-8")
    make_once(folder, [project, str(ROOT), sys.base_prefix], make)
    return python


def pip_steps(extra: str | None) -> list[list[str]]:
    """Python's arguments for each step that installs what the project requires."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    wanted = project["dependencies"] + (project["optional-dependencies"][extra] if extra else [])
    arcade = [requirement for requirement in wanted if requirement.startswith("arcade~")]
    others = [requirement for requirement in wanted if requirement not in arcade]
    # On a new Python, compiling would take minutes, and most likely fail with pages of errors.
    wheels = ["--only-binary=:all:"] if sys.version_info[:2] > NEWEST_PYTHON else []
    return [pip_install(*wheels, *others, *_ARCADE_NEEDS), pip_install("--no-deps", *arcade)]


def _missing_wheels_advice() -> str:
    this, newest = ("{}.{}".format(*version) for version in (sys.version_info, NEWEST_PYTHON))
    if sys.version_info[:2] <= NEWEST_PYTHON:
        return (
            "If it has both, a library has no ready-built wheel for this Python. They all have one "
            "for the usual\n64-bit Python on x86-64 Linux, x64 Windows and Apple silicon."
        )
    example = f"py -{newest}" if os.name == "nt" else f"python{newest}"
    return (
        f"If it has both, a library has no ready-built wheel for Python {this} yet.\n"
        f"Install Python {newest} from https://www.python.org/downloads/, beside this one, "
        f"and run\n    {example} tools/dev.py {command_line(sys.argv[1:])}"
    )


def pip_install(*arguments: str) -> list[str]:
    # An older system often has wheels only of an older release, and a player has no compiler.
    options = ["--quiet", "--disable-pip-version-check", "--prefer-binary"]
    return ["-m", "pip", "install", *options, *arguments]


def fingerprint(sources: Iterable[str]) -> str:
    return hashlib.sha256(ascii(list(sources)).encode()).hexdigest()


def make_once(folder: Path, sources: Iterable[str], make: Callable[[], None]) -> None:
    """Call `make`, unless the folder has been made from these sources already."""
    stamp, made_from = folder / "made-from", fingerprint(sources)
    if not (stamp.exists() and stamp.read_text() == made_from):
        print_status(f"Setting up {folder.name}. This takes a minute or so, once.")
        make()
        # Written last, so that an interrupted set-up starts afresh.
        stamp.write_text(made_from)


def run(command: Sequence[str], environment: Mapping[str, str] | None = None) -> None:
    if subprocess.call(command, stdout=sys.stderr, env=environment):
        raise SetupError(
            f"This command failed, for the reason above:\n    {command_line(command)}\n"
            "The first run needs the internet, and write access to the folder that it sets up."
        )
