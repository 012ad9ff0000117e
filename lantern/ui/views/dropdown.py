"""All fifty predictions in one grouped list that behaves like the system's own."""

from collections.abc import Callable
from functools import partial

from lantern.phrases import tr
from lantern.rules.predictions import BY_GROUP, Group, Prediction
from lantern.ui.drawing.controls import Control, Key, Role, State
from lantern.ui.drawing.emphasis import capitals
from lantern.ui.drawing.frame import RIGHT, Frame
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.marks import Icon, Symbol
from lantern.ui.drawing.text import Span, bold, strong
from lantern.ui.drawing.viewport import LayoutKind
from lantern.ui.table.dropdown import Cursor
from lantern.ui.table.layout import lay_out
from lantern.ui.views.base import View, ViewContext
from lantern.ui.widgets.page import draw_notice_strip
from lantern.ui.widgets.scroller import Scroller
from lantern.ui.wording.announcements import payout

_ROWS: list[Group | Prediction] = []
for _group in Group:
    _ROWS += [_group, *BY_GROUP[_group]]


class DropdownView(View):
    title = tr("Predictions")
    opaque = dims_beneath = False
    default_focus = "list"

    def __init__(
        self, context: ViewContext, chosen: Prediction, pick: Callable[[Prediction], None]
    ) -> None:
        super().__init__(context)
        self._chosen, self._pick = chosen, pick
        self._cursor, self._scroller = Cursor(self.window.now), Scroller()
        self.highlighted, row = chosen, _ROWS.index(chosen)
        self._scroller.scroll_to(row - 4, keeping=row)

    def _move(self, first: int, prediction: Prediction) -> None:
        """`first` is the row that is at the top."""
        self.highlighted, row = prediction, _ROWS.index(prediction)
        # Moving up to a group's first entry brings its heading into view too.
        self._scroller.scroll_to(min(first, row - 1), keeping=row)

    def _choose(self, prediction: Prediction) -> None:
        self.close()
        self._pick(prediction)

    def draw(self, frame: Frame) -> None:
        frame.mute_sign = None  # The table beneath shows it.
        theme, layout = frame.theme, lay_out(frame.layout, frame.rect)
        height = 44 if frame.layout is LayoutKind.PORTRAIT else 28
        box, top = layout.dropdown, layout.tabs.y
        if frame.layout is LayoutKind.WIDE:
            top = box.bottom + 4
        room = min(14 * height, layout.panel.bottom - top - 12)
        panel = Rect(box.x, top, max(box.w, 272), room + 12)
        if frame.layout is LayoutKind.PORTRAIT:
            panel = layout.tabs.union(layout.panel).inset(-3)
        frame.glow(panel._replace(y=top + 6), theme.shadow, 20, 20)
        frame.surface(panel, theme.sheet, 10)
        inside = panel.inset(6)
        if frame.layout is LayoutKind.PORTRAIT and frame.live_notice:
            inside = draw_notice_strip(frame, inside, frame.live_notice)
        row_height = inside.h / int(inside.h / height + 0.01)
        visible = self._scroller.lay_out(frame, inside, [row_height] * len(_ROWS))
        control = Control(
            *("list", Role.LIST, tr("Prediction"), inside, partial(self._choose, self.highlighted)),
            advances=True,
            ring=False,
            pointer=False,
            active=f"item-{self.highlighted.id}",
        )
        move = partial(self._move, visible.first)
        frame.add(self._cursor.steering(frame, control, self.highlighted, move, visible.page))
        places = dict(visible.rows)
        for index, row in enumerate(_ROWS):
            if index in places:
                self._draw_row(frame, places[index], row)
            elif isinstance(row, Prediction) and frame.speech.reader_attached:
                # So that a reader counts all fifty, and not only those in view.
                frame.add(self._item(row, inside._replace(h=0))._replace(pointer=False))
        frame.input.on_click_away = panel, self.close
        frame.input.keys |= dict.fromkeys((Key.ESCAPE, Key.TAB, Key.BACK_TAB), self.close)

    def _item(self, prediction: Prediction, rect: Rect) -> Control:
        return Control(
            *(f"item-{prediction.id}", Role.LIST_ITEM, prediction.name, rect),
            action=partial(self._choose, prediction),
            state=State(True, prediction is self._chosen, payout(prediction)),
            advances=True,
            tab_stop=False,
        )

    def _draw_row(self, frame: Frame, rect: Rect, row: Group | Prediction) -> None:
        theme = frame.theme
        if isinstance(row, Group):
            frame.text(rect.inset(8, 0), capitals(bold(row.label, theme.quiet)))
            return
        item = frame.add(self._item(row, rect))
        if row is self.highlighted or frame.input.hovered == item.id:
            frame.fill(rect, theme.button.top, 6)
        if row is self.highlighted:
            frame.outline(rect, theme.focus, 6, 2)
        tick, words = rect.inset(8, 0).cut_left(13, 6)
        if row is self._chosen:
            frame.marks.append(Icon(tick.centred(13, 13), Symbol.TICK, theme.good))
        frame.text(words, strong(row.name, theme.text))
        frame.text(words, Span(row.odds, theme.quiet), align=RIGHT)
