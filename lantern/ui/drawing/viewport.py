"""Chooses a window's layout and zoom. Views measure in units, which the zoom enlarges."""

from enum import Enum
from typing import NamedTuple

from lantern.ui.drawing.geometry import Rect


class LayoutKind(Enum):
    """A layout, with the least room that it needs."""

    WIDE = (1000, 560)
    LANDSCAPE = (640, 360)
    PORTRAIT = (360, 640)

    def zoom_to_fill(self, width: float, height: float) -> float:
        return float(min(width / self.value[0], height / self.value[1]))


class Viewport(NamedTuple):
    layout: LayoutKind
    pixels: tuple[int, int]
    unit: float
    """Framebuffer pixels in one unit."""

    @property
    def rect(self) -> Rect:
        return Rect(0, 0, self.pixels[0] / self.unit, self.pixels[1] / self.unit)

    @property
    def target(self) -> float:
        """A comfortable height for a button."""
        return {LayoutKind.WIDE: 44, LayoutKind.LANDSCAPE: 32, LayoutKind.PORTRAIT: 44}[self.layout]


def viewport_for(pixels: tuple[int, int], density: float = 1, scale: int = 100) -> Viewport:
    """`density` is the screen's pixels per logical pixel, and `scale` the setting, in percent."""
    pixels = max(1, pixels[0]), max(1, pixels[1])
    width, height = pixels[0] / density, pixels[1] / density
    compact = max(
        LayoutKind.LANDSCAPE,
        LayoutKind.PORTRAIT,
        key=lambda layout: layout.zoom_to_fill(width, height),
    )
    most = compact.zoom_to_fill(width, height)
    wide = LayoutKind.WIDE.zoom_to_fill(width, height) if width > height else 0
    # A compact layout with room to spare enlarges its text a little, and its gaps for the rest.
    natural = max(1.0, min(width / 1280, height / 720)) if wide >= 1 else 1 + (most - 1) * 0.6
    zoom = min(natural * scale / 100, most)
    return Viewport(LayoutKind.WIDE if zoom <= wide else compact, pixels, zoom * density)
