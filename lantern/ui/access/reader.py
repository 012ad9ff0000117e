"""The player's screen reader, if there is one. Nothing that goes wrong with it stops the game."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Protocol

from lantern.ui.access.calls import Calls
from lantern.ui.access.tree import Request, faults, tree_of
from lantern.ui.drawing.frame import Frame
from lantern.ui.drawing.geometry import Rect

if TYPE_CHECKING:
    from lantern.ui.access.adapter import Adapter

_log = logging.getLogger(__name__)


class Window(Protocol):
    def wake(self) -> None: ...
    def update_soon(self) -> None: ...
    def open_adapter(self, calls: Calls) -> "Adapter": ...
    def has_focus(self) -> bool: ...
    def get_location(self) -> tuple[int, int]: ...


class Reader:
    def __init__(self, window: Window) -> None:
        self._window = window
        self._calls = Calls(window.wake)
        self._adapter: Adapter | None = None
        self._visit: int | None = None
        self._news: list[str] = []
        self._knows_window = False
        self._fault: str | None = None

    @property
    def attached(self) -> bool:
        """It changes only between frames."""
        return self._visit is not None

    def announce(self, text: str) -> None:
        """Have this said, once the next frame is on screen."""
        if self.attached:
            self._news.append(text)

    # What the window does with it

    def open(self) -> None:
        with self._closing_on_failure():
            self._adapter = self._window.open_adapter(self._calls)

    def close(self) -> None:
        self._adapter = self._visit = None

    def window_changed(self) -> None:
        """It moved, or gained or lost the focus."""
        self._knows_window = False
        if self.attached:
            self._window.update_soon()

    def catch_up(self) -> Iterator[tuple[str, Request, str]]:
        """Before each update: note who has come or gone, and give what a reader has asked for."""
        if self._adapter and self._calls.failure:
            self._give_up(self._calls.failure)
        if self._adapter and (visit := self._calls.visit) != self._visit:
            self._visit, self._knows_window = visit, False
            self._adapter.begin(visit)
        while self._adapter and self._calls.requests:
            if action := self._adapter.action_for(self._calls.requests.popleft()):
                yield action

    def show(self, frame: Frame) -> None:
        news, self._news = " ".join(self._news), []
        if self._adapter and self.attached:
            with self._closing_on_failure():
                self._send(self._adapter, frame, news)

    def _send(self, adapter: "Adapter", frame: Frame, news: str) -> None:
        tree = tree_of(frame, adapter.tree)
        # The library would panic, and stay broken. The reader keeps the last sound tree.
        if not (fault := next(faults(tree), None)):
            adapter.send(tree, has_news=bool(news))
        elif fault != self._fault:
            _log.warning("The screen reader was not given a frame, as %s", fault)
        self._fault = fault
        if not self._knows_window:
            self._knows_window = True
            place = Rect(*self._window.get_location(), *frame.viewport.pixels)
            adapter.report_window(place, focused=self._window.has_focus())
        if news:  # Last, because a reader stops speaking when the focus moves.
            adapter.say(news)

    @contextmanager
    def _closing_on_failure(self) -> Iterator[None]:
        try:
            yield
        except (KeyboardInterrupt, SystemExit):
            raise
        except BaseException as error:  # A panic is no Exception, and its class can't be imported.
            self._give_up(error)

    def _give_up(self, error: BaseException) -> None:
        _log.warning("The game goes on without a screen reader", exc_info=error)
        error.__traceback__ = None  # It holds the adapter, which must go with its dead tree.
        self.close()
