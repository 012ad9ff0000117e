"""What the bundle leaves out, and what it adds to PyInstaller's work."""

import shutil
import sys
from pathlib import Path

from PIL import Image

from lantern import resources
from signalling.discovery import SERVICE
from tools.bundle import licences

ICON = resources.ART / "icon-256.png"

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
# Windows has had its own C runtime since version 10, and ignores a program's copy.
_PART_OF_WINDOWS = ("ucrtbase.dll", "api-ms-win-")

INFO_PLIST = {
    "NSHighResolutionCapable": True,
    # Without these two, macOS 15 refuses the local network and never asks the player.
    "NSLocalNetworkUsageDescription": "To find and play with others on your home network.",
    "NSBonjourServices": [SERVICE.removesuffix(".local.")],
    "LSApplicationCategoryType": "public.app-category.dice-games",
    "LSMinimumSystemVersion": "14.0",
}


def is_wanted(binary: str) -> bool:
    """Whether to ship the library at this path in the bundle.

    A wheel's own copies of the system's libraries stay: they are in folders, or have a hash.
    """
    if binary.lower().startswith(_PART_OF_WINDOWS):
        return False
    return not (binary.startswith(_LEFT_TO_THE_SYSTEM) and "-" not in binary)


def add_extras(folder: Path, parts: list[licences.Part]) -> None:
    """Add the licences, the icon and the desktop entry."""
    licences.write(parts, folder / "licences")
    with Image.open(ICON) as icon:
        icon.save(folder / f"triad-lantern.{'ico' if sys.platform == 'win32' else 'png'}")
    if sys.platform == "linux":
        for name in ("triad-lantern.desktop", "add-to-menu"):
            shutil.copy(Path(__file__).with_name(name), folder)
    if unknown := [part.name for part in parts if not part.texts]:
        print(f"Before passing this on, add the licences of: {', '.join(unknown)}", file=sys.stderr)
