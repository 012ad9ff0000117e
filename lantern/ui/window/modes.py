"""Standard, Theater and Full screen, and the standard window's place between runs."""

from pyglet.image import ImageData

from lantern.storage.settings import DisplayMode, Settings
from lantern.ui.drawing.geometry import Rect
from lantern.ui.render import pictures
from lantern.ui.window.placement import SMALLEST, opening_position
from lantern.ui.window.quirks import SystemWindow


def _icon(size: int) -> ImageData:
    pixels = pictures.load(f"icon-{size}.png").convert("RGBA").tobytes()
    return ImageData(size, size, "RGBA", pixels, -4 * size)


class Modes:
    def __init__(self, window: SystemWindow, settings: Settings) -> None:
        self._window = window
        self._mode = DisplayMode.STANDARD
        self._maximised = False
        display = window.display
        found = [display.get_default_screen(), *display.get_screens()]
        screens = [Rect(screen.x, screen.y, screen.width, screen.height) for screen in found]
        self.size = window.get_size()
        size = self._on_desktop(self.size)
        self.position = opening_position(settings.position, size, screens)
        window.set_visible(True)
        window.set_location(*self.position)

    def dress(self) -> None:
        """Give the window its icon and its least size. This can wait for the first frame."""
        self._window.set_icon(*map(_icon, self._window.icon_sizes))
        self._window.set_minimum_size(*self._on_desktop(SMALLEST))

    def _on_desktop(self, size: tuple[int, int]) -> tuple[int, int]:
        scale = self._window.desktop_scale(self._window.screen)
        return round(size[0] * scale), round(size[1] * scale)

    def remember(self) -> None:
        """Note the standard window's place, before it is changed or closed."""
        if self._mode is DisplayMode.STANDARD:
            self.size, self.position = self._window.get_size(), self._window.get_location()

    def apply(self, mode: DisplayMode) -> None:
        """Call between frames, never from an event handler."""
        if mode is self._mode:
            return
        self.remember()
        window, was_full, self._mode = self._window, self._mode is DisplayMode.FULLSCREEN, mode
        if mode is DisplayMode.FULLSCREEN:
            window.set_full_screen(True)
            return
        if was_full:
            window.set_full_screen(False)
            self.dress()
        if self._maximised != (mode is DisplayMode.THEATER):
            self._maximised = not self._maximised
            window.set_maximised(self._maximised)
