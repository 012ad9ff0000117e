"""What every screen and dialog has in common."""

from typing import TYPE_CHECKING

from lantern.ui.kit.frame import Frame

if TYPE_CHECKING:
    from lantern.ui.app import App


class Screen:
    focus = ""
    """The id of the control with the keyboard focus."""
    home = ""
    """Where the focus goes if its control vanishes. By default, to the first control."""
    opaque = True
    """False for a dialog, which is drawn over the screen beneath."""

    def __init__(self, app: "App") -> None:
        self.app = app

    def draw(self, frame: Frame) -> None:
        raise NotImplementedError

    def update(self, now: float) -> float | None:
        """Follow the clock and the network, covered or not. Returns when to be called next."""
        return None

    def live_note(self, now: float) -> str | None:
        """What a screen that covers this one must keep showing."""
        return None

    def backgrounded(self) -> None:
        """The window was minimised or hidden."""

    def close(self) -> None:
        self.app.close(self)
