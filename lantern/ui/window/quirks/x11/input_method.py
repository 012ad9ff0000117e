"""Input methods, such as fcitx and IBus, which pyglet turns off."""

import ctypes
import os
import select
from typing import Any

from pyglet.libs.x11 import xlib
from pyglet.window import key as symbols

from lantern.ui.window.quirks.common import CommonWindow

_PATIENCE = 1.0
"""Seconds that a click waits for the word in hand."""
_ANSWERS = xlib.KeyPress, xlib.KeyRelease, xlib.ClientMessage


class InputMethodWindow(CommonWindow):
    _x_ic: Any
    _input_method: Any = None
    _spot: tuple[int, int] | None = None

    def __init__(self, width: int, height: int, title: str) -> None:
        super().__init__(width, height, title)
        self._typing, self._plain_ic = False, self._x_ic
        self._on_input_method_gone = xlib.XIMCallback(
            None, xlib.XIMProc(lambda *_: self._type_plainly())
        )

    def close(self) -> None:
        self.set_typing(False)
        super().close()

    def set_typing(self, on: bool) -> None:
        was, self._typing = self._typing, on
        if on and not was and os.environ.get("XMODIFIERS"):
            self._open_input_method()
        elif not on and (method := self._input_method):
            xlib.XDestroyIC(self._x_ic)
            self._type_plainly()
            xlib.XCloseIM(method)

    def show_composition_at(self, x: int, top: int, bottom: int) -> None:
        if self._input_method and self._spot != (x, bottom):
            self._spot, point = (x, bottom), xlib.XPoint(x, bottom)
            spot = xlib.XVaCreateNestedList(0, b"spotLocation", ctypes.byref(point), None)
            xlib.XSetICValues(self._x_ic, b"preeditAttributes", ctypes.c_void_p(spot), None)
            xlib.XFree(spot)

    def dispatch_event(self, *event: Any) -> None:
        if event[0] == "on_mouse_press" and self._input_method:
            self._finish_word()
        super().dispatch_event(*event)

    def _finish_word(self) -> None:
        """Telex holds a word back until the next space, so a click on Continue would lose it.

        fcitx and IBus drop the word on a reset or a loss of focus, and give it up only to a key
        such as End. The reset ends whatever is left, such as pinyin with no candidate chosen.
        """
        event = xlib.XEvent()
        key = event.xkey
        key.type, key.display, key.window = xlib.KeyPress, self._x_display, self._window
        key.keycode = xlib.XKeysymToKeycode(self._x_display, symbols.END)
        if xlib.XFilterEvent(event, self._window):
            self._take_text_until(key.keycode)
        if self._input_method and (word := xlib.Xutf8ResetIC(self._x_ic)):
            self.dispatch_event("on_text", word.decode(errors="ignore"))

    def _take_text_until(self, keycode: int) -> None:
        """An input method answers in its own time: first with the word, then with our key.

        It also sends back earlier keys that it had no use for, and waits to hear of each one.
        """
        display, give_up, others = self._x_display, self.now() + _PATIENCE, []
        while (left := give_up - self.now()) > 0:
            event = xlib.XEvent()
            if not any(xlib.XCheckTypedEvent(display, kind, event) for kind in _ANSWERS):
                select.select([self.display], [], [], left)
            elif event.type == xlib.ClientMessage:
                if not xlib.XFilterEvent(event, event.xany.window):
                    others.append(event)
            elif (event.type, event.xkey.keycode) == (xlib.KeyPress, keycode):
                xlib.XFilterEvent(event, self._window)
                break
            else:
                self._event_key(event)
        for event in reversed(others):
            xlib.XPutBackEvent(display, event)

    def _open_input_method(self) -> None:
        xlib.XSetLocaleModifiers(b"")
        if not (method := xlib.XOpenIM(self._x_display, None, None, None)):
            return
        style = b"inputStyle", xlib.XIMPreeditNothing | xlib.XIMStatusNothing
        windows = b"clientWindow", self._window, b"focusWindow", self._window
        if not (context := xlib.XCreateIC(method, *style, *windows, None)):
            xlib.XCloseIM(method)
            return
        gone = ctypes.byref(self._on_input_method_gone)
        xlib.XSetIMValues(method, b"destroyCallback", gone, None)
        xlib.XUnsetICFocus(self._plain_ic)
        self._input_method, self._x_ic, self._spot = method, context, None
        xlib.XSetICFocus(context)

    def _type_plainly(self) -> None:
        self._input_method, self._x_ic = None, self._plain_ic
        xlib.XSetICFocus(self._plain_ic)
        self.pressed_keys.clear()  # Their releases may have gone to the input method.
