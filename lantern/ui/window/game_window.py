"""The game's window. It updates and draws its view only when something asks for that."""

from collections.abc import Callable, Iterator
from math import inf
from typing import Any

import pyglet
from PIL import Image

from lantern.storage.settings import Store
from lantern.ui.access.reader import Reader
from lantern.ui.drawing.controls import Role
from lantern.ui.drawing.frame import Frame
from lantern.ui.render.painter import Painter
from lantern.ui.window.modes import Modes
from lantern.ui.window.placement import opening_size
from lantern.ui.window.quirks import SystemWindow

TITLE = "Triad Lantern"
_HALF_LINE = 11
"""Half the height of a field's caret, in units."""
_BREATH = 0.001
"""Between steps of spare work. With none, pyglet would run them all before the next event."""


class GameWindow(SystemWindow):
    """Beside Arcade's events it sends four of its own.

    `on_background` says that it was minimised or hidden, `on_crash` gives an unexpected error,
    `on_reader_action` is a screen reader's request, and `on_quit` comes just before it closes.
    """

    def __init__(self, settings: Store) -> None:
        self._settings = settings
        self._due, self._updated_at = inf, self.now()
        self._out_of_sight = self._in_background = False
        self._exposed = self._quitting = self._failing = False
        self.crashes = self.frames_drawn = 0
        self._prepared: object = None
        self._preparing: Iterator[bool] = iter(())
        screen = pyglet.display.get_display().get_default_screen()
        size = opening_size(
            settings.current.size, self.work_area(screen), self.desktop_scale(screen)
        )
        self.reader = Reader(self)
        super().__init__(*size, TITLE)
        if self.needs_adapter_first:
            self.reader.open()
        self._modes = Modes(self, settings.current)
        self._painter = Painter(self.ctx)

    # What views ask of it

    def update_at(self, when: float) -> None:
        if when < self._due and not self.closed:
            self._due = when
            pyglet.clock.unschedule(self._on_due)
            pyglet.clock.schedule_once(self._on_due, max(0, when - self.now()))

    def update_soon(self) -> None:
        self.update_at(0)

    def wake(self) -> None:
        """As `update_soon`, from any thread."""
        self.post_event("on_wake")

    def paint(self, frame: Frame) -> None:
        """Show the frame, if it differs from the last. Then a screen reader may have it."""
        if not self._out_of_sight:
            self._put_on_screen(frame)
        self.reader.show(frame)

    def _put_on_screen(self, frame: Frame) -> None:
        self.switch_to()
        if self._painter.paint(frame.marks, frame.viewport) or self._exposed:
            self._exposed = False
            self._painter.canvas.show()
            self.flip()
            self.frames_drawn += 1
            if self.frames_drawn == 1:
                self._modes.set_icon()
                if not self.needs_adapter_first:
                    self.reader.open()
        if frame.coming and (key := (frame.coming.key, frame.viewport)) != self._prepared:
            steps = self._painter.prepare(map(frame.rehearsed, frame.coming.parts))
            self._prepared, self._preparing = key, steps
            pyglet.clock.unschedule(self._on_spare_time)
            pyglet.clock.schedule_once(self._on_spare_time, _BREATH)
        focused = frame.input.focused
        field = focused if focused and focused.role is Role.TEXT_FIELD else None
        self.set_typing(field is not None)
        if field:
            unit = frame.viewport.unit
            top, bottom = (round((field.rect.cy + dy) * unit) for dy in (-_HALF_LINE, _HALF_LINE))
            self.show_composition_at(round(field.caret_x * unit), top, bottom)

    def picture(self) -> Image.Image:
        """What was painted last."""
        self.switch_to()
        return self._painter.canvas.picture()

    def quit(self) -> None:
        """Without asking, and from any thread."""
        self._quitting = True
        self.wake()

    # The pump

    def run_until_closed(self) -> None:
        try:
            while not self.closed:
                self.guarded(self.run_event_loop)
        finally:
            self._shut_down()

    def pump(self) -> None:
        """Update, then draw. Modes change here too, since no platform likes that in a handler."""
        self._modes.apply(self._settings.current.display)
        for action in self.reader.catch_up():
            self.dispatch_event("on_reader_action", *action)
        elapsed, self._updated_at = self.now() - self._updated_at, self.now()
        self.dispatch_event("on_update", elapsed)
        self.dispatch_event("on_draw")

    def draw(self, dt: float) -> None:
        """pyglet calls this when it thinks a frame is due. The pump knows better."""

    def _on_due(self, _elapsed: float) -> None:
        self._due, crashes = inf, self.crashes
        if self._quitting:
            self._shut_down()
        else:
            self.guarded(self.pump)
            self._failing = self.crashes > crashes

    def _on_spare_time(self, _elapsed: float) -> None:
        def step() -> None:
            self.switch_to()
            if next(self._preparing, False):
                pyglet.clock.schedule_once(self._on_spare_time, _BREATH)

        if not self.closed:
            self.guarded(step)

    def _shut_down(self) -> None:
        if not self.closed:
            self.dispatch_event("on_quit")
            self._settings.change(**self._modes.changed_settings())
            pyglet.clock.unschedule(self._on_due)
            self.reader.close()  # First: on macOS, pyglet can't free a view that it has adapted.
            self.close()

    # Errors

    def dispatch_event(self, *event: Any) -> None:
        """Windows and macOS swallow whatever a handler raises, so it is caught here."""
        self.guarded(super().dispatch_event, *event)

    def guarded(self, work: Callable[..., object], *arguments: object) -> None:
        try:
            work(*arguments)
        except Exception as error:
            self.crashes += 1
            # If even the notice of an error fails, give up. The terminal has it too.
            if self._failing:
                self._quitting = True
            self._failing = True
            self.update_soon()
            super().dispatch_event("on_crash", error)

    # Events. The view has had each of them first.

    def on_wake(self) -> None:
        self.update_soon()
        self.update_loop_timeout()

    def on_activate(self) -> None:
        self.reader.window_changed()

    on_deactivate = on_activate

    def on_move(self, x: int, y: int) -> None:
        self.reader.window_changed()

    def on_resize(self, width: int, height: int) -> None:
        self.reader.window_changed()
        self.on_expose()

    def on_scale(self, scale: float, dpi: int) -> None:
        self.on_expose()

    def on_expose(self) -> None:
        self._exposed = True
        self.update_soon()

    def on_hide(self) -> None:
        self._out_of_sight = True
        if not self._in_background and self.is_minimised():
            self._in_background = True
            self.dispatch_event("on_background")

    def on_show(self) -> None:
        self._out_of_sight = self._in_background = False
        self.on_expose()

    def on_close(self) -> None:
        self.quit()


for _event in ("on_wake", "on_background", "on_crash", "on_quit", "on_reader_action"):
    GameWindow.register_event_type(_event)
