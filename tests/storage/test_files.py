"""Every kind of file that the game writes: who can read it, and what a busy one costs."""

import logging
import os
import stat
import sys
import threading
from pathlib import Path

import pytest

from lantern import api
from lantern.play import solo_record
from lantern.play.solo import Solo
from lantern.rules.draft import Draft
from lantern.storage import background, copies, crashlog, profile, settings, warning_log


def played(rounds, solo=None):
    solo = solo or Solo("Ana")
    for _ in range(rounds):
        solo.confirm(Draft())
    return solo


@pytest.mark.skipif(
    os.name == "nt", reason="Windows keeps them private by the folder's access list"
)
def test_no_other_account_can_read_anything_whatever_the_umask(home):
    previous, logger = os.umask(0), logging.getLogger("private")
    try:
        profile.claim().release()
        settings.Store().change(muted=True)
        played(5)
        background.finish()
        solo_record.work_out()
        copies.save("copy.txt", b"")
        crashlog.save(ValueError())
        warning_log.keep(logger.name)
        logger.warning("noted")
    finally:
        os.umask(previous)
    logger.handlers.pop().close()
    made = list(home.rglob("*"))
    assert {".jsonl", ".json", ".cache", ".txt", ".log"} <= {path.suffix for path in made}
    assert (home / "logs" / "warnings.log").read_text().endswith("noted\n")
    assert [path for path in made if stat.S_IMODE(path.stat().st_mode) & 0o077] == []


@pytest.fixture
def hold(monkeypatch):
    """Holds a file for 50 ms as a virus scanner does. Off Windows, its answer is imitated."""

    def really(path):
        import _winapi

        sharing, existing = 0, _winapi.OPEN_EXISTING
        handle = _winapi.CreateFile(str(path), _winapi.GENERIC_READ, sharing, 0, existing, 0, 0)
        with pytest.raises(PermissionError):
            path.open("rb")
        threading.Timer(0.05, _winapi.CloseHandle, [handle]).start()

    def imitated(path):
        def refusing_once(real):
            refusals = [PermissionError(13, "Access denied")]

            def call(*arguments):
                if path in arguments and refusals:
                    raise refusals.pop()
                return real(*arguments)

            return call

        for method in ("open", "replace"):
            monkeypatch.setattr(Path, method, refusing_once(getattr(Path, method)))

    return really if sys.platform == "win32" else imitated


def test_settings_that_a_scanner_holds_are_saved(hold):
    store = settings.Store()
    store.change(volume=5)
    hold(settings.path())
    store.change(muted=True)
    assert (store.problem, settings.Store().current) == (None, store.current)


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows won't replace an open file")
def test_settings_that_another_program_is_reading_are_saved():
    store = settings.Store()
    store.change(volume=5)
    threading.Timer(0.05, settings.path().open("rb").close).start()
    store.change(muted=True)
    assert (store.problem, settings.Store().current.muted) == (None, True)


def test_a_key_that_a_scanner_holds_is_still_the_players(hold):
    key = profile.solo_key().public
    hold(profile.path())
    assert profile.solo_key().public == key


def test_a_transcript_that_a_scanner_holds_is_recorded_with_no_warning(hold):
    solo = played(4)
    background.finish()
    hold(solo.transcript)
    assert played(1, solo).warning is None
    background.finish()
    assert (solo.warning, api.verify(solo.transcript).exit_code) == (None, 0)
