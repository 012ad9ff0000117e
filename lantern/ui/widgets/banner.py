"""The lit lantern over the game's name."""

from lantern.rules.predictions import Roll
from lantern.ui.drawing.frame import CENTRE, Frame
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.marks import LANTERN_ASPECT, Dice
from lantern.ui.drawing.text import serif

SHOWPIECE: Roll = (4, 1, 6)
"""The dice of the game's emblem."""


def unrolled(rect: Rect) -> Dice:
    """The dim lantern with its dice in the air, corners forward, so that they show no roll."""
    return Dice(rect, SHOWPIECE, progress=0, light=0)


def draw_banner(frame: Frame, rect: Rect) -> Rect:
    """Returns the room that it took, from the middle of the rectangle."""
    size = min(60, rect.w / 7.2, rect.h / 4)
    used = rect.at_most(rect.w, rect.w / LANTERN_ASPECT + size * 1.2)
    title, lantern = used.cut_bottom(size * 1.2)
    frame.marks.append(Dice(lantern.fitted(LANTERN_ASPECT), SHOWPIECE))
    frame.text(title, serif("Triad Lantern", frame.theme.gold, size), align=CENTRE)
    return used
