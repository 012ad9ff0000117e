"""The two steps of a build: PyInstaller makes the folder, and for Windows NSIS packs it."""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

from lantern import __version__
from tools.bootstrap.environment import ROOT, SetupError

NAME = "triad-lantern"
HERE = Path(__file__).parent


def freeze(python: Sequence[str], into: Path, environment: Mapping[str, str] | None = None) -> Path:
    """Run PyInstaller with this Python, and return the bundle's folder."""
    with tempfile.TemporaryDirectory() as work:
        options = ["--noconfirm", "--log-level=WARN", f"--workpath={work}", f"--distpath={into}"]
        _run_step([*python, "-m", "PyInstaller", *options, str(HERE / "lantern.spec")], environment)
    return into / NAME


def make_installer(folder: Path) -> Path:
    """Run NSIS on a bundle's folder, and return the installer, which is put beside it."""
    if bare := [part.name for part in folder.glob("licences/*/") if not any(part.iterdir())]:
        raise SetupError(f"An installer needs the licences of: {', '.join(bare)}")
    # NSIS's own installer doesn't put it on the PATH.
    usual = Path(os.environ.get("PROGRAMFILES(X86)", ""), "NSIS")
    if not (makensis := shutil.which("makensis") or shutil.which("makensis", path=usual)):
        raise SetupError(f"{folder} is built. To make its installer, install NSIS 3.")
    installer = folder.with_name(f"{NAME}-{__version__}-setup.exe")
    # Wine runs only 64-bit programs here, and NSIS for Windows makes only 32-bit ones.
    target = "x86-unicode" if sys.platform == "win32" else "amd64-unicode"
    values = {"TARGET": target, "VERSION": __version__, "FOLDER": folder, "INSTALLER": installer}
    definitions = [f"-D{name}={value}" for name, value in values.items()]
    # On Linux it reads its arguments by the locale.
    utf8 = os.environ | {"LC_ALL": "C.UTF-8"}
    _run_step([makensis, "-V2", "-WX", *definitions, str(HERE / "installer.nsi")], utf8)
    return installer


def _run_step(command: Sequence[str], environment: Mapping[str, str] | None) -> None:
    if subprocess.call(command, cwd=ROOT, env=environment):
        raise SetupError("The build failed, for the reason above.")
