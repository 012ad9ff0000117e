"""The lantern's body: lit paper on a bamboo frame, and the tray seen through it."""

from math import pi, sin
from random import Random

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from lantern.ui.render.dice import shape
from tools.art.canvas import Canvas, Field, bell, fade, ramp, rgb, wrap
from tools.art.fittings import DUSK, GOLD

_PANELS = 11
_FLAME = {
    0.0: "#4a0716",
    0.16: "#8c0c1a",
    0.34: "#c9161c",
    0.52: "#ee3a1c",
    0.7: "#fc7426",
    0.86: "#ffae48",
    1.05: "#ffe6a0",
}
_EMBERS = {
    0.0: "#1c0a20",
    0.16: "#340b22",
    0.34: "#520f24",
    0.6: "#741726",
    0.86: "#932626",
    1.05: "#ac3c28",
}


class Paper:
    """The paper's own coordinates at every pixel, and the layers that are painted in them."""

    def __init__(self, canvas: Canvas, lit: bool) -> None:
        self.canvas = canvas
        self.lit = lit
        self.colours = _FLAME if lit else _EMBERS
        power = shape.PAPER_POWER
        self.across = canvas.x / shape.PAPER_HALF_WIDTH
        self.up = (canvas.y - shape.PAPER_MIDDLE) / shape.PAPER_HALF_HEIGHT
        self.out = (np.abs(self.across) ** power + np.abs(self.up) ** power) ** (1 / power)
        """0 in the middle and 1 on the outline."""
        girth = np.maximum(1 - np.abs(self.up) ** power, 1e-4) ** (1 / power)
        self.longitude = np.arcsin(np.clip(self.across / girth, -1, 1))
        self.panel = self.longitude / pi * _PANELS
        # The near side is closer to the eye, so its hoops bow away from the equator.
        self.latitude = np.arcsin(np.clip(self.up, -1, 1)) * (1.1 - 0.2 * np.cos(self.longitude))
        self.cover = canvas.inside(self.out - 1)
        self.sheer = fade(np.hypot(self.across / 0.86, (self.up + 0.05) / 0.92), 1.0, 0.45)
        """Where the light is so strong that the near side all but vanishes."""

    def paint(self) -> None:
        self._halo()
        sheet = ramp(self._brightness(), self.colours)
        self.canvas.paint(sheet, self.cover)
        self._tray()
        # The near side of the paper comes between the viewer and the tray.
        self.canvas.paint(sheet, self.cover * 0.5 * fade(self.out, 0.68, 1.0))
        self._ribs()
        self._collars()

    def _halo(self) -> None:
        canvas = self.canvas
        room = fade(np.abs(canvas.x), shape.ASPECT, 1.42) * fade(np.abs(canvas.y), 1.0, 0.68)
        beyond = np.maximum(self.out - 1, 0)
        halo = np.exp(-beyond / 0.13) * fade(beyond, 0.4, 0) * room
        canvas.glow(rgb("#ff5200"), halo * (0.36 if self.lit else 0.06))

    def _brightness(self) -> Field:
        canvas = self.canvas
        from_flame = np.hypot(self.across / 0.74, (self.up - 0.16) / 0.9)
        light: Field = 0.3 + 0.56 * bell(from_flame, 0.92) + 0.2 * bell(from_flame, 0.46)
        light *= 1 - 0.5 * fade(self.out, 0.8, 1.02) ** 2
        # Each panel bellies out between its ribs, and is brightest on the side nearest the flame.
        belly = wrap(self.panel)
        relief = 0.05 - 0.62 * belly**2 - 0.1 * np.sin(2 * pi * belly) * np.sin(self.longitude)
        light += relief * (0.62 - 0.42 * self.sheer)
        hoop = wrap(self.latitude * 11)
        pleat = 0.012 * np.sin(2 * pi * hoop) - 0.042 * bell(hoop, 0.11)
        light += pleat * fade(np.abs(self.up), 0.99, 0.8)
        pulp = 0.007 * canvas.noise(1, 60, 40) + 0.005 * canvas.noise(2, 260, 110)
        light += pulp + 0.004 * canvas.noise(3, 500, 420) + 0.075 * self._fibres()
        return light

    def _fibres(self) -> Field:
        """Curling strands, some thinner and some thicker than the sheet."""
        chance = Random(4)
        height, width = self.cover.shape
        sheet = Image.new("L", (2 * width, 2 * height), 128)
        pen = ImageDraw.Draw(sheet)
        for _ in range(5000):
            points = [complex(chance.uniform(0, 2 * width), chance.uniform(0, 2 * height))]
            angle, curl = chance.uniform(0, 2 * pi), chance.gauss(0, 0.15)
            for _ in range(chance.randint(4, 13)):
                angle += curl + chance.gauss(0, 0.2)
                points.append(points[-1] + np.exp(1j * angle) * height / 130)
            pen.line([(p.real, p.imag) for p in points], chance.randint(20, 255), 2)
        return (
            np.asarray(sheet.reduce(2).filter(ImageFilter.GaussianBlur(0.5)), np.float32) / 128 - 1
        )

    def _ribs(self) -> None:
        canvas = self.canvas
        per_unit = np.hypot(*np.gradient(self.panel)) / canvas.pixel + 1e-6
        distance = wrap(self.panel + 0.5) / per_unit
        shown = self.cover * fade(np.abs(self.panel), 5.2, 4.9) * fade(self.out, 1.0, 0.985)
        # The dice are drawn over this picture, so no rib may be seen to run under their feet.
        shown *= fade(self._disc(-0.03), -0.1, 0.16)
        canvas.shade(rgb("#b8604c"), bell(distance, 0.016) * shown * (0.8 - 0.6 * self.sheer))
        gleam = 0.42 + 0.42 * bell(self.up - 0.25, 0.6) - 0.16 * np.clip(distance / 0.005, -1, 1)
        thread = canvas.line(distance, 0.0048) * shown * (0.92 - 0.78 * self.sheer)
        canvas.paint(self._gold(gleam), thread)

    def _disc(self, drop: float, size: float = 1.0) -> Field:
        """Negative within the tray's outline, lowered and scaled."""
        half_height = shape.TRAY_HALF_DEPTH * sin(shape.PITCH)
        near = (shape.TRAY_MIDDLE - drop - self.canvas.y) / half_height
        out: Field = np.hypot(self.canvas.x / shape.TRAY_HALF_WIDTH, near)
        return out / size - 1

    def _tray(self) -> None:
        canvas, disc = self.canvas, self._disc
        across = canvas.x / shape.TRAY_HALF_WIDTH
        # The tray keeps the flame's light from the paper beneath it.
        beneath = fade(canvas.y, shape.TRAY_MIDDLE + 0.05, shape.TRAY_MIDDLE - 0.2) * self.cover
        canvas.shade(rgb("#b8606a"), beneath * fade(disc(0.08), 0.7, -0.1))
        sheen = 0.3 + 0.5 * bell(across + 0.3, 0.3) + 0.3 * bell(across - 0.55, 0.16)
        for drop in np.linspace(0.034, 0.004, 8):
            canvas.paint(self._gold(sheen * (0.95 - 11 * drop)), canvas.inside(disc(drop)))
        canvas.paint(self._gold(0.42 + 0.62 * sheen), canvas.inside(disc(0)))
        pool = 0.06 + bell(disc(-0.02) + 1, 0.8) + 0.012 * canvas.noise(5, 90, 500)
        lacquer = ramp(0.03 + 0.62 * pool**1.3, self.colours)
        canvas.paint(lacquer, canvas.inside(disc(-0.004, 0.962)))
        inlay = canvas.inside(disc(-0.004, 0.885)) - canvas.inside(disc(-0.004, 0.872))
        canvas.paint(self._gold(0.4 + 0.6 * sheen), 0.5 * inlay)

    def _collars(self) -> None:
        """Gold-edged scallops of darker silk, one to a panel, round the top."""
        canvas = self.canvas
        lobe = np.sqrt(1.06 - (2 * wrap(self.panel)) ** 2)
        hem = 0.93 - 0.08 * lobe - 0.025 * np.cos(self.longitude) - self.up
        silk = canvas.inside(hem) * self.cover
        canvas.shade(rgb("#c07060"), fade(hem, 0.06, 0) * self.cover * 0.6)
        canvas.paint(ramp(2 * (1.02 - self.up), self.colours), silk)
        braid = (canvas.inside(hem) - canvas.inside(hem + 0.017)) * self.cover
        gleam = 0.55 + 0.35 * bell(self.across + 0.1, 0.4)
        canvas.paint(self._gold(gleam), braid * fade(np.abs(self.panel), 4.6, 3.6))

    def _gold(self, gleam: Field) -> Field:
        return ramp(gleam, GOLD) * (1 if self.lit else DUSK)
