"""Our fonts, and the system's for letters that ours lack. Measures text without a window.

A cache's figure is the time to measure forty new labels of mixed scripts without it. With them all
it is 1.2 ms.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from enum import Enum
from functools import cache, lru_cache
from importlib.resources import files
from itertools import chain
from unicodedata import combining, east_asian_width

from PIL import ImageFont

from lantern.ui.drawing.right_to_left import from_the_left
from lantern.ui.language import typefaces
from lantern.ui.language.breaks import WORD_JOINER
from lantern.ui.language.typefaces import Typeface

# Hinting rounds each advance, so widths are taken at a size where that no longer matters.
_REFERENCE_SIZE = 256
_WORD = re.compile(r"[^\s\d]+|.", re.DOTALL)
"""Each digit counts as a word, so that a new figure is made of pieces that are drawn already."""

_JOINERS = "\u200c\u200d"
_UNDRAWN = dict.fromkeys((0xFE0E, 0xFE0F, ord(WORD_JOINER)))
"""The first two pick an emoji's style. Most fonts would draw any of them as a box."""
_SHARED_PUNCTUATION = "“”‘’…—"
"""Our fonts have these too, but Chinese sets them wider, and at the height of its characters."""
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


@cache  # 4.9 ms
def _own(font: Font) -> Typeface:
    package, name = font.value
    return Typeface(str(files(package) / "files" / name))


def _chinese(font: Font, script: str) -> Typeface | None:
    if not (family := script and typefaces.for_script(script)):
        return None
    return {Font.REGULAR: family.regular, Font.SERIF: family.serif}.get(font, family.bold)


@lru_cache(maxsize=96)  # 2.1 ms
def face(typeface: Typeface, size: float) -> ImageFont.FreeTypeFont:
    # Shaping would swap a Chinese face's forms for those of the system's locale.
    layout = ImageFont.Layout.BASIC if typeface.chinese else None
    return ImageFont.truetype(typeface.path, size, typeface.number, layout_engine=layout)


@cache  # Pillow searches every font folder for a font that isn't installed.
def _loadable_size(typeface: Typeface) -> int | None:
    """None if the font isn't installed."""
    for size in (_TRIAL_SIZE, *_PICTURE_SIZES):
        with suppress(OSError):
            face(typeface, size)
            return size
    return None


def picture_size(typeface: Typeface) -> int | None:
    """The one size of a font that holds pictures. None for a font of outlines."""
    size = None if typeface.chinese else _loadable_size(typeface)
    return size if size in _PICTURE_SIZES else None


@lru_cache(maxsize=4096)  # 20 ms more, for names that are new
def _ink(typeface: Typeface, character: str) -> bytes:
    """Empty if it draws nothing."""
    if size := _loadable_size(typeface):
        with suppress(OSError):  # FreeType can't draw every kind of font.
            drawn = face(typeface, size).getmask(character)
            return bytes(drawn) if drawn.getbbox() else b""
    return b""


def _covers(typeface: Typeface, character: str) -> bool:
    """Whether it draws something, and not the font's box for a missing letter."""
    return _ink(typeface, character) not in (b"", _ink(typeface, "\U0010ffff"))


@lru_cache(maxsize=4096)  # 22 ms
def _typeface_for(character: str, font: Font, script: str) -> Typeface:
    own, chinese = _own(font), _chinese(font, script)
    if character.isascii() or character.isspace():
        return own
    first = [own]
    if chinese and (_is_full_width(character) or character in _SHARED_PUNCTUATION):
        # Trying each character would take as long as drawing it, which a launch can't spare.
        if character.encode(typefaces.SCRIPTS[script].charset, "ignore"):
            return chinese
        first = [chinese, own]
    candidates = chain(first, typefaces.for_character(character))
    return next((each for each in candidates if _covers(each, character)), own)


def _is_full_width(character: str) -> bool:
    return east_asian_width(character) in ("W", "F")


def runs(text: str, font: Font, script: str = "") -> list[tuple[Typeface, str]]:
    """The text split by the typeface that draws it. `script` is as a `Language` has it."""
    own = _own(font)
    if text.isascii():
        return [(own, text)]
    found: list[tuple[Typeface, str]] = []
    text = text.translate(_UNDRAWN)
    for position, character in enumerate(text):
        following = text[position + 1 : position + 2]
        is_apostrophe = character == "’" and following.isascii() and following.isalpha()
        typeface = own if is_apostrophe else _typeface_for(character, font, script)
        last = found[-1][0] if found else None
        # A space inside a right-to-left name must stay in its run, or the words swap places.
        # So does one at the end, since wrapping measures a name's words one at a time.
        inside_name = character == " " and not (following and following.isascii())
        if last and (
            last == typeface
            or character in _JOINERS
            or (combining(character) and last != own)
            or (inside_name and not last.chinese and not picture_size(last))
        ):
            found[-1] = last, found[-1][1] + character
        else:
            found.append((typeface, character))
    return found


def words(text: str, font: Font, script: str = "") -> Iterator[tuple[Typeface, str]]:
    """The runs from left to right, split where nothing joins: our words, and Chinese characters."""
    for typeface, run in from_the_left(runs(text, font, script)):
        pieces = _WORD.findall(run) if typeface == _own(font) else [run]
        yield from ((typeface, piece) for piece in (run if typeface.chinese else pieces))


def missing(text: str, font: Font, script: str = "") -> str:
    """The characters that no font has, which are drawn as boxes."""
    return "".join(
        character
        for typeface, run in runs(text, font, script)
        for character in run
        if character.strip().strip(_JOINERS) and not _covers(typeface, character)
    )


@lru_cache(maxsize=4096)  # 13 ms
def word_ems(typeface: Typeface, word: str) -> float:
    if typeface.chinese and _is_full_width(word):
        return 1
    size = picture_size(typeface) or _REFERENCE_SIZE
    return face(typeface, size).getlength(word) / size


@lru_cache(maxsize=8192)  # Old labels take 1.0 ms without it, and 0.01 ms with it.
def _ems(text: str, font: Font, script: str) -> float:
    return sum(word_ems(*word) for word in words(text, font, script))


def measure(text: str, font: Font, size: float, script: str = "") -> float:
    return _ems(text, font, script) * size
