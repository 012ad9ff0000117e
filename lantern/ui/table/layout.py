"""Where each part of the table goes, in each of the three layouts."""

from functools import lru_cache
from math import ceil
from typing import NamedTuple

from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.marks import LANTERN_ASPECT
from lantern.ui.drawing.viewport import LayoutKind

_CARD = 34
"""The height of a card of two lines, with its gap."""


class Layout(NamedTuple):
    title: Rect
    rolls: Rect
    clock: Rect
    buttons: Rect
    lantern: Rect
    seats: Rect
    """All round the cards."""
    cards: list[Rect]
    """By seat. In solo, a second place holds the goal."""
    tabs: Rect
    dropdown: Rect
    board: Rect

    # Under the board, while choosing
    panel: Rect
    selection: Rect
    draft: Rect
    rail: Rect
    confirm: Rect | None
    """None where it shares the rail's room."""

    # During a show
    large_lantern: Rect
    backed_cells: Rect | None
    """Where only one group would fit, the cells that have chips stand here in its place."""
    caption: Rect
    show_cards: list[Rect]
    """Where the lantern leaves a gap, the cards widen into it."""

    # While a result rests
    result: Rect
    result_rail: Rect


@lru_cache(maxsize=4)
def lay_out(kind: LayoutKind, window: Rect, seats: int = 1, corner: float = 0) -> Layout:
    """`corner` is the width that the buttons at the top need. Neither it nor the number of seats
    moves the toolbar, the board or the panel."""
    if kind is LayoutKind.WIDE:
        return _wide(window, seats, corner)
    return (_landscape if kind is LayoutKind.LANDSCAPE else _portrait)(window, seats, corner)


def _either_side(left: Rect, right: Rect, seats: int, across: int, gap: float) -> list[Rect]:
    """Seats read in rows, across the lantern."""
    down = ceil(seats / (2 * across))
    rows = zip(left.rows(down, gap), right.rows(down, gap), strict=True)
    return [card for row in rows for side in row for card in side.columns(across, gap)]


def _wide(window: Rect, seats: int, corner: float) -> Layout:
    area = window.at_most(1520, 900).inset(10, 8)
    spare = area.h - 544
    header, rest = area.cut_top(32 + min(6, spare * 0.04), 4)
    band, rest = rest.cut_top(78 + spare * 0.17, 4)
    toolbar, rest = rest.cut_top(26 + min(6, spare * 0.03), 4)
    panel, board = rest.cut_bottom(98 + spare * 0.1, 5)
    height = min(toolbar.bottom - area.y + 10, area.w * 0.3 / LANTERN_ASPECT)
    large = Rect(area.cx, toolbar.bottom + 4 - height / 2, 0, 0).centred(
        height * LANTERN_ASPECT, height
    )
    side = (area.w - large.w * 0.94) / 2
    title, rolls = header.cut_left(side)[0].cut_left(124 + min(16, side - 360), 4)
    buttons, clock = header.cut_right(side)[0].cut_right(max(corner, min(240, side * 0.56)), 8)
    inside = panel.inset(10, 6)
    selection, draft, confirm = (inside.w * share for share in (0.255, 0.215, 0.14))
    confirm_place, rest = inside.cut_right(confirm, 8)
    draft_place, rest = rest.cut_right(draft, 14)
    selection_place, rail = rest.cut_left(selection, 14)
    result_rail, result = inside.cut_right(confirm + 178, 12)
    cards = _either_side(band.cut_left(side)[0], band.cut_right(side)[0], seats, 1 + (seats > 2), 4)
    return Layout(
        *(title, rolls, clock, buttons),
        lantern=band.inset(0, -18).moved(0, -4).fitted(LANTERN_ASPECT).at_most(large.w, large.h),
        seats=band,
        cards=cards,
        tabs=toolbar.cut_left(side + 10)[0],
        dropdown=toolbar.cut_right(min(side, 330))[0],
        board=board.inset(5),
        panel=panel,
        selection=selection_place,
        draft=draft_place,
        rail=rail,
        confirm=confirm_place,
        large_lantern=large,
        backed_cells=None,
        caption=inside,
        show_cards=cards,
        result=result,
        result_rail=result_rail,
    )


