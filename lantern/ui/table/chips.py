"""The chips on one cell: they land, stack in their owners' colours, and are swept or paid."""

from collections.abc import Sequence
from typing import NamedTuple

from lantern.phrases import figure
from lantern.ui.drawing.frame import CENTRE, Frame
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.text import bold
from lantern.ui.table.state import TableState
from lantern.ui.widgets.pieces import CHIP, chip, disc, emblem

_PITCH = CHIP + 3
_FALL, _SWEEP = 16, 26


class Stake(NamedTuple):
    seat: int
    points: int


def room_for(stakes: Sequence[Stake]) -> float:
    """The width that would show them all side by side."""
    return len(stakes) * _PITCH - 3 if stakes else 0


def draw_chips(
    frame: Frame, rect: Rect, stakes: Sequence[Stake], table: TableState, multiple: int
) -> None:
    """Side by side as far as they fit, and the rest under the last. The first seat's is on top.

    `multiple` is what the cell pays on this roll, or 0.
    """
    columns = max(1, min(len(stakes), int((rect.w + 3.01) / _PITCH)))
    spare = rect.w + 4 - room_for(stakes[:columns])
    fan = min(4, spare / max(1, len(stakes) - columns))
    landed = [index for index, stake in enumerate(stakes) if _landed(table, stake.seat)]
    # While chips land the newest is on top of the pile, so that every amount is seen.
    pile = [index for index in landed if index >= columns - 1]
    pile = pile if table.motion.landed < 1 else pile[::-1]
    for index in [index for index in landed if index < columns - 1] + pile:
        column = min(index, columns - 1)
        place = Rect(
            rect.x + column * _PITCH + (index - column) * fan, rect.cy - CHIP / 2, CHIP, CHIP
        )
        _draw_stake(frame, place, stakes[index], table, multiple, index not in pile[:-1])


def _landed(table: TableState, seat: int) -> float:
    """Seats land in turn. The player's own chips were down already."""
    if seat == table.you:
        return 1
    seats = len(table.points)
    return min(max(table.motion.landed * (seats + 1) - seat, 0) / 2, 1)


def _draw_stake(
    frame: Frame, rect: Rect, stake: Stake, table: TableState, multiple: int, on_top: bool
) -> None:
    theme, motion, (seat, points) = frame.theme, table.motion, stake
    rect = rect.moved(0, -_FALL * (1 - _landed(table, seat)) ** 2)
    opacity = 1.0
    if table.result and not multiple:
        if seat == table.shown and motion.swept == 1:
            frame.outline(rect, theme.losing_cell.soft_ink, CHIP, 1)
            frame.text(rect, bold(figure(points), theme.losing_cell.ink), align=CENTRE)
        rect, opacity = rect.moved(0, -_SWEEP * motion.swept**2), 1 - motion.swept
    elif table.result and on_top:
        # The payout is set under the chip in gold: more of it for longer odds.
        for depth in range(round((1 + (multiple > 1) + (multiple > 8)) * motion.paid), 0, -1):
            disc(frame, rect.moved(0, 2.5 * depth), theme.gold)
    if not opacity:
        return
    if not on_top:
        disc(frame, rect, theme.seats[seat], opacity)
        return
    chip(frame, rect, theme.seats[seat], points, opacity, stacked=not table.result)
    if seat != table.you and len(table.points) > 1 and opacity == 1:
        badge = Rect(rect.right - 7, rect.bottom - 9, 12, 12)
        frame.fill(badge, theme.ink, 6)
        emblem(frame, badge, seat, 8)
