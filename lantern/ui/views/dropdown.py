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
from lantern.ui.drawing.viewport import Form
from lantern.ui.table.dropdown import Cursor
from lantern.ui.table.layout import lay_out
from lantern.ui.views.base import View
from lantern.ui.views.shell import Shell
from lantern.ui.widgets.page import draw_note
from lantern.ui.widgets.scroller import Scroller
from lantern.ui.wording.announcements import payout

_ROWS: list[Group | Prediction] = []
for _group in Group:
    _ROWS += [_group, *BY_GROUP[_group]]


class DropdownView(View):
    title = tr("Predictions")
    opaque = dims_beneath = False
    home = "list"

    def __init__(
        self, shell: Shell, chosen: Prediction, pick: Callable[[Prediction], None]
    ) -> None:
        super().__init__(shell)
        self._chosen, self._pick = chosen, pick
        self._cursor, self._scroller = Cursor(self.window.now), Scroller()
        self._scroller.first = _ROWS.index(chosen) - 4
        self._move(chosen)

    def _move(self, prediction: Prediction) -> None:
        self.highlighted = prediction
        row = _ROWS.index(prediction)
        # Moving up to a group's first entry brings its heading into view too.
        self._scroller.first = min(self._scroller.first, row - 1)
        self._scroller.reveal(row)

    def _choose(self, prediction: Prediction) -> None:
        self.close()
        self._pick(prediction)

    def draw(self, frame: Frame) -> None:
        frame.mute_sign = None  # The table beneath shows it.
        theme, layout = frame.theme, lay_out(frame.form, frame.rect)
        height = 44 if frame.form is Form.PORTRAIT else 28
        box, top = layout.dropdown, layout.tabs.y
        if frame.form is Form.WIDE:
            top = box.bottom + 4
        room = min(14 * height, layout.rail.bottom - top - 12)
        panel = Rect(box.x, top, max(box.w, 272), room + 12)
        if frame.form is Form.PORTRAIT:
            panel = layout.tabs.union(layout.rail).inset(-3)
        frame.glow(panel._replace(y=top + 6), theme.shadow, 20, 20)
        frame.surface(panel, theme.sheet, 10)
        inside = panel.inset(6)
        if frame.form is Form.PORTRAIT and frame.live_note:
            inside = draw_note(frame, inside, frame.live_note)
        row_height = inside.h / int(inside.h / height + 0.01)
        choose = partial(self._choose, self.highlighted)
        control = Control("list", Role.LIST, tr("Prediction"), inside, choose, advances=True)
        control.active = f"item-{self.highlighted.id}"
        control.pointer = control.ring = False
        frame.add(control)
        for index, place in self._scroller.lay_out(frame, inside, [row_height] * len(_ROWS)):
            self._draw_row(frame, place, _ROWS[index])
        self._cursor.attach(control, self.highlighted, self._move, self._scroller.page)
        frame.on_click_away = panel, self.close
        frame.shortcuts |= dict.fromkeys((Key.ESCAPE, Key.TAB, Key.BACK_TAB), self.close)

    def _draw_row(self, frame: Frame, rect: Rect, row: Group | Prediction) -> None:
        theme = frame.theme
        if isinstance(row, Group):
            frame.text(rect.inset(8, 0), capitals(bold(row.label, theme.quiet)))
            return
        item = Control(f"item-{row.id}", Role.LIST_ITEM, row.name, rect, partial(self._choose, row))
        item.advances, item.tab_stop, item.state = (
            True,
            False,
            State(True, row is self._chosen, payout(row)),
        )
        frame.add(item)
        if row is self.highlighted or frame.hovered == item.id:
            frame.fill(rect, theme.button.top, 6)
        if row is self.highlighted:
            frame.outline(rect, theme.focus, 6, 2)
        tick, words = rect.inset(8, 0).cut_left(13, 6)
        if row is self._chosen:
            frame.marks.append(Icon(tick.centred(13, 13), Symbol.TICK, theme.good))
        frame.text(words, strong(row.name, theme.text))
        frame.text(words, Span(row.odds, theme.quiet), align=RIGHT)
