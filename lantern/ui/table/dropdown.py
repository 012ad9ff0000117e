"""All fifty predictions in one grouped list that behaves like the system's own."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from lantern.rules.predictions import BY_GROUP, PREDICTIONS, Group, Prediction
from lantern.ui.kit.controls import Control, Key
from lantern.ui.kit.frame import RIGHT, Frame
from lantern.ui.kit.geometry import Rect
from lantern.ui.kit.marks import Icon, Symbol
from lantern.ui.kit.text import Span, bold, strong
from lantern.ui.kit.viewport import Form
from lantern.ui.screen import Screen
from lantern.ui.table.layout import lay_out
from lantern.ui.widgets.buttons import pad
from lantern.ui.widgets.page import draw_note
from lantern.ui.widgets.scroller import Scroller

if TYPE_CHECKING:
    from lantern.ui.app import App

_ROWS: list[Group | Prediction] = []
for _group in Group:
    _ROWS += [_group, *BY_GROUP[_group]]
_TYPING_PAUSE = 1.0


class Cursor:
    """Moves through the list by key and by typing, whether the list is open or closed."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._typed, self._typed_at = "", 0.0

    def attach(
        self, control: Control, at: Prediction, move: Callable[[Prediction], None], page: int = 10
    ) -> None:
        index = PREDICTIONS.index(at)
        steps = {Key.UP: -1, Key.DOWN: 1, Key.PAGE_UP: -page, Key.PAGE_DOWN: page}
        steps |= {Key.HOME: -len(PREDICTIONS), Key.END: len(PREDICTIONS)}

        def on_key(key: Key) -> bool:
            if key in steps:
                self._typed = ""
                move(PREDICTIONS[max(0, min(index + steps[key], len(PREDICTIONS) - 1))])
            # No name begins with M or R, so those are letters only in the middle of a word.
            return key in steps or (key in (Key.MUTE, Key.REPEAT) and bool(self._word()))

        control.on_key = on_key
        control.on_text = lambda text: move(self._find(text, index) or at)

    def _word(self) -> str:
        return self._typed if self._clock() - self._typed_at < _TYPING_PAUSE else ""

    def _find(self, text: str, index: int) -> Prediction | None:
        if not text.isalnum():
            return None
        typed = self._word() + text.casefold()
        # One letter, pressed again and again, steps through the names that begin with it.
        word = typed[0] if typed[0].isalpha() and len(set(typed)) == 1 else typed
        start = index + (len(word) == 1)
        for prediction in PREDICTIONS[start:] + PREDICTIONS[:start]:
            name = prediction.name.casefold()
            spellings = name.replace(" ", ""), name.replace(" and ", "").replace(" ", "")
            if any(spelling.startswith(word) for spelling in spellings):
                self._typed, self._typed_at = typed, self._clock()
                return prediction
        return None


def draw_closed(frame: Frame, control: Control, selection: Prediction) -> None:
    surface = pad(frame, control)
    arrow, words = control.rect.inset(10, 0).cut_right(14, 4)
    frame.marks.append(Icon(arrow.centred(14, 14), Symbol.DOWN, surface.ink))
    group = Span(f"{selection.group.label} › ", surface.soft_ink)
    name = strong(selection.name, surface.ink)
    odds = Span(f" · {selection.odds}", surface.soft_ink)
    frame.text(words, (group, name, odds), (group, name), name)


class Dropdown(Screen):
    opaque = False
    focus = "list"

    def __init__(self, app: "App", chosen: Prediction, pick: Callable[[Prediction], None]) -> None:
        super().__init__(app)
        self._chosen, self._pick = chosen, pick
        self._cursor, self._scroller = Cursor(app.clock), Scroller()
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
        if frame.form is Form.PORTRAIT and (note := self.app.live_note(frame.now)):
            inside = draw_note(frame, inside, strong(note, theme.gold))
        row_height = inside.h / int(inside.h / height + 0.01)
        choose = partial(self._choose, self.highlighted)
        control = Control("list", inside, choose, step=True, pointer=False, ring=False)
        frame.add(control)
        for index, place in self._scroller.lay_out(frame, inside, [row_height] * len(_ROWS)):
            self._draw_row(frame, place, _ROWS[index])
        self._cursor.attach(control, self.highlighted, self._move, self._scroller.page)
        frame.on_click_away = panel, self.close
        frame.shortcuts |= dict.fromkeys((Key.ESCAPE, Key.TAB, Key.BACK_TAB), self.close)

    def _draw_row(self, frame: Frame, rect: Rect, row: Group | Prediction) -> None:
        theme = frame.theme
        if isinstance(row, Group):
            frame.text(rect.inset(8, 0), bold(row.label.upper(), theme.gold))
            return
        name = f"item-{row.id}"
        frame.add(Control(name, rect, partial(self._choose, row), step=True, tab_stop=False))
        if row is self.highlighted or frame.hovered == name:
            frame.fill(rect, theme.button.top, 6)
        if row is self.highlighted:
            frame.outline(rect, theme.focus, 6, 2)
        tick, words = rect.inset(8, 0).cut_left(13, 6)
        if row is self._chosen:
            frame.marks.append(Icon(tick.centred(13, 13), Symbol.TICK, theme.good))
        frame.text(words, strong(row.name, theme.text))
        frame.text(words, Span(row.odds, theme.quiet), align=RIGHT)
