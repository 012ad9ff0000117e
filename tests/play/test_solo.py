"""A solo game, and its recording."""

import subprocess
import sys

import pytest

from lantern import api
from lantern.play.solo import Solo
from lantern.rules.draft import Draft
from lantern.storage import history, profile
from lantern.ui.wording.storage import file_problem
from tests.cli.process import ROOT

DRAFT = Draft.of({"big": 30})


def played(rounds, solo=None):
    solo = solo or Solo("Ana")
    for _ in range(rounds):
        solo.confirm(DRAFT)
    return solo


def test_each_round_is_on_disk_as_soon_as_it_is_rolled():
    solo = Solo("Ana")
    for _ in range(5):
        assert api.read(played(1, solo).transcript) == solo.snapshot.game
    assert (solo.snapshot.game.ranks, solo.snapshot.can_confirm) == ((1,), False)
    assert [entry.path for entry in history.entries()] == [solo.transcript]


def test_solo_has_no_deadlines():
    snapshot = played(1).snapshot
    assert (snapshot.deadline, snapshot.result_until, snapshot.quiet) == (None, None, ())


def test_leaving_is_recorded_unless_the_game_is_over():
    for rounds, code in ((2, 3), (5, 0)):
        solo = played(rounds)
        solo.leave()
        verdict = api.verify(solo.transcript)
        assert (verdict.exit_code, verdict.game) == (code, solo.snapshot.game)
        assert verdict.game.outcome is not api.Outcome.UNFINISHED


def test_no_two_games_share_a_session_or_a_salt():
    first, second = played(1).snapshot.game, played(1).snapshot.game
    assert first.session != second.session and first.rounds[0].salts != second.rounds[0].salts


@pytest.mark.parametrize(("typed", "name"), [("", "Player"), ("../" * 70, "../" * 8)])
def test_any_name_plays_and_stays_out_of_the_file_name(typed, name):
    solo = Solo(typed)
    assert solo.snapshot.game.players[0].name == name
    assert name not in solo.transcript.name


def test_an_unwritable_folder_costs_the_recording_and_not_the_game(home):
    (home / "transcripts").write_text("in the way")
    solo = played(5)
    assert solo.snapshot.game.outcome is api.Outcome.COMPLETE
    assert solo.transcript is None and "can’t be recorded" in file_problem(solo.warning)


def test_a_game_killed_in_round_3_is_listed_with_its_two_rounds():
    script = "from tests.play.test_solo import played; played(2); print(flush=True); input()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script], cwd=ROOT, **pipes) as game:
        game.stdout.readline()
        game.kill()
    [entry] = history.entries()
    replayed = api.replay(entry.path)
    assert (replayed["outcome"], len(replayed["rounds"])) == ("unfinished", 2)


def test_every_solo_game_is_signed_with_the_players_one_key():
    keys = {Solo("Ana").snapshot.game.players[0].key for _ in range(2)}
    identity = profile.claim()
    identity.release()
    assert keys == {identity.key.public}
