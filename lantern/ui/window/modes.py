"""Standard, Theater and Full screen, and the standard window's place between runs."""

from pyglet.image import ImageData

from lantern.storage.settings import DisplayMode, Settings
from lantern.ui.render import pictures
from lantern.ui.window.placement import SMALLEST, opening_position
from lantern.ui.window.quirks import SystemWindow


def _icon(size: int) -> ImageData:
    pixels = pictures.load(f"icon-{size}.png").convert("RGBA").tobytes()
    return ImageData(size, size, "RGBA", pixels, -4 * size)


class Modes:
    def __init__(self, window: SystemWindow, settings: Settings) -> None:
        self._window = window
        self._mode = self._windowed = DisplayMode.STANDARD
        self._scale = window.desktop_scale(window.screen)
        areas = [*map(window.work_area, (window.screen, *window.display.get_screens()))]
        self.size = window.logical_size
        size = self._on_desktop(self.size)
        self.position = opening_position(settings.position, size, areas, self._scale)
        window.set_visible(True)
        window.set_location(*self.position)
        self._opened = {"size": self.size, "position": self.position}

    def set_icon(self) -> None:
        """Give the window its icon and its least size. This can wait for the first frame."""
        self._window.set_icon(*map(_icon, self._window.icon_sizes))
        self._window.set_minimum_size(*self._on_desktop(SMALLEST))

    def remember(self) -> None:
        """Note the standard window's place, before it is changed or closed."""
        # The player may have maximised it by its title bar.
        if self._mode is DisplayMode.STANDARD and not self._window.fills_screen():
            self.size, self.position = self._window.logical_size, self._window.get_location()

    def changed_settings(self) -> dict[str, tuple[int, int]]:
        """Only what this window changed, so that closing it undoes nothing of another's."""
        self.remember()
        place = {"size": self.size, "position": self.position}
        return {name: value for name, value in place.items() if value != self._opened[name]}

    def apply(self, mode: DisplayMode) -> None:
        """Call between frames, never from an event handler."""
        if mode is self._mode:
            return
        self.remember()
        was, self._mode = self._mode, mode
        if DisplayMode.FULLSCREEN in (was, mode):
            self._window.set_full_screen(mode is DisplayMode.FULLSCREEN)
        if mode not in (DisplayMode.FULLSCREEN, self._windowed):
            self._windowed = mode
            self._window.set_maximised(mode is DisplayMode.THEATER)

    def _on_desktop(self, size: tuple[int, int]) -> tuple[int, int]:
        return round(size[0] * self._scale), round(size[1] * self._scale)
