"""The recorded sessions: what their files are called, and which there are."""

import contextlib
import re
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from lantern.storage import folders

# No colons, which Windows forbids in a file's name.
_STAMP = "%Y-%m-%d_%H-%M-%S"


@dataclass(frozen=True, slots=True)
class Entry:
    path: Path
    when: datetime
    """In local time."""


def new_path(session_code: str, seat: int) -> Path:
    """Where to record a session that starts now. Its folder may not exist yet."""
    code = "-".join(re.findall("[0-9A-Za-z]+", session_code))
    return folders.transcripts() / f"{datetime.now():{_STAMP}}_{code}_seat-{seat}.jsonl"


def entries() -> list[Entry]:
    """Every transcript in the folder, newest first, those that the player put there too."""
    try:
        paths = list(folders.transcripts().iterdir())
    except OSError:
        return []
    found = []
    for path in paths:
        with contextlib.suppress(OSError, OverflowError, ValueError):
            # macOS leaves a hidden "._" twin beside each file that it copies to a foreign disk.
            if path.suffix.lower() == ".jsonl" and not path.name.startswith(".") and path.is_file():
                found.append(Entry(path, _when(path)))
    return sorted(found, key=lambda entry: (entry.when, entry.path), reverse=True)


def _when(path: Path) -> datetime:
    # The name comes first, since copying a folder changes its files' times.
    try:
        return datetime.strptime("_".join(path.stem.split("_")[:2]), _STAMP)
    except ValueError:
        return datetime.fromtimestamp(path.stat().st_mtime)
