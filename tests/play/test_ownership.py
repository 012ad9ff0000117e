"""A game is the player's only if a key of theirs signed it."""

import pytest

from lantern.play.recorded_game import RecordedGame
from lantern.play.recording import Recording
from lantern.protocol.snapshot import Snapshot
from lantern.storage import background, own_games, profile
from lantern.transcript.verify import check_bytes
from tests.samples import sample
from tests.transcript.edits import in_history, joined, save
from tests.transcript.forgery import PUBLIC, ended, forge

RECORDS = forge()
GAME = joined(RECORDS)


def me(path):
    return RecordedGame.load(path).me


def be_seat_1():
    profile.path().write_text(f'{{"version": 1, "private_key": "{"02" * 32}"}}')


@pytest.mark.parametrize("stamp", ["2026-03-01_20-15-00Z", "2026-03-01_20-15-00"])
def test_a_friends_online_game_is_theirs_under_any_name(stamp):
    profile.solo_key()
    assert me(in_history(GAME, stamp=stamp, own=False)) is None


def test_a_friends_solo_game_is_theirs_even_before_the_first_launch():
    assert me(in_history(sample("solo").read_bytes(), own=False)) is None


def test_a_friends_copy_of_our_game_shows_our_seat():
    be_seat_1()
    assert me(in_history(GAME, seat=0, own=False)) == 1


def test_a_game_played_with_a_guest_key_stays_the_players(tmp_path):
    recording = Recording()
    recording.append([GAME], Snapshot(check_bytes(GAME).game, 1, (False, False)))
    background.finish()
    assert me(recording.path) == me(*save(tmp_path, [GAME])) == 1


def test_two_windows_at_one_table_each_keep_their_own_seat(tmp_path):
    be_seat_1()
    own_games.remember_key(PUBLIC[0])
    assert [me(in_history(GAME, seat, own=False)) for seat in (0, 1)] == [0, 1]
    assert me(*save(tmp_path, [GAME])) == 1


def test_a_header_that_only_lists_the_players_key_is_not_their_game(tmp_path):
    be_seat_1()
    unsigned, signed = ended(RECORDS[:1], RECORDS[1:2]), ended(RECORDS[:1], RECORDS[2:3])
    assert list(map(me, save(tmp_path, [unsigned, signed]))) == [None, 1]
