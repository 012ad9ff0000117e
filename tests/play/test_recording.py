"""A transcript ends whole, whatever the disk did in between."""

import sys
import threading

import pytest

from lantern.play.recording import Recording
from lantern.protocol.snapshot import Snapshot
from lantern.storage import background, folders, history
from lantern.transcript.verify import check_bytes, check_file
from tests.cli.process import python
from tests.samples import sample

WHOLE = sample("solo").read_bytes()
LINES = WHOLE.splitlines(keepends=True)
SNAPSHOT = Snapshot(check_bytes(WHOLE).game, 0, (False,))

# A limit on a file's size lets a write stop halfway and then fail, as a full disk does.
FULL_FOR_ONE_ROUND = """
import resource, signal, sys, time
from lantern.play.solo import Solo
from lantern.rules.draft import Draft

signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
solo, (_, room) = Solo("Ana"), resource.getrlimit(resource.RLIMIT_FSIZE)
for number in range(1, 6):
    full = number == int(sys.argv[1])
    while full and not solo.transcript:
        time.sleep(0.01)
    if full:
        resource.setrlimit(resource.RLIMIT_FSIZE, (solo.transcript.stat().st_size + 100, room))
    solo.confirm(Draft())
    while full and not solo.warning:
        time.sleep(0.01)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX resource limits")
@pytest.mark.parametrize("number", [3, 5])
def test_a_disk_that_is_full_for_one_write_loses_nothing_by_the_exit(number):
    assert python("-c", FULL_FOR_ONE_ROUND, number).returncode == 0
    [entry] = history.entries()
    verdict = check_file(entry.path)
    assert (verdict.exit_code, verdict.skipped_lines) == (0, ())


def test_a_finished_game_is_saved_once_the_fault_is_put_right():
    changes = threading.Semaphore(0)
    recording = Recording(changes.release)
    folders.transcripts().write_text("in the way")
    recording.append(LINES, SNAPSHOT)
    assert changes.acquire(timeout=60) and recording.warning and not recording.path
    folders.transcripts().unlink()
    assert changes.acquire(timeout=60) and not recording.warning
    assert recording.path.read_bytes() == WHOLE


def test_a_file_that_is_deleted_in_mid_game_is_written_again():
    recording = Recording()
    recording.append(LINES[:6], SNAPSHOT)
    background.finish()
    recording.path.unlink()
    recording.append(LINES[6:], SNAPSHOT)
    background.finish()
    assert recording.path.read_bytes() == WHOLE


def test_closing_ends_the_retries():
    folders.transcripts().write_text("in the way")
    Recording().append(LINES, SNAPSHOT)
    background.finish()
    assert "recording" not in [thread.name for thread in threading.enumerate()]
