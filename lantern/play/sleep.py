"""Notices that the machine has slept, for which no system sends an event."""

import ctypes
import sys
import time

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


class SleepWatch:
    def __init__(self) -> None:
        self._asleep = _seconds_asleep()

    def has_slept(self) -> bool:
        """Since this was last asked."""
        before, self._asleep = self._asleep, _seconds_asleep()
        return self._asleep - before > _SHORTEST_SLEEP
