"""The workarounds for Windows."""

import codecs
from typing import Any

from pyglet.libs.win32 import _user32, constants

from lantern.ui.window.quirks.common import SteadyWindow


class WindowsWindow(SteadyWindow):
    def __init__(self, width: int, height: int, title: str) -> None:
        self._utf16 = codecs.getincrementaldecoder("utf-16-le")("ignore")
        super().__init__(width, height, title)

    def dispatch_event(self, *event: Any) -> None:
        if event[0] == "on_text":  # An emoji comes as two surrogate halves, one after the other.
            event = "on_text", self._utf16.decode(event[1].encode("utf-16-le", "surrogatepass"))
        super().dispatch_event(*event)

    def set_maximised(self, on: bool) -> None:
        _user32.ShowWindow(self._hwnd, constants.SW_MAXIMIZE if on else constants.SW_RESTORE)
