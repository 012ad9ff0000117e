"""The night market behind every screen, far out of focus and dark enough to write on."""

from random import Random

import numpy as np
from PIL import Image

from tools.art.canvas import Canvas, Field, bell, fade, ramp, rgb, to_image

SIZE = (1600, 900)
# Quiet text keeps 4.5:1 up to a luminance of 0.066. The rest is room for dither and JPEG.
_BRIGHTEST = 0.054

# Each string's ends, its sag, how many lanterns it carries, their size and their strength.
_STRINGS = (
    ((-1.9, 0.52), (-0.1, 0.74), 0.16, 13, 0.017, 0.3),
    ((0.2, 0.76), (1.9, 0.46), 0.15, 12, 0.017, 0.3),
    ((-1.9, 0.12), (-0.5, 0.3), 0.1, 13, 0.011, 0.2),
    ((0.6, 0.28), (1.9, 0.08), 0.09, 12, 0.011, 0.2),
    ((-1.95, 0.86), (-0.3, 1.1), 0.17, 7, 0.038, 0.34),
    ((0.35, 1.1), (1.95, 0.82), 0.16, 7, 0.038, 0.34),
)


def paint() -> Image.Image:
    canvas = Canvas(*SIZE)
    chance = Random(8)
    _sky(canvas)
    for string in _STRINGS:
        _string(canvas, chance, *string)
    _stall_lights(canvas, chance)
    # Noise of about one level hides the steps of so dark a gradient.
    dither = np.random.default_rng(9).normal(0, 0.8 / 255, (*canvas.alpha.shape, 1))
    return to_image(_held_dark(canvas.colour) + dither)


def _sky(canvas: Canvas) -> None:
    x, y = canvas.x, canvas.y
    haze = 0.012 * canvas.noise(10, 9, 6)
    canvas.colour = ramp(
        bell(np.hypot(x / 1.9, (y - 0.8) / 1.35), 1) + haze, {0.05: "#100e24", 0.9: "#241a3f"}
    )
    canvas.glow(rgb("#360a00"), bell(np.hypot(x / 0.85, (y - 0.88) / 0.56), 1))
    canvas.glow(rgb("#140508"), bell(y + 0.8, 0.34) * fade(np.abs(x), 0.1, 1.7))


def _string(
    canvas: Canvas,
    chance: Random,
    start: tuple[float, float],
    end: tuple[float, float],
    sag: float,
    count: int,
    size: float,
    strength: float,
) -> None:
    share = (canvas.x - start[0]) / (end[0] - start[0])
    height = start[1] + (end[1] - start[1]) * share - 4 * sag * share * (1 - share)
    # Towards the middle the strings are lost in the haze, which leaves the great lantern alone.
    clear = fade(np.abs(canvas.x), 0.3, 1.1) * fade(np.abs(share - 0.5), 0.52, 0.42)
    canvas.glow(rgb("#a06858"), bell(canvas.y - height, size * 0.26) * clear * strength * 0.17)
    for number in range(count):
        x = start[0] + (end[0] - start[0]) * (number + chance.uniform(0.38, 0.62)) / count
        y = float(np.interp(x, canvas.x[0], height[0])) - size * 1.35
        out = np.hypot((canvas.x - x) / 1.2, canvas.y - y) / size
        tail = bell(canvas.x - x, size * 0.22) * bell(canvas.y - y + size * 1.45, size * 0.5)
        body = 0.62 * fade(out, 1.45, 0.55) + 0.24 * bell(out, 2.6) + 0.16 * tail
        lit = clear * strength * chance.uniform(0.65, 1)
        canvas.glow(rgb(chance.choice(("#ff2008", "#ff3400"))), body * lit)
        canvas.glow(rgb("#ff9000"), bell(out, 0.6) * lit * 0.2)


def _stall_lights(canvas: Canvas, chance: Random) -> None:
    for _ in range(90):
        x = chance.choice((-1, 1)) * 1.85 * chance.random() ** 0.5
        y = chance.gauss(-0.66, 0.07 + 0.07 * abs(x))
        size = chance.uniform(0.018, 0.04 + 0.035 * abs(x))
        out = np.hypot(canvas.x - x, canvas.y - y) / size
        disc = fade(out, 1.12, 0.82) * (0.8 + 0.2 * fade(out, 0.4, 0.9))
        colour = chance.choice(("#ffa030", "#ffa030", "#ff7020", "#ff3828", "#ff3828", "#20c0a0"))
        canvas.glow(rgb(colour), disc * chance.uniform(0.02, 0.075) * (0.4 + 0.45 * abs(x)))


def _held_dark(colour: Field) -> Field:
    """Rolls the highlights off towards the brightest that is allowed, keeping their hue."""
    linear = ((colour + 0.055) / 1.055) ** 2.4
    luminance = linear @ np.array([0.2126, 0.7152, 0.0722])
    linear *= ((1 + (luminance / _BRIGHTEST) ** 3) ** (-1 / 3))[..., None]
    return 1.055 * linear ** (1 / 2.4) - 0.055
