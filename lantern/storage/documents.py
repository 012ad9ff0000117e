"""Small JSON files that carry a format version, are replaced whole, and are never thrown away."""

import itertools
import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from lantern.storage import files
from lantern.storage.problems import Damage, Damaged


class Newer(Exception):
    """A later version of the game wrote the file, which must stay as it is for that version."""


def read(path: Path, version: int, size_limit: int = 64 * 1024) -> dict[str, Any] | None:
    """The file's fields without `version`, or None if there is no file. May raise OSError."""
    try:
        with files.retrying(lambda: path.open("rb")) as file:
            content = file.read(size_limit + 1)
    except (FileNotFoundError, NotADirectoryError):
        return None
    if len(content) > size_limit:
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
    files.replace(path, text.encode(errors="backslashreplace"))


def set_aside(path: Path) -> Path:
    """Rename a damaged file, never over an earlier one. May raise OSError."""
    names = (path.with_stem(f"{path.stem}.damaged-{number}") for number in itertools.count(1))
    free = next(name for name in names if not os.path.lexists(name))
    return files.retrying(lambda: path.rename(free))
