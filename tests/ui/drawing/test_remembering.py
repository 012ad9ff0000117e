"""A remembered part is drawn again only when something that it depends on has changed."""

from lantern.ui.drawing.frame import Frame
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.remembering import remembered
from lantern.ui.drawing.text import Span
from lantern.ui.drawing.theme import HIGH_CONTRAST, NIGHT
from lantern.ui.drawing.viewport import viewport_for

WIDE, NARROW = viewport_for((1280, 720)), viewport_for((360, 640))


def test_a_part_is_drawn_once_for_each_size_theme_and_argument():
    drawn = []

    def plain(frame, width):
        drawn.append(width)
        frame.text(Rect(0, 0, width, 20), Span("Any triple", frame.theme.text))
        return width + 1

    part = remembered(8)(plain)
    cases = [(WIDE, NIGHT, 200), (WIDE, NIGHT, 30), (WIDE, HIGH_CONTRAST, 30), (NARROW, NIGHT, 30)]
    for viewport, theme, width in cases * 2:
        copied, fresh = Frame(viewport, theme, 0), Frame(viewport, theme, 0)
        assert part(copied, width) == plain(fresh, width)
        assert (copied.marks, copied.misfits) == (fresh.marks, fresh.misfits)
    assert len(drawn) == 3 * len(cases)
