"""Small JSON files that carry a format version, are replaced whole, and are never thrown away."""

import contextlib
import itertools
import json
import os
import secrets
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from lantern.storage.problems import Damage, Damaged

_SIZE_LIMIT = 64 * 1024


class Newer(Exception):
    """A later version of the game wrote the file, which must stay as it is for that version."""


def read(path: Path, version: int) -> dict[str, Any] | None:
    """The file's fields without `version`, or None if there is no file. May raise OSError."""
    try:
        with path.open("rb") as file:
            content = file.read(_SIZE_LIMIT + 1)
    except (FileNotFoundError, NotADirectoryError):
        return None
    if len(content) > _SIZE_LIMIT:
        raise Damaged(Damage.TOO_LARGE)
    try:
        # Given bytes, json tells UTF-8 from UTF-16 and skips a BOM, whatever editor saved them.
        fields = json.loads(content)
    except json.JSONDecodeError as error:
        raise Damaged(Damage.NOT_JSON, error.lineno) from error
    except UnicodeDecodeError as error:
        raise Damaged(Damage.NOT_TEXT) from error
    except (ValueError, RecursionError) as error:
        raise Damaged(Damage.TOO_DEEP) from error
    found = fields.pop("version", None) if isinstance(fields, dict) else None
    if type(found) is not int or found < 1:
        raise Damaged(Damage.NO_VERSION)
    if found > version:
        raise Newer
    return dict(fields)


def write(path: Path, version: int, fields: Mapping[str, object]) -> None:
    """Replace the file in one step, readable by its owner alone. May raise OSError."""
    text = json.dumps({"version": version, **fields}, indent=2, ensure_ascii=False) + "\n"
    # Half of a surrogate pair goes back as the JSON escape that it came from.
    replace(path, text.encode(errors="backslashreplace"))


def replace(path: Path, content: bytes) -> None:
    """Replace the file in one step. May raise OSError."""
    # Through a link, so that a file kept with someone's dotfiles stays linked.
    path = Path(os.path.realpath(path))
    draft = create_like(path.with_suffix(".tmp"), content)
    with _removed_on_failure(draft):
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        draft.replace(path)


def create_like(like: Path, content: bytes) -> Path:
    """A new file that only its owner can read, with a random part in its name. May raise OSError.

    On Windows, tempfile answers a folder that denies access by trying two billion other names.
    """
    path = like.with_stem(f"{like.stem}_{secrets.token_hex(4)}")
    create(path, content, 0o600)
    return path


def create(path: Path, content: bytes, mode: int = 0o666) -> None:
    """A new file that holds all of the content, or an OSError and no file."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch(mode, exist_ok=False)
    with _removed_on_failure(path):
        path.write_bytes(content)


@contextlib.contextmanager
def _removed_on_failure(path: Path) -> Iterator[None]:
    try:
        yield
    except BaseException:
        with contextlib.suppress(OSError):
            path.unlink()
        raise


def set_aside(path: Path) -> Path:
    """Rename a damaged file, never over an earlier one. May raise OSError."""
    names = (path.with_stem(f"{path.stem}.damaged-{number}") for number in itertools.count(1))
    return path.rename(next(name for name in names if not os.path.lexists(name)))
