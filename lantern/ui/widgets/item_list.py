"""A scrolling list of two-line buttons."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

from lantern.phrases import series
from lantern.ui import language
from lantern.ui.drawing.controls import Action, Control, Key, Role, State
from lantern.ui.drawing.frame import RIGHT, Frame
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.text import DOT, Span, bold
from lantern.ui.drawing.viewport import Form
from lantern.ui.widgets.buttons import pad
from lantern.ui.widgets.scroller import Scroller


class Item(NamedTuple):
    title: str
    details: Sequence[str]
    tag: Span
    action: Action
    enabled: bool = True
    chosen: bool | None = None
    """None for an item that a press acts on, and doesn't mark."""


class Focused(Protocol):
    focus: str


def row_height(frame: Frame) -> float:
    return 60 if frame.form is Form.WIDE else 52


class ItemList:
    def __init__(self, owner: Focused) -> None:
        self._owner = owner
        self._scroller = Scroller()

    def draw(
        self, frame: Frame, rect: Rect, ids: Sequence[str], item: Callable[[int], Item]
    ) -> None:
        """`item` is asked only for the rows in view."""
        height, gap = row_height(frame), 7 if frame.form is Form.WIDE else 6
        rows = self._scroller.lay_out(frame, rect, [height] * len(ids))
        for index, place in rows:
            title, details, tag, action, enabled, chosen = item(index)
            state = State(enabled, chosen, series(filter(None, (tag.text, *details))))
            control = Control(
                ids[index], Role.LIST_ITEM, title, place.inset(3, gap / 2), action, state
            )
            control.advances, control.on_key = chosen is None, self._mover(ids, index)
            surface = pad(frame, control, frame.theme.chosen if chosen else None)
            upper, lower = control.rect.centred(control.rect.w - 24, 40).rows((11, 9))
            heading = bold(language.read(title).rstrip(".。"), surface.ink, 16)
            if heading.width + 8 + tag.width <= upper.w:
                corner, upper = upper.cut_right(tag.width, 8)
            else:
                corner, lower = lower.cut_right(tag.width, 8)
            frame.name(upper, heading if heading.width <= upper.w else heading._replace(size=14))
            frame.text(corner, tag._replace(colour=surface.ink) if chosen else tag, align=RIGHT)
            frame.name(lower, Span(DOT.join(map(language.read, details)), surface.soft_ink))
        self._scroller.take_keys(frame, arrows=False)

    def _mover(self, ids: Sequence[str], index: int) -> Callable[[Key], bool]:
        """Keys move the focus along the whole list, and bring it into view."""

        def on_key(key: Key) -> bool:
            page, last = self._scroller.page, len(ids) - 1
            places = {Key.UP: index - 1, Key.DOWN: index + 1, Key.HOME: 0, Key.END: last}
            places |= {Key.PAGE_UP: max(0, index - page), Key.PAGE_DOWN: min(last, index + page)}
            if not 0 <= places.get(key, -1) <= last:
                return False
            self._owner.focus = ids[places[key]]
            self._scroller.reveal(places[key])
            return True

        return on_key
