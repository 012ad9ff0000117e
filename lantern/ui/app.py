"""The stack of screens, and the input that reaches the top one. It needs no window."""

import time
from collections.abc import Callable
from dataclasses import replace
from typing import Any, Protocol

from lantern.storage.settings import DisplayMode, Settings, Store
from lantern.ui.flow import Flow
from lantern.ui.kit.controls import Key
from lantern.ui.kit.frame import Frame
from lantern.ui.kit.interaction import Interaction, Point
from lantern.ui.kit.theme import HIGH_CONTRAST, NIGHT
from lantern.ui.kit.viewport import Viewport, viewport_for
from lantern.ui.screen import Screen
from lantern.ui.sound import Cue
from lantern.ui.wording.storage import file_problem


class Desk(Protocol):
    """What the screens need from the desktop."""

    def get_clipboard_text(self) -> str: ...
    def set_clipboard_text(self, text: str) -> None: ...
    def play(self, cue: Cue, volume: float) -> None: ...
    def hush(self) -> None: ...
    def wake(self) -> None:
        """Ask for an update. Any thread may call this."""

    def quit(self) -> None: ...


class App:
    def __init__(
        self, desk: Desk, settings: Settings, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self.desk = desk
        self.clock = clock
        self.settings = settings
        self.settings_warning: str | None = None
        self.stack: list[Screen] = []
        self.input = Interaction()
        self.go = Flow(self)
        self._pixels, self._density = (1280, 720), 1.0
        self._windowed = DisplayMode.STANDARD
        self._turned = 0.0
        self._frame: Frame | None = None

    # Screens

    @property
    def top(self) -> Screen:
        return self.stack[-1]

    def open(self, screen: Screen) -> None:
        self.show(*self.stack, screen)

    def close(self, screen: Screen) -> None:
        """Close the screen, and any above it."""
        if screen in self.stack:
            self.show(*self.stack[: self.stack.index(screen)])

    def show(self, *stack: Screen) -> None:
        self.stack = list(stack)
        self.input.cancel()
        self._frame = None

    def live_note(self, now: float) -> str | None:
        return next(filter(None, (screen.live_note(now) for screen in self.stack)), None)

    # Settings

    def change(self, **changes: Any) -> None:
        self.override(**changes)
        store = Store()
        store.change(**changes)
        self.settings_warning = file_problem(store.problem) if store.problem else None

    def override(self, **changes: Any) -> None:
        """Change settings for this run only."""
        self.settings = replace(self.settings, **changes)
        if "display" in changes:
            self.interrupt()
        self._frame = None

    def toggle_mute(self) -> None:
        self.change(muted=not self.settings.muted)

    def toggle_full_screen(self) -> None:
        if self.settings.display is DisplayMode.FULLSCREEN:
            self.change(display=self._windowed)
        else:
            self._windowed = self.settings.display
            self.change(display=DisplayMode.FULLSCREEN)

    def play(self, cue: Cue) -> None:
        if self.settings.volume and not self.settings.muted:
            self.desk.play(cue, self.settings.volume / 100)

    # Frames

    @property
    def viewport(self) -> Viewport:
        return viewport_for(self._pixels, self._density, self.settings.scale)

    def refresh(self) -> Frame:
        """The frame as of now."""
        self._frame = None
        return self.frame

    @property
    def frame(self) -> Frame:
        """The frame that input is judged against. It is built again after anything happens."""
        if self._frame is None:
            now, stack = self.clock(), None
            self.go.update()
            while stack != self.stack:
                stack = self.stack
                wakes = [screen.update(now) for screen in stack if screen in self.stack]
            frame = self._draw(now)
            if self.top.focus not in frame.controls and frame.controls:
                home = self.top.home
                self.top.focus = home if home in frame.controls else next(iter(frame.controls))
                frame = self._draw(now)
            for wake in filter(None, wakes):
                frame.wake(wake)
            self._frame = frame
        return self._frame

    def _draw(self, now: float) -> Frame:
        theme = HIGH_CONTRAST if self.settings.high_contrast else NIGHT
        frame = Frame(self.viewport, theme, now)
        if theme.veil:
            frame.fill(frame.rect.inset(-2), theme.veil)
        if not self.top.opaque:
            next(screen for screen in reversed(self.stack) if screen.opaque).draw(frame)
        frame.begin_layer(self.top.focus, self.input.hovered, self.input.pressed)
        frame.shortcuts[Key.HELP] = self.go.help
        frame.shortcuts[Key.MUTE] = self.toggle_mute
        self.top.draw(frame)
        if (focused := frame.controls.get(self.top.focus)) and focused.ring:
            frame.focus_ring(focused.rect)
        return frame

    # Input. Points are in framebuffer pixels from the top left.

    def key_down(self, key: Key) -> None:
        if self.input.roll_over(self.frame, self.top, key):
            self._frame = None
        self.input.key_down(self.frame, self.top, key, self.clock())
        self._frame = None

    def key_up(self, key: Key) -> None:
        if key is Key.FULL_SCREEN:
            self.toggle_full_screen()
        elif self.input.is_held(key):
            self.input.release(self.refresh(), self.top)
            self._frame = None

    def type(self, text: str) -> None:
        focused = self.frame.controls.get(self.top.focus)
        if focused and focused.on_text:
            focused.on_text(text)
            self._frame = None

    def pointer_down(self, point: Point) -> None:
        self.input.pointer_down(self.frame, self.top, self._in_units(point), self.clock())
        self._frame = None

    def pointer_up(self, point: Point) -> None:
        self.input.pointer_up(self.refresh(), self.top, self._in_units(point))
        self._frame = None

    def pointer_move(self, point: Point | None) -> None:
        before = self.input.hovered
        self.input.pointer_move(self.frame, point and self._in_units(point))
        if self.input.hovered != before:
            self._frame = None

    def wheel(self, notches: float) -> None:
        """Positive is down the page. A touchpad sends fractions, which add up."""
        self._turned += notches
        whole = int(self._turned)
        self._turned -= whole
        if whole and (scroll := self.frame.on_wheel):
            self.interrupt()
            scroll(whole)

    def resize(self, pixels: tuple[int, int], density: float) -> None:
        if (pixels, density) != (self._pixels, self._density):
            self._pixels, self._density = pixels, density
            self.interrupt()

    def interrupt(self) -> None:
        """Cancel any press: the window lost the focus, or things moved under the pointer."""
        self.input.cancel()
        self.input.hovered = None
        self._frame = None

    def backgrounded(self) -> None:
        self.interrupt()
        for screen in self.stack:
            screen.backgrounded()

    def _in_units(self, point: Point) -> Point:
        unit = self.viewport.unit
        return point[0] / unit, point[1] / unit
