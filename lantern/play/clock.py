"""The time online, which also notices that the machine has slept: no system sends word of that."""

import ctypes
import sys
import time
from collections.abc import Callable

_SHORTEST_SLEEP = 1.0


def _seconds_asleep() -> float:
    """Since some fixed moment: a clock that runs during sleep, less one that stops."""
    if sys.platform == "linux":
        return time.clock_gettime(time.CLOCK_BOOTTIME) - time.monotonic()
    if sys.platform == "darwin":
        return time.clock_gettime(time.CLOCK_MONOTONIC) - time.monotonic()
    if sys.platform == "win32":
        awake = ctypes.c_ulonglong()
        ctypes.windll.kernel32.QueryUnbiasedInterruptTime(ctypes.byref(awake))
        return time.monotonic() - awake.value / 1e7
    return 0.0


class SleepAwareClock:
    """The monotonic clock. It calls `slept` when it is first read after the machine has slept."""

    def __init__(self, slept: Callable[[], None]) -> None:
        self._slept, self._asleep = slept, _seconds_asleep()

    def now(self) -> float:
        """Any call of `slept` comes first, so that nothing is judged by a time that jumped."""
        before, self._asleep = self._asleep, _seconds_asleep()
        if self._asleep - before > _SHORTEST_SLEEP:
            self._slept()
        return time.monotonic()
