"""The workarounds for X11, which serves Wayland desktops too."""

# ruff: noqa: E402
import ctypes
import locale
import logging
import os
import re
import select
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Thread
from typing import TYPE_CHECKING, Any

import pyglet
from pyglet.libs.x11 import xlib


def _name_the_locale_utf8() -> None:
    """pyglet judges by the locale's name whether keys can give more than ASCII, and raises at a
    name that Python doesn't know. The language is kept if possible, for its dead keys."""
    language = re.split("[.@]", locale.setlocale(locale.LC_CTYPE))[0]
    for name in (f"{language}.UTF-8", "C.UTF-8", "en_US.UTF-8", "C"):
        with suppress(locale.Error):
            locale.setlocale(locale.LC_CTYPE, name)
            if xlib.XSupportsLocale():
                return


_name_the_locale_utf8()

from lantern.ui.drawing.geometry import Rect
from lantern.ui.window.quirks.common import CLIPBOARD_PATIENCE, SteadyWindow

# isort: split
from pyglet.display.xlib import XlibScreen
from pyglet.window import key as symbols
from pyglet.window import xlib as back_end

if TYPE_CHECKING:
    from lantern.ui.access.adapter import Adapter
    from lantern.ui.access.calls import Calls

_log = logging.getLogger(__name__)

_NORMAL, _ICONIC = 1, 3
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


def _dpi(screen: Any) -> int:
    """pyglet raises unless the setting is a whole number."""
    setting = xlib.XGetDefault(screen.display._display, b"Xft", b"dpi") or b"96"
    with suppress(ValueError):
        if 48 <= float(setting) <= 960:
            return round(float(setting))
    _log.warning("Xft.dpi was ignored, as it is %r", setting)
    return 96


XlibScreen.get_dpi = _dpi  # type: ignore[assignment]
back_end._have_utf8 = True


def _atom(display: Any, name: str) -> int:
    return int(xlib.XInternAtom(display, name.encode(), False))


def _numbers(display: Any, window: int, name: str) -> list[int] | None:
    """A property of the window, or None if it has none of that name."""
    kind, bits, count, rest = xlib.Atom(), ctypes.c_int(), ctypes.c_ulong(), ctypes.c_ulong()
    data = ctypes.POINTER(ctypes.c_ubyte)()
    wanted = window, _atom(display, name), 0, 256, False, xlib.AnyPropertyType
    xlib.XGetWindowProperty(display, *wanted, kind, bits, count, rest, data)
    numbers = ctypes.cast(data, ctypes.POINTER(ctypes.c_long))
    found = numbers[: count.value] if bits.value == 32 else None
    xlib.XFree(data)
    return found


class X11Window(SteadyWindow):
    needs_adapter_first = False
    _x_ic: Any

    def __init__(self, width: int, height: int, title: str) -> None:
        super().__init__(width, height, title)
        self._typing, self._plain_ic = False, self._x_ic
        self._input_method: Any = None
        self._on_input_method_gone = xlib.XIMCallback(
            None, xlib.XIMProc(lambda *_: self._type_plainly())
        )
        # X11 says which keys are down straight after a window gains the focus, in an event
        # addressed to no window.
        self.display._window_map[0] = self._on_keymap
        self._event_handlers[xlib.PropertyNotify] = self._on_property
        # A release that pyglet misses makes it swallow that key's next press.
        self.push_handlers(on_deactivate=lambda: self.pressed_keys.clear())

    def close(self) -> None:
        self.set_typing(False)
        super().close()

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

    # Input methods, such as fcitx. pyglet turns them off.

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

    # The clipboard, and dropped files

    def get_clipboard_text(self) -> str:
        """pyglet would wait for ever, and raises at text that isn't UTF-8."""
        if self._clipboard_str is not None:
            return str(self._clipboard_str)
        display, window, answer = self._x_display, self._window, xlib.XEvent()
        clipboard, utf8 = self._clipboard_atom, self._utf8_atom
        xlib.XConvertSelection(display, clipboard, utf8, clipboard, window, xlib.CurrentTime)
        give_up = self.now() + CLIPBOARD_PATIENCE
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

    # A screen reader

    def open_adapter(self, calls: "Calls") -> "Adapter":
        from lantern.ui.access.linux import LinuxAdapter

        return LinuxAdapter(calls)

    def has_focus(self) -> bool:
        """pyglet loses the first focus event, and takes each key that Orca grabs for another."""
        focused = xlib.Window()
        xlib.XGetInputFocus(self._x_display, focused, ctypes.c_int())
        return focused.value in (self._window, self._view)

    # The window manager

    @staticmethod
    def work_area(screen: Any) -> Rect:
        """The window manager gives one for all monitors together."""
        display, whole = screen.display._display, SteadyWindow.work_area(screen)
        area = _numbers(display, xlib.XDefaultRootWindow(display), "_NET_WORKAREA") or []
        if len(area) < 4:
            return whole
        x, y = max(whole.x, area[0]), max(whole.y, area[1])
        right, bottom = min(whole.right, area[0] + area[2]), min(whole.bottom, area[1] + area[3])
        return Rect(x, y, right - x, bottom - y) if right > x and bottom > y else whole

    def is_put_away(self) -> bool:
        """Some window managers call a window on another workspace iconic too, but none hidden."""
        display = self._x_display
        if (state := self._wm_state()) != _ICONIC:
            return state != _NORMAL
        states = _numbers(display, self._window, "_NET_WM_STATE")
        return states is None or _atom(display, "_NET_WM_STATE_HIDDEN") in states

    def set_maximised(self, on: bool) -> None:
        self._ask_wm(on, "MAXIMIZED_HORZ", "MAXIMIZED_VERT")

    def set_full_screen(self, on: bool) -> None:
        """pyglet's way makes a new window, without the icon, the size or dead keys."""
        self._ask_wm(on, "FULLSCREEN")

    def _wm_state(self) -> int:
        return (_numbers(self._x_display, self._window, "WM_STATE") or [0])[0]

    def _on_property(self, event: Any) -> None:
        """GNOME marks a minimised window as iconic without unmapping it, which pyglet misses."""
        state, details = (_atom(self._x_display, name) for name in ("WM_STATE", "_NET_WM_STATE"))
        if event.xproperty.atom not in (state, details):
            return
        if not self._mapped or self._wm_state() == _ICONIC:
            self.dispatch_event("on_hide")
        elif event.xproperty.atom == state:
            self.dispatch_event("on_show")

    def _ask_wm(self, on: bool, *states: str) -> None:
        """Ask the window manager to add or remove states. pyglet can only add them."""
        event, display = xlib.XEvent(), self._x_display
        event.xclient.type, event.xclient.format = xlib.ClientMessage, 32
        event.xclient.window = self._window
        event.xclient.message_type = _atom(display, "_NET_WM_STATE")
        atoms = [_atom(display, f"_NET_WM_STATE_{state}") for state in states]
        for position, value in enumerate((int(on), *atoms)):
            event.xclient.data.l[position] = value
        mask = xlib.SubstructureRedirectMask | xlib.SubstructureNotifyMask
        xlib.XSendEvent(display, self._get_root(), False, mask, ctypes.byref(event))
        xlib.XFlush(display)
