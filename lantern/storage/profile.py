"""The player's signing key: made on first use, kept in `profile.json`, held by one copy at once."""

import re
import secrets
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import filelock

from lantern.protocol.keys import SEED_BYTES, SigningKey
from lantern.storage import documents, files, folders, own_games
from lantern.storage.problems import Damage, Damaged, FileError, FileProblem

VERSION = 1


class KeyInUse(Exception):
    """Another running copy of the game holds the key, and one key takes only one seat."""


@dataclass(frozen=True, slots=True)
class Identity:
    """A key to play with. Keep this object for as long as the key is in use."""

    key: SigningKey
    problem: FileProblem | None = None
    """Why this isn't the key that the player had before, or won't be next time."""
    release: Callable[[], None] = lambda: None
    """Lets another copy claim the key, as the end of the process also does."""


def path() -> Path:
    return folders.data() / "profile.json"


def claim() -> Identity:
    """The player's own key, or a guest's and the reason if the disk won't keep one."""
    return _claim(_load_or_make_seed)


def replace_key() -> Identity:
    """As `claim`, with a new key. The games that the old one signed stay the player's own."""
    return _claim(_retire_seed)


def _claim(get_seed: Callable[[], tuple[bytes, FileProblem | None]]) -> Identity:
    # The system drops this lock when its process dies, so a crash never leaves the key stuck.
    lock = filelock.FileLock(
        path().with_suffix(".lock"), mode=files.PRIVATE_FILE, thread_local=False
    )
    try:
        _acquire(lock)
        seed, problem = get_seed()
    except documents.Newer:
        problem = FileProblem(FileError.KEY_NEWER, path())
    except (OSError, Damaged) as error:
        problem = FileProblem(FileError.KEY_NOT_KEPT, path(), error)
    else:
        return Identity(SigningKey(seed), problem, lock.release)
    lock.release()
    return Identity(guest().key, problem)


def solo_key() -> SigningKey:
    """The player's own key, even while another copy holds it online, or failing that a guest's.

    A damaged profile is left for `claim`, whose caller tells the player.
    """
    try:
        return SigningKey(_read_seed() or _new_seed())
    except (OSError, Damaged, documents.Newer):
        return guest().key


def public_key() -> str | None:
    """The player's public key, if the profile has one. This neither makes nor locks a key."""
    try:
        seed = _read_seed()
    except (OSError, Damaged, documents.Newer):
        return None
    return SigningKey(seed).public if seed else None


def guest() -> Identity:
    """A fresh key that is not kept."""
    return Identity(SigningKey(secrets.token_bytes(SEED_BYTES)))


def _acquire(lock: filelock.BaseFileLock) -> None:
    """A read-only folder can hold no lock, and a key in it is still the player's."""
    try:
        files.make_folder(path().parent)
        lock.acquire(blocking=False)
    except filelock.Timeout:
        raise KeyInUse from None
    except OSError:
        pass


def _load_or_make_seed() -> tuple[bytes, FileProblem | None]:
    problem = None
    try:
        if seed := _read_seed():
            return seed, None
    except Damaged as error:
        problem = FileProblem(FileError.KEY_SET_ASIDE, documents.set_aside(path()), error)
    return _new_seed(), problem


def _retire_seed() -> tuple[bytes, FileProblem | None]:
    old, problem = _load_or_make_seed()
    own_games.remember_key(SigningKey(old).public)
    with files.locked(path()):
        return _write_new_seed(), problem


def _new_seed() -> bytes:
    with files.locked(path()):
        # Another copy may have made one since we looked.
        return _read_seed() or _write_new_seed()


def _write_new_seed() -> bytes:
    seed = secrets.token_bytes(SEED_BYTES)
    documents.write(path(), VERSION, {"private_key": seed.hex()})
    return seed


def _read_seed() -> bytes | None:
    fields = documents.read(path(), VERSION)
    if fields is None:
        return None
    seed = fields.get("private_key")
    if not (isinstance(seed, str) and re.fullmatch(f"[0-9a-fA-F]{{{2 * SEED_BYTES}}}", seed)):
        raise Damaged(Damage.NO_KEY)
    return bytes.fromhex(seed)
