"""A log of an unexpected error, for the player to pass on. It goes nowhere by itself."""

import platform
import traceback
from datetime import datetime
from pathlib import Path

from lantern import __version__
from lantern.storage import files, folders


def save(error: BaseException) -> Path | None:
    """Write the traceback, without variables' values, as one might be a key. None on failure."""
    now = datetime.now()
    text = (
        f"Triad Lantern {__version__}, {now:%Y-%m-%d %H:%M:%S}\n"
        f"Python {platform.python_version()} on {platform.platform()}\n\n"
        + "".join(traceback.format_exception(error))
    )
    try:
        like = folders.logs() / f"crash_{now:%Y-%m-%d_%H-%M-%S}.log"
        return files.create_like(like, text.encode(errors="backslashreplace"))
    except OSError:
        return None
