"""What other programs hand over: pasted text and dropped files."""

import ctypes
import logging
import select
from typing import Any

from pyglet.libs.x11 import xlib

from lantern.ui.window.quirks.common import CLIPBOARD_TIMEOUT, CommonWindow

_log = logging.getLogger(__name__)


class TransferWindow(CommonWindow):
    def get_clipboard_text(self) -> str:
        """pyglet would wait for ever, and raises at text that isn't UTF-8."""
        if self._clipboard_str is not None:
            return str(self._clipboard_str)
        display, window, answer = self._x_display, self._window, xlib.XEvent()
        clipboard, utf8 = self._clipboard_atom, self._utf8_atom
        xlib.XConvertSelection(display, clipboard, utf8, clipboard, window, xlib.CurrentTime)
        give_up = self.now() + CLIPBOARD_TIMEOUT
        while not xlib.XCheckTypedWindowEvent(display, window, xlib.SelectionNotify, answer):
            if (left := give_up - self.now()) <= 0:
                _log.warning("Nothing was pasted, as the clipboard's owner didn't answer")
                return ""
            select.select([self.display], [], [], left)
        if not answer.xselection.property:
            return ""
        data, size, _ = self.get_single_property(window, clipboard, utf8)
        text = ctypes.string_at(data, size).decode(errors="ignore")
        xlib.XFree(data)
        return text

    def _event_drag_enter(self, ev: Any) -> None:
        """pyglet raises if a drag offers its files in three forms or fewer."""
        source, flags, *forms = ev.xclient.data.l
        if flags & 1:
            super()._event_drag_enter(ev)
        else:
            files = self._xdnd_atoms["text/uri-list"]
            self._xdnd_source, self._xdnd_version = source, flags >> 24
            self._xdnd_format = files if files in forms else None

    def _event_drag_drop(self, ev: Any) -> None:
        """It also raises if what is dropped is not a file."""
        if self._xdnd_format:
            super()._event_drag_drop(ev)
