"""What the bundle leaves out, and what it adds to PyInstaller's work."""

import sys
from pathlib import Path

from PIL import Image

from lantern import resources
from signalling.discovery import SERVICE
from tools.bundle import licences, stand_ins

ICON = resources.ART / "icon-256.png"

EXCLUDED_MODULES = [
    *stand_ins.PACKAGES,
    "readline",  # It is under the GPL.
    # Imported only by parts of our libraries that the game doesn't use.
    "numpy",
    "pygments",
    "setuptools",
    "sqlite3",
    "tkinter",
    "PIL._avif",
    "PIL._webp",
    "PIL._imagingcms",
    "PIL._imagingtk",
    # These bring libraries that would hide the newer ones that a graphics driver needs.
    "_bz2",
    "_lzma",
    "_curses",
    "_uuid",
]

# The player's own graphics driver gets loaded into the game, and needs its system's copy of these.
_LEFT_TO_THE_SYSTEM = ("libstdc++.so", "libgcc_s.so", "libX", "libxcb.so", "libz.so", "libexpat.so")
# Windows has had its own C runtime since version 10, and ignores a program's copy.
_PART_OF_WINDOWS = ("ucrtbase.dll", "api-ms-win-")
_FOR_TRANSLATORS = (".po", "glossary.toml")

INFO_PLIST = {
    "NSHighResolutionCapable": True,
    # Without these two, macOS 15 refuses the local network and never asks the player.
    "NSLocalNetworkUsageDescription": "To find and play with others on your home network.",
    "NSBonjourServices": [SERVICE.removesuffix(".local.")],
    "LSApplicationCategoryType": "public.app-category.dice-games",
    "LSMinimumSystemVersion": "14.0",
}


def is_wanted(path: str) -> bool:
    """Whether to ship the file at this path in the bundle.

    A wheel's own copies of the system's libraries stay: they are in folders, or have a hash.
    """
    if path.lower().startswith(_PART_OF_WINDOWS) or path.endswith(_FOR_TRANSLATORS):
        return False
    return not (path.startswith(_LEFT_TO_THE_SYSTEM) and "-" not in path)


def add_extras(folder: Path, parts: list[licences.Part]) -> None:
    """Add the licences, and on Windows the icon."""
    licences.write(parts, folder / "licences")
    if sys.platform == "win32":
        with Image.open(ICON) as icon:
            icon.save(folder / "triad-lantern.ico")
    if unknown := [part.name for part in parts if not part.texts]:
        print(f"Before passing this on, add the licences of: {', '.join(unknown)}", file=sys.stderr)
