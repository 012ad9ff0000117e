"""The player's settings, kept between launches in `settings.json`."""

from contextlib import suppress
from dataclasses import dataclass, fields, replace
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import msgspec

from lantern.protocol.looks import Emblem, Hue, Look
from lantern.protocol.names import printable, tidy_name
from lantern.storage import documents, files, folders
from lantern.storage.problems import Damaged, FileError, FileProblem

VERSION = 3
_RECENT_TABLES = 5

# Window systems hold sizes and positions in 16 bits.
_Length = Annotated[int, msgspec.Meta(ge=1, lt=2**15)]
_Coordinate = Annotated[int, msgspec.Meta(ge=-(2**15), lt=2**15)]


class DisplayMode(StrEnum):
    STANDARD = "standard"
    THEATER = "theater"
    FULLSCREEN = "fullscreen"

    @classmethod
    def _missing_(cls, value: object) -> "DisplayMode | None":
        return cls.__members__.get(str(value).upper())


@dataclass(frozen=True, slots=True)
class RecentTable:
    name: str
    address: str


@dataclass(frozen=True, slots=True)
class Settings:
    name: str = ""
    display: DisplayMode = DisplayMode.STANDARD
    scale: Annotated[int, msgspec.Meta(ge=100, le=200)] = 100
    """The interface scale, in percent."""
    volume: Annotated[int, msgspec.Meta(ge=0, le=100)] = 70
    muted: bool = False
    reduced_motion: bool = False
    high_contrast: bool = False
    size: tuple[_Length, _Length] | None = None
    """Of the Standard window, as is `position`."""
    position: tuple[_Coordinate, _Coordinate] | None = None
    recent: tuple[RecentTable, ...] = ()
    language: str = ""
    """A code such as es or zh_TW. Empty follows the system."""
    emblem: Emblem = Look().emblem
    colour: Hue = Look().colour
    reactions: bool = True

    @property
    def look(self) -> Look:
        return Look(self.emblem, self.colour)


def path() -> Path:
    return folders.config() / "settings.json"


class Store:
    """The settings of this run. Other copies of the game may be changing the same file."""

    def __init__(self) -> None:
        self.current = Settings()
        self.problem: FileProblem | None = None
        """From loading, and then from the last save."""
        self._unsaved: dict[str, Any] = {}
        self._unsaved_tables: list[tuple[RecentTable, str]] = []
        try:
            saved = self._read()
        except OSError as error:
            self.problem = FileProblem(FileError.SETTINGS_UNREADABLE, path(), error)
        else:
            self.override(**self._usable(saved or {}))

    def override(self, **changes: Any) -> None:
        """Change settings for this run only."""
        self.current = replace(self.current, **changes)

    def change(self, **changes: Any) -> None:
        """Change settings for good. All else in the file stays as it is there."""
        self.override(**changes)
        self.problem = None
        self._unsaved |= msgspec.to_builtins(self._usable(msgspec.to_builtins(changes)))
        self.save()

    def remember_table(self, table: RecentTable, typed: str) -> None:
        """Put it first among the recent tables, in place of its address or of what was typed."""
        self.override(recent=_with_table(self.current.recent, table, typed))
        self.problem = None
        self._unsaved_tables.append((table, typed))
        self.save()

    def save(self) -> None:
        """Merge into the file whatever this run has changed and not yet managed to write."""
        if not (self._unsaved or self._unsaved_tables):
            return
        try:
            with files.locked(path()):
                if (saved := self._read()) is not None:
                    documents.write(path(), VERSION, self._merged(saved))
                    self._unsaved, self._unsaved_tables = {}, []
        except OSError as error:
            self.problem = FileProblem(FileError.SETTINGS_NOT_SAVED, path(), error)

    def _merged(self, saved: dict[str, Any]) -> dict[str, Any]:
        values = saved | self._unsaved
        if self._unsaved_tables:
            recent = self._usable({"recent": values.get("recent", [])}).get("recent", ())
            for table, typed in self._unsaved_tables:
                recent = _with_table(recent, table, typed)
            self.override(recent=recent)
            values["recent"] = msgspec.to_builtins(recent)
        return values

    def _read(self) -> dict[str, Any] | None:
        """What the file holds, or None if it is not this version's to read or write."""
        try:
            return documents.read(path(), VERSION) or {}
        except documents.Newer:
            self.problem = FileProblem(FileError.SETTINGS_NEWER, path())
            return None
        except Damaged as error:
            self.problem = FileProblem(
                FileError.SETTINGS_SET_ASIDE, documents.set_aside(path()), error
            )
            return {}

    def _usable(self, values: dict[str, Any]) -> dict[str, Any]:
        """The valid settings among these. Each is checked alone, so a bad one costs no other."""
        usable = {}
        for name in (field.name for field in fields(Settings) if field.name in values):
            with suppress(msgspec.ValidationError, UnicodeError):
                # Not strictly, so that "150" or 150.0 from a text editor is 150.
                alone = msgspec.convert({name: values[name]}, Settings, strict=False)
                usable[name] = getattr(_tidy(alone), name)
        if ignored := tuple(name for name in values if name not in usable):
            self.problem = FileProblem(FileError.SETTINGS_IGNORED, path(), settings=ignored)
        return usable


def _with_table(
    recent: tuple[RecentTable, ...], table: RecentTable, typed: str
) -> tuple[RecentTable, ...]:
    others = (other for other in recent if other.address not in (table.address, typed))
    return (table, *others)[:_RECENT_TABLES]


def _tidy(settings: Settings) -> Settings:
    recent = (RecentTable(printable(t.name), printable(t.address)) for t in settings.recent)
    return replace(settings, name=tidy_name(settings.name), recent=tuple(recent))
