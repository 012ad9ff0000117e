"""The library's calls to the game. They may come on any thread, so each is only noted."""

from collections import deque
from collections.abc import Callable
from itertools import count
from typing import Any


class Calls:
    def __init__(self, wake: Callable[[], None]) -> None:
        self._wake, self._visits = wake, count(1)
        self.visit: int | None = None
        """Counts the times that a reader has come. None while there is no reader."""
        self.requests = deque[Any]()
        self.failure: BaseException | None = None

    def on_arrival(self) -> None:
        """It gives the library no tree. The next frame does."""
        self.visit = next(self._visits)
        self._wake()

    def on_departure(self) -> None:
        self.visit = None
        self._wake()

    def on_request(self, request: Any) -> None:
        self.requests.append(request)
        self._wake()

    def on_failure(self, error: BaseException) -> None:
        self.failure = error
        self.on_departure()
