"""Where the action rail's buttons stand, and its meter of points allocated."""

from lantern.rules.draft import ROUND_LIMIT, STEP, Draft
from lantern.ui.drawing.frame import RIGHT, Frame
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.text import Span, bold
from lantern.ui.drawing.viewport import Form


def draw_choosing_rail(frame: Frame, rect: Rect, draft: Draft) -> list[Rect]:
    """Returns the places of Undo, Repeat, Reset, Allocate and Confirm."""
    if frame.form is Form.PORTRAIT:
        helpers, main = rect.cut_top(44, 4)
        return helpers.columns(3, 5) + main.columns((42, 58), 10)
    if frame.form is Form.WIDE:
        frame.surface(rect, frame.theme.panel, 12)
        meter, rect = rect.inset(10, 9).cut_top(20, 7)
        _draw_meter(frame, meter.inset(4, 0), draft)
    helpers, allocate, confirm = rect.columns((40, 24, 36), 12)
    return [*helpers.columns((1, 1, 1.2), 5), allocate, confirm]


def draw_result_rail(frame: Frame, rect: Rect) -> list[Rect]:
    """Returns the places of Details and Next round."""
    if frame.form is Form.LANDSCAPE:
        return rect.rows((2, 3), 5)
    if frame.form is Form.WIDE:
        frame.surface(rect, frame.theme.panel, 12)
        rect = rect.inset(10)
    return rect.columns((1, 2), 8)


def _draw_meter(frame: Frame, rect: Rect, draft: Draft) -> None:
    theme = frame.theme
    used, rest = rect.cut_left(92, 6)
    left, bar = rest.cut_right(124, 6)
    frame.text(used, bold(f"{draft.total} allocated", theme.text))
    frame.text(left, Span(f"{draft.left} left this round", theme.quiet), align=RIGHT)
    for step, piece in enumerate(bar.centred(bar.w, 8).columns(ROUND_LIMIT // STEP, 3)):
        frame.fill(piece, theme.jade.edge if step * STEP < draft.total else theme.button.top, 4)
