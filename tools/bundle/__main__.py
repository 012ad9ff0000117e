"""Build the packages that this system can, into dist/. A player needs no Python to run one."""

import argparse
import os
import platform
import shutil
import sys
from functools import cache
from pathlib import Path

from tools.bootstrap.environment import ROOT, SetupError, print_status
from tools.bundle import deb, elf, macos, tarball, windows
from tools.bundle.freezing import freeze, require_licences
from tools.bundle.names import DIST, PACKAGES

_BUILD = ROOT / "build"
_PROGRAMS = {
    "Linux": {
        "deb": ["strip", "patchelf", "dpkg-deb"],
        "tarball": ["strip", "patchelf", "xz"],
        "installer": ["wine", "makensis", "micromamba"],
    },
    "Windows": {"installer": ["makensis"]},
    "Darwin": {"dmg": ["hdiutil"]},
}
"""The kinds of package that each system can build, and what it needs for them."""


@cache
def _bundle(*, under_wine: bool) -> Path:
    if under_wine:
        bundle = windows.freeze_under_wine(_BUILD / "windows")
    else:
        bundle = freeze([sys.executable], _BUILD)
        if sys.platform == "linux":
            elf.strip(bundle)
    require_licences(bundle)
    return bundle


def _build(kind: str) -> None:
    make = {
        "deb": deb.make_deb,
        "tarball": tarball.make_tarball,
        "installer": windows.make_installer,
        "dmg": macos.make_disk_image,
    }[kind]
    bundle = _bundle(under_wine=kind == "installer" and sys.platform != "win32")
    DIST.mkdir(exist_ok=True)
    package = make(bundle, PACKAGES[kind])
    print_status(f"Built {package} ({package.stat().st_size / 1e6:.0f} MB)")


def _obstacle(kind: str) -> str | None:
    programs = _PROGRAMS.get(platform.system(), {}).get(kind)
    if programs is None:
        return f"The {kind} can't be built on this system."
    lacking = [program for program in programs if not shutil.which(program)]
    advice = f"The {kind} needs {', '.join(lacking)}: see docs/contributing/shipping.md."
    return advice if lacking else None


def main() -> None:
    parser = argparse.ArgumentParser(prog="tools/dev.py package", description=__doc__)
    parser.add_argument("kinds", nargs="*", metavar="KIND", help=f"only: {', '.join(PACKAGES)}")
    asked = parser.parse_args().kinds
    if unknown := [kind for kind in asked if kind not in PACKAGES]:
        parser.error(f"there is no kind called {unknown[0]!r}; choose from {', '.join(PACKAGES)}")
    if sys.platform == "win32":
        # NSIS's own installer doesn't put it on the PATH.
        os.environ["PATH"] += os.path.expandvars(r";%ProgramFiles(x86)%\NSIS")
    # A package's files are for every user to read, whatever the builder's own habit.
    os.umask(0o022)

    obstacles = {kind: _obstacle(kind) for kind in asked or _PROGRAMS.get(platform.system(), {})}
    possible = [kind for kind, obstacle in obstacles.items() if not obstacle]
    advice = "\n".join(filter(None, obstacles.values()))
    if not possible or (asked and advice):
        raise SetupError(advice or "No package can be built on this system.")
    for kind in possible:
        _build(kind)
    if advice:
        print_status(advice)


if __name__ == "__main__":
    try:
        main()
    except SetupError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)
