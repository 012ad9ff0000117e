"""Writing a file safely: whole or not at all, for its owner alone, and in spite of a scanner."""

import contextlib
import os
import secrets
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")

PRIVATE_FILE, PRIVATE_FOLDER = 0o600, 0o700
TEMPORARY = "_" + "[0-9a-f]" * 8 + ".tmp"
"""The pattern that follows a file's stem in the name of the one that `replace` writes first."""

_RETRIES, _RETRY_SECONDS = 20, 0.05
_LOCK_SECONDS = 3


def retrying(operation: Callable[[], T]) -> T:
    """Tries for about a second while access is denied.

    Windows denies it while another program has the file open, as a virus scanner does after each
    write, and often gives no sign that this is the cause.
    """
    for _ in range(_RETRIES):
        with contextlib.suppress(PermissionError):
            return operation()
        time.sleep(_RETRY_SECONDS)
    return operation()


def make_folder(folder: Path) -> None:
    folder.mkdir(PRIVATE_FOLDER, parents=True, exist_ok=True)


def create(path: Path, content: bytes) -> None:
    """A new file that holds all of the content, or an OSError and no file."""
    make_folder(path.parent)
    file = open(path, "xb", opener=private_opener)  # noqa: SIM115 - closed before it is removed
    with _removed_on_failure(path), file:
        file.write(content)


def create_like(like: Path, content: bytes) -> Path:
    """A new file with a random part in its name. May raise OSError.

    On Windows, tempfile answers a folder that denies access by trying two billion other names.
    """
    path = like.with_stem(f"{like.stem}_{secrets.token_hex(4)}")
    create(path, content)
    return path


def replace(path: Path, content: bytes) -> None:
    """Replace the file in one step. May raise OSError."""
    # Through a link, so that a file kept with someone's dotfiles stays linked.
    path = Path(os.path.realpath(path))
    temporary = create_like(path.with_suffix(".tmp"), content)
    with _removed_on_failure(temporary):
        with retrying(lambda: temporary.open("r+b")) as file:
            os.fsync(file.fileno())
        retrying(lambda: temporary.replace(path))


def extend(path: Path, whole: bytes) -> None:
    """Bring a file that holds the start of `whole`, or is missing, up to all of it."""
    if not path.exists():
        create(path, whole)
        return
    with retrying(lambda: path.open("r+b")) as file:
        file.write(whole[file.seek(0, os.SEEK_END) :])


@contextlib.contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keeps other copies of the game from changing the file between our read and our write."""
    import filelock  # It takes longer to load than the rest of storage, and a launch only reads.

    lock = filelock.FileLock(f"{path}.lock", _LOCK_SECONDS, mode=PRIVATE_FILE)
    make_folder(path.parent)
    with lock:
        yield


def private_opener(path: str, flags: int) -> int:
    """For `open`, so that a file which it creates is its owner's alone."""
    return os.open(path, flags, PRIVATE_FILE)


@contextlib.contextmanager
def _removed_on_failure(path: Path) -> Iterator[None]:
    try:
        yield
    except BaseException:
        with contextlib.suppress(OSError):
            path.unlink()
        raise
