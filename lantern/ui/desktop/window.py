"""The game's window. Handlers only queue what happened; one pump acts on it and draws.

Windows and macOS swallow exceptions raised in handlers, and no platform likes a change of mode
inside one.
"""

import time
from collections import deque
from functools import partial
from math import inf
from pathlib import Path

import pyglet
from pyglet.window import mouse

from lantern.storage.settings import Settings
from lantern.ui.app import App
from lantern.ui.desktop import keymap
from lantern.ui.desktop.modes import Modes
from lantern.ui.desktop.placement import opening_size
from lantern.ui.desktop.quirks import SteadyWindow, run_event_loop
from lantern.ui.kit.controls import Action
from lantern.ui.render.painter import Painter
from lantern.ui.sound import Cue, Sounds

TITLE = "Triad Lantern"


class GameWindow(SteadyWindow):
    def __init__(self, settings: Settings) -> None:
        self._queue: deque[Action] = deque()
        self._due = inf
        self._hidden = self._exposed = self._quitting = False
        self.crashes = 0
        self._failing = False
        self._sounds = Sounds()
        self.frames_drawn = 0
        self.app = App(self, settings)
        screen = pyglet.display.get_display().get_default_screen()
        density = 1 if pyglet.compat_platform == "darwin" else screen.get_scale()
        room = screen.width / density, screen.height / density
        super().__init__(*opening_size(settings.size, room), TITLE)
        self._modes = Modes(self, settings)
        self.painter = Painter(self.ctx)

    # What the screens ask of the desktop

    def play(self, cue: Cue, volume: float) -> None:
        self._sounds.play(cue, volume)

    def hush(self) -> None:
        self._sounds.stop()

    def wake(self) -> None:
        pyglet.app.platform_event_loop.post_event(self, "on_wake")

    def quit(self) -> None:
        self._quitting = True
        self._pump_at(0)

    def run_until_closed(self) -> None:
        try:
            while not self.closed:
                self._guarded(run_event_loop)
        finally:
            self.shut_down()

    def shut_down(self) -> None:
        """Tell the peers and save the window's place. Safe to call twice."""
        if not self.closed:
            pyglet.clock.unschedule(self._pump)
            self.app.go.leave()
            self._sounds.stop()
            self._modes.remember()
            self.app.change(size=self._modes.size, position=self._modes.position)
            self.close()

    # The pump

    def later(self, action: Action | None = None) -> None:
        if action:
            self._queue.append(action)
        self._pump_at(0)

    def _pump_at(self, when: float) -> None:
        if when < self._due:
            self._due = when
            pyglet.clock.unschedule(self._pump)
            pyglet.clock.schedule_once(self._pump, max(0, when - time.monotonic()))

    def _pump(self, _elapsed: float) -> None:
        self._due = inf
        self._guarded(self.pump)

    def _guarded(self, work: Action) -> None:
        try:
            work()
            self._failing = False
        except Exception as error:
            self._queue.clear()
            self.crashes += 1
            # If even the notice can't be drawn, give up. The terminal has it too.
            self._quitting, self._failing = self._quitting or self._failing, True
            self.app.go.crashed(error)
            self.later()
        if self._quitting:
            self.shut_down()

    def pump(self) -> None:
        app = self.app
        while self._queue:
            self._queue.popleft()()
        self._modes.apply(app.settings.display)
        app.resize(self.get_framebuffer_size(), self.density)
        frame = app.frame if app.frame.wake_at > app.clock() else app.refresh()
        if not self._hidden:
            self.switch_to()
            if self.painter.paint(frame.marks, frame.viewport) or self._exposed:
                self._exposed = False
                self.painter.canvas.show()
                self.flip()
                self.frames_drawn += 1
                if self.frames_drawn == 1:
                    self._modes.dress()
        app.input.shown(app.clock())
        self._pump_at(frame.wake_at)

    def draw(self, dt: float) -> None:
        """pyglet calls this when it thinks a frame is due. The pump knows better."""

    # Events

    def on_wake(self) -> None:
        self.later(self.app.refresh)

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        if key := keymap.pressed(symbol, modifiers):
            self.later(partial(self.app.key_down, key))

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self.forget_keys(symbol)
        if key := keymap.released(symbol):
            self.later(partial(self.app.key_up, key))

    def on_text_motion(self, motion: int) -> None:
        if key := keymap.MOTIONS.get(motion):
            self.later(partial(self.app.key_down, key))

    on_text_motion_select = on_text_motion

    def on_text(self, text: str) -> None:
        if text := self.whole_text(text).strip("\r\n\t"):
            self.later(partial(self.app.type, text))

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        self.later(partial(self.app.pointer_move, self.to_pixels(x, y)))

    def on_mouse_leave(self, x: int, y: int) -> None:
        self.later(partial(self.app.pointer_move, None))

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        if button == mouse.LEFT:
            self.later(partial(self.app.pointer_down, self.to_pixels(x, y)))

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        if button == mouse.LEFT:
            self.later(partial(self.app.pointer_up, self.to_pixels(x, y)))

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        self.later(partial(self.app.wheel, -scroll_y))

    def on_file_drop(self, x: int, y: int, paths: list[str]) -> None:
        if paths:
            self.later(partial(self.app.go.dropped, Path(paths[0])))

    def on_deactivate(self) -> None:
        self.forget_keys()
        self.later(self.app.interrupt)

    def on_resize(self, width: int, height: int) -> None:
        self._exposed = True
        self.later(partial(self.app.resize, self.get_framebuffer_size(), self.density))

    def on_scale(self, scale: float, dpi: int) -> None:
        self.on_expose()

    def on_expose(self) -> None:
        self._exposed = True
        self.later()

    def on_hide(self) -> None:
        if not self._hidden:
            self._hidden = True
            self.later(self.app.backgrounded)

    def on_show(self) -> None:
        self._hidden = False
        self.on_expose()

    def on_close(self) -> None:
        self.quit()


GameWindow.register_event_type("on_wake")
