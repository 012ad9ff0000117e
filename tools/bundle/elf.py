"""The Linux bundle's compiled files: making them smaller, and finding which glibc they need."""

import re
import subprocess
from pathlib import Path

from tools.bundle.freezing import run_step


def binaries(bundle: Path) -> list[Path]:
    libraries = (path for path in bundle.rglob("*.so*") if not path.is_symlink())
    return [bundle / "lantern", *libraries]


def strip(bundle: Path) -> None:
    """Take out the debugging symbols, and any search path that leads to the builder's folders."""
    # The program has the game's code appended.
    _program, *libraries = binaries(bundle)
    for library in libraries:
        search_path = subprocess.check_output(["patchelf", "--print-rpath", library])
        # A wheel with libraries of its own has been rewritten in a way that `strip` can break.
        if b"$ORIGIN" not in search_path and library.parent.suffix != ".libs":
            run_step(["strip", "--strip-unneeded", library])
            run_step(["patchelf", "--remove-rpath", library])


def glibc_needed(bundle: Path) -> str:
    """Such as 2.35. It follows from the Python and the system that the bundle was built with."""
    headers = subprocess.check_output(["objdump", "--private-headers", *binaries(bundle)])
    return f"2.{max(map(int, re.findall(rb'GLIBC_2[.]([0-9]+)', headers)))}"
