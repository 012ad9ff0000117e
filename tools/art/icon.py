"""The window's icon: a die showing three, in a round lantern, painted afresh at each size."""

from math import cos, pi, sin

import numpy as np
from PIL import Image

from tools.art.canvas import Canvas, Field, bell, clamp, ramp, rgb, to_image, wrap
from tools.art.fittings import GOLD

SIZES = (16, 32, 64, 128, 256)


def paint(size: int) -> Image.Image:
    canvas = Canvas(size, size)
    # At 16 pixels only shapes that sit square on the pixel grid can be made out.
    detailed = size > 16
    _lantern(canvas, detailed)
    _die(canvas, tilt=0.2 if detailed else 0.0, half_edge=0.47 if detailed else 0.5)
    straight = canvas.colour / np.maximum(canvas.alpha, 1e-6)[..., None]
    return to_image(np.dstack([straight, canvas.alpha]))


def _rounded(x: Field, y: Field, half_width: float, half_height: float, radius: float) -> Field:
    """The distance from a rounded rectangle, negative inside it."""
    across, up = np.abs(x) - half_width + radius, np.abs(y) - half_height + radius
    outside: Field = np.hypot(np.maximum(across, 0), np.maximum(up, 0))
    inside: Field = np.minimum(np.maximum(across, up), 0)
    return inside + outside - radius


def _lantern(canvas: Canvas, detailed: bool) -> None:
    x, y = canvas.x, canvas.y
    out = np.hypot(x / 0.99, y / 0.84)
    body = canvas.inside(out - 1)
    flame = {0.3: "#ffb040", 0.62: "#f4501e", 0.85: "#d01a1e", 1.0: "#980e1c"}
    canvas.paint(ramp(out if detailed else out * 0.5 + 0.45, flame), body)
    if detailed:
        girth = np.sqrt(np.maximum(1 - (y / 0.84) ** 2, 1e-3))
        panel = np.arcsin(np.clip(x / girth, -1, 1)) / pi * 7
        canvas.shade(rgb("#b85848"), bell(wrap(panel + 0.5), 0.1) * clamp(3.2 - np.abs(panel)))
    for middle in (-0.875, 0.875):
        cap = _rounded(x, y - middle * (0.97 if detailed else 1), 0.38, 0.125, 0.05)
        gold = ramp(0.55 + 0.35 * bell(x + 0.12, 0.22), GOLD)
        canvas.paint(gold, clamp(0.5 - cap / canvas.pixel))


def _die(canvas: Canvas, tilt: float, half_edge: float) -> None:
    x = canvas.x * cos(tilt) + canvas.y * sin(tilt)
    y = canvas.y * cos(tilt) - canvas.x * sin(tilt)
    edge = _rounded(x, y, half_edge, half_edge, 0.15)
    shadow = _rounded(x - 0.01, y + 0.04, half_edge, half_edge, 0.15)
    canvas.shade(rgb("#902820"), 0.8 * clamp(1 - shadow / 0.09) ** 2)
    bevel = bell(edge, 0.045) * clamp(0.5 + x - y) + 0.25 * clamp(0.4 - y)
    canvas.paint(ramp(bevel, {0.0: "#fffaec", 1.0: "#dcb080"}), clamp(0.5 - edge / canvas.pixel))
    for step in (-1, 0, 1):
        pip = np.hypot(x - step * half_edge / 2, y - step * half_edge / 2)
        canvas.paint(rgb("#17132f"), canvas.line(pip, half_edge * 0.21 + 0.2 * canvas.pixel))
