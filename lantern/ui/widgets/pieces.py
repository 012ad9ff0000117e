"""Die faces, chips, markers and the seats' emblems and names."""

from collections.abc import Sequence

from lantern.phrases import figure, trc
from lantern.protocol.keys import badge
from lantern.protocol.labels import seat_label, shown_name
from lantern.protocol.snapshot import Player
from lantern.ui.drawing.frame import CENTRE, Frame
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.marks import Box, Icon, Symbol
from lantern.ui.drawing.text import Span, bold
from lantern.ui.drawing.theme import Colour, faded, mixed

_EMBLEMS = (
    *(Symbol.DIAMOND, Symbol.CIRCLE, Symbol.TRIANGLE, Symbol.SQUARE),
    *(Symbol.STAR, Symbol.HEXAGON, Symbol.PLUS, Symbol.RING),
)
_FACE_GAP = 0.1
YOU = trc("in place of the player’s name", "You")
CHIP = 25
"""A chip's width, which is just enough for 100."""


def faces(
    frame: Frame, rect: Rect, values: Sequence[int], *, most: float = 40, dim: bool = False
) -> None:
    """Dice in a row, or in a column if they come out larger so, centred in the rectangle."""
    theme, length = frame.theme, len(values) * (1 + _FACE_GAP) - _FACE_GAP
    in_row, in_column = min(rect.w / length, rect.h, most), min(rect.h / length, rect.w, most)
    # Whole pixels, so that every face is the same square and its pips sit in the middle.
    unit = frame.viewport.unit
    side = max(1, int(max(in_row, in_column) * unit)) / unit
    for position, value in enumerate(values):
        offset = (position - (len(values) - 1) / 2) * side * (1 + _FACE_GAP)
        x, y = (rect.cx + offset, rect.cy) if in_row >= in_column else (rect.cx, rect.cy + offset)
        die = Rect(
            round((x - side / 2) * unit) / unit, round((y - side / 2) * unit) / unit, side, side
        )
        frame.surface(die, theme.dim_die if dim else theme.die, side * 0.2)
        frame.marks.append(Icon(die, value, theme.red_pip if value in (1, 4) else theme.ink))


def disc(frame: Frame, rect: Rect, colour: Colour, opacity: float = 1) -> None:
    """A chip of which only the edge shows."""
    face, edge = faded(colour, opacity), faded(mixed(colour, frame.theme.ink, 0.55), opacity)
    frame.marks.append(Box(rect, rect.w / 2, face, face, edge))


def chip(
    frame: Frame, rect: Rect, colour: Colour, points: int, opacity: float = 1, stacked: bool = False
) -> None:
    """A round chip with its amount. Stacked, it stands higher for more points."""
    for depth in range(((points >= 30) + (points >= 60)) * stacked, 0, -1):
        disc(frame, rect.moved(0, 2 * depth), colour, opacity)
    face, ink = faded(colour, opacity), faded(frame.theme.ink, opacity)
    frame.marks.append(Box(rect, rect.w / 2, face, face, ink))
    frame.marks.append(Icon(rect, Symbol.NOTCHES, faded(mixed(colour, ink | 0xFF, 0.72), opacity)))
    frame.text(rect, bold(figure(points), ink), align=CENTRE)


def marker(frame: Frame, rect: Rect, *, won: bool = True) -> None:
    """A winner's yellow disc with a tick, or a loser's dark one with a cross."""
    theme = frame.theme
    fill, ink = (theme.marker, theme.ink) if won else (theme.ink, theme.text)
    frame.marks.append(Box(rect, rect.w / 2, fill, fill, ink, 1.5))
    frame.marks.append(Icon(rect.inset(rect.w * 0.2), Symbol.TICK if won else Symbol.CROSS, ink))


def emblem(frame: Frame, rect: Rect, seat: int, size: float = 14) -> None:
    """Each seat has a shape as well as a colour."""
    frame.marks.append(Icon(rect.centred(size, size), _EMBLEMS[seat], frame.theme.seats[seat]))


def draw_seat_name(
    frame: Frame, rect: Rect, players: Sequence[Player], seat: int, style: Span
) -> None:
    """A seat's name, with its badge if it could be taken for another's. The badge is cut last."""
    name = style.saying(shown_name(players, seat))
    if seat_label(players, seat) == shown_name(players, seat):
        frame.name(rect, name)
        return
    tag = Span(f" {badge(players[seat].key)}", frame.theme.quiet)
    if rect.w > tag.width + 24:
        frame.name(rect, name, tag)
    else:
        frame.name(rect, tag.saying(tag.text.strip()))
