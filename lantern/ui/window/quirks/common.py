"""The workarounds that every system needs, and what each system's window supplies."""

import time
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from math import ceil
from typing import TYPE_CHECKING

import arcade
import pyglet
from pyglet.display.base import Screen

from lantern.ui.drawing.geometry import Rect

if TYPE_CHECKING:
    from lantern.ui.access.adapter import Adapter
    from lantern.ui.access.calls import Calls

CLIPBOARD_TIMEOUT = 1.0
"""Seconds. The program that owns the clipboard hands over its text, and may have hung."""


class CommonWindow(arcade.Window):
    """Draws only when told to, loses no key, and changes mode without losing anything."""

    icon_sizes: tuple[int, ...] = (16, 32, 64)
    needs_adapter_first = True
    """Whether the screen reader's adapter must be there before the window first shows."""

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
            vsync=True,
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

    @property
    def logical_size(self) -> tuple[int, int]:
        """pyglet rounds down both ways, so at 110 % a window would lose a pixel at each launch."""
        width, height = (ceil(side / self.density - 0.01) for side in self.get_framebuffer_size())
        return width, height

    def to_pixels(self, x: float, y: float) -> tuple[float, float]:
        """A pointer position, as framebuffer pixels from the top left."""
        return x * self.density, (self.get_size()[1] - 1 - y) * self.density

    def update_loop_timeout(self) -> None:
        """Windows' and macOS's loops deliver a posted event, and then sleep as they had planned."""
        pyglet.app.platform_event_loop.notify()

    # What differs between systems

    @staticmethod
    def loading_driver() -> AbstractContextManager[None]:
        """Load the OpenGL driver meanwhile, if possible. The block must not touch the display."""
        return nullcontext()

    @staticmethod
    def desktop_scale(screen: Screen) -> float:
        """How many of the units that screens and positions come in make one logical pixel."""
        return screen.get_scale()

    @staticmethod
    def work_area(screen: Screen) -> Rect:
        """The screen without its taskbar, panels or Dock."""
        return Rect(screen.x, screen.y, screen.width, screen.height)

    def now(self) -> float:
        """On the sessions' clock."""
        return time.monotonic()

    def is_minimised(self) -> bool:
        """Of a window that is out of sight: whether it was minimised or hidden."""
        return True

    def set_typing(self, on: bool) -> None:
        """Let an input method have the keys, or not. Outside a text field it would swallow them."""

    def show_composition_at(self, x: int, top: int, bottom: int) -> None:
        """Where the caret is, in pixels from the top left, for an input method's word in hand."""

    def when_display_is_lost(self, shut_down: Callable[[], object]) -> None:
        """`shut_down` runs if the display goes, as at logout. It must exit, and use no window."""

    def run_event_loop(self) -> None:
        pyglet.app.run(None)

    def open_adapter(self, calls: "Calls") -> "Adapter":
        """Only this loads the screen reader's library, which takes time and may fail."""
        raise NotImplementedError

    def has_focus(self) -> bool:
        raise NotImplementedError

    def fills_screen(self) -> bool:
        """Whether it is maximised or in the system's full screen, whoever asked for that."""
        raise NotImplementedError

    def set_maximised(self, on: bool) -> None:
        raise NotImplementedError

    def set_full_screen(self, on: bool) -> None:
        """Fill the monitor that the window is on, or go back to how it was before."""
        raise NotImplementedError
