"""The panel under the board, and the room in it that a notice takes."""

from lantern.ui.drawing.abridging import abridgements
from lantern.ui.drawing.frame import Frame, Notice
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.text import strong
from lantern.ui.widgets.page import draw_notice_strip, notice_height


def draw_panel(frame: Frame, rect: Rect) -> None:
    """It is one plain colour, so that whatever changes on it is cheap to repaint."""
    frame.surface(rect, frame.theme.panel, 11)


def make_room(frame: Frame, rect: Rect, notice: Notice | None) -> Rect:
    """Draw any notice at the foot, with its names cut if need be. Returns the room above it."""
    if notice is None:
        return rect
    for shorter in abridgements(notice.text, strong("", 0)):
        if notice_height(notice._replace(text=shorter.text), rect.w) <= rect.h:
            notice = notice._replace(text=shorter.text)
            break
    strip, rest = rect.cut_bottom(notice_height(notice, rect.w), 2)
    draw_notice_strip(frame, strip, notice)
    return rest
