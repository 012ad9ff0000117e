"""Gold stars round the lantern, for a large win. At rest they are a still picture."""

from math import cos, sin, tau

from lantern.ui.drawing.frame import Frame
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.marks import Icon, Symbol

_GOLDEN = 0.618034
_STAR_SIZES = (9, 13, 18)


def draw_stars(frame: Frame, rect: Rect, count: int, progress: float = 1) -> None:
    """They burst from the middle of the rectangle, and come to rest in its corners and sides."""
    flown, scale = 1 - (1 - progress) ** 3, min(1.6, max(0.8, rect.h / 190))
    for number in range(count):
        side = round(_STAR_SIZES[number % 3] * scale)
        angle, luck = tau * (number + 0.5) / count, number * _GOLDEN % 1
        # Each flies to the rectangle's edge, less a little, which keeps clear of the dice.
        reach = flown * (0.84 + 0.16 * luck) / max(abs(cos(angle)), abs(sin(angle)))
        x = rect.cx + cos(angle) * reach * (rect.w - side) / 2
        y = rect.cy + sin(angle) * reach * (rect.h - side) / 2
        colour = frame.theme.gold if number % 2 else frame.theme.winning_cell.edge
        frame.marks.append(Icon(Rect(x, y, 0, 0).centred(side, side), Symbol.STAR, colour))
