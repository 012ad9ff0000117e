"""Words and icons as coverage masks, rasterised at the screen's own resolution."""

from collections.abc import Iterator
from math import ceil, cos, floor, pi, sin
from typing import NamedTuple

from PIL import Image, ImageChops, ImageDraw

from lantern.protocol.looks import Emblem
from lantern.protocol.reactions import Reaction
from lantern.ui.drawing.fonts import Font, face, picture_size, word_ems, words
from lantern.ui.drawing.marks import Shape, Symbol
from lantern.ui.language.typefaces import Typeface
from lantern.ui.render.emblems import EMBLEMS
from lantern.ui.render.reactions import REACTIONS
from lantern.ui.render.stencil import Stencil

Points = list[tuple[float, float]]

_PIPS: dict[int, Points] = {
    1: [(0, 0)],
    2: [(1, -1), (-1, 1)],
    3: [(1, -1), (0, 0), (-1, 1)],
    4: [(-1, -1), (1, -1), (-1, 1), (1, 1)],
    5: [(-1, -1), (1, -1), (0, 0), (-1, 1), (1, 1)],
    6: [(x * 0.88, y * 1.08) for x in (-1, 1) for y in (-1, 0, 1)],
}


def _regular(corners: int, *radii: float) -> Points:
    turns = ((2 * pi * n / corners, radii[n % len(radii)]) for n in range(corners))
    return [(0.5 + radius * sin(turn), 0.5 - radius * cos(turn)) for turn, radius in turns]


_ARROW = [
    (0.5, 0.04),
    (0.96, 0.54),
    (0.67, 0.54),
    (0.67, 0.96),
    (0.33, 0.96),
    (0.33, 0.54),
    (0.04, 0.54),
]
_CIRCLE = [*_regular(32, 0.45), (0.5, 0.05)]
_POLYGONS: dict[Symbol, Points] = {
    Symbol.STAR: [(x, y + 0.04) for x, y in _regular(10, 0.53, 0.25)],
    Symbol.CROWN: [
        *((0.1, 0.88), (0.0, 0.2), (0.29, 0.48), (0.5, 0.08)),
        *((0.71, 0.48), (1.0, 0.2), (0.9, 0.88)),
    ],
    Symbol.RISE: _ARROW,
    Symbol.FALL: [(x, 1 - y) for x, y in _ARROW],
}

# Each is a line width and the paths drawn with it.
_STROKES: dict[Symbol, tuple[float, list[Points]]] = {
    Symbol.TICK: (0.17, [[(0.16, 0.54), (0.4, 0.77), (0.85, 0.25)]]),
    Symbol.CROSS: (0.14, [[(0.22, 0.22), (0.78, 0.78)], [(0.78, 0.22), (0.22, 0.78)]]),
    Symbol.UP: (0.14, [[(0.18, 0.66), (0.5, 0.34), (0.82, 0.66)]]),
    Symbol.DOWN: (0.14, [[(0.18, 0.34), (0.5, 0.66), (0.82, 0.34)]]),
    Symbol.LEFT: (0.14, [[(0.66, 0.18), (0.34, 0.5), (0.66, 0.82)]]),
    Symbol.RIGHT: (0.14, [[(0.34, 0.18), (0.66, 0.5), (0.34, 0.82)]]),
    Symbol.WAITING: (0.19, [[(0.15, 0.55)], [(0.5, 0.55)], [(0.85, 0.55)]]),
    Symbol.LEVEL: (0.16, [[(0.15, 0.34), (0.85, 0.34)], [(0.15, 0.66), (0.85, 0.66)]]),
    Symbol.MUTED: (
        0.09,
        [
            [(0.07, 0.38), (0.24, 0.38), (0.48, 0.17), (0.48, 0.83), (0.24, 0.62), (0.07, 0.62)],
            *([(0.07, 0.38), (0.07, 0.62)], [(0.66, 0.36), (0.94, 0.64)]),
            [(0.94, 0.36), (0.66, 0.64)],
        ],
    ),
    Symbol.NOTCHES: (0.085, [_regular(48, 0.42)[at : at + 3] for at in range(3, 48, 8)]),
    Symbol.GLOBE: (
        0.075,
        [
            _CIRCLE,
            [(0.5 + (x - 0.5) * 0.45, y) for x, y in _CIRCLE],
            *([(0.09, y), (0.91, y)] for y in (0.36, 0.64)),
        ],
    ),
    Symbol.SMILE: (
        0.09,
        [
            _CIRCLE,
            _regular(24, 0.24)[8:17],
            *([(x, 0.36), (x, 0.42)] for x in (0.36, 0.64)),
        ],
    ),
    Symbol.SLIDERS: (
        0.1,
        [
            *([(0.06, y), (0.94, y)] for y in (0.19, 0.5, 0.81)),
            *([(x, y - 0.11), (x, y + 0.11)] for x, y in ((0.68, 0.19), (0.3, 0.5), (0.58, 0.81))),
        ],
    ),
}


