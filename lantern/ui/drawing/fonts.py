"""Our fonts, and the system's for letters that ours lack. Measures text without a window."""

import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from enum import Enum
from functools import cache, lru_cache
from importlib.resources import files

from PIL import ImageFont

# Hinting rounds each advance, so widths are taken at a size where that no longer matters.
_REFERENCE_SIZE = 256
_WORD = re.compile(r"\S+\s?|\s")

_SYSTEM_FONTS = {
    "win32": (
        *("segoeui.ttf", "msyh.ttc", "YuGothM.ttc", "malgun.ttf", "Nirmala.ttf", "Nirmala.ttc"),
        *("LeelawUI.ttf", "ebrima.ttf", "seguiemj.ttf", "seguisym.ttf"),
    ),
    "darwin": (
        *("Arial Unicode.ttf", "Hiragino Sans GB.ttc", "AppleSDGothicNeo.ttc", "GeezaPro.ttc"),
        *("Kohinoor.ttc", "Thonburi.ttc", "Apple Symbols.ttf"),
    ),
}


class Font(Enum):
    REGULAR = ("font_source_sans_pro", "SourceSansPro-Regular.otf")
    SEMIBOLD = ("font_source_sans_pro", "SourceSansPro-Semibold.otf")
    BOLD = ("font_source_sans_pro", "SourceSansPro-Bold.otf")
    SERIF = ("font_source_serif_pro", "SourceSerifPro-Semibold.otf")

    # Enum's own hash is written in Python, and every label is hashed in every frame.
    __hash__ = object.__hash__


@cache
def _path(font: Font) -> str:
    package, name = font.value
    return str(files(package) / "files" / name)


@lru_cache(maxsize=96)
def face(path: str, size: float) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, size)


@lru_cache(maxsize=4096)
def _covers(path: str, character: str) -> bool:
    try:
        loaded = face(path, 20)
    except OSError:  # not installed, or a bitmap font that has no such size
        return False
    return bytes(loaded.getmask(character)) != bytes(loaded.getmask("\U0010ffff"))


def _system_candidates(character: str) -> Iterator[str]:
    yield from _SYSTEM_FONTS.get(sys.platform, ())
    if matcher := shutil.which("fc-match"):
        pattern = f"sans:charset={ord(character):x}:scalable=true:color=false"
        try:
            found = subprocess.run(
                [matcher, "--format=%{file}", pattern], capture_output=True, timeout=3, check=True
            )
        except (OSError, subprocess.SubprocessError):
            return
        yield found.stdout.decode(errors="replace")


_fallbacks: list[str] = []


@lru_cache(maxsize=4096)
def _fallback(character: str) -> str | None:
    for path in _fallbacks:
        if _covers(path, character):
            return path
    for path in _system_candidates(character):
        if _covers(path, character):
            _fallbacks.append(path)
            return path
    return None


def runs(text: str, font: Font) -> list[tuple[str, str]]:
    """The text split by the font file that draws it, as (path, text)."""
    own = _path(font)
    if text.isascii():
        return [(own, text)]
    found: list[tuple[str, str]] = []
    for position, character in enumerate(text):
        path = own if character.isascii() or _covers(own, character) else _fallback(character)
        # A space inside a right-to-left name must stay in its run, or the words swap places.
        inside_name = character == " " and not text[position + 1 : position + 2].isascii()
        if found and (inside_name or found[-1][0] == (path or own)):
            found[-1] = found[-1][0], found[-1][1] + character
        else:
            found.append((path or own, character))
    return found


def words(text: str, font: Font) -> Iterator[tuple[str, str]]:
    """As `runs`, with those in our own font split after each space."""
    for path, run in runs(text, font):
        pieces = _WORD.findall(run) if path == _path(font) else [run]
        yield from ((path, piece) for piece in pieces)


@lru_cache(maxsize=4096)
def _word_ems(path: str, word: str) -> float:
    return face(path, _REFERENCE_SIZE).getlength(word) / _REFERENCE_SIZE


@lru_cache(maxsize=8192)
def _ems(text: str, font: Font) -> float:
    return sum(_word_ems(*word) for word in words(text, font))


def measure(text: str, font: Font, size: float) -> float:
    return _ems(text, font) * size
