"""Finds the system's fonts: for Chinese, and for any letter that ours lack.

The game brings no Chinese font: they are large, and its readers have one. Windows' and macOS's
fonts are known by name, and elsewhere fontconfig is asked.
"""

import os
import re
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache
from itertools import count
from pathlib import Path
from typing import NamedTuple

from PIL import ImageFont


class Script(NamedTuple):
    """Simplified or Traditional Chinese."""

    suffixes: tuple[str, ...]
    """How a family's name ends if it has the forms that this script's readers expect."""
    charset: str
    """The codec of the characters that every font for it has."""


SCRIPTS = {"zh_CN": Script(("SC", "CN"), "gb2312"), "zh_TW": Script(("TC", "TW"), "big5")}


class _Known(NamedTuple):
    """A Chinese family. After a colon in a file's name is a word that picks one of its faces."""

    name: str
    regular: str
    bold: str


class _System(NamedTuple):
    folder: Path
    chinese: Mapping[str, tuple[_Known, ...]]
    """By script, best first."""
    fallbacks: tuple[str, ...]
    """Files to try for any other letter."""


_YAHEI = _Known("Microsoft YaHei", "msyh.ttc", "msyhbd.ttc")
_JHENGHEI = _Known("Microsoft JhengHei", "msjh.ttc", "msjhbd.ttc")
_SONG = _Known("SimSun", "simsun.ttc", "simsun.ttc")
_MING = _Known("MingLiU", "mingliu.ttc", "mingliu.ttc")
# FreeType can't read PingFang, which is what macOS itself uses.
_HIRAGINO = _Known("Hiragino Sans GB", "Hiragino Sans GB.ttc:W3", "Hiragino Sans GB.ttc:W6")
_HEITI_SC = _Known("Heiti SC", "STHeiti Light.ttc:SC", "STHeiti Medium.ttc:SC")
_HEITI_TC = _Known("Heiti TC", "STHeiti Light.ttc:TC", "STHeiti Medium.ttc:TC")
_SYSTEMS = {
    "win32": _System(
        Path(os.environ.get("WINDIR", "C:/Windows"), "Fonts"),
        {"zh_CN": (_YAHEI, _SONG, _JHENGHEI), "zh_TW": (_JHENGHEI, _MING, _YAHEI, _SONG)},
        (
            *("segoeui.ttf", "msyh.ttc", "YuGothM.ttc", "malgun.ttf", "Nirmala.ttf", "Nirmala.ttc"),
            *("LeelawUI.ttf", "ebrima.ttf", "seguiemj.ttf", "seguisym.ttf"),
        ),
    ),
    "darwin": _System(
        Path("/System/Library/Fonts"),
        {"zh_CN": (_HIRAGINO, _HEITI_SC), "zh_TW": (_HEITI_TC, _HIRAGINO)},
        (
            *("Arial Unicode.ttf", "Hiragino Sans GB.ttc", "AppleSDGothicNeo.ttc", "GeezaPro.ttc"),
            *("Kohinoor.ttc", "Thonburi.ttc", "Apple Color Emoji.ttc", "Apple Symbols.ttf"),
        ),
    ),
}
_EMOJI = range(0x1F000, 0x20000)
_REGULAR, _BOLD = 80, 200
"""As fontconfig counts weight."""


class Typeface(NamedTuple):
    path: str
    number: int = 0
    """Which of the file's faces."""
    chinese: bool = False


class Family(NamedTuple):
    regular: Typeface
    bold: Typeface
    serif: Typeface


def _fontconfig(*command: str) -> str:
    """What one of its tools prints. Nothing if it isn't installed, or fails."""
    try:
        return os.fsdecode(
            subprocess.run(command, capture_output=True, timeout=3, check=True).stdout
        )
    except (OSError, subprocess.SubprocessError):
        return ""


# Chinese


def _known(script: str) -> tuple[_Known, ...]:
    return _SYSTEMS[sys.platform].chinese[script] if sys.platform in _SYSTEMS else ()


def name_to_install(script: str) -> str:
    return next((known.name for known in _known(script)), "Noto Sans CJK")


@cache  # It starts a process.
def for_script(script: str) -> Family | None:
    """None if no installed font covers it."""
    for known in _known(script):
        with suppress(OSError):
            regular, bold = _named(known.regular), _named(known.bold)
            return Family(regular, bold, serif=bold)
    return _best(_covering(script), SCRIPTS[script].suffixes)


def _named(name: str) -> Typeface:
    """Raises OSError if there is no such file, or no such face in it."""
    file, _, word = name.partition(":")
    path = str(_SYSTEMS[sys.platform].folder / file)
    names = (ImageFont.FreeTypeFont(path, index=index).getname() for index in count())
    index = next(index for index, found in enumerate(names) if word in str(found))
    return Typeface(path, index, chinese=True)


class _ChineseFont(NamedTuple):
    family: str
    weight: float
    face: Typeface


def _covering(script: str) -> list[_ChineseFont]:
    """Those that cover the script. This is many times quicker than having fontconfig sort them."""
    pattern = f":lang={script.replace('_', '-')}:outline=true"
    said = _fontconfig("fc-list", r"--format=%{family[0]}|%{weight}|%{index}|%{file}\n", pattern)
    # A variable font is listed with a range of weights, and then once for each weight.
    rows = re.findall(r"^(.*?)\|([\d.]+)\|(\d+)\|(.+)$", said, re.MULTILINE)
    return [
        _ChineseFont(family, float(weight), Typeface(path, int(index), chinese=True))
        for family, weight, index, path in sorted(rows)
    ]


def _best(fonts: list[_ChineseFont], suffixes: tuple[str, ...]) -> Family | None:
    def nearest(weight: int, style: str) -> Typeface:
        def faults(font: _ChineseFont) -> tuple[float, ...]:
            name = font.family
            wrong_style = style not in name, not re.search("Sans|Hei", name), "Mono" in name
            return not name.endswith(suffixes), *wrong_style, abs(font.weight - weight)

        return min(fonts, key=faults).face

    if not fonts:
        return None
    return Family(nearest(_REGULAR, "Sans"), nearest(_BOLD, "Sans"), nearest(_BOLD, "Serif"))


# Any other letter


class _Fallback(NamedTuple):
    path: str
    in_colour: bool
    letters: list[range]


@cache  # It starts a process.
def _fallbacks() -> list[_Fallback]:
    """Fontconfig's fonts, best first. It is asked once, for all letters."""
    said = _fontconfig("fc-match", "--sort", r"--format=%{color}|%{charset}|%{file}\n", "sans")
    rows = re.findall(r"^(\w*)\|([-0-9a-f ]*)\|(.+)$", said, re.MULTILINE)
    return [
        _Fallback(path, colour == "True", [*map(_code_points, letters.split())])
        for colour, letters, path in rows
    ]


def _code_points(span: str) -> range:
    first, _, last = span.partition("-")
    return range(int(first, 16), int(last or first, 16) + 1)


def for_character(character: str) -> Iterator[Typeface]:
    """Those that may have it, best first. Pillow finds one that is only a file's name."""
    if system := _SYSTEMS.get(sys.platform):
        yield from map(Typeface, system.fallbacks)
    point = ord(character)
    for font in sorted(_fallbacks(), key=lambda font: font.in_colour != (point in _EMOJI)):
        if any(point in span for span in font.letters):
            yield Typeface(font.path)
