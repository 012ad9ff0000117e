"""The system packages that the game and its tests need, installed on Debian and its relatives."""

import os
import shutil
import subprocess
import sys
from collections.abc import Sequence

from tools.bootstrap.environment import SetupError, command_line, print_status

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
    "fonts-noto-color-emoji",
    "libfribidi0",
    # Both scripts of Chinese, each with a bold and a serif.
    "fonts-noto-cjk",
    # Input methods, other locales, and a sound server to restart.
    "fcitx5",
    "fcitx5-pinyin",
    "fcitx5-unikey",
    "ibus",
    "ibus-unikey",
    "locales",
    "pulseaudio",
    "pulseaudio-utils",
    # It can play into a file, which shows that an installed game makes sound.
    "libopenal1",
    # A screen reader, its buses and its voice. Orca looks for other Orcas with procps.
    "orca",
    "procps",
    "dbus-daemon",
    "dbus-bin",
    "at-spi2-core",
    "python3-pyatspi",
    "espeak-ng",
    "speech-dispatcher",
    # The network lab.
    "iproute2",
    "nftables",
    "util-linux",
]
# Without the preloader, one program in some hundreds finds its address taken and fails to start.
WINE = [*TESTS, "wine", "wine64", "wine64-preloader", "binutils", "nsis"]
# The build loads the game's window code, to find its fonts.
PACKAGING = [*GAME, "binutils", "patchelf", "xz-utils"]
PACKAGE_TESTS = [*TESTS, "binutils", "mmdebstrap", "lintian", "appstream", "desktop-file-utils"]


def has_apt() -> bool:
    return bool(shutil.which("dpkg-query") and shutil.which("apt-get"))


def missing(packages: Sequence[str]) -> list[str]:
    # It fails if it has never heard of a package, but still lists the others.
    query = ["dpkg-query", "--show", "--showformat=${Package} ${db:Status-Status}\\n", *packages]
    states = subprocess.run(query, capture_output=True, text=True).stdout.splitlines()
    return [package for package in packages if f"{package} installed" not in states]


def is_root() -> bool:
    return sys.platform != "win32" and os.geteuid() == 0


def install(packages: Sequence[str]) -> None:
    """Install those that are missing, or raise SetupError with the command to do it."""
    if not (wanted := missing(packages)):
        return
    update = ["apt-get", "update"]
    add = ["apt-get", "install", "--yes", "--no-install-recommends", *wanted]
    print_status(f"These system packages are missing: {' '.join(wanted)}")
    if is_root() or (shutil.which("sudo") and _agrees("Install them, with sudo?")):
        sudo = [] if is_root() else ["sudo"]
        for command in (update, add):
            # One unreachable source fails the update, yet the install may well succeed.
            unattended = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", *command, "-qq"]
            subprocess.call(unattended, stdout=sys.stderr)
        if not missing(wanted):
            return
    prefix = "" if is_root() else "sudo "
    both = " && ".join(prefix + command_line(command) for command in (update, add))
    raise SetupError(f"This installs them:\n    {both}")


def _agrees(question: str) -> bool:
    """Ask a yes-or-no question. With no terminal to ask at, the answer is no."""
    if not (sys.stdin and sys.stdin.isatty()):
        return False
    print(f"{question} [y/N] ", end="", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes")
