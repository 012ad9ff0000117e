"""Keys and typed text, on any layout."""

import ctypes
import unicodedata
from typing import Any

from pyglet.libs.x11 import xlib
from pyglet.window import key as symbols
from pyglet.window import xlib as back_end

from lantern.ui.window.quirks.x11.input_method import InputMethodWindow

_SUBMITTING = (symbols.ENTER, symbols.NUM_ENTER, symbols.SPACE)
_LETTER_ROWS = {24: "qwertyuiop", 38: "asdfghjkl", 52: "zxcvbnm"}
_US_LETTERS = {code: ord(c) for at, row in _LETTER_ROWS.items() for code, c in enumerate(row, at)}
_NAMED_KEYS = range(0xFE00, 0x10000)
_SAME_KEYS = {
    0xFE20: symbols.TAB,  # with Shift
    symbols.NUM_UP: symbols.UP,
    symbols.NUM_DOWN: symbols.DOWN,
    symbols.NUM_LEFT: symbols.LEFT,
    symbols.NUM_RIGHT: symbols.RIGHT,
    symbols.NUM_HOME: symbols.HOME,
    symbols.NUM_END: symbols.END,
    symbols.NUM_PAGE_UP: symbols.PAGEUP,
    symbols.NUM_PAGE_DOWN: symbols.PAGEDOWN,
    symbols.NUM_INSERT: symbols.INSERT,
    symbols.NUM_DELETE: symbols.DELETE,
}

back_end._have_utf8 = True


class KeyboardWindow(InputMethodWindow):
    def __init__(self, width: int, height: int, title: str) -> None:
        super().__init__(width, height, title)
        # X11 says which keys are down straight after a window gains the focus, in an event
        # addressed to no window.
        self.display._window_map[0] = self._on_keymap
        # A release that pyglet misses makes it swallow that key's next press.
        self.push_handlers(on_deactivate=lambda: self.pressed_keys.clear())

    def _event_text_symbol(self, ev: Any) -> tuple[str, int]:
        """pyglet's raises at any text of two code points, as an acute and J or 你好 are."""
        # Dead keys compose only for the outer window, but while the pointer is over the game their
        # events name the inner one.
        ev.xany.window = self._window
        symbol = self._symbol(ev.xkey) if ev.xkey.keycode else 0
        if xlib.XFilterEvent(ev, self._window):
            # An input method sends back the keys that it has no use for.
            return "", 0 if self._input_method else symbol
        typed = ctypes.create_string_buffer(1024)
        if ev.type == xlib.KeyPress:
            unused = xlib.KeySym(), ctypes.c_int()
            xlib.Xutf8LookupString(self._x_ic, ev.xkey, typed, len(typed) - 1, *unused)
        text = typed.value.decode(errors="ignore")
        return "".join(c for c in text if unicodedata.category(c) != "Cc"), symbol

    def _symbol(self, key: Any) -> int:
        """As pyglet's, but it also knows the keypad's arrows, and layouts of other scripts."""
        found = xlib.KeySym()
        xlib.XLookupString(key, None, 0, found, None)
        if found.value < 0x80:
            return ord(chr(found.value).lower())
        if found.value in _NAMED_KEYS:
            return _SAME_KEYS.get(found.value, found.value)
        return self._us_letter(key) or symbols.user_key(key.keycode)

    def _us_letter(self, key: Any) -> int | None:
        """What a US keyboard has at this key, if the layout has that letter nowhere."""
        letter, layout = _US_LETTERS.get(key.keycode), key.state >> 13 & 3
        look_up = xlib._lib.XkbKeycodeToKeysym
        found = (look_up(self._x_display, code, layout, 0) for code in range(8, 128))
        return letter if letter and letter not in found else None

    def _on_keymap(self, event: Any) -> None:
        """An Enter held since before the focus came repeats, and must not count as a new press."""
        if event.type == xlib.KeymapNotify:
            vector = type(event.xkeymap).key_vector
            down = ctypes.string_at(ctypes.addressof(event) + vector.offset, vector.size)
            for symbol in _SUBMITTING:
                code = xlib.XKeysymToKeycode(self._x_display, symbol)
                if down[code // 8] >> code % 8 & 1:
                    self.pressed_keys.add(symbol)
