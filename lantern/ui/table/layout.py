"""Where each part of the table goes, in each of the three layouts."""

from functools import lru_cache
from typing import NamedTuple

from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.viewport import Form


class Layout(NamedTuple):
    status: Rect
    clock: Rect
    buttons: Rect
    lantern: Rect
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


@lru_cache(maxsize=4)
def lay_out(form: Form, window: Rect) -> Layout:
    return {Form.WIDE: _wide, Form.LANDSCAPE: _landscape, Form.PORTRAIT: _portrait}[form](window)


def _wide(window: Rect) -> Layout:
    area = window.at_most(1520, 900).inset(14, 10)
    spare = area.h - 610
    top, area = area.cut_top(158 + spare * 0.24, 8)
    picker, area = area.cut_top(32 + min(4, spare * 0.05), 8)
    bottom, board = area.cut_bottom(102 + spare * 0.09, 10)
    side = (top.w - min(top.w * 0.29, (top.h + 18) * 1.75)) / 2
    (left, _), (right, _) = top.cut_left(side), top.cut_right(side)
    lantern = Rect(left.right, top.y - 10, top.w - 2 * side, top.h + 18)
    status, seats = left.cut_top(36, 8)
    header, rolls = right.cut_top(36, 8)
    buttons, clock = header.cut_right(240, 12)
    dropdown, tabs = picker.cut_right(272, 16)
    preview, rail = bottom.columns((47, 53), 10)
    result_rail, result = bottom.cut_right(330, 10)
    return Layout(
        *(status, clock, buttons, lantern, seats, rolls, tabs, dropdown, board),
        *(preview, rail, result, result_rail),
    )


def _landscape(window: Rect) -> Layout:
    area = window.at_most(1040, 620).inset(6, 5)
    spare = area.h - 350
    header, area = area.cut_top(28 + min(8, spare * 0.1), 5)
    bottom, area = area.cut_bottom(122 + spare * 0.16, 5)
    rail, preview = bottom.cut_bottom(40 + min(12, spare * 0.08), 5)
    result_rail, result = bottom.cut_right(128, 5)
    side, main = area.cut_left(172 + (area.w - 628) * 0.42, 6)
    seats, lantern = side.cut_bottom(78 + spare * 0.2, 2)
    tabs, main = main.cut_top(40 + min(6, spare * 0.05), 5)
    picker, board = main.cut_bottom(30 + min(10, spare * 0.08), 5)
    dropdown, rolls = picker.columns((54, 46), 5)
    buttons, header = header.cut_right(222, 10)
    clock, status = header.cut_right(134, 4)
    return Layout(
        *(status, clock, buttons, lantern, seats, rolls, tabs, dropdown, board),
        *(preview, rail, result, result_rail),
    )


def _portrait(window: Rect) -> Layout:
    area = window.at_most(680, 960).inset(6, 5)
    spare = area.h - 630
    header, area = area.cut_top(44, 3)
    stage, area = area.cut_top(82 + spare * 0.42, 4)
    tabs, area = area.cut_top(92, 5)
    bottom, area = area.cut_bottom(200 + spare * 0.1, 5)
    picker, board = area.cut_bottom(44, 5)
    rail, preview = bottom.cut_bottom(96 + min(10, spare * 0.05), 5)
    result_rail, result = bottom.cut_bottom(48, 5)
    buttons, status = header.cut_right(146 + min(60, (area.w - 348) * 0.4), 6)
    lantern, side = stage.cut_left(min(stage.h * 1.75, stage.w - 204), 2)
    clock, seats = side.cut_top(20, 1)
    dropdown, rolls = picker.columns((52, 48), 5)
    return Layout(
        *(status, clock, buttons, lantern, seats, rolls, tabs, dropdown, board),
        *(preview, rail, result, result_rail),
    )
