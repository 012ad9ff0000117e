"""The workarounds for Windows."""

# ruff: noqa: E402
import codecs
import ctypes
import logging
import time
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from ctypes.wintypes import DWORD, HANDLE, HWND, POINT, RECT
from math import inf
from threading import Thread
from typing import TYPE_CHECKING, Any

import pyglet

# Or pyglet starts a thread that looks for gamepads every 16 ms.
pyglet.options.win32_disable_xinput = True

from lantern.ui.drawing.geometry import Rect
from lantern.ui.window.quirks.common import CLIPBOARD_TIMEOUT, CommonWindow

# isort: split
from pyglet.libs.win32 import DebugLibrary, _user32, constants
from pyglet.window import key

if TYPE_CHECKING:
    from lantern.ui.access.adapter import Adapter
    from lantern.ui.access.calls import Calls

_log = logging.getLogger(__name__)
_imm32 = DebugLibrary("imm32")  # type: ignore[no-untyped-call]
_imm32.ImmGetContext.restype = HANDLE

_CLOCK_STEP = 0.02
_IACE_DEFAULT, _CFS_POINT, _NI_COMPOSITIONSTR, _CPS_COMPLETE = 0x10, 2, 0x15, 1


class _CompositionForm(ctypes.Structure):
    _fields_ = (("style", DWORD), ("position", POINT), ("area", RECT))


def _rect(sides: RECT) -> Rect:
    return Rect(sides.left, sides.top, sides.right - sides.left, sides.bottom - sides.top)


class WindowsWindow(CommonWindow):
    _clock_offset = -inf
    _typing = True

    def __init__(self, width: int, height: int, title: str) -> None:
        self._utf16 = codecs.getincrementaldecoder("utf-16-le")("ignore")
        self._before_full_screen = Rect(0, 0, width, height), False
        super().__init__(width, height, title)

    def now(self) -> float:
        """Before Python 3.13 the sessions' clock moves in steps of 15.6 ms, which makes a roll
        stutter. So follow the fine clock, kept within one step of it."""
        coarse, fine = time.monotonic(), time.perf_counter()
        least = coarse - fine
        self._clock_offset = min(max(self._clock_offset, least), least + _CLOCK_STEP)
        return fine + self._clock_offset

    # The keyboard

    def dispatch_event(self, *event: Any) -> None:
        if event[0] == "on_text":  # An emoji comes as two surrogate halves, one after the other.
            event = "on_text", self._utf16.decode(event[1].encode("utf-16-le", "surrogatepass"))
        elif event[0] == "on_mouse_press" and self._typing:
            self._finish_word()
        super().dispatch_event(*event)

    def _get_modifiers(self, _message_flags: int = 0) -> int:
        """pyglet takes Alt from a flag that isn't promised when Ctrl is down too, as with AltGr.
        It takes Shift from raw scan codes, which a key sent by a screen reader lacks."""
        shift = key.MOD_SHIFT if _user32.GetKeyState(constants.VK_SHIFT) & 0xFF00 else 0
        return int(super()._get_modifiers()) | shift

    def set_typing(self, on: bool) -> None:
        if on != self._typing:
            self._typing = on
            _imm32.ImmAssociateContextEx(HWND(self._hwnd), None, _IACE_DEFAULT if on else 0)

    def show_composition_at(self, x: int, top: int, bottom: int) -> None:
        with self._input_context() as context:
            place = _CompositionForm(_CFS_POINT, POINT(x, top))
            _imm32.ImmSetCompositionWindow(context, ctypes.byref(place))

    def _finish_word(self) -> None:
        """Or a click on Continue would lose the word in hand. It comes before the release does."""
        with self._input_context() as context:
            _imm32.ImmNotifyIME(context, _NI_COMPOSITIONSTR, _CPS_COMPLETE, 0)

    @contextmanager
    def _input_context(self) -> Iterator[HANDLE]:
        context = HANDLE(_imm32.ImmGetContext(HWND(self._hwnd)))
        try:
            yield context
        finally:
            _imm32.ImmReleaseContext(HWND(self._hwnd), context)

    def get_clipboard_text(self) -> str:
        """Windows waits 30 s for an owner that has hung."""
        read, text = super().get_clipboard_text, Future[str]()
        Thread(target=lambda: text.set_result(read()), daemon=True).start()
        try:
            return text.result(CLIPBOARD_TIMEOUT)
        except TimeoutError:
            _log.warning("Nothing was pasted, as the clipboard's owner didn't answer")
            return ""

    # A screen reader

    def open_adapter(self, calls: "Calls") -> "Adapter":
        from lantern.ui.access.windows import WindowsAdapter

        adapter = WindowsAdapter(calls, self._hwnd)
        # pyglet's window takes the focus while still hidden. The library must see that happen, or
        # it tells a reader of no control.
        if self.has_focus():
            _user32.SendMessageW(HWND(self._hwnd), constants.WM_SETFOCUS, 0, 0)
        return adapter

    def has_focus(self) -> bool:
        return bool(_user32.GetFocus() == self._hwnd)

    # The desktop

    @staticmethod
    def work_area(screen: Any) -> Rect:
        return _rect(screen._get_monitor_info().rcWork)

    def fills_screen(self) -> bool:
        return bool(_user32.IsZoomed(HWND(self._hwnd)))

    def set_maximised(self, on: bool) -> None:
        _user32.ShowWindow(self._hwnd, constants.SW_MAXIMIZE if on else constants.SW_RESTORE)

    def set_full_screen(self, on: bool) -> None:
        """pyglet's way jumps to the main monitor, and comes back neither maximised nor resized."""
        if on:
            monitor = _rect(self.get_window_screen()._get_monitor_info().rcMonitor)
            maximised, outline = self.fills_screen(), RECT()
            self.set_maximised(False)
            _user32.GetWindowRect(HWND(self._hwnd), ctypes.byref(outline))
            self._before_full_screen = _rect(outline), maximised
            self._reframe(constants.WS_POPUP, monitor)
        else:
            place, maximised = self._before_full_screen
            self._reframe(constants.WS_OVERLAPPEDWINDOW, place)
            self.set_maximised(maximised)
        # pyglet leaves it to the compositor, which a window that fills its monitor may bypass.
        self.context.set_vsync(on)

    def _reframe(self, style: int, place: Rect) -> None:
        kept = _user32.GetWindowLongW(self._hwnd, constants.GWL_STYLE) & ~self._ws_style
        self._ws_style: int = style
        _user32.SetWindowLongW(self._hwnd, constants.GWL_STYLE, kept | style)
        _user32.SetWindowPos(self._hwnd, constants.HWND_TOP, *place, constants.SWP_FRAMECHANGED)
