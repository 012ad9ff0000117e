"""The panel under the board, which holds the preview or the result, and any notice."""

from lantern.ui.drawing.frame import Frame, Notice
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.theme import Surface
from lantern.ui.drawing.viewport import LayoutKind
from lantern.ui.widgets.page import draw_notice_strip, notice_height


def draw_panel(frame: Frame, rect: Rect, notice: Notice | None, surface: Surface) -> Rect:
    """Returns the room that the notice leaves."""
    wide = frame.layout is LayoutKind.WIDE
    frame.surface(rect, surface, 12 if wide else 9)
    if notice:
        inside = rect.inset(4)
        strip, rest = inside.cut_bottom(notice_height(notice, inside.w))
        draw_notice_strip(frame, strip, notice)
        rect = rect._replace(h=rest.h + 5)
    return rect.inset(14, 3) if wide else rect.inset(8, 3)
