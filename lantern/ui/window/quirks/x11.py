"""The workarounds for X11, which serves Wayland desktops too."""

import ctypes
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Thread
from types import SimpleNamespace
from typing import Any

# Arcade must set pyglet's options before pyglet's window loads.
from lantern.ui.window.quirks.common import SteadyWindow

# isort: split
import pyglet
from pyglet.libs.x11 import xlib
from pyglet.window import key as symbols
from pyglet.window import xlib as back_end

# pyglet asks for the category of whatever a dead key composes, which raises if that is two code
# points, as an acute and J are.
vars(back_end)["unicodedata"] = SimpleNamespace(category=lambda text: unicodedata.category(text[0]))

_ICONIC = 3
_BACK_TAB = symbols.user_key(23)
_SUBMITTING = (symbols.ENTER, symbols.NUM_ENTER, symbols.SPACE)


class X11Window(SteadyWindow):
    def __init__(self, width: int, height: int, title: str) -> None:
        super().__init__(width, height, title)
        # X11 says which keys are down straight after a window gains the focus, in an event
        # addressed to no window.
        self.display._window_map[0] = self._on_keymap
        self._event_handlers[xlib.PropertyNotify] = self._on_property
        # A release that pyglet misses makes it swallow that key's next press.
        self.push_handlers(on_deactivate=lambda: self.pressed_keys.clear())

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

    # The keyboard

    def _event_text_symbol(self, ev: Any) -> tuple[str | None, int]:
        # Dead keys compose only for the outer window, but while the pointer is over the game their
        # events name the inner one.
        ev.xany.window = self._window
        text, symbol = super()._event_text_symbol(ev)
        # pyglet knows Shift+Tab by its key code alone.
        return text, symbols.TAB if symbol == _BACK_TAB else symbol

    def _on_keymap(self, event: Any) -> None:
        """An Enter held since before the focus came repeats, and must not count as a new press."""
        if event.type == xlib.KeymapNotify:
            vector = type(event.xkeymap).key_vector
            down = ctypes.string_at(ctypes.addressof(event) + vector.offset, vector.size)
            for symbol in _SUBMITTING:
                code = xlib.XKeysymToKeycode(self._x_display, symbol)
                if down[code // 8] >> code % 8 & 1:
                    self.pressed_keys.add(symbol)

    # Dropped files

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

    # The window manager

    def set_maximised(self, on: bool) -> None:
        self._ask_wm(on, "MAXIMIZED_HORZ", "MAXIMIZED_VERT")

    def set_full_screen(self, on: bool) -> None:
        """pyglet's way makes a new window, without the icon, the size or dead keys."""
        self._ask_wm(on, "FULLSCREEN")

    def _on_property(self, event: Any) -> None:
        """GNOME marks a minimised window as iconic without unmapping it, which pyglet misses."""
        if event.xproperty.atom == self._atom("WM_STATE"):
            data, count, _ = self.get_single_property(event.xany.window, event.xproperty.atom, 0)
            if count:
                iconic = ctypes.cast(data, ctypes.POINTER(ctypes.c_ulong))[0] == _ICONIC
                xlib.XFree(data)
                self.dispatch_event("on_hide" if iconic else "on_show")

    def _ask_wm(self, on: bool, *states: str) -> None:
        """Ask the window manager to add or remove states. pyglet can only add them."""
        event, display = xlib.XEvent(), self._x_display
        event.xclient.type, event.xclient.format = xlib.ClientMessage, 32
        event.xclient.window = self._window
        event.xclient.message_type = self._atom("_NET_WM_STATE")
        atoms = [self._atom(f"_NET_WM_STATE_{state}") for state in states]
        for position, value in enumerate((int(on), *atoms)):
            event.xclient.data.l[position] = value
        mask = xlib.SubstructureRedirectMask | xlib.SubstructureNotifyMask
        xlib.XSendEvent(display, self._get_root(), False, mask, ctypes.byref(event))
        xlib.XFlush(display)

    def _atom(self, name: str) -> int:
        return int(xlib.XInternAtom(self._x_display, name.encode(), False))
