"""Where things are kept: the platform's user folders, or all under LANTERN_HOME.

Nothing here creates a folder. Whoever writes does, and reports a failure in its own terms.
"""

import os
from pathlib import Path

from platformdirs import PlatformDirs

# Not roaming on Windows: a key that followed a login to a second machine would be one seat twice.
_PLATFORM = PlatformDirs("triad-lantern", appauthor=False, roaming=False)


def _home() -> Path | None:
    home = os.environ.get("LANTERN_HOME")
    # Path.expanduser would raise on a `~name` that is no user's.
    return Path(os.path.expanduser(home)).absolute() if home else None  # noqa: PTH111


def config() -> Path:
    return _home() or _PLATFORM.user_config_path


def data() -> Path:
    return _home() or _PLATFORM.user_data_path


def transcripts() -> Path:
    return data() / "transcripts"


def evenings() -> Path:
    return data() / "evenings"


def downloads() -> Path:
    home = _home()
    return home / "downloads" if home else _PLATFORM.user_downloads_path


def desktop() -> Path:
    return _PLATFORM.user_desktop_path


def logs() -> Path:
    home = _home()
    return home / "logs" if home else _PLATFORM.user_log_path
