"""A desktop, a clock and a network that hold still, so that a screen can be posed."""

from collections.abc import Callable
from typing import cast

from lantern.play.online import Online
from lantern.play.status import Status
from lantern.storage.settings import Settings
from lantern.ui.app import App
from lantern.ui.sound import Cue


class Desk:
    def __init__(self) -> None:
        self.now = 1000.0
        self.clipboard = ""
        self.played: list[Cue] = []

    def get_clipboard_text(self) -> str:
        return self.clipboard

    def set_clipboard_text(self, text: str) -> None:
        self.clipboard = text

    def play(self, cue: Cue, volume: float) -> None:
        self.played.append(cue)

    def hush(self) -> None:
        pass

    def wake(self) -> None:
        pass

    def quit(self) -> None:
        pass

    def app(self, settings: Settings | None = None) -> App:
        app = App(self, settings or Settings(), lambda: self.now)
        app.go.menu()
        return app


class Network:
    """Shows whatever status it is given, and notes what it is asked to do."""

    def __init__(self, status: Status) -> None:
        self.status = status
        self.asked: list[tuple[object, ...]] = []

    def __getattr__(self, command: str) -> Callable[..., None]:
        return lambda *arguments: self.asked.append((command, *arguments))

    @property
    def online(self) -> Online:
        return cast(Online, self)
