"""The player's settings, kept between launches in `settings.json`."""

from dataclasses import dataclass, fields, replace
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import msgspec

from lantern.protocol.names import harmless, printable, tidy_name
from lantern.storage import documents, folders

VERSION = 1

# Window systems hold sizes and positions in 16 bits.
_Length = Annotated[int, msgspec.Meta(ge=1, lt=2**15)]
_Coordinate = Annotated[int, msgspec.Meta(ge=-(2**15), lt=2**15)]


class DisplayMode(StrEnum):
    STANDARD = "standard"
    THEATER = "theater"
    FULLSCREEN = "fullscreen"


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


def path() -> Path:
    return folders.config() / "settings.json"


def load() -> tuple[Settings, str | None]:
    """The saved settings, or the defaults and perhaps a warning that says why."""
    try:
        return _read_or_set_aside()
    except documents.Newer:
        return Settings(), _newer_warning()
    except OSError as error:
        return Settings(), (
            f"Settings can't be read from {documents.shown(path())}: {documents.cause(error)}. "
            "The defaults are in use."
        )


def save(settings: Settings) -> str | None:
    """Keep the settings. Returns a warning if that failed, or if a damaged file was in the way."""
    try:
        # Whatever is written must load again, or one odd value would cost all the others.
        checked = _checked(msgspec.to_builtins(settings))
        _, warning = _read_or_set_aside()
        documents.write(path(), VERSION, msgspec.to_builtins(checked))
    except documents.Damaged as error:
        return f"Settings weren't saved: {error}."
    except documents.Newer:
        return _newer_warning()
    except OSError as error:
        return f"Settings can't be saved in {documents.shown(path())}: {documents.cause(error)}."
    return warning


def _read_or_set_aside() -> tuple[Settings, str | None]:
    try:
        return _checked(documents.read(path(), VERSION) or {}), None
    except documents.Damaged as error:
        kept = documents.shown(documents.set_aside(path()))
        return Settings(), f"The settings file was damaged ({error}), and is set aside as {kept}."


def _checked(values: dict[str, Any]) -> Settings:
    if unknown := values.keys() - {field.name for field in fields(Settings)}:
        raise documents.Damaged(f"there is no setting called {min(unknown)[:40]!a}")
    try:
        settings = msgspec.convert(values, Settings)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise documents.Damaged(harmless(str(error))[:120]) from error
    recent = (RecentTable(printable(t.name), printable(t.address)) for t in settings.recent)
    return replace(settings, name=tidy_name(settings.name), recent=tuple(recent))


def _newer_warning() -> str:
    return (
        f"{documents.shown(path())} is from a newer Triad Lantern and is left as it is, "
        "so changes to settings last only until you quit. Upgrade to use it."
    )
