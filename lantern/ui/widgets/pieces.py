"""Die faces, tokens, markers and the seats' emblems and names."""

from collections.abc import Sequence

from lantern.protocol.keys import badge
from lantern.protocol.labels import seat_label, shown_name
from lantern.protocol.snapshot import Player
from lantern.ui.drawing.frame import CENTRE, Frame
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.marks import Box, Icon, Symbol
from lantern.ui.drawing.text import Span, bold

_EMBLEMS = (
    *(Symbol.DIAMOND, Symbol.CIRCLE, Symbol.TRIANGLE, Symbol.SQUARE),
    *(Symbol.STAR, Symbol.HEXAGON, Symbol.PLUS, Symbol.RING),
)
_FACE_GAP = 0.1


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


def token_width(points: int) -> float:
    return bold(str(points), 0).width + (8 if points >= 100 else 12)


def token(frame: Frame, rect: Rect, points: int) -> None:
    """A jade counter, centred in the rectangle."""
    jade, chip = frame.theme.jade, rect.centred(token_width(points), 19)
    frame.marks.append(Box(chip, 10, jade.top, jade.bottom, frame.theme.good, 1))
    frame.text(chip, bold(str(points), jade.ink), align=CENTRE)


def marker(frame: Frame, rect: Rect) -> None:
    """A winner's yellow disc, with a tick."""
    theme = frame.theme
    frame.marks.append(Box(rect, rect.w / 2, theme.marker, theme.marker, theme.ink, 1.5))
    frame.marks.append(Icon(rect.inset(rect.w * 0.2), Symbol.TICK, theme.ink))


def emblem(frame: Frame, rect: Rect, seat: int, size: float = 14) -> None:
    """Each seat has a shape as well as a colour."""
    frame.marks.append(Icon(rect.centred(size, size), _EMBLEMS[seat], frame.theme.seats[seat]))


def draw_seat_name(
    frame: Frame, rect: Rect, players: Sequence[Player], seat: int, style: Span
) -> None:
    """A seat's name, with its badge if it could be taken for another's. The badge is cut last."""
    name = style.saying(shown_name(players, seat))
    tag = Span(f" {badge(players[seat].key)}", frame.theme.quiet)
    if seat_label(players, seat) == name.text:
        frame.name(rect, name)
    elif rect.w > tag.width + 24:
        frame.name(rect, name, tag)
    else:
        frame.name(rect, tag.saying(tag.text.strip()))
