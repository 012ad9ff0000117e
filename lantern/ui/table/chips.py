"""The chips on one cell. Each has a place of its own, so that none hides another."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from lantern.rules import chances
from lantern.rules.predictions import Prediction
from lantern.ui.drawing.frame import CENTRE, Frame
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.marks import Box
from lantern.ui.drawing.remembering import remembered
from lantern.ui.drawing.text import Span, bold
from lantern.ui.drawing.theme import faded, mixed
from lantern.ui.table.state import TableState
from lantern.ui.widgets.pieces import CHIP, amount_on_chip, chip, disc, emblem
from lantern.ui.wording.game import signed

_KEPT = 128
"""A table has 80 chips at most."""
_LARGEST = 46
_SWEPT_BY = 30
"""How far a losing chip slides as it goes."""


class Chip(NamedTuple):
    """One seat's points on one cell."""

    seat: int
    points: int
    room: Rect

    @property
    def face(self) -> Rect:
        """High in its room, over its stack."""
        _, _, width, height = self.room
        side = min(width - 1, max(height / 1.2, min(height, CHIP)), _LARGEST)
        depth = min(height - side, side * 0.2)
        return self.room.centred(side, side).moved(0, -depth / 2)


@lru_cache(maxsize=_KEPT)
def places(room: Rect, count: int) -> Sequence[Rect]:
    """In as many rows as make the chips largest."""
    down = max((1, 2, 3), key=lambda n: (min(room.w / ceil(count / n), room.h / n, _LARGEST), -n))
    return room.grid(count, ceil(count / down))


def draw_chip(frame: Frame, placed: Chip, is_rivals: bool, amount: bool = True) -> None:
    """A rival's has its owner's emblem, on its face if it is too small for the amount."""
    seat, face = placed.seat, placed.face
    depth = placed.room.bottom - face.bottom
    chip(frame, face, frame.theme.seats[seat], placed.points if amount else None, depth)
    if face.w < CHIP:
        emblem(frame, face, seat, face.w * 0.6, frame.theme.ink)
    elif is_rivals:
        side = max(11, face.w * 0.36)
        badge = Rect(face.right - side * 0.8, face.bottom - side * 0.8, side, side)
        frame.fill(badge, frame.theme.ink, side / 2)
        emblem(frame, badge, seat, side * 0.7)


def draw_on_cell(
    frame: Frame, placed: Chip, prediction: Prediction, table: TableState, swept: float
) -> None:
    """`swept` is how far the sweep has come across this cell."""
    landed = table.landed_by(0.03 + 0.1 * placed.room.x / frame.rect.w)
    if not chances.can_win(prediction, landed):
        _draw_loser(frame, placed, placed.seat == table.shown, swept)
        return
    dice = table.result.dice if table.result and table.progress.call == 1 else None
    gain = placed.points * prediction.multiple(dice) if dice else 0
    _draw_in_play(frame, placed, table.is_rival(placed.seat), gain)


@remembered(_KEPT)
def _draw_in_play(frame: Frame, placed: Chip, is_rivals: bool, gain: int) -> None:
    if gain:
        _draw_winner(frame, placed, is_rivals, gain)
    else:
        draw_chip(frame, placed, is_rivals)


@remembered(_KEPT)
def _draw_loser(frame: Frame, placed: Chip, is_shown: bool, swept: float) -> None:
    theme, face = frame.theme, placed.face
    colour = theme.seats[placed.seat]
    if not swept:
        dark = mixed(colour, theme.ink, 0.8)
        frame.marks.append(Box(face, face.w / 2, dark, dark, mixed(colour, theme.ink, 0.35), 2))
    else:  # What is left shows a near miss.
        frame.outline(face, faded(colour, 0.9 if is_shown else 0.45), face.w / 2, 1.5)
    if face.w >= CHIP and (not swept or is_shown):
        ink = theme.losing_cell.ink if swept else theme.quiet
        frame.text(face, amount_on_chip(face, placed.points, ink), align=CENTRE)
    elif not swept or face.w >= 16:
        emblem(frame, face, placed.seat, face.w * 0.34, mixed(colour, theme.ink, 0.25))
    if 0 < swept < 1:
        disc(frame, face.moved(_SWEPT_BY * swept**2, 0), mixed(colour, theme.ink, 0.4), 1 - swept)


def _draw_tag(frame: Frame, middle: Rect, label: Span) -> None:
    """Dark, so that it stands out on a gold cell."""
    tag, theme = middle.centred(label.width + 8, label.size + 3), frame.theme
    frame.marks.append(Box(tag, tag.h / 2, theme.ink, theme.ink, theme.gold))
    frame.text(tag, label, align=CENTRE)


def _draw_winner(frame: Frame, placed: Chip, is_rivals: bool, gain: int) -> None:
    """What it won goes beside it, or across it, or else is seen only in flight."""
    face, room, label = placed.face, placed.room, bold(signed(gain), frame.theme.gold, 18)
    if face.w + label.width + 8 > room.w:
        label = label._replace(size=14)
    if face.w + label.width + 8 <= room.w and room.h >= label.size + 3:
        own, tag = room.centred(face.w + label.width + 8, room.h).cut_left(face.w + 1, -1)
        draw_chip(frame, placed._replace(room=own), is_rivals)
        _draw_tag(frame, tag, label)
        return
    fits_across = label.width + 2 <= room.w and face.w >= CHIP
    frame.outline(face.inset(-1.5), frame.theme.gold, face.w, 2)
    draw_chip(frame, placed, is_rivals, amount=not fits_across)
    if fits_across:
        _draw_tag(frame, face.moved(0, -2), label)
