"""Wine prefixes, each made for one test or command, and the way to run a program in one."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Self

from platformdirs import user_cache_path

CACHE = user_cache_path("triad-lantern-wine")
"""Shared by every checkout, since nothing in it comes from one."""
BASE = CACHE / "python"
TEMPLATE = CACHE / "prefix"

_LIBRARIES = [
    # Wine would offer to download the first two, and a crash would wait in the debugger.
    "mscoree,mshtml,winedbg.exe=",
    # It would copy shortcuts into the Linux user's own menu.
    "winemenubuilder.exe=",
    # pyglet asks it for a function that Wine 8 lacks. Without it, pyglet takes an older one.
    "xinput1_4=",
    # Wine's C runtime lacks functions that numpy calls.
    "ucrtbase=n,b",
]


def wine_variables(prefix: Path) -> dict[str, str]:
    return {
        "WINEPREFIX": str(prefix),
        "WINEDLLOVERRIDES": ";".join(_LIBRARIES),
        "WINEDEBUG": "-all",
        # Where conda keeps the libraries of its Python, for PyInstaller to find.
        "WINEPATH": f"Z:{BASE / 'Library' / 'bin'}",
        "LC_ALL": "C.UTF-8",
    }


def wine_command(program: Path | str, *arguments: str) -> list[str]:
    """The command for a Windows program. It pipes the output: Wine 8 can't hand over a file."""
    script = 'exec wine "$@" </dev/null > >(cat) 2> >(cat >&2)'
    return ["bash", "-c", script, "wine", str(program), *arguments]


class Prefix:
    """A temporary prefix with a running server. Each display needs a server of its own."""

    def __init__(self, display: str = "") -> None:
        self.folder = Path(tempfile.mkdtemp(prefix="lantern-wine-"))
        # C:\windows is 700 MB that no job changes.
        skipped = shutil.ignore_patterns("windows")
        shutil.copytree(TEMPLATE, self.folder, symlinks=True, ignore=skipped, dirs_exist_ok=True)
        (self.folder / "drive_c" / "windows").symlink_to(TEMPLATE / "drive_c" / "windows")
        self.variables = wine_variables(self.folder) | {"DISPLAY": display}
        # Wine's services start with the first program, and would hold its pipes open.
        self.run_quietly("wineserver", "--persistent")
        self.run_quietly("wine", "wineboot")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.run_quietly("wineserver", "--kill")
        self.run_quietly("wineserver", "--wait")
        shutil.rmtree(self.folder)

    @property
    def environment(self) -> Mapping[str, str]:
        return os.environ | self.variables

    def run_quietly(self, *words: str) -> None:
        nothing = subprocess.DEVNULL
        subprocess.run(
            words, env=self.environment, stdin=nothing, stdout=nothing, stderr=nothing, check=True
        )
