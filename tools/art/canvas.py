"""A floating-point picture, and the few brushes that the paintings share."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor

Field = NDArray[np.floating]
"""A number, or a colour, for every pixel."""


class Canvas:
    """Premultiplied colour and alpha. y runs from -1 at the bottom to 1, and x in proportion."""

    def __init__(self, width: int, height: int) -> None:
        self.pixel = 2 / height
        across = (np.arange(width, dtype=np.float32) + 0.5 - width / 2) * self.pixel
        up = (height / 2 - 0.5 - np.arange(height, dtype=np.float32)) * self.pixel
        self.x, self.y = np.meshgrid(across, up)
        self.colour: Field = np.zeros((height, width, 3), np.float32)
        self.alpha: Field = np.zeros((height, width), np.float32)

    def blank(self) -> "Canvas":
        return Canvas(self.alpha.shape[1], self.alpha.shape[0])

    def overlay(self, layer: "Canvas", tint: float | Field) -> None:
        self.colour = self.colour * (1 - layer.alpha[..., None]) + layer.colour * tint
        self.alpha += (1 - self.alpha) * layer.alpha

    def inside(self, field: Field) -> Field:
        """The smooth-edged region where a continuous field is negative."""
        slope = np.hypot(*np.gradient(field))
        return clamp(0.5 - field / (slope + 1e-9))

    def line(self, distance: Field, half_width: float | Field) -> Field:
        """The smooth-edged stroke along which a distance is zero."""
        return clamp((half_width - np.abs(distance)) / self.pixel + 0.5)

    def paint(self, colour: Field, cover: Field) -> None:
        self.colour += (colour - self.colour) * cover[..., None]
        self.alpha += (1 - self.alpha) * cover

    def shade(self, tint: Field, cover: Field) -> None:
        self.colour *= 1 + (tint - 1) * cover[..., None]

    def glow(self, colour: Field, strength: Field) -> None:
        self.colour += colour * strength[..., None]

    def noise(self, seed: int, columns: int, rows: int) -> Field:
        """Smooth noise about zero, with this many bumps across and down."""
        bumps = np.random.default_rng(seed).standard_normal((rows, columns), np.float32)
        height, width = self.alpha.shape
        return np.asarray(Image.fromarray(bumps).resize((width, height), Image.Resampling.BICUBIC))


def rgb(code: str) -> Field:
    return np.array(ImageColor.getrgb(code), np.float32) / 255


def ramp(field: Field, stops: Mapping[float, str]) -> Field:
    """Colours for a field, from colour codes at rising values of it."""
    colours = np.array([rgb(code) for code in stops.values()])
    channels = [np.interp(field, list(stops), colours[:, channel]) for channel in range(3)]
    return np.stack(channels, axis=-1).astype(np.float32)


def clamp(field: Field) -> Field:
    return np.clip(field, 0, 1)


def fade(field: Field, none: float, full: float) -> Field:
    """0 where the field is at `none`, easing to 1 at `full`."""
    share = clamp((field - none) / (full - none))
    return share * share * (3 - 2 * share)


def bell(field: Field, width: float | Field) -> Field:
    curve: Field = np.exp(-np.square(field / width))
    return curve


def wrap(field: Field) -> Field:
    """The signed distance to the nearest whole number."""
    return field - np.round(field)


def to_image(field: Field) -> Image.Image:
    return Image.fromarray(np.round(clamp(field) * 255).astype(np.uint8))
