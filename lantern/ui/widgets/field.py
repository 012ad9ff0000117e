"""A one-line text field."""

from typing import Protocol

from lantern.protocol.names import printable
from lantern.ui.drawing.controls import Control, Key, Role, State
from lantern.ui.drawing.frame import LEFT, Frame
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.text import Span
from lantern.ui.drawing.theme import faded
from lantern.ui.widgets.buttons import RADIUS
from lantern.ui.widgets.labels import draw_label

_TYPED = {Key.SPACE, Key.LETTER}
_PADDING = 12


class Clipboard(Protocol):
    def get_clipboard_text(self) -> str: ...
    def set_clipboard_text(self, text: str) -> None: ...


class Field:
    def __init__(self, clipboard: Clipboard, limit: int, text: str = "") -> None:
        self._clipboard = clipboard
        self._limit = limit
        self.text = printable(text)[:limit]
        self._caret = len(self.text)
        self._all_selected = bool(self.text)

    def insert(self, text: str) -> None:
        self._drop_selection()
        before, after = self.text[: self._caret], self.text[self._caret :]
        # Normalising together lets a combining accent join the letter before it.
        before = printable(before + text[: 4 * self._limit])[: self._limit - len(after)]
        self.text, self._caret = before + after, len(before)

    def paste_over(self) -> None:
        self._all_selected = True
        self._paste()

    def draw(self, frame: Frame, id_: str, rect: Rect, placeholder: str, submit: str) -> None:
        """Enter presses the control named by `submit`."""
        theme, inside = frame.theme, rect.inset(_PADDING, 0)
        style = Span("", theme.text, 18)
        start, end = 0, len(self.text)
        while start < self._caret and style.saying(self.text[start : self._caret]).width > inside.w:
            start += 1
        while end > start and style.saying(self.text[start:end]).width > inside.w:
            end -= 1

        def x_of(position: int) -> float:
            return style.saying(self.text[start:position]).width

        def point(x: float) -> None:
            self._move(min(range(start, end + 1), key=lambda at: abs(x_of(at) + _PADDING - x)))

        control = Control(
            *(id_, Role.TEXT_FIELD, placeholder, rect),
            state=State(value=self.text),
            presses={Key.ENTER: submit},
            on_key=self._key,
            on_text=self.insert,
            focus=id_,
            on_click_at=point,
            caret=(0 if self._all_selected else self._caret, self._caret),
            caret_x=inside.x + (0 if self._all_selected else x_of(self._caret)),
        )
        frame.add(control)
        frame.surface(rect, theme.well, RADIUS)
        if frame.input.focus == id_ and self._all_selected:
            frame.fill(Rect(inside.x, rect.cy - 11, x_of(end), 22), faded(theme.focus, 0.28), 2)
        elif frame.input.focus == id_:
            frame.fill(Rect(control.caret_x - 1, rect.cy - 11, 2, 22), theme.focus)
        if self.text:
            frame.text(inside, style.saying(self.text[start:end]))
        else:
            sizes = (Span(placeholder, theme.quiet, size) for size in (16, 14))
            draw_label(frame, inside.inset(4, 0), *sizes, align=LEFT)

    def _key(self, key: Key) -> bool:
        match key:
            case Key.LEFT:
                self._move(0 if self._all_selected else self._caret - 1)
            case Key.RIGHT:
                self._move(self._caret + 1)
            case Key.HOME:
                self._move(0)
            case Key.END:
                self._move(len(self.text))
            case Key.ERASE_BACK:
                self._erase(self._caret - 1)
            case Key.ERASE_FORWARD:
                self._erase(self._caret)
            case Key.SELECT_ALL:
                self._move(len(self.text))
                self._all_selected = bool(self.text)
            case Key.COPY:
                self._clipboard.set_clipboard_text(self.text)
            case Key.PASTE:
                self._paste()
            case _:
                return key in _TYPED
        return True

    def _paste(self) -> None:
        if text := self._clipboard.get_clipboard_text().strip():
            self.insert(text)

    def _move(self, caret: int) -> None:
        self._caret, self._all_selected = max(0, min(caret, len(self.text))), False

    def _erase(self, position: int) -> None:
        if self._all_selected:
            self._drop_selection()
        elif position >= 0:
            self.text, self._caret = self.text[:position] + self.text[position + 1 :], position

    def _drop_selection(self) -> None:
        if self._all_selected:
            self.text = ""
            self._move(0)
