"""What tells the player's games from a friend's, beside the key in the profile."""

import os
from contextlib import suppress
from pathlib import Path

import msgspec

from lantern.storage import documents, files, folders, history
from lantern.storage.problems import Damaged

VERSION = 1
_SIZE_LIMIT = 16 << 20


def keys_folder() -> Path:
    return folders.data() / "played-keys"


def early_solo_path() -> Path:
    return folders.data() / "early-solo-games.json"


def remember_key(key: str) -> None:
    """Note a public key that the player signs with, as a guest's leaves no other trace.

    It is the name of an empty file, so that two windows can't lose each other's. May raise OSError.
    """
    with suppress(FileExistsError):
        files.create(keys_folder() / key, b"")


def played_keys() -> set[str]:
    with suppress(OSError):
        return set(os.listdir(keys_folder()))  # noqa: PTH208
    return set()


def early_solo_codes() -> set[str]:
    """The 12-character codes of the games that version 1.0 recorded here in seat 0.

    It signed each solo game with a key that it threw away, so only the file's name tells. The first
    call lists them for good, and a friend's file that comes later is not among them.
    """
    codes: set[str] = set()
    with suppress(OSError, documents.Newer):
        with suppress(Damaged, msgspec.ValidationError):
            if fields := documents.read(early_solo_path(), VERSION, _SIZE_LIMIT):
                return msgspec.convert(fields.get("codes"), set[str])
        codes = {e.code for e in history.entries() if e.code and e.seat == 0 and e.has_local_time}
        documents.write(early_solo_path(), VERSION, {"codes": sorted(codes)})
    return codes
