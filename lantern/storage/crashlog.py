"""A log of an unexpected error, for the player to pass on. It goes nowhere by itself."""

import os
import platform
import tempfile
import traceback
from datetime import datetime
from pathlib import Path

from lantern import __version__
from lantern.storage import folders


def save(error: BaseException) -> Path | None:
    """Write the traceback, without variables' values, as one might be a key. None on failure."""
    now = datetime.now()
    text = (
        f"Triad Lantern {__version__}, {now:%Y-%m-%d %H:%M:%S}\n"
        f"Python {platform.python_version()} on {platform.platform()}\n\n"
        + "".join(traceback.format_exception(error))
    )
    try:
        folders.logs().mkdir(parents=True, exist_ok=True)
        descriptor, name = tempfile.mkstemp(
            dir=folders.logs(), prefix=f"crash_{now:%Y-%m-%d_%H-%M-%S}_", suffix=".log"
        )
        with os.fdopen(descriptor, "w", encoding="utf-8", errors="backslashreplace") as file:
            file.write(text)
    except OSError:
        return None
    return Path(name)
