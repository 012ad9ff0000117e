"""A cache of what each transcript in History scored. Losing it costs only time."""

from contextlib import suppress
from pathlib import Path
from typing import Literal

import msgspec

from lantern.storage import files, folders


class Score(msgspec.Struct, frozen=True, array_like=True):
    state: tuple[int, int, int]
    """The file's size and its two times of change, when it was checked."""
    result: tuple[str, int] | None
    """The session and final points of a complete solo game, unless it was all sat out."""
    key: str = ""
    """That game's public key. Version 1 of the cache has none."""
    won: frozenset[str] | None = None
    """The predictions that it was won with. Versions 1 and 2 don't say."""


class _Cache(msgspec.Struct):
    version: Literal[1, 2, 3]
    files: dict[str, Score]


def path() -> Path:
    return folders.data() / "scores.cache"


def load() -> dict[str, Score]:
    """The cached scores, by file name. Empty if the cache is missing or damaged."""
    with suppress(OSError, ValueError, msgspec.DecodeError, RecursionError):
        return msgspec.json.decode(path().read_bytes(), type=_Cache).files
    return {}


def save(scores: dict[str, Score]) -> None:
    with suppress(OSError):
        files.replace(path(), msgspec.json.encode(_Cache(3, scores), order="deterministic"))
