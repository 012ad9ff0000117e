"""A scrolling list of two-line buttons."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from lantern.ui.kit.controls import Action, Control, Key
from lantern.ui.kit.frame import RIGHT, Frame
from lantern.ui.kit.geometry import Rect
from lantern.ui.kit.text import Span, bold
from lantern.ui.kit.viewport import Form
from lantern.ui.screen import Screen
from lantern.ui.widgets.buttons import pad
from lantern.ui.widgets.scroller import Scroller


class Item(NamedTuple):
    title: str
    detail: str
    tag: Span
    action: Action
    enabled: bool = True


class Listing:
    def __init__(self, owner: Screen) -> None:
        self._owner = owner
        self._scroller = Scroller()

    def draw(
        self, frame: Frame, rect: Rect, ids: Sequence[str], item: Callable[[int], Item]
    ) -> None:
        """`item` is asked only for the rows in view."""
        height, gap = (60, 7) if frame.form is Form.WIDE else (52, 6)
        rows = self._scroller.lay_out(frame, rect, [height] * len(ids))
        for index, place in rows:
            title, detail, tag, action, enabled = item(index)
            control = Control(ids[index], place.inset(3, gap / 2), action, enabled, step=True)
            control.on_key = self._mover(ids, index)
            surface = pad(frame, control)
            upper, lower = control.rect.centred(control.rect.w - 24, 40).rows((11, 9))
            corner, upper = upper.cut_right(tag.width, 8)
            frame.name(upper, bold(title, surface.ink, 16))
            frame.text(corner, tag, align=RIGHT)
            frame.name(lower, Span(detail, surface.soft_ink))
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
