"""A game on a disk that is full, or that stalls."""

import sys

import pytest

from lantern import api
from lantern.storage import history
from tests.cli.process import python

# A limit of no bytes on a file's size fails each write as a full disk does.
FULL = """
import resource, signal
from lantern.play.solo import Solo
from lantern.storage import crashlog, settings

signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))
solo, store = Solo("Ana"), settings.Store()
store.change(muted=True)
assert solo.warning and solo.transcript is None and store.problem
assert crashlog.save(ValueError()) is None
"""
# The disk answers only once the main thread has played the whole game and begun to exit.
STALLED = """
import sys, threading, time
from lantern.play.solo import Solo
from lantern.rules.draft import Draft

played = threading.Event()

def stall(event, arguments):
    if event == "open" and str(arguments[0]).endswith(".jsonl") and not played.is_set():
        assert played.wait(20), "the game waited for the disk"
        time.sleep(0.3)

sys.addaudithook(stall)
solo = Solo("Ana")
for _ in range(5):
    solo.confirm(Draft())
played.set()
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX resource limits")
def test_a_full_disk_leaves_no_empty_file(home):
    assert python("-B", "-c", FULL).returncode == 0
    assert [path for path in home.rglob("*") if path.is_file() and path.suffix != ".lock"] == []


def test_a_stalled_disk_holds_up_no_game_and_loses_no_line_at_exit():
    assert python("-c", STALLED).returncode == 0
    [entry] = history.entries()
    assert api.verify(entry.path).exit_code == 0
