"""A window, a loudspeaker and a network that hold still, so that a view can be posed."""

from collections.abc import Callable
from math import inf
from typing import Any, cast

from pyglet.event import EventDispatcher

from lantern.play.online import Online
from lantern.play.status import Listing, Status
from lantern.protocol.looks import Look
from lantern.protocol.snapshot import Player
from lantern.storage.settings import Settings, Store
from lantern.ui.drawing.frame import Frame
from lantern.ui.navigator import Navigator
from lantern.ui.routes.menu import open_menu
from lantern.ui.sound import Cue, Sounds
from lantern.ui.views.base import View
from lantern.ui.window.game_window import GameWindow


class HeardSounds(Sounds):
    def __init__(self, settings: Store) -> None:
        super().__init__(settings)
        self.played: list[Cue] = []
        self.stops = 0

    def _start(self, cue: Cue, volume: float) -> None:
        self.played.append(cue)

    def stop(self) -> None:
        self.stops += 1


class StillReader:
    """Notes what it is told to say. Set `attached` to have frames made for it."""

    def __init__(self) -> None:
        self.attached = False
        self.said: list[str] = []

    def announce(self, text: str) -> None:
        self.said.append(text)


class StillWindow(EventDispatcher):
    """Has no display, and a clock that moves only when it is set. It opens on the menu."""

    event_types = [*GameWindow.event_types, "on_update"]  # noqa: RUF012
    painted: Frame

    def __init__(
        self,
        pixels: tuple[int, int] = (1280, 720),
        density: float = 1,
        settings: Settings | None = None,
    ) -> None:
        self.pixels, self.density = pixels, density
        self.time, self.due = 1000.0, inf
        self.clipboard = ""
        self.has_quit = False
        self.current_view: View | None = None
        self.store = Store()
        self.store.current = settings or Settings()
        self.sounds = HeardSounds(self.store)
        self.reader = StillReader()
        self.printed: list[str] = []
        window, say = cast(GameWindow, self), self.printed.append
        self.navigator = Navigator(window, self.store, self.sounds, report=say, complain=say)
        open_menu(self.navigator)

    def show_view(self, view: View) -> None:
        if self.current_view:
            self.current_view.on_hide_view()
            self.remove_handlers(self.current_view)
        self.current_view = view
        self.push_handlers(view)
        view.on_show_view()

    def pump(self) -> None:
        """Update and draw, until nothing more is due at this moment."""
        self.due = 0
        while self.due < self.time:
            self.due = inf
            self.dispatch_event("on_update", 0)
        self.dispatch_event("on_draw")

    def resize(self, pixels: tuple[int, int], density: float = 1) -> None:
        self.pixels, self.density = pixels, density
        self.dispatch_event("on_resize", *pixels)

    def now(self) -> float:
        return self.time

    def update_at(self, when: float) -> None:
        self.due = min(self.due, when)

    def update_soon(self) -> None:
        self.due = 0

    def wake(self) -> None:
        pass

    def paint(self, frame: Frame) -> None:
        self.painted = frame

    def quit(self) -> None:
        self.has_quit = True

    def get_size(self) -> tuple[int, int]:
        return self.pixels

    get_framebuffer_size = get_size

    def to_pixels(self, x: float, y: float) -> tuple[float, float]:
        return x, self.pixels[1] - y

    def get_clipboard_text(self) -> str:
        return self.clipboard

    def set_clipboard_text(self, text: str) -> None:
        self.clipboard = text


class Network:
    """Shows whatever status it is given, and notes what it is asked to do."""

    me: Player

    def __init__(self, status: Status, listing: Listing | None = None) -> None:
        self.status: Any = status
        """Untyped, since a scene knows which phase it has posed."""
        self.listing = listing or Listing()
        self.wish = Look()
        self.asked: list[tuple[object, ...]] = []

    def __getattr__(self, command: str) -> Callable[..., None]:
        return lambda *given, **named: self.asked.append((command, *given, *named.values()))

    def wish_for(self, look: Look) -> None:
        self.wish = look

    @property
    def online(self) -> Online:
        return cast(Online, self)
