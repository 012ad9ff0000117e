"""Where each part of the table goes, in each of the three layouts."""

from functools import lru_cache
from typing import NamedTuple

from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.viewport import LayoutKind

STANDINGS_ROW = 17
"""The least height of a seat in the standings."""


class Layout(NamedTuple):
    status: Rect
    clock: Rect
    """In a portrait window it shares this line with the round."""
    buttons: Rect
    lantern: Rect | None
    """None where a full table needs its room."""
    seats: Rect
    rolls: Rect
    tabs: Rect
    dropdown: Rect
    board: Rect
    preview: Rect
    rail: Rect
    result: Rect
    result_rail: Rect
    """While a result shows, these two take the place of the preview and the rail."""
    stage: Rect
    """Where the dice roll large."""


@lru_cache(maxsize=4)
def lay_out(form: LayoutKind, window: Rect, seats: int = 1, corner: float = 0) -> Layout:
    """Only the lantern and the standings depend on the number of seats.

    `corner` is the width that the buttons at the top need.
    """
    if form is LayoutKind.WIDE:
        return _wide(window, corner)
    return (_landscape if form is LayoutKind.LANDSCAPE else _portrait)(window, seats, corner)


def _wide(window: Rect, corner: float) -> Layout:
    area = window.at_most(1520, 900).inset(10, 8)
    spare = area.h - 544
    top, area = area.cut_top(136 + spare * 0.25, 6)
    bottom, panel = area.cut_bottom(92 + spare * 0.13, 6)
    tabs, board = panel.inset(6).cut_top(28, 3)
    side = (top.w - min(top.w * 0.27, (top.h + 12) * 1.75)) / 2
    (left, _), (right, _) = top.cut_left(side), top.cut_right(side)
    lantern = Rect(left.right, top.y - 7, top.w - 2 * side, top.h + 12)
    status, seats = left.cut_top(30 + min(6, spare * 0.04), 4)
    header, rolls = right.cut_top(status.h, 4)
    buttons, clock = header.cut_right(max(corner, min(240, side * 0.56)), 8)
    dropdown = tabs.cut_right(tabs.w * 0.29)[0]
    preview, rail = bottom.columns((42, 58), 8)
    result_rail, result = bottom.cut_right(min(330, bottom.w * 0.23), 8)
    return Layout(
        *(status, clock, buttons, lantern, seats, rolls, tabs, dropdown, board),
        *(preview, rail, result, result_rail, board.at_most(window.w * 0.4, window.w * 0.235)),
    )


def _landscape(window: Rect, count: int, corner: float) -> Layout:
    area = window.at_most(1040, 620).inset(6, 5)
    spare = area.h - 350
    header, area = area.cut_top(28 + min(8, spare * 0.1), 4)
    bottom, area = area.cut_bottom(122 + spare * 0.16, 5)
    rail, preview = bottom.cut_right(bottom.w * 0.47, 6)
    result_rail, result = bottom.cut_right(112, 5)
    side, middle = area.cut_left(172 + (area.w - 628) * 0.42, 6)
    seats, lantern = side.cut_bottom(max(72, count * (STANDINGS_ROW + spare * 0.03) + 6), 2)
    tabs, main = middle.cut_top(54, 4)
    picker, board = main.cut_bottom(28 + min(10, spare * 0.08), 5)
    dropdown, rolls = picker.columns((54, 46), 5)
    buttons, header = header.cut_right(max(corner, 222), 8)
    clock, status = header.cut_right(150, 4)
    return Layout(
        *(status, clock, buttons, lantern, seats, rolls, tabs, dropdown, board),
        *(preview, rail, result, result_rail, middle.inset(-2)),
    )


def _portrait(window: Rect, count: int, corner: float) -> Layout:
    area = window.at_most(680, 960).inset(6, 5)
    spare = area.h - 630
    header, area = area.cut_top(44, 3)
    top, area = area.cut_top(80 + spare * 0.42, 4)
    bottom, middle = area.cut_bottom(240 + spare * 0.1, 4)
    tabs, area = middle.cut_top(56, 5)
    picker, board = area.cut_bottom(44, 5)
    rail, preview = bottom.cut_bottom(140 + min(10, spare * 0.05), 4)
    result_rail, result = bottom.cut_bottom(48, 4)
    buttons, status = header.cut_right(max(corner, 146 + min(60, (area.w - 348) * 0.4)), 6)
    clock = status.cut_top(status.h / 2)[0]
    lantern: Rect | None
    lantern, seats = top.cut_left(min(top.h * 1.75, top.w - 204), 2)
    if count * STANDINGS_ROW > top.h - 6:
        lantern, seats = None, top
    dropdown, rolls = picker.columns((52, 48), 5)
    return Layout(
        *(status, clock, buttons, lantern, seats, rolls, tabs, dropdown, board),
        *(preview, rail, result, result_rail, middle.inset(-2)),
    )
