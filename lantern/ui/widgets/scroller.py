"""Shows as many whole rows as fit, so none is clipped. It scrolls by button, key or wheel."""

from collections.abc import Sequence
from functools import partial

from lantern.phrases import tr
from lantern.ui.drawing.controls import Key
from lantern.ui.drawing.frame import Frame
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.marks import Symbol
from lantern.ui.drawing.viewport import Form
from lantern.ui.widgets.buttons import icon_button

_WHEEL_ROWS = 3


def bar_width(frame: Frame) -> float:
    """The room that the scroll bar takes when there is one, with its gap."""
    return 50 if frame.form is Form.PORTRAIT else 36


class Scroller:
    def __init__(self) -> None:
        self.first = 0
        self.page = 1
        """How many rows were last shown."""
        self.reading = 0
        """In a document, the block that a screen reader is on."""
        self._wanted: int | None = None

    def reveal(self, row: int) -> None:
        self._wanted = row

    def scroll(self, rows: int) -> None:
        self.first += rows

    def lay_out(self, frame: Frame, rect: Rect, heights: Sequence[float]) -> list[tuple[int, Rect]]:
        """Each visible row's index and place. Draws the scroll bar if some rows are hidden."""

        def first_to_show(last: int) -> int:
            first, used = last, 0.0
            while first >= 0 and (used := used + heights[first]) <= rect.h + 0.01:
                first -= 1
            return max(0, min(first + 1, last))

        if self._wanted is not None and self._wanted < len(heights):
            self.first = min(max(self.first, first_to_show(self._wanted)), self._wanted)
        furthest, self._wanted = first_to_show(len(heights) - 1), None
        self.first = max(0, min(self.first, furthest))
        bar, rest = rect.cut_right(bar_width(frame) - 6, 6)
        rows, y = [], rect.y
        for index in range(self.first, len(heights)):
            if y + heights[index] > rect.bottom + 0.01:
                break
            rows.append((index, Rect(rect.x, y, rest.w if furthest else rect.w, heights[index])))
            y += heights[index]
        self.page = max(1, len(rows) - 1)
        if furthest:
            self._draw_bar(frame, bar, furthest, len(rows) / len(heights))
        return rows

    def take_keys(self, frame: Frame, *, arrows: bool) -> None:
        """Scroll by key wherever the focus is."""
        steps = {Key.PAGE_UP: -self.page, Key.PAGE_DOWN: self.page}
        steps |= {Key.HOME: -self.first, Key.END: 1 << 30}
        if arrows:
            steps |= {Key.UP: -1, Key.DOWN: 1}
        frame.shortcuts |= {key: partial(self.scroll, rows) for key, rows in steps.items()}

    def _draw_bar(self, frame: Frame, bar: Rect, furthest: int, share: float) -> None:
        up, rest = bar.cut_top(bar.w, 4)
        down, track = rest.cut_bottom(bar.w, 4)
        for name, rect, symbol, rows, enabled in (
            (tr("Scroll up"), up, Symbol.UP, -self.page, self.first > 0),
            (tr("Scroll down"), down, Symbol.DOWN, self.page, self.first < furthest),
        ):
            scroll = partial(self.scroll, rows)
            icon_button(frame, f"scroll-{symbol}", name, rect, symbol, scroll, enabled)
        track = track.centred(6, track.h)
        length = min(track.h, max(16, track.h * share))
        thumb = Rect(track.x, track.y + (track.h - length) * self.first / furthest, 6, length)
        frame.fill(track, frame.theme.tile.top, 3)
        frame.fill(thumb, frame.theme.quiet, 3)
        frame.on_wheel = lambda notches: self.scroll(notches * _WHEEL_ROWS)
