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
    folder, found = folders.transcripts(), []
    with suppress(FileNotFoundError), os.scandir(folder) as files:
        for file in files:
            name = file.name
            # macOS leaves a hidden "._" twin beside each file that it copies to a foreign disk.
            if name[-6:].lower() == ".jsonl" and name[0] != "." and _is_file(file):
                found.append(Entry(_stamp(file), name, folder))
    return sorted(found, reverse=True)


def _is_file(file: os.DirEntry[str]) -> bool:
    try:
        return file.is_file()
    except OSError:
        return False


def _stamp(file: os.DirEntry[str]) -> str:
    # The name comes first, since copying a folder changes its files' times.
    if stamped := _STAMPED.match(file.name):
        return stamped[0]
    with suppress(OSError, OverflowError, ValueError):
        return f"{datetime.fromtimestamp(file.stat().st_mtime):{_STAMP}}"
    return ""
