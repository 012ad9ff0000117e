"""The system packages that the game and its tests need, installed on Debian and its relatives."""

import os
import shutil
import subprocess
import sys
from collections.abc import Sequence

from tools.bootstrap.environment import SetupError, say, typed

VENV = "python3-venv"
GAME = ["libgl1", "libgl1-mesa-dri", "libglx-mesa0", "libfontconfig1", "libxrender1"]
TESTS = [
    *GAME,
    # Real windows, driven by real events.
    "xvfb",
    "openbox",
    "xdotool",
    "wmctrl",
    "xclip",
    "x11-utils",
    "x11-xserver-utils",
    "x11-xkb-utils",
    # Fallbacks for names that the game's own fonts can't spell.
    "fontconfig",
    "fonts-dejavu-core",
    "fonts-wqy-microhei",
    # It can play into a file, which shows that an installed game makes sound.
    "libopenal1",
    # The network lab.
    "iproute2",
    "nftables",
    "util-linux",
]


def is_here() -> bool:
    return bool(shutil.which("dpkg-query") and shutil.which("apt-get"))


def missing(packages: Sequence[str]) -> list[str]:
    # It fails if it has never heard of a package, but still lists the others.
    query = ["dpkg-query", "--show", "--showformat=${Package} ${db:Status-Status}\\n", *packages]
    states = subprocess.run(query, capture_output=True, text=True).stdout.splitlines()
    return [package for package in packages if f"{package} installed" not in states]


def install(packages: Sequence[str]) -> None:
    """Install those that are missing, or raise SetupError with the command to do it."""
    if not (wanted := missing(packages)):
        return
    update = ["apt-get", "update"]
    add = ["apt-get", "install", "--yes", "--no-install-recommends", *wanted]
    is_root = sys.platform != "win32" and os.geteuid() == 0
    if is_root or shutil.which("sudo"):
        say(f"Installing system packages: {' '.join(wanted)}")
        # With nobody at a terminal, sudo must fail rather than wait for a password.
        sudo = [] if is_root else ["sudo"] if sys.stdin.isatty() else ["sudo", "-n"]
        for command in (update, add):
            # One unreachable source fails the update, yet the install may well succeed.
            unattended = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", *command, "-qq"]
            subprocess.call(unattended, stdout=sys.stderr)
        if not missing(wanted):
            return
    prefix = "" if is_root else "sudo "
    raise SetupError(
        "Some system packages are missing and couldn't be installed. This installs them:\n"
        f"    {prefix}{typed(update)} && {prefix}{typed(add)}"
    )
