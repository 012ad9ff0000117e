"""Our fonts, and the system's for letters that ours lack. Measures text without a window."""

import re
from collections.abc import Iterator
from contextlib import suppress
from enum import Enum
from functools import cache, lru_cache
from importlib.resources import files

from PIL import ImageFont

from lantern.ui.drawing import system_fonts

# Hinting rounds each advance, so widths are taken at a size where that no longer matters.
_REFERENCE_SIZE = 256
_WORD = re.compile(r"\S+\s?|\s")

_JOINERS = "\u200c\u200d"
_NO_STYLE_SELECTORS = dict.fromkeys((0xFE0E, 0xFE0F))
"""They pick an emoji's style, and most fonts would draw them as a box."""
_TRIAL_SIZE = 21
_PICTURE_SIZES = (109, 160, 128)
"""Most emoji fonts hold pictures, and load only at a size that they have."""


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


@cache
def _loadable_size(path: str) -> int | None:
    """None if the font isn't installed."""
    for size in (_TRIAL_SIZE, *_PICTURE_SIZES):
        with suppress(OSError):
            face(path, size)
            return size
    return None


def picture_size(path: str) -> int | None:
    """The one size of a font that holds pictures. None for a font of outlines."""
    size = _loadable_size(path)
    return size if size in _PICTURE_SIZES else None


@lru_cache(maxsize=4096)
def _covers(path: str, character: str) -> bool:
    """Whether it draws something, and not the font's box for a missing letter."""
    if (size := _loadable_size(path)) is None:
        return False
    try:
        drawn, missing = (face(path, size).getmask(c) for c in (character, "\U0010ffff"))
    except OSError:  # FreeType can't draw every kind of font.
        return False
    return bool(drawn.getbbox()) and bytes(drawn) != bytes(missing)


@lru_cache(maxsize=4096)
def _path_for(character: str, own: str) -> str:
    if character.isascii() or character.isspace() or _covers(own, character):
        return own
    return next((p for p in system_fonts.candidates(character) if _covers(p, character)), own)


def runs(text: str, font: Font) -> list[tuple[str, str]]:
    """The text split by the font file that draws it, as (path, text)."""
    own = _path(font)
    if text.isascii():
        return [(own, text)]
    found: list[tuple[str, str]] = []
    text = text.translate(_NO_STYLE_SELECTORS)
    for position, character in enumerate(text):
        path = _path_for(character, own)
        # A space inside a right-to-left name must stay in its run, or the words swap places.
        inside_name = character == " " and not text[position + 1 : position + 2].isascii()
        if found and (
            found[-1][0] == path
            or character in _JOINERS
            or (inside_name and not picture_size(found[-1][0]))
        ):
            found[-1] = found[-1][0], found[-1][1] + character
        else:
            found.append((path, character))
    return found


def words(text: str, font: Font) -> Iterator[tuple[str, str]]:
    """As `runs`, with those in our own font split after each space."""
    for path, run in runs(text, font):
        pieces = _WORD.findall(run) if path == _path(font) else [run]
        yield from ((path, piece) for piece in pieces)


@lru_cache(maxsize=4096)
def _word_ems(path: str, word: str) -> float:
    size = picture_size(path) or _REFERENCE_SIZE
    return face(path, size).getlength(word) / size


@lru_cache(maxsize=8192)
def _ems(text: str, font: Font) -> float:
    return sum(_word_ems(*word) for word in words(text, font))


def measure(text: str, font: Font, size: float) -> float:
    return _ems(text, font) * size