class Mask(NamedTuple):
    image: Image.Image
    left: int
    top: int
    """Where the image's corner lies from the anchor: a word's baseline, or an icon's corner."""


class Word(NamedTuple):
    """New sentences are mostly old words, so it is words that are drawn and kept."""

    typeface: Typeface
    size: float
    text: str
    shift: float
    """The part of a pixel by which it lies to the right of its place."""


def placed_words(
    text: str, font: Font, size: float, script: str = ""
) -> Iterator[tuple[int, Word]]:
    """Each word that has ink, and how many pixels along the line it begins."""
    x = 0.0
    for typeface, word in words(text, font, script):
        if not word.isspace():
            # On whole pixels, digits, Chinese characters and small words would be unevenly spaced.
            steps = 2 if len(word) == 1 or size < 20 else 1
            place, shift = divmod(round(steps * x) / steps, 1)
            yield int(place), Word(typeface, size, word, shift)
        x += word_ems(typeface, word) * size


def word_mask(word: Word) -> Mask:
    typeface, size, text, shift = word
    if native := picture_size(typeface):
        return _pictures(typeface, native, size / native, text)
    # Small text is drawn double and reduced, since hinting would space its letters unevenly. The
    # reduction also makes the drawn width exactly the measured one.
    factor, margin = 2 if size < 40 else 1, ceil(size / 2)
    loaded, width = face(typeface, size * factor), word_ems(typeface, text) * size
    across = loaded.getlength(text) / width if width >= 1 else factor
    # Asking the font for the word's bounds would load each letter once more.
    start, baseline = ceil((margin + 3) * across), (3 * margin + 1) * factor
    large = Image.new("L", (ceil(width * across) + 2 * start, baseline + (margin + 2) * factor))
    ImageDraw.Draw(large).text((start, baseline), text, 255, loaded, anchor="ls")
    ink, origin = large.getbbox() or (start, baseline, start, baseline), start - shift * across
    # In the screen's pixels from the anchor, with one to spare for the filter.
    left = max(floor((ink[0] - origin) / across) - 1, -margin)
    right = min(ceil((ink[2] - origin) / across) + 1, ceil(width) + margin)
    top = max(floor((ink[1] - baseline) / factor) - 1, -3 * margin)
    bottom = min(ceil((ink[3] - baseline) / factor) + 1, margin)
    x, y = origin + left * across, baseline + top * factor
    part = x, y, x + (right - left) * across, y + (bottom - top) * factor
    image = large.resize((right - left, bottom - top), Image.Resampling.HAMMING, part)
    return Mask(image, left, top)


def _pictures(typeface: Typeface, native: int, scale: float, text: str) -> Mask:
    """Emoji as shades of the text's colour. Their darkest parts stay faintly visible."""
    loaded = face(typeface, native)
    left, top, right, bottom = map(int, loaded.getbbox(text, "RGBA", anchor="ls"))
    image = Image.new("RGBA", (max(1, right - left), max(1, bottom - top)))
    ImageDraw.Draw(image).text((-left, -top), text, font=loaded, anchor="ls", embedded_color=True)
    lightness = image.convert("L").point(lambda level: min(255, 50 + level))
    shades = ImageChops.multiply(lightness, image.getchannel("A"))
    size = ceil(image.width * scale), ceil(image.height * scale)
    return Mask(shades.resize(size), round(left * scale), round(top * scale))


def icon_mask(shape: Shape, size: int) -> Mask:
    if isinstance(shape, Emblem | Reaction):
        stencil = Stencil(size)
        (EMBLEMS[shape] if isinstance(shape, Emblem) else REACTIONS[shape])(stencil)
        return Mask(stencil.mask(), 0, 0)
    side = size * 4
    large = Image.new("L", (side, side))
    pen = ImageDraw.Draw(large)

    def dot(x: float, y: float, radius: float) -> None:
        pen.circle((x * side - 0.5, y * side - 0.5), radius * side, 255)

    if isinstance(shape, int):
        for x, y in _PIPS[shape]:
            dot(0.5 + x * 0.235, 0.5 + y * 0.235, 0.18 if shape == 1 else 0.098)
    elif shape in _POLYGONS:
        pen.polygon([(x * side, y * side) for x, y in _POLYGONS[shape]], 255)
    else:
        width, paths = _STROKES[shape]
        for path in paths:
            pen.line([(x * side, y * side) for x, y in path], 255, round(width * side))
            for x, y in path:
                dot(x, y, width / 2)
    return Mask(large.reduce(4), 0, 0)
