"""Puts a Hebrew or Arabic name in its own order, inside a line that runs from the left.

Pillow orders only what one font draws, and only with FriBiDi, which its wheels don't ship.
"""

import re
from typing import TypeVar
from unicodedata import bidirectional

from PIL import features

T = TypeVar("T")


def from_the_left(runs: list[tuple[T, str]]) -> list[tuple[T, str]]:
    """Runs of text, each with its font, in the order and spelling in which to draw them."""
    ordered = list(runs)
    # A name goes on across punctuation, such as a hyphen that another font draws.
    for name in re.finditer("R(?:-*R)*", "".join(_direction(text) for _, text in runs)):
        parts = reversed(runs[name.start() : name.end()])
        ordered[name.start() : name.end()] = [(font, _spelt(text)) for font, text in parts]
    return ordered


def _direction(text: str) -> str:
    """R from the right, L from the left, and - for punctuation and spaces alone."""
    kinds = {*map(bidirectional, text)}
    return "R" if kinds & {"R", "AL"} else "L" if kinds & {"L", "EN"} else "-"


def _spelt(text: str) -> str:
    if _direction(text) == "R" and features.check_feature("raqm"):
        return text
    # A mark stays after its letter, a number reads from the left, and a last space stays last.
    units: list[str] = []
    before = ""
    for character in text.rstrip(" "):
        kind = bidirectional(character)
        if units and (kind == "NSM" or kind == before == "AN"):
            units[-1] += character
        else:
            units.append(character)
        before = kind
    return "".join(reversed(units)).ljust(len(text))
