"""Files that the player passes on or was sent: saving one, showing one, and looking for one."""

import itertools
import os
import string
import subprocess
import sys
import threading
from pathlib import Path

from lantern.storage import files, folders
from lantern.storage.history import is_transcript


def save(name: str, content: bytes) -> Path:
    """Write a file in Downloads, never over an earlier file. May raise OSError."""
    first = folders.downloads() / name
    later = (first.with_stem(f"{first.stem}_{number}") for number in itertools.count(2))
    path = next(path for path in itertools.chain([first], later) if not os.path.lexists(path))
    files.create(path, content)
    return path


def show(path: Path) -> None:
    """Open the system's file browser at this file. May raise OSError."""
    commands = {"win32": ["explorer", "/select,", str(path)], "darwin": ["open", "-R", str(path)]}
    command = commands.get(sys.platform, ["xdg-open", str(path.parent)])
    nowhere = subprocess.DEVNULL
    browser = subprocess.Popen(command, stdin=nowhere, stdout=nowhere, stderr=nowhere)
    threading.Thread(target=browser.wait, daemon=True).start()


def browse(within: Path) -> tuple[list[Path], list[Path]]:
    """A folder's folders and files, by name but with transcripts first. May raise OSError."""
    with os.scandir(within) as entries:
        shown = [entry for entry in entries if not entry.name.startswith(".")]
    shown.sort(key=lambda entry: (not is_transcript(entry.name), entry.name.casefold()))
    inner = [Path(entry.path) for entry in shown if os.path.isdir(entry)]  # noqa: PTH112
    plain = [Path(entry.path) for entry in shown if os.path.isfile(entry)]  # noqa: PTH113
    if sys.platform == "win32" and within == within.parent:
        # Nothing is above a drive, so the other drives are listed at its top.
        drives = (Path(f"{letter}:/") for letter in string.ascii_uppercase)
        inner += [drive for drive in drives if drive != within and os.path.isdir(drive)]  # noqa: PTH112
    return inner, plain
