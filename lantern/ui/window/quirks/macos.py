"""The workarounds for macOS. They follow from pyglet's source."""

from typing import TYPE_CHECKING, Any

from lantern.ui.drawing.geometry import Rect
from lantern.ui.window.quirks.common import CommonWindow

# isort: split
import pyglet
from pyglet.app import cocoa
from pyglet.libs.darwin import cocoapy, quartzkey
from pyglet.window import key as symbols

if TYPE_CHECKING:
    from lantern.ui.access.adapter import Adapter
    from lantern.ui.access.calls import Calls

_TERMINATE_CANCEL = 0
_MAY_FILL_THE_SCREEN, _FILLS_THE_SCREEN = 1 << 7, 1 << 14
_SLIDE = 1.0
"""Seconds that Cocoa takes to enter or leave full screen. It ignores other changes meanwhile."""

_WITHOUT_INPUT = {
    *("on_file_drop", "on_text", "on_close", "on_hide", "on_show", "on_expose"),
    *("on_activate", "on_deactivate", "on_move", "on_resize", "on_scale"),
}
"""Events that Cocoa may send while the loop goes on waiting for a key or the pointer."""

_CTRL_CMD = symbols.MOD_CTRL | symbols.MOD_COMMAND
_FIRST_NON_LATIN = "\u0370"
_US_LETTERS = {getattr(quartzkey, f"QZ_{c}"): ord(c) for c in "abcdefghijklmnopqrstuvwxyz"}


class MacWindow(CommonWindow):
    icon_sizes = (256,)  # The Dock wants one large picture.
    _typing = _composing = False

    def __init__(self, width: int, height: int, title: str) -> None:
        super().__init__(width, height, title)
        self._still_at = 0.0
        self._nswindow.setCollectionBehavior_(_MAY_FILL_THE_SCREEN)

        # Cmd+Q and the Dock's Quit would end the process on the spot, and tell no other seat.
        def applicationShouldTerminate_(_delegate: object, _sender: object) -> int:
            self.dispatch_event("on_close")
            return _TERMINATE_CANCEL

        delegate: Any = cocoa._AppDelegate_Implementation._AppDelegate
        delegate.method("Q@")(applicationShouldTerminate_)

    def run_event_loop(self) -> None:
        """On an M1, pyglet's loop polls flat out unless it is given an interval."""
        polls = type(pyglet.app.event_loop).__name__ == "CocoaAlternateEventLoop"
        pyglet.app.run(1 / 60 if polls else None)

    # Events

    def dispatch_event(self, *event: Any) -> None:
        send = super().dispatch_event
        if event[0] in _WITHOUT_INPUT:
            self.update_loop_timeout()
        match event:
            case "on_key_press", _, _ if self._input_method_took_key():
                pass
            case "on_text", _:
                send(*event)
                # A click on a candidate ends a word with no key. A key's own event comes sooner.
                pyglet.clock.schedule_once(lambda _: self._note_composition(), 0)
            case "on_mouse_scroll", x, y, across, down:
                # pyglet turns the wheel's direction round, as if it were the pointer's.
                send("on_mouse_scroll", x, y, across, -down)
            case "on_key_press", None, modifiers:
                if letter := self._us_letter():
                    self.dispatch_event("on_key_press", letter, modifiers)
                else:
                    send(*event)
            case "on_key_press", symbols.F, modifiers if modifiers & _CTRL_CMD == _CTRL_CMD:
                # F11 is the system's. While Cmd is down, Cocoa sends no release.
                send("on_key_press", symbols.F11, 0)
                send("on_key_release", symbols.F11, 0)
            case ("on_activate",):
                # A frame that is drawn before the application has come forward can be lost.
                send(*event)
                send("on_expose")
            case _:
                send(*event)

    def set_typing(self, on: bool) -> None:
        self._typing = on

    def _input_method_took_key(self) -> bool:
        """pyglet also reports the keys that pinyin has used, such as the Enter that ends a word.

        By then that word has gone, so what counts is whether one was in hand before the key.
        """
        before = self._composing
        self._note_composition()
        return self._typing and (before or self._composing)

    def _note_composition(self) -> None:
        if not self.closed:
            self._composing = bool(self._nsview._textview.hasMarkedText())

    def _us_letter(self) -> int | None:
        """pyglet has no symbol for a Cyrillic or Greek letter, so go by where its key is."""
        event = pyglet.app.platform_event_loop.NSApp.currentEvent()  # type: ignore[attr-defined]
        typed = cocoapy.cfstring_to_string(event.charactersIgnoringModifiers())  # type: ignore
        return _US_LETTERS.get(event.keyCode()) if (typed or "") >= _FIRST_NON_LATIN else None

    # A screen reader

    def open_adapter(self, calls: "Calls") -> "Adapter":
        from lantern.ui.access.macos import MacAdapter

        return MacAdapter(calls, self._nsview.ptr.value)

    def has_focus(self) -> bool:
        return bool(self._nswindow.isKeyWindow())

    # The desktop

    @staticmethod
    def desktop_scale(screen: Any) -> float:
        """Cocoa measures the desktop in logical pixels already."""
        return 1

    @staticmethod
    def work_area(screen: Any) -> Rect:
        if screen._ns_screen is None:  # It mirrors another.
            return CommonWindow.work_area(screen)
        # Cocoa counts upwards, and pyglet's screens downwards.
        whole, free = screen._ns_screen.frame(), screen._ns_screen.visibleFrame()
        menu_bar = whole.origin.y + whole.size.height - free.origin.y - free.size.height
        return Rect(free.origin.x, screen.y + menu_bar, free.size.width, free.size.height)

    def get_location(self) -> tuple[int, int]:
        """Cocoa counts up from the foot of the main screen. pyglet takes the window's screen."""
        content = self._content_rect()
        return int(content.origin.x), int(self._turned(content.origin.y))

    def set_location(self, x: int, y: int) -> None:
        self._nswindow.setFrameOrigin_(cocoapy.NSPoint(x, self._turned(y)))

    def _content_rect(self) -> Any:
        return self._nswindow.contentRectForFrameRect_(self._nswindow.frame())

    def _turned(self, y: float) -> float:
        """The window's top, counted down, from its foot, counted up. Or the other way round."""
        main = self.display.get_default_screen()
        return float(main.height - y - self._content_rect().size.height)

    def fills_screen(self) -> bool:
        return bool(self._nswindow.isZoomed() or self._nswindow.styleMask() & _FILLS_THE_SCREEN)

    def set_maximised(self, on: bool) -> None:
        def zoom(_elapsed: float) -> None:
            if not self.closed and bool(self._nswindow.isZoomed()) != on:
                self.maximize()  # Cocoa's zoom is a toggle.

        pyglet.clock.schedule_once(zoom, max(0, self._still_at - self.now()))

    def set_full_screen(self, on: bool) -> None:
        """pyglet's way captures the display, which stops Cmd+Tab and hides the system's prompts."""

        def toggle(_elapsed: float) -> None:
            if not self.closed and bool(self._nswindow.styleMask() & _FILLS_THE_SCREEN) != on:
                self._nswindow.toggleFullScreen_(None)

        wait = max(0, self._still_at - self.now())
        pyglet.clock.schedule_once(toggle, wait)
        self._still_at = self.now() + wait + _SLIDE
