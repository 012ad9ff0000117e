"""Rectangles, with the origin at the top left and y growing downwards."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

Point = tuple[float, float]


class Rect(NamedTuple):
    x: float
    y: float
    w: float
    h: float

    @property
    def right(self) -> float:
        return self.x + self.w

    @property
    def bottom(self) -> float:
        return self.y + self.h

    @property
    def cx(self) -> float:
        return self.x + self.w / 2

    @property
    def cy(self) -> float:
        return self.y + self.h / 2

    def holds(self, x: float, y: float) -> bool:
        return self.x <= x < self.x + self.w and self.y <= y < self.y + self.h

    def overlaps(self, other: "Rect") -> bool:
        x, y, w, h = self
        ox, oy, ow, oh = other
        return x < ox + ow and ox < x + w and y < oy + oh and oy < y + h

    def covers(self, other: "Rect") -> bool:
        x, y, w, h = self
        ox, oy, ow, oh = other
        return x <= ox and ox + ow <= x + w and y <= oy and oy + oh <= y + h

    def union(self, other: "Rect") -> "Rect":
        x, y = min(self.x, other.x), min(self.y, other.y)
        return Rect(x, y, max(self.right, other.right) - x, max(self.bottom, other.bottom) - y)

    def clipped(self, other: "Rect") -> "Rect":
        """The part of it that is inside the other."""
        x, y = max(self.x, other.x), max(self.y, other.y)
        right, bottom = min(self.right, other.right), min(self.bottom, other.bottom)
        return Rect(x, y, max(0, right - x), max(0, bottom - y))

    def inset(self, dx: float, dy: float | None = None) -> "Rect":
        dy = dx if dy is None else dy
        return Rect(self.x + dx, self.y + dy, self.w - 2 * dx, self.h - 2 * dy)

    def moved(self, dx: float, dy: float) -> "Rect":
        return Rect(self.x + dx, self.y + dy, self.w, self.h)

    def towards(self, other: "Rect", share: float) -> "Rect":
        """Part of the way to the other's place and size, easing in and out."""
        share *= share * (3 - 2 * share)
        return Rect(*(a * (1 - share) + b * share for a, b in zip(self, other, strict=True)))

    def centred(self, w: float, h: float) -> "Rect":
        return Rect(self.cx - w / 2, self.cy - h / 2, w, h)

    def at_most(self, w: float, h: float) -> "Rect":
        return self.centred(min(w, self.w), min(h, self.h))

    def kept_in(self, other: "Rect") -> "Rect":
        """Moved as little as brings it inside the other."""
        x = min(max(self.x, other.x), other.right - self.w)
        return Rect(x, min(max(self.y, other.y), other.bottom - self.h), self.w, self.h)

    def fitted(self, aspect: float) -> "Rect":
        """The largest centred rectangle of this shape."""
        return self.at_most(self.h * aspect, self.w / aspect)

    # Each cut returns the slice, then the rest.

    def cut_top(self, h: float, gap: float = 0) -> tuple["Rect", "Rect"]:
        x, y, w, whole = self
        return Rect(x, y, w, h), Rect(x, y + h + gap, w, whole - h - gap)

    def cut_bottom(self, h: float, gap: float = 0) -> tuple["Rect", "Rect"]:
        x, y, w, whole = self
        return Rect(x, y + whole - h, w, h), Rect(x, y, w, whole - h - gap)

    def cut_left(self, w: float, gap: float = 0) -> tuple["Rect", "Rect"]:
        x, y, whole, h = self
        return Rect(x, y, w, h), Rect(x + w + gap, y, whole - w - gap, h)

    def cut_right(self, w: float, gap: float = 0) -> tuple["Rect", "Rect"]:
        x, y, whole, h = self
        return Rect(x + whole - w, y, w, h), Rect(x, y, whole - w - gap, h)

    def columns(self, weights: int | Sequence[float], gap: float = 0) -> list["Rect"]:
        return [Rect(x, self.y, w, self.h) for x, w in _share(self.x, self.w, weights, gap)]

    def rows(self, weights: int | Sequence[float], gap: float = 0) -> list["Rect"]:
        return [Rect(self.x, y, self.w, h) for y, h in _share(self.y, self.h, weights, gap)]

    def grid(self, count: int, across: int, gap: float = 0) -> list["Rect"]:
        rows = self.rows(ceil(count / across), gap)
        return [cell for row in rows for cell in row.columns(across, gap)][:count]


def _share(
    start: float, length: float, weights: int | Sequence[float], gap: float
) -> list[tuple[float, float]]:
    parts = [1.0] * weights if isinstance(weights, int) else weights
    unit = (length - gap * (len(parts) - 1)) / sum(parts)
    spans = []
    for part in parts:
        spans.append((start, part * unit))
        start += part * unit + gap
    return spans
