"""Each cause of an abort, and random mixtures of them, on the simulator's clock and network."""

import pytest
from msgspec.structs import replace

from lantern.protocol import dice
from lantern.protocol.messages import RECEIPT_STEP
from lantern.protocol.snapshot import CutOff, Outcome, Reason
from lantern.protocol.timeouts import Deadline, Timeouts
from tools.simulation import __main__ as simulate
from tools.simulation.faults import REASONS, START, Fault, Kind
from tools.simulation.invariants import breaches
from tools.simulation.table import play

pytestmark = pytest.mark.slow

# Seconds from the opening of the faulty round. Any other fault is seen at once.
DEADLINES = {
    Kind.KILL: 10,
    Kind.FREEZE: 10,
    Kind.CUT_LINKS: 10,
    Kind.NEVER_CONFIRM: 6 + 45,
    Kind.SESSION_LIMIT: 22.5,
    Kind.WITHHOLD_ACCEPT: 10,
    Kind.WITHHOLD_COMMIT: 6 + 45 + 10,
    Kind.WITHHOLD_LOCK: 10,
    Kind.WITHHOLD_REVEAL: 10,
    Kind.WITHHOLD_RECEIPT: 8,
}
# A lock that misquotes a third seat could as well be that seat's fault, so only that seat knows.
NAMED = {Kind.SESSION_LIMIT: [None], Kind.FALSE_LOCK: [1, None]}
PROVEN = {Kind.LEAVE, Kind.BACKGROUND, Kind.CRASH, Kind.NEVER_CONFIRM}
PROVEN |= {Kind.FALSE_REVEAL, Kind.FALSE_RECEIPT, Kind.TWO_COMMITMENTS}


@pytest.mark.parametrize("seats", [2, 8])
@pytest.mark.parametrize("kind", [kind for kind in Kind if REASONS.get(kind)])
def test_each_fault_ends_every_other_seat_in_time_for_the_right_reason(kind, seats):
    played = play(seats, seats, Fault(kind, seat=1, round=3))
    began = max(played.opened.values(), default=0)
    for number in set(range(seats)) - {1}:
        game = played.games[number]
        assert (game.outcome, game.ranks) == (Outcome.ABORTED, None)
        assert game.ending.reason is REASONS[kind]
        assert game.ending.about in NAMED.get(kind, [1])
        assert game.ending.proven == (kind in PROVEN)
        assert played.seats[number].ended_at <= began + DEADLINES.get(kind, 0) + 3
    assert not list(breaches(played))


@pytest.mark.parametrize("seed", range(12))
def test_a_second_commitment_shown_to_one_seat_is_proven_on_every_seat(seed):
    played = play(seed, 8, Fault(Kind.TWO_COMMITMENTS, seat=7, victims=frozenset({seed % 7})))
    assert {(g.ending.about, g.ending.proven) for g in played.games[:7]} == {(7, True)}


def test_one_cut_link_ends_the_seats_that_still_hear_everyone():
    played = play(1, 4, Fault(Kind.CUT_LINKS, seat=1, round=2, victims=frozenset({2})))
    for seat, game in zip(played.seats, played.games, strict=True):
        assert game.ending.reason is Reason.NO_ANSWER
        assert {game.ending.reporter, game.ending.about} == {1, 2}
        assert seat.ended_at <= played.opened[2] + 10 + 3


@pytest.mark.parametrize("kind", [Kind.OUTAGE, Kind.REPEAT])
def test_a_5_s_outage_and_repeated_messages_are_survived(kind):
    played = play(1, 4, Fault(kind, seat=1, round=2, midway=True))
    assert {game.outcome for game in played.games} == {Outcome.COMPLETE}


def test_a_receipt_that_reaches_only_some_seats_gives_only_them_the_result():
    played = play(1, 3, Fault(Kind.WITHHOLD_RECEIPT, seat=2, victims=frozenset({0})))
    assert [game.outcome for game in played.games[:2]] == [Outcome.ABORTED, Outcome.COMPLETE]


@pytest.mark.parametrize("step", range(START, RECEIPT_STEP + 1))
@pytest.mark.parametrize("victims", [None, frozenset({0})], ids=["seat", "link"])
@pytest.mark.parametrize("kind", [Kind.CUT_LINKS, Kind.DROP_OUT, Kind.SLOW_LINKS])
def test_trouble_on_the_links_at_any_step_gets_no_connected_seat_blamed(kind, victims, step):
    assert not list(breaches(play(step, 3, Fault(kind, 2, victims=victims, step=step))))


@pytest.mark.parametrize("seed", range(12))
def test_news_of_who_hears_whom_changes_no_result_and_no_transcript(seed, monkeypatch):
    told = simulate.faulty_session(seed)
    take = Timeouts.take_heartbeat

    def take_no_news(timeouts, seat, heartbeat):
        take(timeouts, seat, replace(heartbeat, unreached=()))

    monkeypatch.setattr(Timeouts, "take_heartbeat", take_no_news)
    untold = simulate.faulty_session(seed)
    assert (told.games, told.transcripts) == (untold.games, untold.transcripts)


def test_the_simulation_finds_a_cut_off_seat_that_does_not_name_itself(monkeypatch):
    monkeypatch.setattr(Timeouts, "_is_within_wait", lambda self, moment, wait_ends: False)
    found = breaches(play(1, 3, Fault(Kind.CUT_LINKS, 2, round=2)))
    assert any("seat 2 does not name seat 2" in breach for breach in found)


def test_the_simulation_finds_the_far_end_of_a_cut_link_blamed(monkeypatch):
    def blame_the_silent(self, game, awaited):
        return CutOff(game.ending.about) if game.ending else None

    monkeypatch.setattr(Timeouts, "finding", blame_the_silent)
    found = breaches(play(1, 3, Fault(Kind.CUT_LINKS, 2, round=2, victims=frozenset({0}))))
    assert any("says that a connected seat was cut off" in breach for breach in found)


def test_the_simulation_finds_a_lie_shown_as_a_fact(monkeypatch):
    monkeypatch.setattr("tools.simulation.blame.ending_text", lambda *_: "Ana left the table.")
    found = breaches(play(1, 3, Fault(Kind.FALSE_ABORT, 2)))
    assert any("as that cheat's claim" in breach for breach in found)


def test_a_seed_repeats_its_session():
    assert simulate.faulty_session(7).transcripts == simulate.faulty_session(7).transcripts


@pytest.mark.parametrize("first", ["0", "50", "100"])
def test_random_faulty_sessions_show_no_disagreement_and_no_hang(first, capsys):
    assert simulate.main(["--first", first, "--count", "50"]) == 0, capsys.readouterr().out


def test_the_simulation_finds_a_hang_and_prints_its_seed(monkeypatch, capsys):
    never = Deadline(float("inf"), Reason.WITHHELD, None)
    monkeypatch.setattr(Timeouts, "first_deadline", lambda self, awaited: never)
    monkeypatch.setattr(simulate, "faulty_session", lambda seed: play(seed, 2, Fault(Kind.KILL, 1)))
    assert simulate.main(["--first", "41", "--count", "1"]) == 1
    printed = capsys.readouterr().out
    assert "Seed 41: seat 0 hangs" in printed and "--first 41 --count 1" in printed


def test_the_simulation_finds_a_disagreement(monkeypatch):
    rolls = iter([(1, 2, 3), (4, 5, 6)] * 50)
    monkeypatch.setattr(dice, "roll", lambda block: (next(rolls), ()))
    assert any("other rounds" in breach for breach in breaches(play(1, 2)))
