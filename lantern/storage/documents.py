"""Small JSON files that carry a format version, are replaced whole, and are never thrown away."""

import contextlib
import itertools
import json
import os
import secrets
from collections.abc import Mapping
from pathlib import Path
from typing import Any, BinaryIO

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
    # Through a link, so that a file kept with someone's dotfiles stays linked.
    path = Path(os.path.realpath(path))
    draft, file = create(path.with_suffix(".tmp"))
    try:
        with file:
            # Half of a surrogate pair goes back as the JSON escape that it came from.
            file.write(text.encode(errors="backslashreplace"))
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except BaseException:
        with contextlib.suppress(OSError):
            draft.unlink()
        raise


def create(like: Path) -> tuple[Path, BinaryIO]:
    """A new file that only its owner can read, with a random part in its name. May raise OSError.

    On Windows, tempfile answers a folder that denies access by trying two billion other names.
    """
    path = like.with_stem(f"{like.stem}_{secrets.token_hex(4)}")
    path.parent.mkdir(parents=True, exist_ok=True)
    return path, open(path, "xb", opener=lambda name, flags: os.open(name, flags, 0o600))


def set_aside(path: Path) -> Path:
    """Rename a damaged file, never over an earlier one. May raise OSError."""
    names = (path.with_stem(f"{path.stem}.damaged-{number}") for number in itertools.count(1))
    return path.rename(next(name for name in names if not os.path.lexists(name)))
