"""The workarounds for macOS. They follow from pyglet's source, and have never run on a Mac."""

import pyglet
from pyglet.display.base import Screen

from lantern.ui.window.quirks.common import SteadyWindow


class MacWindow(SteadyWindow):
    icon_sizes = (256,)  # The Dock wants one large picture.

    @staticmethod
    def desktop_scale(screen: Screen) -> float:
        """Cocoa measures the desktop in logical pixels already."""
        return 1

    def run_event_loop(self) -> None:
        """On an M1, pyglet's loop polls flat out unless it is given an interval."""
        polls = type(pyglet.app.event_loop).__name__ == "CocoaAlternateEventLoop"
        pyglet.app.run(1 / 60 if polls else None)

    def set_maximised(self, on: bool) -> None:
        if bool(self._nswindow.isZoomed()) != on:
            self.maximize()  # Cocoa's zoom is a toggle.
