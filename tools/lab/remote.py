"""The process of one seat: the game's own `Online`, with a `LabBot` in place of a window.

Pickled orders come in on stdin. The player goes out on stdout, and then each status with its time
and the listing.
"""

import contextlib
import pickle
import sys
import threading
import time

# Loaded now, so that our first answer means "ready".
import tools.scripted.preloaded  # noqa: F401
from lantern.play.online import Online
from lantern.storage import profile
from tools.lab import faults


def main() -> None:
    name, limits, fault = pickle.load(sys.stdin.buffer)
    reporting = threading.Lock()

    def report() -> None:
        if online.failure:
            sys.excepthook(type(online.failure), online.failure, online.failure.__traceback__)
        with reporting, contextlib.suppress(BrokenPipeError):
            sys.stdout.buffer.write(pickle.dumps((time.monotonic(), online.status, online.listing)))
            sys.stdout.flush()

    try:
        identity = profile.claim()
    except profile.KeyInUse:
        identity = profile.guest()
    session_type = faults.set_up(fault)
    online = Online(identity.key, name, report, limits=limits, session_type=session_type)
    sys.stdout.buffer.write(pickle.dumps(online.me))
    report()
    with contextlib.suppress(EOFError):
        while order := pickle.load(sys.stdin.buffer):
            method, *arguments = order
            getattr(online, method)(*arguments)
            if method == "close":
                return
            # Some orders change the status at once, and no wake follows.
            report()
