"""Plays online from code: a script gives `Online` its commands, and waits on its statuses."""

import threading
import time
from collections.abc import Callable

from lantern.play.online import Online
from lantern.play.status import Idle, Status

Condition = Callable[[Status], object]


class Waiter:
    """An `Online` whose statuses can be waited for. `go_online` makes it, given its `wake`."""

    def __init__(self, go_online: Callable[[Callable[[], None]], Online]) -> None:
        self._woken = threading.Event()
        self.online = go_online(self._woken.set)

    def wait(self, condition: Condition, seconds: float) -> Status:
        """The first status that meets the condition or has a problem, or else the last in time."""
        give_up = time.monotonic() + seconds
        while True:
            self._woken.clear()
            status = self.online.status
            if condition(status) or (isinstance(status, Idle) and status.problem):
                return status
            if self.online.failure:
                raise self.online.failure
            if not self._woken.wait(give_up - time.monotonic()):
                return status
