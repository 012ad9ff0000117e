"""The workarounds that every system needs, and what each system's window supplies."""

from contextlib import AbstractContextManager, nullcontext

import arcade
import pyglet
from pyglet.display.base import Screen


class SteadyWindow(arcade.Window):
    """Draws only when told to, loses no key, and changes mode without losing anything."""

    icon_sizes: tuple[int, ...] = (16, 32, 64)

    def __init__(self, width: int, height: int, title: str) -> None:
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

    def get_clipboard_text(self) -> str:
        try:
            return str(super().get_clipboard_text())
        except UnicodeDecodeError:
            return ""

    # What differs between systems

    @staticmethod
    def loading_driver() -> AbstractContextManager[None]:
        """Load the OpenGL driver meanwhile, if possible. The block must not touch the display."""
        return nullcontext()

    @staticmethod
    def desktop_scale(screen: Screen) -> float:
        """How many of the units that screens and positions come in make one logical pixel."""
        return screen.get_scale()

    def run_event_loop(self) -> None:
        pyglet.app.run(None)

    def set_maximised(self, on: bool) -> None:
        raise NotImplementedError

    def set_full_screen(self, on: bool) -> None:
        self.set_fullscreen(on)
        if not on and self._windowed_size:
            self.set_size(*self._windowed_size)  # pyglet goes back to the size that it opened with.
