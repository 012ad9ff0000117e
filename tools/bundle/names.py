"""What the bundle and the packages are called, and where they are put."""

import platform

from lantern import __version__
from tools.bootstrap.environment import ROOT

NAME = "triad-lantern"
APP = "Triad Lantern.app"

DIST = ROOT / "dist"
_MACHINE = platform.machine().lower()
DEBIAN_ARCHITECTURE = {"x86_64": "amd64", "aarch64": "arm64"}.get(_MACHINE, _MACHINE)

PACKAGES = {
    "deb": DIST / f"{NAME}_{__version__}_{DEBIAN_ARCHITECTURE}.deb",
    "tarball": DIST / f"{NAME}-{__version__}-linux-{_MACHINE}.tar.xz",
    "installer": DIST / f"{NAME}-{__version__}-setup.exe",
    "dmg": DIST / f"{NAME}-{__version__}-macos-{_MACHINE}.dmg",
}
"""Each kind's file, when it is built on this machine."""
