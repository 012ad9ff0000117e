"""Gathers the places that changed into a few rectangles worth repainting."""

from collections.abc import Iterable

from lantern.ui.drawing.geometry import Rect

# Each rectangle costs a pass over the display list, so near neighbours are cheaper together.
_SPARE_PIXELS = 5000
_MOST = 16
_LARGE = 200_000
_END = 24


def _waste(a: Rect, b: Rect) -> float:
    (ax, ay, aw, ah), (bx, by, bw, bh) = a, b
    both = (max(ax + aw, bx + bw) - min(ax, bx)) * (max(ay + ah, by + bh) - min(ay, by))
    return both - aw * ah - bw * bh


def gather(changed: Iterable[Rect], spare: float = _SPARE_PIXELS) -> list[Rect]:
    """Rectangles that cover all the changed ones. They may overlap: a repaint starts afresh."""
    areas: list[Rect] = []
    for area in changed:
        while near := next((o for o in reversed(areas) if _waste(area, o) < spare), None):
            areas.remove(near)
            area = area.union(near)
        areas.append(area)
    return areas if len(areas) <= _MOST else gather(areas, spare * 3)


def with_ends_apart(area: Rect) -> list[Rect]:
    """A large area's ends may touch the board's round corners. Without them, the rest lies on one
    plain colour and needs no backdrop."""
    if area.w * area.h < _LARGE or area.w <= 2 * _END:
        return [area]
    left, rest = area.cut_left(_END)
    return [left, *rest.cut_right(_END)]
