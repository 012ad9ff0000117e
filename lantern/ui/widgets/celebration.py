"""Gold stars round the lantern, for a large win. At rest they are a still picture."""

from math import cos, sin, tau

from lantern.ui.drawing.frame import Frame
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.marks import Icon, Symbol

BURST = 1.4
"""Seconds for which a winner's stars fly."""
_GOLDEN = 0.618034
_FLIGHT = 0.12
"""The share of the time for which each star moves. Few at once keeps a frame cheap."""
_STAR_SIZES = (9, 13, 18)


def draw_stars(
    frame: Frame, rect: Rect, count: int, progress: float = 1, *, sides_only: bool = False
) -> None:
    """One after another they shoot out to the rectangle's edge, where they keep clear of dice."""
    scale = min(1.6, max(0.8, rect.h / 190))
    for number in range(count):
        luck = number * _GOLDEN % 1
        flown = min(1, (progress - luck * (1 - _FLIGHT)) / _FLIGHT)
        if flown <= 0:
            continue
        side, angle = round(_STAR_SIZES[number % 3] * scale), tau * (number + 0.5) / count
        if sides_only:  # The left and the right take turns.
            angle = tau * ((number + 0.5) / count - 0.5) / 4 + tau / 2 * (number % 2)
        reach = 1 - 0.16 * (number * 7 % 5) / 4 - 0.25 * (1 - flown) ** 2
        reach /= max(abs(cos(angle)), abs(sin(angle)))
        x = rect.cx + cos(angle) * reach * (rect.w - side) / 2
        y = rect.cy + sin(angle) * reach * (rect.h - side) / 2
        colour = frame.theme.gold if number % 2 else frame.theme.winning_cell.edge
        frame.marks.append(Icon(Rect(x, y, 0, 0).centred(side, side), Symbol.STAR, colour))
