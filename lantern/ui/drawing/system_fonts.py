"""Which of the system's fonts may have a letter that ours lack."""

import os
import subprocess
import sys
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

_EMOJI = range(0x1F000, 0x20000)
_KNOWN = {
    "win32": (
        *("segoeui.ttf", "msyh.ttc", "YuGothM.ttc", "malgun.ttf", "Nirmala.ttf", "Nirmala.ttc"),
        *("LeelawUI.ttf", "ebrima.ttf", "seguiemj.ttf", "seguisym.ttf"),
    ),
    "darwin": (
        *("Arial Unicode.ttf", "Hiragino Sans GB.ttc", "AppleSDGothicNeo.ttc", "GeezaPro.ttc"),
        *("Kohinoor.ttc", "Thonburi.ttc", "Apple Color Emoji.ttc", "Apple Symbols.ttf"),
    ),
}


class _Listed(NamedTuple):
    path: str
    in_colour: bool
    letters: list[range]


def _span(text: str) -> range:
    first, _, last = text.partition("-")
    return range(int(first, 16), int(last or first, 16) + 1)


@cache
def _listed() -> list[_Listed]:
    """Fontconfig's fonts, best first. It is asked once, for all letters."""
    command = ["fc-match", "--sort", r"--format=%{color}|%{charset}|%{file}\n", "sans"]
    try:
        said = subprocess.run(command, capture_output=True, timeout=3, check=True).stdout
        rows = [os.fsdecode(line).split("|", 2) for line in said.splitlines()]
        return [
            _Listed(path, colour == "True", [*map(_span, letters.split())])
            for colour, letters, path in rows
        ]
    except (OSError, ValueError, subprocess.SubprocessError):
        return []


def candidates(character: str) -> Iterator[str]:
    """Paths, or file names that Pillow can find."""
    yield from _KNOWN.get(sys.platform, ())
    point = ord(character)
    for font in sorted(_listed(), key=lambda font: font.in_colour != (point in _EMOJI)):
        if any(point in span for span in font.letters):
            yield font.path
