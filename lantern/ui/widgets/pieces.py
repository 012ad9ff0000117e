"""Die faces, chips, markers and the seats' emblems and names."""

from collections.abc import Sequence

from lantern.phrases import figure, trc
from lantern.protocol.keys import badge
from lantern.protocol.labels import seat_label, shown_name
from lantern.protocol.looks import Look
from lantern.protocol.snapshot import Player
from lantern.ui.drawing.frame import CENTRE, Frame
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.marks import Box, Icon, Symbol
from lantern.ui.drawing.text import Span, bold
from lantern.ui.drawing.theme import Colour, faded, mixed, with_looks

_FACE_GAP = 0.1
YOU = trc("in place of the player’s name", "You")
CHIP = 25
"""The least width of a chip that can say 100."""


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
    face, edge = faded(colour, opacity), faded(mixed(colour, frame.theme.ink, 0.6), opacity)
    frame.marks.append(Box(rect, min(rect.w, rect.h) / 2, face, face, edge))


def chip(frame: Frame, rect: Rect, colour: Colour, points: int | None, depth: float = 0) -> None:
    """A round chip, with its amount if there is room. `depth` is the room under it for a stack,
    which stands higher for more points."""
    ink, step = frame.theme.ink, max(1.5, rect.w * 0.055)
    layers = min(int(depth / step), sum((points or 0) >= least for least in (20, 40, 70, 100)))
    for layer in range(layers, 0, -1):
        disc(frame, rect.moved(0, step * layer), mixed(colour, ink, 0.2))
    frame.marks.append(Box(rect, rect.w / 2, colour, colour, ink))
    if rect.w < CHIP:
        return
    frame.marks.append(Icon(rect, Symbol.NOTCHES, mixed(colour, ink, 0.75)))
    if rect.w >= 31:
        inlay, face = rect.inset(rect.w * 0.14), mixed(colour, frame.theme.chosen.top, 0.5)
        frame.marks.append(Box(inlay, inlay.w / 2, face, face, mixed(colour, ink, 0.45)))
    if points:
        frame.text(rect, amount_on_chip(rect, points, ink), align=CENTRE)


def amount_on_chip(rect: Rect, points: int, ink: Colour) -> Span:
    # A few sizes only, since each is rasterised.
    return bold(figure(points), ink, 14 if rect.w < 38 else 16 if points > 99 else 18)


def marker(frame: Frame, rect: Rect, *, won: bool = True) -> None:
    """A winner's yellow disc with a tick, or a loser's dark one with a cross."""
    theme = frame.theme
    fill, ink = (theme.marker, theme.ink) if won else (theme.ink, theme.text)
    frame.marks.append(Box(rect, rect.w / 2, fill, fill, ink, 1.5))
    frame.marks.append(Icon(rect.inset(rect.w * 0.2), Symbol.TICK if won else Symbol.CROSS, ink))


def use_looks(frame: Frame, looks: Sequence[Look]) -> None:
    """From here on, `emblem` and `theme.seats` give these looks, by seat."""
    frame.theme = with_looks(frame.theme, tuple(looks))


def emblem(frame: Frame, rect: Rect, seat: int, size: float = 14, ink: Colour = 0) -> None:
    draw_look(frame, rect, frame.theme.looks[seat], size, ink)


def draw_look(frame: Frame, rect: Rect, look: Look, size: float = 14, ink: Colour = 0) -> None:
    """Its emblem in its colour. `ink` is for drawing it on that colour."""
    frame.marks.append(Icon(rect.centred(size, size), look.emblem, ink or frame.theme.hue(look)))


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
