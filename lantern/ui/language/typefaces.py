"""The system's fonts for Chinese. The game brings none: they are large, and readers have one."""

import os
import re
import subprocess
import sys
from contextlib import suppress
from functools import cache
from itertools import count
from pathlib import Path
from typing import NamedTuple

from PIL import ImageFont


class Script(NamedTuple):
    endings: tuple[str, ...]
    """Of the name of a family that has the forms that its readers expect."""
    charset: str
    """The codec of the characters that every font for it has."""


SCRIPTS = {"zh_CN": Script(("SC", "CN"), "gb2312"), "zh_TW": Script(("TC", "TW"), "big5")}

_FOLDERS = {
    "win32": Path(os.environ.get("WINDIR", "C:/Windows"), "Fonts"),
    "darwin": Path("/System/Library/Fonts"),
}
_YAHEI, _JHENGHEI = ("msyh.ttc", "msyhbd.ttc"), ("msjh.ttc", "msjhbd.ttc")
_SONG, _MING = ("simsun.ttc", "simsun.ttc"), ("mingliu.ttc", "mingliu.ttc")
_HIRAGINO = "Hiragino Sans GB.ttc:W3", "Hiragino Sans GB.ttc:W6"
_HEITI_SC = "STHeiti Light.ttc:SC", "STHeiti Medium.ttc:SC"
_HEITI_TC = "STHeiti Light.ttc:TC", "STHeiti Medium.ttc:TC"
_KNOWN = {
    ("win32", "zh_CN"): (_YAHEI, _SONG, _JHENGHEI),
    ("win32", "zh_TW"): (_JHENGHEI, _MING, _YAHEI, _SONG),
    ("darwin", "zh_CN"): (_HIRAGINO, _HEITI_SC),
    ("darwin", "zh_TW"): (_HEITI_TC, _HIRAGINO),
}
"""Regular and bold, best first. After a colon is a word that picks one of the file's faces.

FreeType can't read PingFang, which is what macOS itself uses.
"""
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


@cache
def for_script(script: str) -> Family | None:
    """None if no installed font covers it."""
    for names in _KNOWN.get((sys.platform, script), ()):
        with suppress(OSError):
            regular, bold = map(_named, names)
            return Family(regular, bold, serif=bold)
    return _best(_listed(script), SCRIPTS[script].endings)


def _named(name: str) -> Typeface:
    """Raises OSError if there is no such file, or no such face in it."""
    file, _, word = name.partition(":")
    path = str(_FOLDERS[sys.platform] / file)
    names = (ImageFont.FreeTypeFont(path, index=index).getname() for index in count())
    index = next(index for index, found in enumerate(names) if word in str(found))
    return Typeface(path, index, chinese=True)


class _Listed(NamedTuple):
    family: str
    weight: float
    face: Typeface


def _listed(script: str) -> list[_Listed]:
    """Those that cover the script. This is many times quicker than having fontconfig sort them."""
    pattern = f":lang={script.replace('_', '-')}:outline=true"
    command = ["fc-list", r"--format=%{family[0]}|%{weight}|%{index}|%{file}\n", pattern]
    try:
        said = subprocess.run(command, capture_output=True, timeout=3, check=True).stdout
    except (OSError, subprocess.SubprocessError):
        return []
    # A variable font is listed with a range of weights, and then once for each weight.
    rows = re.findall(r"^(.*?)\|([\d.]+)\|(\d+)\|(.+)$", os.fsdecode(said), re.MULTILINE)
    return [
        _Listed(family, float(weight), Typeface(path, int(index), chinese=True))
        for family, weight, index, path in sorted(rows)
    ]


def _best(fonts: list[_Listed], endings: tuple[str, ...]) -> Family | None:
    def nearest(weight: int, style: str) -> Typeface:
        def faults(font: _Listed) -> tuple[float, ...]:
            name = font.family
            wrong_style = style not in name, not re.search("Sans|Hei", name), "Mono" in name
            return not name.endswith(endings), *wrong_style, abs(font.weight - weight)

        return min(fonts, key=faults).face

    if not fonts:
        return None
    return Family(nearest(_REGULAR, "Sans"), nearest(_BOLD, "Sans"), nearest(_BOLD, "Serif"))
