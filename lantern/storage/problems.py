"""What can go wrong with the player's files. `lantern.ui.wording.storage` finds the words."""

from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path


class FileError(Enum):
    """Which of the player's files failed, and how."""

    SETTINGS_UNREADABLE = auto()
    SETTINGS_NEWER = auto()
    SETTINGS_SET_ASIDE = auto()
    SETTINGS_IGNORED = auto()
    SETTINGS_NOT_SAVED = auto()
    KEY_NEWER = auto()
    KEY_SET_ASIDE = auto()
    KEY_NOT_KEPT = auto()
    GAME_NOT_RECORDED = auto()
    EVENING_NOT_RECORDED = auto()
    HISTORY_UNLISTABLE = auto()
    COPY_NOT_SAVED = auto()


class Damage(Enum):
    """How a file differs from anything that a version of the game writes."""

    TOO_LARGE = auto()
    NOT_TEXT = auto()
    NOT_JSON = auto()
    TOO_DEEP = auto()
    NO_VERSION = auto()
    NO_KEY = auto()


class Damaged(Exception):
    """A stored JSON file can't be used."""

    def __init__(self, damage: Damage, line: int | None = None) -> None:
        super().__init__(damage, line)
        self.damage, self.line = damage, line


@dataclass(frozen=True, slots=True)
class FileProblem:
    """What to tell the player about a file."""

    error: FileError
    path: Path
    """The file or folder. For a file that was set aside, its new name."""
    cause: OSError | Damaged | None = None
    settings: tuple[str, ...] = ()
    """The names of the settings that were ignored."""
