"""What flies over the table: chips from their owners' cards, and wins back to them."""

from collections.abc import Sequence
from math import pi, sin

from lantern.rules.predictions import BY_ID
from lantern.ui.drawing.frame import CENTRE, Frame
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.text import bold
from lantern.ui.table.board import Board
from lantern.ui.table.chips import draw_chip
from lantern.ui.table.state import TableState
from lantern.ui.widgets.pieces import chip
from lantern.ui.wording.game import signed

_ARC = 26
_TRAIL = 0.035
"""The share of the way by which each gold chip of a win follows the one before."""


def _along(start: Rect, end: Rect, flown: float) -> Rect:
    return start.towards(end, flown).moved(0, -_ARC * sin(pi * flown))


def draw_flights(frame: Frame, board: Board, cards: Sequence[Rect], table: TableState) -> None:
    for stake, flown in table.arriving.items():
        if flown and (placed := board.chips.get(stake)):
            start = cards[placed.seat].centred(placed.room.w, placed.room.h)
            room = _along(start, placed.room, flown).kept_in(frame.rect)
            draw_chip(frame, placed._replace(room=room), table.is_rival(placed.seat))
    for stake, flown in table.paying.items():
        if table.result and (placed := board.chips.get(stake)):
            gain = placed.points * BY_ID[stake[1]].multiple(table.result.dice)
            _draw_win(frame, placed.face, cards[placed.seat], gain, flown)


def _draw_win(frame: Frame, chip_: Rect, card: Rect, gain: int, flown: float) -> None:
    """A larger win is larger type, with a longer tail of gold chips."""
    theme, start, end = frame.theme, chip_.centred(26, 26), card.centred(26, 26)
    rank = sum(gain >= least for least in (50, 150, 500, 1500))
    for behind in range(rank + 1, 0, -1):
        if flown > behind * _TRAIL:
            chip(frame, _along(start, end, flown - behind * _TRAIL), theme.gold, None)
    label = bold(signed(gain), theme.prize.ink, 18 + 4 * rank)
    tag = _along(start, end, flown).centred(label.width + 16, label.size + 6).kept_in(frame.rect)
    frame.surface(tag, theme.prize._replace(edge=theme.ink), tag.h / 2, 1.5)
    frame.text(tag, label, align=CENTRE)
