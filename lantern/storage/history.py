"""The recorded sessions: what their files are called, and which there are."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from heapq import merge
from itertools import filterfalse, groupby
from pathlib import Path
from typing import NamedTuple

from lantern.storage import folders

# No colons, which Windows forbids in a file's name. Version 1.0 wrote local time, with no Z.
_STAMP = "%Y-%m-%d_%H-%M-%SZ"
_STAMPED = re.compile(r"([0-9]{4}-[0-9]{2}-[0-9]{2})_([0-9]{2})-([0-9]{2})-([0-9]{2})(?P<utc>Z?)")
_RECORDED = re.compile(_STAMPED.pattern + r"_(?P<code>[0-9A-Z-]{14})_seat-(?P<seat>[0-7])\.jsonl")
_DATED = re.compile(r"[0-9-]{10}_[0-9-]{8}Z?_.{21}\.jsonl")
"""Looser than `_RECORDED`, and so much quicker that it can be tried on every file."""


class Entry(NamedTuple):
    """A file in History. There may be thousands, so all but the order is worked out on demand."""

    timestamp: float
    """When the game began, or failing that when the file was last changed."""
    name: str
    folder: Path

    @property
    def path(self) -> Path:
        return self.folder / self.name

    @property
    def when(self) -> datetime | None:
        """In local time."""
        with suppress(OSError, OverflowError, ValueError):
            return datetime.fromtimestamp(self.timestamp)
        return None

    @property
    def code(self) -> str | None:
        """The session code's first 12 characters, if the file has a name that the game gives."""
        named = _RECORDED.fullmatch(self.name)
        return named["code"] if named else None

    @property
    def seat(self) -> int | None:
        """The seat that recorded it, if the file has a name that the game gives."""
        return seat_in(self.name)

    @property
    def has_local_time(self) -> bool:
        """Whether it has a name that version 1.0 gave."""
        named = _RECORDED.fullmatch(self.name)
        return named is not None and not named["utc"]


def stamp() -> str:
    """The time now, as a file's name begins with it."""
    return f"{datetime.now(UTC):{_STAMP}}"


def new_path(session_code: str, seat: int) -> Path:
    """Where to record a session that starts now. Its folder may not exist yet."""
    code = "-".join(re.findall("[0-9A-Za-z]+", session_code))
    return folders.transcripts() / f"{stamp()}_{code}_seat-{seat}.jsonl"


def seat_in(name: str) -> int | None:
    """The seat in a file's name. Anyone's file may have such a name."""
    named = _RECORDED.fullmatch(name)
    return int(named["seat"]) if named else None


def date_of(path: Path) -> datetime | None:
    """When a file's game began, in local time, if its name tells. A transcript holds no time."""
    with suppress(OSError, OverflowError, ValueError):
        if stamped := _STAMPED.match(path.name):
            return datetime.fromtimestamp(_began(stamped, path.parent))
    return None


class Listing:
    """A folder's transcripts, newest first. A file that the game named costs next to nothing until
    the list is read as far as its day."""

    def __init__(self, folder: Path, names: list[str]) -> None:
        self.folder = folder
        self._stamped = sorted(filter(_DATED.fullmatch, names), reverse=True)
        self._names = set(self._stamped)
        # macOS leaves a hidden "._" twin beside each file that it copies to a foreign disk.
        self._others = [
            name
            for name in filterfalse(self._names.__contains__, names)
            if is_transcript(name) and not name.startswith(".") and os.path.isfile(folder / name)  # noqa: PTH113
        ]
        self._names.update(self._others)

    def __len__(self) -> int:
        return len(self._names)

    def __contains__(self, name: str) -> bool:
        return name in self._names

    def __iter__(self) -> Iterator[Entry]:
        in_utc = self._by_day(name for name in self._stamped if "Z_" in name[:21])
        in_local_time = self._by_day(name for name in self._stamped if "Z_" not in name[:21])
        return merge(in_utc, in_local_time, self._in_order(self._others), reverse=True)

    def _by_day(self, names: Iterable[str]) -> Iterator[Entry]:
        for _, of_one_day in groupby(names, key=lambda name: name[: len("2026-01-31")]):
            yield from self._in_order(of_one_day)

    def _in_order(self, names: Iterable[str]) -> list[Entry]:
        return sorted((entry_for(self.folder, name) for name in names), reverse=True)


def listing() -> Listing:
    """Every transcript in History, those that the player put there too.

    Raises OSError if the folder is there and can't be listed.
    """
    folder = folders.transcripts()
    try:
        return Listing(folder, os.listdir(folder))  # noqa: PTH208 - thousands of Paths take a while
    except FileNotFoundError:
        return Listing(folder, [])


def entries() -> list[Entry]:
    return list(listing())


def entry_for(folder: Path, name: str) -> Entry:
    # The name comes first, since copying a folder changes its files' times.
    with suppress(OSError, OverflowError, ValueError):
        if stamped := _STAMPED.match(name):
            return Entry(_began(stamped, folder), name, folder)
    with suppress(OSError):
        return Entry((folder / name).stat().st_mtime, name, folder)
    return Entry(0, name, folder)


def is_transcript(name: str) -> bool:
    return name.lower().endswith(".jsonl")


def _began(stamped: re.Match[str], folder: Path) -> float:
    """The timestamp that a file's name begins with."""
    day, hours, minutes, seconds, zone = stamped.group(1, 2, 3, 4, "utc")
    if (midnight := _midnight(day, zone)) is not None:
        return midnight + int(hours) * 3600 + int(minutes) * 60 + int(seconds)
    named = datetime.fromisoformat(f"{day}T{hours}:{minutes}:{seconds}")
    first, second = named.timestamp(), named.replace(fold=1).timestamp()
    # An hour comes twice as summer time ends, and a game is written after it begins.
    return second if first < second <= (folder / stamped.string).stat().st_mtime else first


@lru_cache(maxsize=4096)  # Local time is slow to convert, and a day holds many games.
def _midnight(day: str, zone: str) -> float | None:
    """The timestamp at which the day begins, or None if the clocks change on it."""
    start = datetime.fromisoformat(f"{day}T00:00{zone}")
    length = (start + timedelta(days=1)).timestamp() - start.timestamp()
    return start.timestamp() if length == 24 * 3600 else None
