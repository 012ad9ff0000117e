"""Which rectangle is visibly next in a direction."""

from collections.abc import Mapping
from typing import TypeVar

from lantern.ui.kit.geometry import Rect

T = TypeVar("T")


def neighbour(
    rects: Mapping[T, Rect], origin: Rect, direction: tuple[int, int], *, in_line: bool = False
) -> T | None:
    """The nearest rectangle wholly beyond that edge of `origin`, preferring those in line with it.

    With `in_line`, one that is off to the side is never chosen.
    """
    dx, dy = direction

    def along(rect: Rect) -> tuple[float, float]:
        low, high = (rect.x, rect.right) if dx else (rect.y, rect.bottom)
        return (low, high) if dx + dy > 0 else (-high, -low)

    def across(rect: Rect) -> tuple[float, float]:
        return (rect.y, rect.bottom) if dx else (rect.x, rect.right)

    edge, (low, high) = along(origin)[1], across(origin)
    ranked = []
    for position, (item, rect) in enumerate(rects.items()):
        gap, (other_low, other_high) = along(rect)[0] - edge, across(rect)
        aside = min(high, other_high) <= max(low, other_low)
        if gap > -0.5 and not (aside and in_line):
            offset = abs(low + high - other_low - other_high)
            ranked.append(((aside, round(gap), round(offset), position), item))
    return min(ranked, key=lambda entry: entry[0])[1] if ranked else None
