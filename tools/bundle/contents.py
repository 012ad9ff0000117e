"""What the bundle leaves out, and what it adds to PyInstaller's work."""

import shutil
import sys
from pathlib import Path

from signalling.discovery import SERVICE
from tools.bootstrap.environment import ROOT
from tools.bundle import licences

EXCLUDED_MODULES = [
    "av",  # See without_av.py.
    "readline",  # Also GPL.
    # Imported only by parts of our libraries that the game doesn't use.
    "numpy",
    "setuptools",
    "sqlite3",
    "tkinter",
]

# The player's own graphics driver gets loaded into the game, and needs its system's copy of these.
_LEFT_TO_THE_SYSTEM = ("libstdc++.so", "libgcc_s.so", "libX", "libxcb.so", "libz.so", "libexpat.so")

INFO_PLIST = {
    "NSHighResolutionCapable": True,
    # Without these two, macOS 15 refuses the local network and never asks the player.
    "NSLocalNetworkUsageDescription": "To find and play with others on your home network.",
    "NSBonjourServices": [SERVICE.removesuffix(".local.")],
    "LSApplicationCategoryType": "public.app-category.dice-games",
    "LSMinimumSystemVersion": "14.0",
}


def is_wanted(binary: str) -> bool:
    """By its path in the bundle. A wheel's own renamed copies are in folders, or have a hash."""
    return not (binary.startswith(_LEFT_TO_THE_SYSTEM) and "-" not in binary)


def finish(folder: Path, parts: list[licences.Part]) -> None:
    """Add the licences, the icon and the desktop entry."""
    licences.write(parts, folder / "licences")
    shutil.copyfile(ROOT / "assets" / "art" / "icon-256.png", folder / "triad-lantern.png")
    if sys.platform == "linux":
        for name in ("triad-lantern.desktop", "add-to-menu"):
            shutil.copy(Path(__file__).with_name(name), folder)
    if unknown := [part.name for part in parts if not part.texts]:
        print(f"Before passing this on, add the licences of: {', '.join(unknown)}", file=sys.stderr)
