"""The threads that write the player's files, and the end of them when the game closes."""

import atexit
import threading
from collections.abc import Callable

closing = threading.Event()
"""Set while `finish` waits. A thread that sees it makes its last write and returns."""

_threads: set[threading.Thread] = set()


def start(name: str, work: Callable[[], None]) -> None:
    def run() -> None:
        try:
            work()
        finally:
            _threads.discard(thread)

    # A daemon, or Python would wait for it before calling `finish`.
    thread = threading.Thread(target=run, name=name, daemon=True)
    _threads.add(thread)
    thread.start()


@atexit.register
def finish() -> None:
    """Wait for every thread's last write. Nothing is written after this returns."""
    closing.set()
    wait()
    closing.clear()


def wait() -> None:
    for thread in list(_threads):
        if thread.is_alive():
            thread.join()
