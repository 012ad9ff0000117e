"""The window for X11, and its dealings with the display: density, driver, focus and loss."""

import ctypes
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from threading import Thread
from typing import TYPE_CHECKING, Any

import pyglet
from pyglet.display.xlib import XlibScreen
from pyglet.libs.x11 import xlib

from lantern.ui.window.quirks.x11.keyboard import KeyboardWindow
from lantern.ui.window.quirks.x11.transfers import TransferWindow
from lantern.ui.window.quirks.x11.window_manager import ManagedWindow

if TYPE_CHECKING:
    from lantern.ui.access.adapter import Adapter
    from lantern.ui.access.calls import Calls

_log = logging.getLogger(__name__)


def _dpi(screen: Any) -> int:
    """pyglet raises unless the setting is a whole number."""
    setting = xlib.XGetDefault(screen.display._display, b"Xft", b"dpi") or b"96"
    with suppress(ValueError):
        if 48 <= float(setting) <= 960:
            return round(float(setting))
    _log.warning("Xft.dpi was ignored, as it is %r", setting)
    return 96


XlibScreen.get_dpi = _dpi  # type: ignore[assignment]


class X11Window(KeyboardWindow, TransferWindow, ManagedWindow):
    needs_adapter_first = False

    @staticmethod
    @contextmanager
    def loading_driver() -> Iterator[None]:
        """Only X11 lets another thread do this. Any failure comes again when the window opens."""

        def load() -> None:
            with suppress(Exception):
                pyglet.display.get_display().get_default_screen().get_best_config()

        loader = Thread(target=load)
        loader.start()
        try:
            yield
        finally:
            loader.join()

    def when_display_is_lost(self, shut_down: Callable[[], object]) -> None:
        """Xlib calls this handler in place of returning, and ends the process after it."""

        def handler(_display: object) -> int:
            shut_down()
            return 0

        self._on_display_lost = xlib.XIOErrorHandler(handler)  # Xlib doesn't keep it alive.
        xlib.XSetIOErrorHandler(self._on_display_lost)

    def open_adapter(self, calls: "Calls") -> "Adapter":
        from lantern.ui.access.linux import LinuxAdapter

        return LinuxAdapter(calls)

    def has_focus(self) -> bool:
        """pyglet loses the first focus event, and takes each key that Orca grabs for another."""
        focused = xlib.Window()
        xlib.XGetInputFocus(self._x_display, focused, ctypes.c_int())
        return focused.value in (self._window, self._view)
