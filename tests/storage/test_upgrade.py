"""A home that version 1.0 wrote: two whole solo games, a left one, and one hosted for Bo.

`samples/home-1.0` is frozen. Its private key was made for it, and has played nothing else.
"""

import os
import shutil
import stat
import time
from pathlib import Path

import pytest

from lantern.play import solo_record
from lantern.play.recorded_game import RecordedGame
from lantern.storage import files, folders, history, own_games, profile, scores, upkeep
from lantern.storage.settings import RecentTable, Settings, Store
from tests.samples import sample
from tests.transcript.edits import in_history

FROZEN = Path(__file__).parent / "samples" / "home-1.0"


@pytest.fixture(autouse=True)
def old_home(home):
    shutil.copytree(FROZEN, home, dirs_exist_ok=True)


def test_everything_opens_whole_and_is_left_as_it_was(home):
    upkeep.run()
    store, identity = Store(), profile.claim()
    recent = (RecentTable("Bo’s table", "192.168.1.20:47800"),)
    assert store.current == Settings(name="Ana", muted=True, volume=40, recent=recent)
    assert store.problem is identity.problem is None
    games = [RecordedGame.load(entry.path) for entry in history.entries()]
    assert [(each.verdict.exit_code, each.verdict.game.points, each.me) for each in games] == [
        (0, (860, 950), 0),
        (3, (980,), 0),
        (0, (700,), 0),
        (0, (700,), 0),
    ]
    assert games[0].verdict.game.players[0].key == identity.key.public
    assert f"{history.entries()[0].when}" == "2026-12-31 09:32:22"
    for path in filter(Path.is_file, FROZEN.rglob("*")):
        assert (home / path.relative_to(FROZEN)).read_bytes() == path.read_bytes()


def test_the_solo_record_is_kept():
    record = solo_record.work_out()
    assert (record.games, record.best, record.ahead) == (2, 700, 0)


def test_the_old_cache_opens_and_only_its_complete_solo_games_are_read_again(monkeypatch):
    # Copying the sample gave its files new times, so the cache is told of those.
    text = scores.path().read_text()
    for name, score in scores.load().items():
        now = (folders.transcripts() / name).stat()
        state = (now.st_size, now.st_mtime_ns, now.st_ctime_ns)
        text = text.replace(",".join(map(str, score.state)), ",".join(map(str, state)))
    scores.path().write_text(text)
    read, real = [], solo_record.charter_of
    monkeypatch.setattr(solo_record, "charter_of", lambda data: read.append(data) or real(data))
    assert [score.result[1] for score in scores.load().values() if score.result] == [700, 700]
    # It doesn't say which predictions won.
    assert (solo_record.work_out().points, len(read)) == ([700, 700], 2)
    assert (solo_record.work_out().points, len(read)) == ([700, 700], 2)


def test_the_cache_is_written_as_its_frozen_sample():
    frozen = (FROZEN.parent / "scores-3.cache").read_bytes()
    scores.path().write_bytes(frozen)
    loaded = scores.load()
    assert [(s.result[1], s.won) for s in loaded.values() if s.result] == [(810, {"single-4"})]
    scores.save(loaded)
    assert scores.path().read_bytes() == frozen


def test_a_friends_old_solo_game_that_comes_after_the_upgrade_is_not_the_players():
    upkeep.run()
    theirs = in_history(sample("solo").read_bytes(), stamp="2026-03-01_20-15-00", own=False)
    upkeep.run()
    assert (RecordedGame.load(theirs).me, solo_record.work_out().best) == (None, 700)


@pytest.mark.parametrize("content", ["", '{"version": 1, "codes": 7}'])
def test_a_damaged_list_of_old_solo_games_is_made_again(content):
    own_games.early_solo_path().write_text(content)
    assert solo_record.work_out().games == 2


def test_the_list_of_old_solo_games_is_written_as_its_frozen_sample():
    upkeep.run()
    frozen = FROZEN.parent / "early-solo-games-1.json"
    assert own_games.early_solo_path().read_bytes() == frozen.read_bytes()


@pytest.mark.skipif(
    os.name == "nt", reason="Windows keeps them private by the folder's access list"
)
def test_old_transcripts_and_logs_become_private():
    files.create(folders.logs() / "warnings.log", b"")
    paths = [p for top in (folders.transcripts(), folders.logs()) for p in (top, *top.iterdir())]
    for path in paths:
        path.chmod(0o755)
    upkeep.run()
    assert [path for path in paths if stat.S_IMODE(path.stat().st_mode) & 0o077] == []


def test_only_our_own_abandoned_temporary_files_are_cleared(home):
    abandoned = ["settings_0a1b2c3d.tmp", "profile_0a1b2c3d.tmp", "scores_0a1b2c3d.tmp"]
    for name in (*abandoned, "essay_0a1b2c3d.tmp"):
        (home / name).touch()
        os.utime(home / name, (time.time() - 60,) * 2)
    (home / "settings_ffffffff.tmp").touch()
    upkeep.run()
    left = sorted(path.name for path in home.glob("*.tmp"))
    assert left == ["essay_0a1b2c3d.tmp", "settings_ffffffff.tmp"]
