"""Gathers the places that changed into a few rectangles worth repainting."""

from collections.abc import Iterable

from lantern.ui.drawing.geometry import Rect

# Each rectangle costs a pass over the display list, so near neighbours are cheaper together.
_SPARE_PIXELS = 5000
_MOST = 16
_LARGE = 200_000
_END = 24


def _cheap(a: Rect, b: Rect) -> bool:
    (ax, ay, aw, ah), (bx, by, bw, bh) = a, b
    both = (max(ax + aw, bx + bw) - min(ax, bx)) * (max(ay + ah, by + bh) - min(ay, by))
    return both - aw * ah - bw * bh < _SPARE_PIXELS


def gather(changed: Iterable[Rect]) -> list[Rect]:
    """Rectangles that cover all the changed ones, and don't overlap each other."""
    areas: list[Rect] = []
    for area in changed:
        if areas and areas[-1].covers(area):
            continue
        while near := [other for other in areas if other.overlaps(area) or _cheap(area, other)]:
            for other in near:
                areas.remove(other)
                area = area.union(other)
        areas.append(area)
    while len(areas) > _MOST:
        areas.sort()
        areas = gather([areas[0].union(areas[1]), *areas[2:]])
    return areas


def with_ends_apart(area: Rect) -> list[Rect]:
    """A large area's ends may touch the board's round corners. Without them, the rest lies on one
    plain colour and needs no backdrop."""
    if area.w * area.h < _LARGE or area.w <= 2 * _END:
        return [area]
    left, rest = area.cut_left(_END)
    return [left, *rest.cut_right(_END)]
