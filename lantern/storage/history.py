"""The recorded sessions: what their files are called, and which there are."""

import os
import re
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from lantern.storage import folders

# No colons, which Windows forbids in a file's name.
_STAMP = "%Y-%m-%d_%H-%M-%S"
_STAMP_LENGTH = len("2026-03-01_20-15-00")
_STAMPED = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}_[0-9]{2}-[0-9]{2}-[0-9]{2}")
_RECORDED = re.compile(_STAMPED.pattern + r"_(?P<code>[0-9A-Z-]{14})_seat-(?P<seat>[0-7])\.jsonl")


class Entry(NamedTuple):
    """There may be many thousands, so all but the order is worked out on demand."""

    stamp: str
    name: str
    folder: Path

    @property
    def path(self) -> Path:
        return self.folder / self.name

    @property
    def when(self) -> datetime | None:
        """In local time."""
        with suppress(ValueError):
            return datetime.strptime(self.stamp, _STAMP)
        return None

    @property
    def code(self) -> str | None:
        """The session code, if the file bears the name that the game gave it."""
        named = _RECORDED.fullmatch(self.name)
        return named["code"] if named else None

    @property
    def seat(self) -> int | None:
        """The seat that recorded it, if the file bears the name that the game gave it."""
        named = _RECORDED.fullmatch(self.name)
        return int(named["seat"]) if named else None


def new_path(session_code: str, seat: int) -> Path:
    """Where to record a session that starts now. Its folder may not exist yet."""
    code = "-".join(re.findall("[0-9A-Za-z]+", session_code))
    return folders.transcripts() / f"{datetime.now():{_STAMP}}_{code}_seat-{seat}.jsonl"


def seat_in(path: Path) -> int | None:
    """The seat that recorded this file, if it is one of those that the game recorded here."""
    return Entry("", path.name, path.parent).seat if path.parent == folders.transcripts() else None


def entries() -> list[Entry]:
    """Every transcript in the folder, newest first, those that the player put there too.

    Raises OSError if the folder is there and can't be listed.
    """
    folder = folders.transcripts()
    try:
        names = set(os.listdir(folder))  # noqa: PTH208 - thousands of Paths take a while to make
    except FileNotFoundError:
        return []
    recorded = sorted(filter(_RECORDED.fullmatch, names))
    found = [Entry(name[:_STAMP_LENGTH], name, folder) for name in recorded]
    for name in names.difference(recorded):
        with suppress(OSError, OverflowError, ValueError):
            # macOS leaves a hidden "._" twin beside each file that it copies to a foreign disk.
            if is_transcript(name) and not name.startswith(".") and (folder / name).is_file():
                found.append(Entry(_stamp(folder / name), name, folder))
    return sorted(found, reverse=True)


def is_transcript(name: str) -> bool:
    return name.lower().endswith(".jsonl")


def _stamp(path: Path) -> str:
    # The name comes first, since copying a folder changes its files' times.
    if stamped := _STAMPED.match(path.name):
        return stamped[0]
    return f"{datetime.fromtimestamp(path.stat().st_mtime):{_STAMP}}"
