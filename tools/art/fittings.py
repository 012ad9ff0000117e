"""What hangs the lantern and hangs from it: cord, caps, fringe and tassels."""

import numpy as np

from tools.art.canvas import Canvas, Field, bell, clamp, fade, ramp, rgb, wrap

GOLD = {0.0: "#3c1a0c", 0.25: "#8a4a16", 0.5: "#d0922f", 0.75: "#f3c566", 1.0: "#fff4c8"}
DUSK = rgb("#a8989c")
"""What is left of a fitting's colour when the flame is low."""
_SILK = {0.0: "#3c0612", 0.45: "#b3141e", 0.8: "#f0482a", 1.0: "#ff9a58"}


def paint_behind(canvas: Canvas, lit: bool) -> None:
    """The parts whose ends the paper hides."""
    layer = canvas.blank()
    _cord(layer)
    for x in (-1.2, 1.2):
        _tassel(layer, x)
    canvas.overlay(layer, 1 if lit else DUSK)


def paint_in_front(canvas: Canvas, lit: bool) -> None:
    layer = canvas.blank()
    _fringe(layer)
    _cap(layer, middle=0.812, half_width=0.52, bow=0.016)
    _cap(layer, middle=-0.722, half_width=0.52, bow=-0.022)
    canvas.overlay(layer, 1 if lit else DUSK)


def _cord(canvas: Canvas) -> None:
    x, y = canvas.x, canvas.y
    ring = np.hypot(x, y - 0.875) - 0.052
    canvas.paint(ramp(0.35 + 0.55 * bell(ring - 0.003, 0.008), GOLD), canvas.line(ring, 0.011))
    twist = 0.5 + 0.3 * bell(x + 0.003, 0.01) + 0.18 * np.sin((y + x) * 300)
    hangs = fade(y, 0.908, 0.912) * fade(y, 1.0, 0.96)
    canvas.paint(ramp(twist, _SILK), canvas.line(x, 0.013) * hangs)


def _sheen(around: Field) -> Field:
    """The light on a polished drum, from -1 at its left to 1 at its right."""
    gleams = 0.42 * bell(around + 0.34, 0.2) + 0.18 * bell(around - 0.58, 0.12)
    return 0.28 + 0.3 * np.sqrt(clamp(1 - around**2)) + gleams


def _cap(canvas: Canvas, middle: float, half_width: float, bow: float) -> None:
    """A gold drum between two beads, pierced with lozenges through which the flame shows."""
    around = np.clip(canvas.x / half_width, -1, 1)
    y = canvas.y - middle - bow * (np.sqrt(1.02 - around**2) - 0.5)
    sheen = _sheen(around)
    canvas.paint(
        ramp(sheen * 0.86, GOLD), canvas.line(y, 0.045) * canvas.line(canvas.x, half_width)
    )
    step = wrap(np.arcsin(around) * 5.5) / 5.5 * half_width
    lozenge = np.abs(step) / 0.036 + np.abs(y) / 0.024
    room = fade(np.abs(around), 0.99, 0.93)
    canvas.paint(ramp(sheen * 0.3, GOLD), canvas.inside(lozenge - 1) * room)
    canvas.paint(ramp(sheen, _SILK), canvas.inside(lozenge - 0.72) * room)
    for edge in (-0.044, 0.044):
        rod = np.hypot(np.maximum(np.abs(canvas.x) - half_width - 0.006, 0), y - edge)
        canvas.shade(rgb("#805038"), bell(rod, 0.02))
        roundness = 0.62 + 0.52 * bell(y - edge - 0.004, 0.009)
        canvas.paint(ramp(sheen * roundness, GOLD), canvas.line(rod, 0.014))


def _fringe(canvas: Canvas) -> None:
    x, y = canvas.x, canvas.y
    around = np.clip(x / (0.485 + 0.08 * (-0.76 - y)), -1.2, 1.2)
    threads = canvas.noise(6, 900, 3)
    end = -0.9 - 0.035 * np.sqrt(clamp(1 - around**2)) + 0.0028 * canvas.noise(7, 900, 1)
    light = _sheen(around) * 0.85 + 0.09 * threads - 0.3 * bell(y + 0.775, 0.03)
    cover = canvas.inside(np.abs(around) - 1) * fade(y - end, -0.012, 0.02) * (y < -0.72)
    canvas.paint(ramp(light - 0.14 * fade(y, -0.84, -0.95), GOLD), cover)


def _tassel(canvas: Canvas, at: float) -> None:
    x, y = canvas.x - at, canvas.y
    canvas.paint(ramp(0.6 + 0 * y, GOLD), canvas.line(x, 0.005) * canvas.line(y + 0.52, 0.16))
    half_width = 0.026 + 0.028 * np.sqrt(clamp((-0.67 - y) / 0.26))
    around = x / half_width
    strands = np.sin(around * 17) * 0.06 + np.sin(around * 41 + 1) * 0.05
    end = -0.92 + 0.012 * np.minimum(around**2, 1) + 0.06 * strands
    hangs = fade(y - end, -0.008, 0.016) * (y < -0.67)
    canvas.paint(ramp(_sheen(around) * 0.8 + strands, _SILK), canvas.line(x, half_width) * hangs)
    sleeve = (np.abs(x / 0.033) ** 3 + np.abs((y + 0.668) / 0.03) ** 3) ** (1 / 3)
    canvas.paint(ramp(_sheen(x / 0.033), GOLD), canvas.inside(sleeve - 1))
    gleam = bell(np.hypot(x + 0.009, y + 0.585), 0.024)
    jade = ramp(gleam, {0.0: "#0b3f3c", 0.5: "#1b8a78", 1.0: "#b4f4d8"})
    canvas.paint(jade, canvas.line(np.hypot(x, y + 0.596), 0.029))
