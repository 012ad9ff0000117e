"""The library's calls to the game, which come on threads of its own.

It holds its locks while it waits for Python's, and we hold Python's while we wait for its own. So
a call that it makes under a lock must run no Python code, which could let the main thread in.
"""

from collections import deque
from collections.abc import Callable
from enum import Enum, auto
from functools import partial
from queue import SimpleQueue
from threading import Lock, Thread
from typing import Any


class _Sign(Enum):
    ARRIVAL = auto()
    END = auto()


class Calls:
    def __init__(self, wake: Callable[[], None]) -> None:
        self._wake = wake
        self._queue = SimpleQueue[Any]()
        self._arrivals = self._departures = 0
        self.staying = Lock()
        """While this is held no reader finishes leaving, and so none starts to arrive."""
        self.requests = deque[Any]()
        self.on_request = self._queue.put
        self.on_arrival = partial(self._queue.put, _Sign.ARRIVAL)
        """It gives the library no tree. The main thread sends one."""
        Thread(target=self._pass_on, name="screen reader", daemon=True).start()

    @property
    def visit(self) -> int | None:
        """Counts the times that a reader has come. None while there is no reader."""
        return self._arrivals if self._arrivals > self._departures else None

    def on_departure(self) -> None:
        with self.staying:
            self._departures += 1
        self._queue.put(None)

    def close(self) -> None:
        self._queue.put(_Sign.END)

    def _pass_on(self) -> None:
        while (call := self._queue.get()) is not _Sign.END:
            if call is _Sign.ARRIVAL:
                self._arrivals += 1
            elif call is not None:
                self.requests.append(call)
            self._wake()
