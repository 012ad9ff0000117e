"""Ctrl+C and SIGTERM end a game in good order. A closed terminal doesn't end it."""

import os
import signal
import sys
from collections.abc import Callable
from threading import Thread


def watch(stop: Callable[[int], None]) -> None:
    """Call `stop` with the signal's number, on another thread. A second signal kills.

    Python runs its handlers only once the main thread wakes, and on Windows and macOS a signal
    doesn't wake it. They also replace pyglet's, which on macOS end the process on the spot.
    """
    reader, writer = os.pipe()
    if sys.platform != "win32":
        os.set_blocking(writer, False)
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
    signal.set_wakeup_fd(writer)
    for ending in (signal.SIGINT, signal.SIGTERM):
        signal.signal(ending, lambda number, _frame: signal.signal(number, signal.SIG_DFL))
    Thread(target=lambda: stop(os.read(reader, 1)[0]), name="signals", daemon=True).start()
