import errno
import threading
from pathlib import Path

import pytest

from lantern.play import solo_record
from lantern.play.solo_record import work_out
from lantern.storage import background, folders, scores
from tests.samples import sample
from tests.transcript.edits import changed, in_history, save
from tools.simulation.table import play

SOLO = sample("solo").read_bytes()  # It ends on 810 points.
GAMES = [play(seed, seats=1) for seed in range(10, 16)]
POINTS = [played.games[0].points[0] for played in GAMES]


def test_with_no_games_there_is_no_best():
    record = work_out()
    assert (record.games, record.best, record.average) == (0, None, None)


def test_the_record_counts_each_complete_solo_game_once():
    for played in GAMES:
        in_history(played.transcripts[0])
    in_history(GAMES[0].transcripts[0], stamp="2026-04-01_10-00-00")
    in_history(sample("eight-seats").read_bytes())
    in_history(SOLO[:-400])
    record = work_out()
    assert (record.games, record.best, record.average) == (6, max(POINTS), round(sum(POINTS) / 6))
    assert 0 < record.ahead == sum(points > 1000 for points in POINTS) < 6
    best = GAMES[POINTS.index(max(POINTS))].games[0].session
    assert record.without(best).best == sorted(POINTS)[-2]


def test_a_game_that_is_damaged_or_deleted_later_stops_counting():
    path = in_history(SOLO)
    assert work_out().best == 810
    path.write_bytes(changed(SOLO, 22, ("points", 0), 999))
    assert work_out().best is None
    path.write_bytes(SOLO)
    assert work_out().best == 810
    path.unlink()
    assert work_out().best is None


def test_a_game_counts_by_its_key_and_not_by_its_files_name():
    in_history(GAMES[0].transcripts[0], own=False)
    in_history(SOLO).unlink()
    assert work_out().games == 0
    save(folders.transcripts(), [SOLO])
    assert (work_out().games, work_out().best) == (1, 810)


def test_a_file_that_could_not_be_opened_once_counts_the_next_time(monkeypatch):
    def fail(path, *rest, real=Path.open, **named):
        if path.suffix == ".jsonl":
            raise OSError(errno.EIO, "Input/output error")
        return real(path, *rest, **named)

    in_history(SOLO)
    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", fail)
        assert work_out().games == 0
    assert work_out().best == 810


def test_closing_stops_a_look_up_and_keeps_what_it_had_checked(monkeypatch):
    def slowly(data, real=solo_record.check_bytes):
        began.set()
        background.closing.wait(60)
        return real(data)

    began = threading.Event()
    for played in GAMES:
        in_history(played.transcripts[0])
    monkeypatch.setattr(solo_record, "check_bytes", slowly)
    answer = solo_record.look_up(lambda: None)
    assert began.wait(60)
    background.finish()
    assert answer.done() and len(scores.load()) == 1
    assert "solo record" not in [thread.name for thread in threading.enumerate()]


def test_a_second_look_checks_no_file_again(monkeypatch):
    in_history(SOLO)
    first = work_out()
    monkeypatch.delattr(solo_record, "check_bytes")
    assert work_out() == first


@pytest.mark.parametrize(
    "cache",
    [None, b"", b"[" * 99_999, b'{"version": 4, "files": {}}'],
    ids=["gone", "empty", "deep", "newer"],
)
def test_the_cache_can_be_lost_or_spoiled(cache):
    in_history(SOLO)
    first = work_out()
    scores.path().unlink()
    if cache is not None:
        scores.path().write_bytes(cache)
    assert work_out() == first and first.best == 810


def test_a_look_up_answers_on_another_thread_and_then_wakes():
    in_history(SOLO)
    woken = threading.Event()
    answer = solo_record.look_up(woken.set)
    assert woken.wait(60) and answer.result(0).best == 810
