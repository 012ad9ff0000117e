"""What a launch puts right in the player's folders. Whatever fails is tried at the next one."""

import os
import stat
import time
from contextlib import suppress
from pathlib import Path

from lantern.storage import files, folders, own_games

_ABANDONED_SECONDS = 10
"""A temporary file that is any younger may be another window's save in progress."""


def run() -> None:
    if not os.path.lexists(own_games.early_solo_path()):
        own_games.early_solo_codes()
    for folder in (folders.transcripts(), folders.logs()):
        with suppress(OSError):
            _make_private(folder)
    for folder in {folders.config(), folders.data()}:
        with suppress(OSError):
            _remove_temporary_files(folder, "settings", "profile", "scores", "early-solo-games")
    with suppress(OSError):
        _remove_temporary_files(folders.evenings(), "*")


def _make_private(folder: Path) -> None:
    """Version 1.0 left these open to other accounts. On Windows the user's folder is closed."""
    if os.name == "posix" and folder.stat().st_mode & (stat.S_IRWXG | stat.S_IRWXO):
        for path in folder.iterdir():
            with suppress(OSError):
                if path.is_file() and not path.is_symlink():
                    path.chmod(files.PRIVATE_FILE)
        folder.chmod(files.PRIVATE_FOLDER)


def _remove_temporary_files(folder: Path, *stems: str) -> None:
    """Those of a game that was killed while it saved."""
    for stem in stems:
        for path in folder.glob(stem + files.TEMPORARY):
            if time.time() - path.stat().st_mtime > _ABANDONED_SECONDS:
                path.unlink()
