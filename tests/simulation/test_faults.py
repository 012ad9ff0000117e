"""Each cause of an abort, alone, in an evening of one game. The referee watches every one."""

import pytest
from msgspec.structs import replace

from lantern.protocol.messages import RECEIPT_STEP
from lantern.protocol.snapshot import Outcome, Reason
from lantern.protocol.timeouts import Timeouts
from tests.transcript.agreement import agreed
from tools.simulation.evening import new_evening
from tools.simulation.faults import REASONS, START, SURVIVABLE, Fault, Kind

pytestmark = pytest.mark.slow

# Seconds from the opening of the faulty round. Any other fault is seen at once.
DEADLINES = {
    Kind.KILL: 10,
    Kind.POWER_CUT: 10,
    Kind.FREEZE: 10,
    Kind.SLEEP: 10,
    Kind.CUT_LINKS: 10,
    Kind.NEVER_CONFIRM: 8 + 45,
    Kind.SESSION_LIMIT: 22.5,
    Kind.WITHHOLD_ACCEPT: 10,
    Kind.WITHHOLD_COMMIT: 8 + 45 + 10,
    Kind.WITHHOLD_LOCK: 10,
    Kind.WITHHOLD_REVEAL: 10,
    Kind.WITHHOLD_RECEIPT: 8,
}
# A lock that misquotes a third seat could as well be that seat's fault, so only that seat knows.
NAMED = {Kind.SESSION_LIMIT: [None], Kind.FALSE_LOCK: [1, None]}
PROVEN = {Kind.LEAVE, Kind.BACKGROUND, Kind.CRASH, Kind.NEVER_CONFIRM}
PROVEN |= {Kind.FALSE_REVEAL, Kind.FALSE_RECEIPT, Kind.TWO_COMMITMENTS}


def play(seed, seats, *faults):
    with new_evening(seed, seats) as evening:
        played = evening.play_one(*faults)
    return played, evening.stored.transcripts


def outcomes(played):
    return [game.outcome for _, game in sorted(played.games.items())]


@pytest.mark.parametrize("seats", [2, 8])
@pytest.mark.parametrize("kind", [kind for kind in Kind if REASONS.get(kind)])
def test_each_fault_ends_every_other_seat_in_time_for_the_right_reason(kind, seats):
    played, transcripts = play(seats, seats, Fault(kind, seat=1, round=3))
    began = max(played.opened.values())
    for number in set(range(seats)) - {1}:
        game = played.games[number]
        assert (game.outcome, game.ranks) == (Outcome.ABORTED, None)
        assert game.ending.reason is REASONS[kind]
        assert game.ending.about in NAMED.get(kind, [1])
        assert game.ending.proven == (kind in PROVEN)
        assert played.ended[number] <= began + DEADLINES.get(kind, 0) + 3
    assert set(map(agreed, set(transcripts.values()))) == {3}


@pytest.mark.parametrize("kind", [kind for kind in Kind if kind not in REASONS])
def test_both_verifiers_accept_what_any_other_fault_leaves(kind):
    _, transcripts = play(1, 3, Fault(kind, seat=1, round=3))
    assert transcripts and set(map(agreed, set(transcripts.values()))) <= {0, 3}


@pytest.mark.parametrize("seed", range(12))
def test_a_second_commitment_shown_to_one_seat_is_proven_on_every_seat(seed):
    played, _ = play(seed, 8, Fault(Kind.TWO_COMMITMENTS, seat=7, victims=frozenset({seed % 7})))
    endings = (played.games[seat].ending for seat in range(7))
    assert {(ending.about, ending.proven) for ending in endings} == {(7, True)}


def test_one_cut_link_ends_the_seats_that_still_hear_everyone():
    played, _ = play(1, 4, Fault(Kind.CUT_LINKS, seat=1, round=2, victims=frozenset({2})))
    for seat, game in played.games.items():
        assert game.ending.reason in (Reason.NO_ANSWER, Reason.WITHHELD)
        assert game.ending.about in (1, 2)
        assert played.ended[seat] <= played.opened[2] + 10 + 2


@pytest.mark.parametrize("kind", sorted(SURVIVABLE))
def test_a_5_s_outage_a_full_disk_and_repeated_messages_are_survived(kind):
    played, transcripts = play(1, 4, Fault(kind, seat=1, round=2, delay=0.05))
    assert outcomes(played) == [Outcome.COMPLETE] * 4
    assert len(set(transcripts.values())) == 1


def test_a_receipt_that_reaches_only_some_seats_is_passed_on_to_the_rest():
    played, _ = play(1, 3, Fault(Kind.WITHHOLD_RECEIPT, seat=2, victims=frozenset({0})))
    assert outcomes(played) == [Outcome.COMPLETE] * 3


@pytest.mark.parametrize("step", range(START, RECEIPT_STEP + 1))
@pytest.mark.parametrize("victims", [None, frozenset({0})], ids=["seat", "link"])
@pytest.mark.parametrize("kind", [Kind.CUT_LINKS, Kind.DROP_OUT, Kind.SLOW_LINKS])
def test_trouble_on_the_links_at_any_step_gets_no_connected_seat_blamed(kind, victims, step):
    played, _ = play(step, 3, Fault(kind, 2, victims=victims, step=step))
    assert not any(game.ending and game.ending.proven for game in played.games.values())


@pytest.mark.parametrize("kind", [Kind.CUT_LINKS, Kind.CUT_INWARD, Kind.FALSE_EXCUSE, Kind.KILL])
def test_news_of_who_hears_whom_changes_no_result_and_no_transcript(kind, monkeypatch):
    fault, take = Fault(kind, 2, round=2, victims=frozenset({0})), Timeouts.take_heartbeat
    told, told_files = play(1, 4, fault)

    def take_no_news(timeouts, seat, heartbeat):
        take(timeouts, seat, replace(heartbeat, unreached=()))

    monkeypatch.setattr(Timeouts, "take_heartbeat", take_no_news)
    monkeypatch.setattr("tools.simulation.referee.injustices", lambda truth, snapshot: [])
    untold, untold_files = play(1, 4, fault)
    assert (told.games, told_files) == (untold.games, untold_files)
