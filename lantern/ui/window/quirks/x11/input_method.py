"""Input methods, such as fcitx, which pyglet turns off."""

import ctypes
import os
from typing import Any

from pyglet.libs.x11 import xlib

from lantern.ui.window.quirks.common import CommonWindow


class InputMethodWindow(CommonWindow):
    _x_ic: Any

    def __init__(self, width: int, height: int, title: str) -> None:
        super().__init__(width, height, title)
        self._typing, self._plain_ic = False, self._x_ic
        self._input_method: Any = None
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
        self._input_method, self._x_ic = method, context
        xlib.XSetICFocus(context)

    def _type_plainly(self) -> None:
        self._input_method, self._x_ic = None, self._plain_ic
        xlib.XSetICFocus(self._plain_ic)
        self.pressed_keys.clear()  # Their releases may have gone to the input method.
