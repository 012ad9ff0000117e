"""The window's place and state, under any window manager or none."""

import ctypes
from typing import Any

from pyglet.libs.x11 import xlib

from lantern.ui.drawing.geometry import Rect
from lantern.ui.window.quirks.common import CommonWindow
from lantern.ui.window.quirks.x11.properties import atom, numbers

_ICONIC = 3


class ManagedWindow(CommonWindow):
    def __init__(self, width: int, height: int, title: str) -> None:
        super().__init__(width, height, title)
        self._event_handlers[xlib.PropertyNotify] = self._on_property
        self._filling: set[str] = set()
        self._unfilled: tuple[int, ...] = (0, 0, width, height)

    @staticmethod
    def work_area(screen: Any) -> Rect:
        """The window manager gives one for all monitors together."""
        display, whole = screen.display._display, CommonWindow.work_area(screen)
        area = numbers(display, xlib.XDefaultRootWindow(display), "_NET_WORKAREA") or []
        if len(area) < 4:
            return whole
        x, y = max(whole.x, area[0]), max(whole.y, area[1])
        right, bottom = min(whole.right, area[0] + area[2]), min(whole.bottom, area[1] + area[3])
        return Rect(x, y, right - x, bottom - y) if right > x and bottom > y else whole

    def set_location(self, x: int, y: int) -> None:
        """pyglet subtracts the window's offset in its frame, which on GNOME includes a shadow."""
        if borders := numbers(self._x_display, self._window, "_NET_FRAME_EXTENTS"):
            left, _, top, _ = borders
            xlib.XMoveWindow(self._x_display, self._window, x - left, y - top)
        else:
            super().set_location(x, y)

    def is_minimised(self) -> bool:
        """A window on another workspace may be iconic or withdrawn, but is never hidden."""
        return self._has_state("HIDDEN")

    def fills_screen(self) -> bool:
        return self._has_state("FULLSCREEN") or self._has_state("MAXIMIZED_HORZ", "MAXIMIZED_VERT")

    def _has_state(self, *states: str) -> bool:
        has = numbers(self._x_display, self._window, "_NET_WM_STATE") or []
        return all(atom(self._x_display, f"_NET_WM_STATE_{state}") in has for state in states)

    def set_maximised(self, on: bool) -> None:
        self._fill_screen(on, "MAXIMIZED_HORZ", "MAXIMIZED_VERT")

    def set_full_screen(self, on: bool) -> None:
        """pyglet's way makes a new window, without the icon, the size or dead keys."""
        self._fill_screen(on, "FULLSCREEN")

    def _fill_screen(self, on: bool, *states: str) -> None:
        """With no window manager to ask, the window places itself and takes the keys."""
        if numbers(self._x_display, self._get_root(), "_NET_SUPPORTING_WM_CHECK"):
            self._ask_wm(on, *states)
            return
        if not self._filling:
            self._unfilled = (*self.get_location(), *self.get_framebuffer_size())
        self._filling = self._filling | {*states} if on else self._filling - {*states}
        screen = self.screen
        whole = screen.x, screen.y, screen.width, screen.height
        place = whole if self._filling else self._unfilled
        xlib.XMoveResizeWindow(self._x_display, self._window, *place)
        self.activate()

    def _wm_state(self) -> int:
        return (numbers(self._x_display, self._window, "WM_STATE") or [0])[0]

    def _on_property(self, event: Any) -> None:
        """GNOME marks a minimised window as iconic without unmapping it, which pyglet misses."""
        state, details = (atom(self._x_display, name) for name in ("WM_STATE", "_NET_WM_STATE"))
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
        event.xclient.message_type = atom(display, "_NET_WM_STATE")
        atoms = [atom(display, f"_NET_WM_STATE_{state}") for state in states]
        for position, value in enumerate((int(on), *atoms)):
            event.xclient.data.l[position] = value
        mask = xlib.SubstructureRedirectMask | xlib.SubstructureNotifyMask
        xlib.XSendEvent(display, self._get_root(), False, mask, ctypes.byref(event))
        xlib.XFlush(display)