def _landscape(window: Rect, seats: int, corner: float) -> Layout:
    area = window.at_most(1040, 620).inset(6, 5)
    spare = area.h - 350
    header, rest = area.cut_top(28 + min(8, spare * 0.1), 4)
    panel, rest = rest.cut_bottom(114 + spare * 0.12, 4)
    side, middle = rest.cut_left(224 + (area.w - 628) * 0.36, 5)
    down = ceil(seats / 2) if seats > 2 else 2 + (seats == 1)
    band, under = side.cut_top(down * (_CARD + spare * 0.07) - 2)
    cards = band.grid(seats, 2, 2) if seats > 2 else band.rows((1, 1 + (seats == 1)), 2)
    tabs, main = middle.cut_top(52, 4)
    picker, board = main.cut_bottom(28 + min(10, spare * 0.08), 4)
    dropdown, rolls = picker.columns((54, 46), 5)
    buttons, header = header.cut_right(max(corner, 222), 8)
    title, clock = header.cut_left(side.w * 0.7, 4)
    inside = panel.inset(6, 4)
    rail, words = inside.cut_right(inside.w * 0.48, 8)
    selection, draft = words.rows(2, 3)
    result_rail, result = inside.cut_right(170, 8)
    return Layout(
        *(title, rolls, clock, buttons),
        lantern=under.fitted(LANTERN_ASPECT),
        seats=band,
        cards=cards,
        tabs=tabs,
        dropdown=dropdown,
        board=board,
        panel=panel,
        selection=selection,
        draft=draft,
        rail=rail,
        confirm=None,
        large_lantern=under._replace(h=area.bottom - under.y).fitted(LANTERN_ASPECT),
        backed_cells=middle,
        caption=panel.cut_left(side.w, 5)[1].inset(6, 4),
        show_cards=cards,
        result=result,
        result_rail=result_rail,
    )


def _portrait(window: Rect, seats: int, corner: float) -> Layout:
    area = window.at_most(680, 960).inset(6, 4)
    spare = area.h - 632
    header, rest = area.cut_top(44, 2)
    band, below = rest.cut_top(4 * _CARD - 2 + spare * 0.22, 3)
    panel, rest = below.cut_bottom(202 + spare * 0.16, 3)
    tabs, rest = rest.cut_top(52, 3)
    picker, board = rest.cut_bottom(44, 3)
    dropdown, rolls = picker.columns((52, 48), 5)
    buttons, status = header.cut_right(max(corner, 146 + min(60, (area.w - 348) * 0.4)), 6)
    title, clock = status.rows(2)
    if seats > 4:
        left, lantern, right = band.columns((35, 30, 35))
        cards = _either_side(left, right, seats, 1, 2)
        show_cards = _either_side(*band.cut_left(band.w / 2 - 1, 2), seats, 1, 2)
    else:
        lantern, column = band.columns((46, 54), 2)
        cards = column.rows((2, 3) if seats == 1 else seats, 2)
        show_cards = [card._replace(x=band.x, w=band.w) for card in cards]
    inside = panel.inset(5, 4)
    rail, words = inside.cut_bottom(92 + min(12, spare * 0.05), 3)
    selection, draft = words.inset(3, 0).rows((53, 44), 2)
    result_rail, result = inside.cut_bottom(44, 3)
    large, rest = below.cut_top(min(below.w / LANTERN_ASPECT, below.h * 0.3), 2)
    caption, backed_cells = rest.cut_bottom(108, 4)
    return Layout(
        *(title, rolls, clock, buttons),
        lantern=lantern.fitted(LANTERN_ASPECT),
        seats=band,
        cards=cards,
        tabs=tabs,
        dropdown=dropdown,
        board=board,
        panel=panel,
        selection=selection,
        draft=draft,
        rail=rail,
        confirm=None,
        large_lantern=large.fitted(LANTERN_ASPECT),
        backed_cells=backed_cells,
        caption=caption.inset(5, 4),
        show_cards=show_cards,
        result=result.inset(3, 0),
        result_rail=result_rail,
    )
