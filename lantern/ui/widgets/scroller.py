"""Shows as many whole rows as fit, so none is clipped. It scrolls by button, key or wheel."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from lantern.phrases import tr
from lantern.ui.drawing.controls import Key
from lantern.ui.drawing.frame import Frame
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.marks import Symbol
from lantern.ui.drawing.viewport import LayoutKind
from lantern.ui.widgets.buttons import icon_button

_WHEEL_ROWS = 3


def bar_width(frame: Frame) -> float:
    """The room that the scroll bar takes when there is one, with its gap."""
    return 50 if frame.layout is LayoutKind.PORTRAIT else 36


class Scroller:
    """Where a list has been asked to scroll to. What that shows depends on the room in a frame."""

    def __init__(self) -> None:
        self._first = 0
        self._keeping: int | None = None
        self.reading: int | None = None
        """In a document, the block that a screen reader is on."""

    def scroll_to(self, first: int, keeping: int | None = None) -> None:
        """Put that row at the top, or as near as leaves the row `keeping` in view."""
        self._first, self._keeping = first, keeping

    def lay_out(self, frame: Frame, rect: Rect, heights: Sequence[float]) -> "Visible":
        """Draws the scroll bar if some rows are hidden."""

        def first_to_show(last: int) -> int:
            first, used = last, 0.0
            while first >= 0 and (used := used + heights[first]) <= rect.h + 0.01:
                first -= 1
            return max(0, min(first + 1, last))

        first, furthest = self._first, first_to_show(len(heights) - 1)
        if self._keeping is not None and self._keeping < len(heights):
            first = min(max(first, first_to_show(self._keeping)), self._keeping)
        first = max(0, min(first, furthest))
        bar, rest = rect.cut_right(bar_width(frame) - 6, 6)
        rows, y = [], rect.y
        for index in range(first, len(heights)):
            if y + heights[index] > rect.bottom + 0.01:
                break
            rows.append((index, Rect(rect.x, y, rest.w if furthest else rect.w, heights[index])))
            y += heights[index]
        visible = Visible(self, rows, first, furthest)
        if furthest:
            _draw_bar(frame, bar, visible, len(rows) / len(heights))
        return visible


class Visible(NamedTuple):
    """The rows that one frame shows."""

    scroller: Scroller
    rows: list[tuple[int, Rect]]
    """Each one's index and place."""
    first: int
    furthest: int
    """The first row when the list is scrolled to its end."""

    @property
    def page(self) -> int:
        return max(1, len(self.rows) - 1)

    def scroll(self, rows: int) -> None:
        self.scroller.scroll_to(self.first + rows)

    def take_keys(self, frame: Frame, *, arrows: bool) -> None:
        """Scroll by key wherever the focus is."""
        steps = {Key.PAGE_UP: -self.page, Key.PAGE_DOWN: self.page}
        steps |= {Key.HOME: -self.first, Key.END: self.furthest}
        if arrows:
            steps |= {Key.UP: -1, Key.DOWN: 1}
        frame.input.keys |= {key: partial(self.scroll, rows) for key, rows in steps.items()}


def _draw_bar(frame: Frame, bar: Rect, visible: Visible, share: float) -> None:
    _, _, first, furthest = visible
    up, rest = bar.cut_top(bar.w, 4)
    down, track = rest.cut_bottom(bar.w, 4)
    for name, rect, symbol, rows, enabled in (
        (tr("Scroll up"), up, Symbol.UP, -visible.page, first > 0),
        (tr("Scroll down"), down, Symbol.DOWN, visible.page, first < furthest),
    ):
        scroll = partial(visible.scroll, rows)
        icon_button(frame, f"scroll-{symbol}", name, rect, symbol, scroll, enabled)
    track = track.centred(6, track.h)
    length = min(track.h, max(16, track.h * share))
    thumb = Rect(track.x, track.y + (track.h - length) * first / furthest, 6, length)
    frame.fill(track, frame.theme.tile.top, 3)
    frame.fill(thumb, frame.theme.quiet, 3)
    frame.input.on_wheel = lambda notches: visible.scroll(notches * _WHEEL_ROWS)
