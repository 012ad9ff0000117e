"""Arcade's window, with the faults of Arcade 3.3 and pyglet 2.1 that touch us worked around."""

import codecs
import ctypes
import sys
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Thread
from types import SimpleNamespace
from typing import Any

import arcade
import pyglet
from pyglet.window import key as symbols

from lantern.ui.window.keymap import X11_BACK_TAB

if sys.platform == "linux":
    from pyglet.libs.x11 import xlib
    from pyglet.window import xlib as x11_window

    # pyglet asks for the category of whatever a dead key composes, which raises if that is two
    # code points, as an acute and J are.
    vars(x11_window)["unicodedata"] = SimpleNamespace(category=lambda t: unicodedata.category(t[0]))

_ICONIC = 3
_SUBMITTING = (symbols.ENTER, symbols.NUM_ENTER, symbols.SPACE)


@contextmanager
def loading_driver() -> Iterator[None]:
    """Load the OpenGL driver on another core meanwhile. The block must not touch the display.

    Only X11 lets another thread do this. Any failure comes again when the window opens.
    """

    def load() -> None:
        with suppress(Exception):
            if sys.platform == "linux":
                pyglet.display.get_display().get_default_screen().get_best_config()

    loader = Thread(target=load)
    loader.start()
    try:
        yield
    finally:
        loader.join()


class SteadyWindow(arcade.Window):
    """Draws only when told to, loses no key, and changes mode without losing anything."""

    def __init__(self, width: int, height: int, title: str) -> None:
        self._utf16 = codecs.getincrementaldecoder("utf-16-le")("ignore")
        # Multisampling doubles the cost of a frame, and our shaders smooth their own edges.
        super().__init__(
            width,
            height,
            title,
            resizable=True,
            antialiasing=False,
            visible=False,
            enable_polling=False,
            gc_mode="auto",
        )
        # Arcade would draw sixty frames a second, even when minimised.
        pyglet.clock.unschedule(self._dispatch_frame)
        if sys.platform == "linux":
            # X11 says which keys are down straight after a window gains the focus, in an event
            # addressed to no window.
            self.display._window_map[0] = self._on_keymap
            self._event_handlers[xlib.PropertyNotify] = self._on_property

    def _create(self) -> None:
        self._file_drops = True  # Arcade doesn't pass this option on.
        super()._create()

    @property
    def density(self) -> float:
        """Framebuffer pixels in one logical pixel."""
        return float(self.scale)

    def to_pixels(self, x: float, y: float) -> tuple[float, float]:
        """A pointer position, as framebuffer pixels from the top left."""
        return x * self.density, (self.get_size()[1] - 1 - y) * self.density

    def set_logical_minimum(self, width: int, height: int) -> None:
        factor = 1 if sys.platform == "darwin" else self.density
        self.set_minimum_size(round(width * factor), round(height * factor))

    def whole_text(self, text: str) -> str:
        """Windows sends an emoji as two surrogate halves, one after the other."""
        return self._utf16.decode(text.encode("utf-16-le", "surrogatepass"))

    def forget_keys(self, *released: int) -> None:
        """On X11 a release that pyglet misses makes it swallow that key's next press."""
        held: set[int] = getattr(self, "pressed_keys", set())
        if not released:
            held.clear()
        elif symbols.TAB in released or X11_BACK_TAB in released:
            held -= {symbols.TAB, X11_BACK_TAB}

    def _event_text_symbol(self, ev: Any) -> tuple[str | None, int]:
        """X11 composes dead keys only for the outer window, but while the pointer is over the
        game their events name the inner one."""
        ev.xany.window = self._window
        composed: tuple[str | None, int] = super()._event_text_symbol(ev)
        return composed

    def _on_keymap(self, event: Any) -> None:
        """An Enter held since before the focus came repeats, and must not count as a new press."""
        if sys.platform == "linux" and event.type == xlib.KeymapNotify:
            vector = type(event.xkeymap).key_vector
            down = ctypes.string_at(ctypes.addressof(event) + vector.offset, vector.size)
            for symbol in _SUBMITTING:
                code = xlib.XKeysymToKeycode(self._x_display, symbol)
                if down[code // 8] >> code % 8 & 1:
                    self.pressed_keys.add(symbol)

    def _on_property(self, event: Any) -> None:
        """GNOME marks a minimised window as iconic without unmapping it, which pyglet misses."""
        if sys.platform == "linux" and event.xproperty.atom == self._atom("WM_STATE"):
            data, count, _ = self.get_single_property(event.xany.window, event.xproperty.atom, 0)
            if count:
                iconic = ctypes.cast(data, ctypes.POINTER(ctypes.c_ulong))[0] == _ICONIC
                xlib.XFree(data)
                self.dispatch_event("on_hide" if iconic else "on_show")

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

    def get_clipboard_text(self) -> str:
        try:
            return str(super().get_clipboard_text())
        except UnicodeDecodeError:
            return ""

    def _atom(self, name: str) -> int:
        atom = 0
        if sys.platform == "linux":
            atom = int(xlib.XInternAtom(self._x_display, name.encode(), False))
        return atom

    def _ask_wm(self, on: bool, *states: str) -> None:
        """Ask an X11 window manager to add or remove states. pyglet can only add them."""
        if sys.platform == "linux":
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

    def set_maximised(self, on: bool) -> None:
        if sys.platform == "linux":
            self._ask_wm(on, "MAXIMIZED_HORZ", "MAXIMIZED_VERT")
        elif sys.platform == "win32":
            ctypes.windll.user32.ShowWindow(self._hwnd, 3 if on else 9)  # SW_MAXIMIZE, SW_RESTORE
        elif bool(self._nswindow.isZoomed()) != on:
            self.maximize()  # Cocoa's zoom is a toggle.

    def set_full_screen(self, on: bool) -> None:
        if sys.platform == "linux":
            # pyglet's way makes a new window, without the icon, the size or dead keys.
            self._ask_wm(on, "FULLSCREEN")
        else:
            self.set_fullscreen(on)


def run_event_loop() -> None:
    # On an M1, pyglet's loop polls flat out unless it is given an interval.
    polls = type(pyglet.app.event_loop).__name__ == "CocoaAlternateEventLoop"
    pyglet.app.run(1 / 60 if polls else None)
