"""Where the keyboard focus goes next: by Tab, or by an arrow."""

from collections.abc import Mapping
from typing import TypeVar

from lantern.ui.drawing.controls import ARROWS, Control, Key
from lantern.ui.drawing.geometry import Rect

T = TypeVar("T")

_SAME_ROW = 12


def moved(controls: Mapping[str, Control], focus: str, key: Key) -> str:
    """The control that has the focus after this key."""
    stops = {id_: c.rect for id_, c in controls.items() if c.tab_stop and c.state.enabled}
    if key in (Key.TAB, Key.BACK_TAB):
        order = list(controls)[:: -1 if key is Key.BACK_TAB else 1]
        after = order.index(focus) + 1 if focus in order else 0
        return next((id_ for id_ in order[after:] + order[:after] if id_ in stops), focus)
    if key in ARROWS and focus in controls:
        origin = controls[focus].rect
        if key in (Key.UP, Key.DOWN) and (ahead := _next_row(stops, origin, ARROWS[key][1])):
            stops = ahead
        return neighbour(stops, origin, ARROWS[key]) or focus
    return focus


def _next_row(rects: Mapping[str, Rect], origin: Rect, way: int) -> dict[str, Rect]:
    """Those nearest above or below, however far to the side, so that no row is skipped."""
    gaps = {
        id_: rect.y - origin.bottom if way > 0 else origin.y - rect.bottom
        for id_, rect in rects.items()
    }
    nearest = min((gap for gap in gaps.values() if gap > -0.5), default=0)
    return {id_: rects[id_] for id_, gap in gaps.items() if -0.5 < gap < nearest + _SAME_ROW}


def neighbour(
    rects: Mapping[T, Rect], origin: Rect, direction: tuple[int, int], *, in_line: bool = False
) -> T | None:
    """The nearest rectangle wholly beyond that edge of `origin`, preferring those in line with it.

    With `in_line`, one that is off to the side is never chosen.
    """
    dx, dy = direction

    def turned(rect: Rect) -> tuple[float, float, float, float]:
        """Its near and far edges along the way, and its two sides."""
        x, y, w, h = rect
        near, far, low, high = (x, x + w, y, y + h) if dx else (y, y + h, x, x + w)
        return (near, far, low, high) if dx + dy > 0 else (-far, -near, low, high)

    _, edge, low, high = turned(origin)
    ranked = []
    for position, (item, rect) in enumerate(rects.items()):
        near, _, other_low, other_high = turned(rect)
        if (gap := near - edge) <= -0.5:
            continue
        aside = min(high, other_high) <= max(low, other_low)
        if not (aside and in_line):
            offset = abs(low + high - other_low - other_high)
            ranked.append(((aside, round(gap), round(offset), position), item))
    return min(ranked, key=lambda entry: entry[0])[1] if ranked else None
