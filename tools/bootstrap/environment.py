"""Virtual environments in the checkout, each made again when what it was made from changes."""

import hashlib
import importlib.util
import os
import shlex
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


class SetupError(Exception):
    """Something couldn't be installed. The message gives the command that will do it."""


def typed(command: Sequence[str]) -> str:
    """The command as one would type it on this system."""
    return subprocess.list2cmdline(command) if os.name == "nt" else shlex.join(command)


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def lacks_venv() -> bool:
    """Debian's own Python comes without the part that puts pip into a new environment."""
    return importlib.util.find_spec("ensurepip") is None


def prepare(name: str, extra: str | None = None) -> Path:
    """The Python of an environment that holds the checkout, editable, with one optional extra."""
    folder = ROOT / f".venv-{name}-{sys.version_info.major}.{sys.version_info.minor}"
    python = folder / "Scripts" / "python.exe" if os.name == "nt" else folder / "bin" / "python"
    # An environment holds absolute paths, so it doesn't survive a move of Python or the checkout.
    sources = [(ROOT / "pyproject.toml").read_bytes(), bytes(ROOT), os.fsencode(sys.base_prefix)]
    fingerprint = hashlib.sha256(b"\0".join(sources)).hexdigest()
    stamp = folder / "made-from"
    if python.exists() and stamp.exists() and stamp.read_text() == fingerprint:
        return python

    say(f"Setting up {folder.name}. This takes a minute or so, once.")
    base = getattr(sys, "_base_executable", sys.executable)
    _run([base, "-m", "venv", "--clear", str(folder)])
    project = f"{ROOT}[{extra}]" if extra else str(ROOT)
    _run([str(python), "-m", "pip", "install", "-q", "--disable-pip-version-check", "-e", project])
    # Written last, so that an interrupted set-up starts afresh.
    stamp.write_text(fingerprint)
    return python


def _run(command: list[str]) -> None:
    if subprocess.call(command, stdout=sys.stderr):
        raise SetupError(
            f"This command failed, for the reason above:\n    {typed(command)}\n"
            "The first run needs the internet, and write access to the checkout."
        )
