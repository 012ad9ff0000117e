"""The lit lantern over the game's name."""

from lantern.rules.predictions import Roll
from lantern.ui.kit.frame import CENTRE, Frame
from lantern.ui.kit.geometry import Rect
from lantern.ui.kit.marks import Dice
from lantern.ui.kit.text import serif
from lantern.ui.stage.shape import ASPECT

SHOWPIECE: Roll = (4, 1, 6)
"""What the dice show where nothing has been rolled."""


def draw_banner(frame: Frame, rect: Rect) -> Rect:
    """Returns the room that it took, from the middle of the rectangle."""
    size = min(60, rect.w / 7.2, rect.h / 4)
    used = rect.at_most(rect.w, rect.w / ASPECT + size * 1.2)
    title, lantern = used.cut_bottom(size * 1.2)
    frame.marks.append(Dice(lantern.fitted(ASPECT), SHOWPIECE))
    frame.text(title, serif("Triad Lantern", frame.theme.gold, size), align=CENTRE)
    return used
