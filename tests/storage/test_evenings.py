"""An evening's file, how it is kept up, and its place in History."""

import errno
import json
import os
import shutil
import stat
from dataclasses import replace
from pathlib import Path

import pytest

from lantern.net.lobby.tally import TalliedGame, Tally
from lantern.play.evening_recorder import EveningRecorder
from lantern.play.history_rows import EveningRow, HistoryRows
from lantern.play.status import Idle, InSession, Knocking
from lantern.protocol.snapshot import Snapshot
from lantern.storage import background, evenings, files, folders, history
from lantern.storage.problems import FileError
from tools.gallery.evenings import crowded_evening, family_evening
from tools.gallery.posing import FAMILY, game_of
from tools.gallery.recorded import record

FROZEN = Path(__file__).parent / "samples" / "evening-1.json"
GAME = game_of(FAMILY)
ME = GAME.players[0].key


def tally(*numbers, table="ab"):
    entries = (TalliedGame(n, GAME.players, "", GAME.points, lineup=table * 32) for n in numbers)
    return Tally(tuple(entries))


def on_disk():
    return [evenings.load(folders.evenings() / name) for name in evenings.names()]


def follow(recorder, *statuses):
    for status in statuses:
        recorder.follow(status)
    background.wait()


def test_the_frozen_sample_opens_whole_and_is_what_is_written():
    evening = evenings.load(FROZEN)
    assert [(p.name, p.look.emblem, p.look.colour) for p in evening.people[:2]] == [
        ("Mei", "fan", "blue"),
        ("Grandpa", "koi", "orange"),
    ]
    assert (evening.wins, evening.champions, evening.results) == ([1, 2, 0, 3], [3], 5)
    assert evening.best_moment[1] == (600, 3, 4, "total-14", (6, 6, 2))
    assert evenings.save(evening).read_bytes() == FROZEN.read_bytes()


def test_champions_who_tie_share_the_evening():
    assert crowded_evening().champions == [0, 1, 2, 3]


@pytest.mark.skipif(os.name == "nt", reason="Windows keeps it private by the folder's access list")
def test_no_other_account_can_read_an_evening():
    previous = os.umask(0)
    try:
        path = evenings.save(family_evening())
    finally:
        os.umask(previous)
    assert [stat.S_IMODE(each.stat().st_mode) for each in (path, path.parent)] == [0o600, 0o700]


@pytest.mark.parametrize(
    ("where", "value"),
    [
        (("version",), 2),
        (("games",), []),
        (("began",), "0001-01-01T00:00:00Z"),
        (("people", 0, "look", "emblem"), "dragon"),
        (("people", 0, "name"), ""),
        (("people", 0, "key"), "zz"),
        (("games", 0, "seats", 0), 9),
        (("games", 0, "seats", 0), -1),
        (("games", 0, "points"), [1]),
        (("games", 0, "best_win", 1), 7),
        (("games", 0, "best_win", 3), "total-99"),
        (("games", 0, "best_win", 4), [7, 7, 7]),
    ],
)
def test_a_newer_or_damaged_file_is_listed_as_unreadable_and_left_alone(where, value):
    part = fields = json.loads(FROZEN.read_bytes())
    for step in where[:-1]:
        part = part[step]
    part[where[-1]] = value
    path = folders.evenings() / f"2026-03-08_19-30-00Z_{'ab' * 8}_{ME[:8]}.json"
    files.create(path, content := json.dumps(fields).encode())
    assert HistoryRows()[0] == EveningRow(path, None)
    follow(EveningRecorder(ME), Idle(tally=tally(1)))
    assert path.read_bytes() == content and len(evenings.names()) == 2


def test_each_game_is_on_disk_as_it_ends_in_one_file():
    recorder = EveningRecorder(ME)
    for count in (1, 2, 3):
        follow(recorder, Idle(tally=tally(*range(1, count + 1))))
        assert [evening.results for evening in on_disk()] == [count]


def test_a_latecomer_waits_for_the_first_game_and_another_table_is_another_evening():
    recorder = EveningRecorder(ME)
    follow(recorder, Idle(tally=tally(2, 3)))
    assert recorder.evening is None
    follow(recorder, Idle(tally=tally(1, 2, 3)), Knocking("Bo"), Idle(tally=tally(1, table="cd")))
    assert sorted(evening.results for evening in on_disk()) == [1, 3]


def test_a_table_that_forgets_a_result_takes_no_win_from_the_stored_evening():
    follow(EveningRecorder(ME), Idle(tally=tally(1, 2)))
    first, second = tally(1, 2).entries
    follow(EveningRecorder(ME), Idle(tally=Tally((first, replace(second, points=None)))))
    assert [evening.results for evening in on_disk()] == [2]


def test_a_failed_write_keeps_the_old_file_and_is_made_good_before_the_game_closes(monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    recorder = EveningRecorder(ME)
    follow(recorder, Idle(tally=tally(1)))
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        recorder.follow(Idle(tally=tally(1, 2)))
        while not recorder.warning:
            background.closing.wait(0.01)
        assert recorder.warning.error is FileError.EVENING_NOT_RECORDED
        assert (recorder.evening.results, on_disk()[0].results) == (2, 1)
    background.finish()
    assert (recorder.warning, on_disk()) == (None, [recorder.evening])
    assert len(list(folders.evenings().iterdir())) == 1


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_two_stays_whose_writes_come_late_leave_one_file_with_what_each_knew(order, monkeypatch):
    writes = []
    monkeypatch.setattr(background, "start", lambda name, write: writes.append(write))
    for number in 1, 2:
        so_far, path = tally(*range(1, number + 1)), Path(f"game-{number}.jsonl")
        EveningRecorder(ME).follow(InSession(Snapshot(GAME, 0, ()), number, path, tally=so_far))
    for stay in order:
        writes[stay]()
    [evening] = on_disk()
    assert [game.transcript for game in evening.games] == ["game-1.jsonl", "game-2.jsonl"]
    assert evening.results == 2 and all(game.best_win for game in evening.games)


def test_history_puts_an_evenings_games_under_it_and_lists_every_other_file_once():
    earlier, first, between, second = (record(FAMILY, day=d, seed=d) for d in (1, 2, 3, 4))
    recorder = EveningRecorder(ME)
    for number, path in enumerate((first, second), 1):
        so_far = tally(*range(1, number + 1))
        follow(recorder, InSession(Snapshot(GAME, 0, ()), number, path, tally=so_far))

    def listed():
        rows = HistoryRows()
        found = map(rows.__getitem__, range(len(rows)))
        return ["evening" if isinstance(r, EveningRow) else (r.entry.path, r.number) for r in found]

    assert listed() == ["evening", (second, 2), (first, 1), (between, 0), (earlier, 0)]
    second.unlink()
    assert listed() == ["evening", (first, 1), (between, 0), (earlier, 0)]
    shutil.rmtree(folders.evenings())
    assert listed() == [(between, 0), (first, 0), (earlier, 0)]


def test_the_first_rows_of_a_long_history_read_only_their_own_files(monkeypatch):
    for day in range(1, 29):
        files.create(
            folders.transcripts() / f"2026-02-{day:02}_10-00-00Z_{'A' * 14}_seat-0.jsonl", b""
        )
        files.create(folders.evenings() / f"2026-02-{day:02}_11-00-00Z_a.json", FROZEN.read_bytes())
    seen, real = [], history.entry_for
    monkeypatch.setattr(history, "entry_for", lambda *file: seen.append(file) or real(*file))
    rows = HistoryRows()
    assert rows[3].entry.name.startswith("2026-02-27") and len(rows) == 56
    assert len(seen) <= 6
