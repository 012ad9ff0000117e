"""The Windows installer, which NSIS makes on Windows or on Linux."""

import os
import sys
from pathlib import Path

from lantern import __version__
from tools.bundle.freezing import HERE, freeze, run_step
from tools.wine.prefix import Prefix, wine_command
from tools.wine.setup import windows_python


def freeze_under_wine(into: Path) -> Path:
    python = wine_command(windows_python("bundle", patched=False))
    with Prefix() as prefix:
        return freeze(python, into, prefix.environment)


def make_installer(bundle: Path, installer: Path) -> Path:
    # Wine runs only 64-bit programs here, and NSIS for Windows makes only 32-bit ones.
    target = "x86-unicode" if sys.platform == "win32" else "amd64-unicode"
    values = {"TARGET": target, "VERSION": __version__, "FOLDER": bundle, "INSTALLER": installer}
    definitions = [f"-D{name}={value}" for name, value in values.items()]
    # On Linux it reads its arguments by the locale.
    utf8 = os.environ | {"LC_ALL": "C.UTF-8"}
    run_step(["makensis", "-V2", "-WX", *definitions, HERE / "installer.nsi"], utf8)
    return installer
