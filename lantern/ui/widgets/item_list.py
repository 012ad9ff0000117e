"""A scrolling list of two-line buttons."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

from lantern.phrases import series
from lantern.ui.drawing.abridging import abridged
from lantern.ui.drawing.controls import Action, Control, Key, Role, State
from lantern.ui.drawing.frame import RIGHT, Frame
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.text import DOT, Line, Span, bold, width_of
from lantern.ui.drawing.theme import Surface
from lantern.ui.drawing.viewport import LayoutKind
from lantern.ui.widgets.buttons import button_face
from lantern.ui.widgets.scroller import Scroller, Visible

_LEAST_DETAIL = 40


class Item(NamedTuple):
    title: str
    details: Sequence[str]
    """Each is shown if there is room for it."""
    tag: Span
    action: Action
    enabled: bool = True
    chosen: bool | None = None
    """None for an item that a press acts on, and doesn't mark."""
    brief: str = ""
    """For a title that is a whole sentence: what to show if that is too long."""


class Focused(Protocol):
    focus: str


def row_height(frame: Frame) -> float:
    return 60 if frame.layout is LayoutKind.WIDE else 52


class ItemList:
    def __init__(self, owner: Focused) -> None:
        self._owner = owner
        self._scroller = Scroller()

    def draw(
        self, frame: Frame, rect: Rect, ids: Sequence[str], item: Callable[[int], Item]
    ) -> None:
        """`item` is asked only for the rows in view."""
        height, gap = row_height(frame), 7 if frame.layout is LayoutKind.WIDE else 6
        visible = self._scroller.lay_out(frame, rect, [height] * len(ids))
        for index, row in visible.rows:
            shown, place = item(index), row.inset(3, gap / 2)
            value = series(filter(None, (shown.tag.text, *shown.details)))
            control = Control(
                *(ids[index], Role.LIST_ITEM, shown.title, place, shown.action),
                State(shown.enabled, shown.chosen, value),
                advances=shown.chosen is None,
                on_key=self._mover(ids, index, visible),
            )
            surface = button_face(frame, control, frame.theme.chosen if shown.chosen else None)
            _draw_item(frame, place.centred(place.w - 24, 40), shown, surface)
        visible.take_keys(frame, arrows=False)

    def _mover(self, ids: Sequence[str], index: int, visible: Visible) -> Callable[[Key], bool]:
        """Keys move the focus along the whole list, and bring it into view."""

        def on_key(key: Key) -> bool:
            page, last = visible.page, len(ids) - 1
            places = {Key.UP: index - 1, Key.DOWN: index + 1, Key.HOME: 0, Key.END: last}
            places |= {Key.PAGE_UP: max(0, index - page), Key.PAGE_DOWN: min(last, index + page)}
            if not 0 <= places.get(key, -1) <= last:
                return False
            self._owner.focus = ids[places[key]]
            self._scroller.scroll_to(visible.first, keeping=places[key])
            return True

        return on_key


def _draw_item(frame: Frame, rect: Rect, item: Item, surface: Surface) -> None:
    upper, lower = rect.rows((11, 9))
    heading = bold(item.title, surface.ink, 16)
    if heading.width > rect.w:
        heading = abridged(item.title, bold("", surface.ink), rect.w)
    if heading.width > rect.w and item.brief:
        heading = abridged(item.brief, bold("", surface.ink, 16), rect.w)
    elif item.brief:
        # As a title, a sentence needs no stop.
        heading = heading.saying(heading.text.rstrip(".。"))
    if heading.width + 8 + item.tag.width <= rect.w:
        corner, upper = upper.cut_right(item.tag.width, 8)
    else:
        corner, lower = lower.cut_right(item.tag.width, 8)
    frame.text(upper, heading)
    tag = item.tag._replace(colour=surface.ink) if item.chosen else item.tag
    frame.text(corner, tag, align=RIGHT)
    frame.text(lower, _details(item.details, Span("", surface.soft_ink), lower.w))


def _details(details: Sequence[str], style: Span, width: float) -> Line:
    line: Line = ()
    for detail in details:
        before = (*line, style.saying(DOT)) if line else ()
        room = width - width_of(before)
        if room >= _LEAST_DETAIL and (span := abridged(detail, style, room)).width <= room:
            line = *before, span
    return line or (style,)
