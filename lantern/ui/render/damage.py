"""Gathers the places that changed into a few rectangles worth repainting."""

from collections.abc import Iterable

from lantern.ui.kit.geometry import Rect

# Each rectangle costs a pass over the display list, so near neighbours are cheaper together.
_NEAR = 24
_MOST = 12


def gather(changed: Iterable[Rect]) -> list[Rect]:
    """Rectangles that cover all the changed ones, and don't overlap each other."""
    areas: list[Rect] = []
    for area in changed:
        while near := [other for other in areas if other.overlaps(area.inset(-_NEAR))]:
            for other in near:
                areas.remove(other)
                area = area.union(other)
        areas.append(area)
    while len(areas) > _MOST:
        areas.sort()
        areas = gather([areas[0].union(areas[1]), *areas[2:]])
    return areas
