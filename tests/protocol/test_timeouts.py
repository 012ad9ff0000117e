"""What seat 0 of four makes of heartbeats, in the lock step of round 1."""

import pytest

from lantern.protocol.charter import Limits
from lantern.protocol.messages import Heartbeat
from lantern.protocol.snapshot import (
    CutOff,
    Ending,
    Game,
    LostContact,
    Outcome,
    Quiet,
    Reason,
    Stuck,
)
from lantern.protocol.timeouts import Deadline, Timeouts

SESSION, COMMIT, LOCK = "5a" * 32, 1, 2
IN_PLAY = Game(SESSION, "", ())


def at(seconds, step=LOCK, silent=(), **beats):
    """Every peer but the silent ones has just been heard. `bo` is seat 1's heartbeat, and so on."""
    timeouts = Timeouts(Limits(), 0, (1, 2, 3), 0)
    timeouts.begin(step)
    timeouts.advance(seconds)
    for seat, name in enumerate(("bo", "cy", "di"), 1):
        if seat not in silent:
            timeouts.hear(seat)
        if name in beats:
            timeouts.take_heartbeat(seat, beats[name])
    timeouts._cut_off.clear()  # Its jump in time is no outage.
    timeouts.note_outages()
    return timeouts


def behind(*awaiting):
    return Heartbeat(SESSION, COMMIT, awaiting, ())


def lacking(*unreached):
    return Heartbeat(SESSION, LOCK, (), unreached)


def ended(reason, about, proven=False):
    return Game(SESSION, "", (), (), Outcome.ABORTED, Ending(reason, 1, about, proven, ""))


def named(timeouts, *awaited):
    return [quiet.seat for quiet in timeouts.quiet(awaited)]


@pytest.mark.parametrize(
    ("heartbeat", "silent", "seats"),
    [
        (behind(2), (), [2]),
        (behind(2, 1, 7), (), [2]),
        (behind(2, 0), (), [1]),
        (behind(2), (1,), [1]),
        (behind(), (), [1]),
        (Heartbeat(SESSION, LOCK, (2,), ()), (), [1]),
    ],
)
def test_a_seat_that_is_heard_and_stuck_behind_a_third_passes_the_wait_on(heartbeat, silent, seats):
    assert named(at(4, silent=silent, bo=heartbeat), 1) == seats


def test_nobody_is_stuck_for_as_long_as_it_takes_to_confirm():
    assert named(at(46, COMMIT, bo=Heartbeat(SESSION, 0, (2,), ())), 1) == [1]


def test_a_seat_with_no_charter_is_a_step_behind_those_that_have_accepted():
    assert named(at(4, 0, bo=Heartbeat(None, 0, (2,), ())), 1) == [2]


def test_a_heartbeat_that_was_overtaken_by_a_later_one_is_not_believed():
    timeouts = at(4, bo=lacking())
    timeouts.take_heartbeat(1, behind(2))
    assert named(timeouts, 1) == [1]


def test_of_the_seats_that_owe_one_that_lacks_this_seats_message_is_named_first():
    assert at(4, cy=behind(0)).first_deadline((1, 2)) == Deadline(10, Reason.WITHHELD, 2)
    assert at(4).first_deadline((2, 1)) == Deadline(10, Reason.WITHHELD, 1)


def test_a_peer_counts_as_unreached_once_it_has_lacked_a_message_for_3_s():
    assert [at(seconds, bo=behind(0)).unreached for seconds in (2.9, 3)] == [set(), {1}]


def test_only_peers_that_are_heard_and_still_needed_are_witnesses():
    told = dict.fromkeys(("bo", "cy"), lacking(3)) | {"di": lacking()}
    assert at(4, silent=(3,), **told).finding(IN_PLAY, ()) == CutOff(3, (1, 2))
    timeouts = at(4, silent=(3,), bo=lacking(3), cy=lacking())
    assert timeouts.finding(IN_PLAY, ()) == LostContact(0, 3)
    timeouts.release(2)
    timeouts.note_outages()
    assert timeouts.finding(IN_PLAY, ()) == CutOff(3, (1,))


def test_the_seat_that_is_waited_for_is_explained_by_whoever_is_stuck_behind_it():
    assert at(4, bo=behind(2)).finding(IN_PLAY, (1,)) == Stuck(1, 2)


def test_a_late_message_is_put_down_to_a_seat_that_was_cut_off_but_a_proven_fault_is_not():
    timeouts = at(4, silent=(3,), bo=lacking(3), cy=lacking(3))
    assert timeouts.finding(ended(Reason.WITHHELD, 1), ()) == CutOff(3, (1, 2))
    assert timeouts.finding(ended(Reason.MISSED_DEADLINE, 1, proven=True), ()) is None


@pytest.mark.parametrize(("later", "finding"), [(13.9, LostContact(1, 2)), (14, None)])
def test_lost_contact_explains_a_wait_for_10_s(later, finding):
    timeouts = at(4, bo=lacking(2))
    timeouts.now = later
    assert timeouts.finding(ended(Reason.WITHHELD, 2), ()) == finding


def test_the_clocks_run_from_the_start_of_the_session():
    timeouts = Timeouts(Limits(session=5), 0, (1,), 100)
    assert (timeouts.next_heartbeat, timeouts.confirm_by) == (100, None)
    assert timeouts.first_deadline(()) == Deadline(105, Reason.SESSION_LIMIT, None)
    timeouts.advance(103)
    timeouts.hear(1)
    assert timeouts.quiet((1,)) == (Quiet(1, 110),)


def test_a_peer_that_is_heard_but_hears_nobody_is_cut_off():
    timeouts = at(4, bo=behind(0, 2, 3), cy=lacking(1), di=lacking(1))
    assert timeouts.finding(IN_PLAY, [1]) == CutOff(1, (2, 3))


def test_a_seat_that_fell_silent_within_the_step_gave_no_answer_and_withheld_nothing():
    timeouts = at(1)
    for seconds in 3, 5:
        timeouts.advance(seconds)
        timeouts.hear(2)
        timeouts.hear(3)
    assert timeouts.first_deadline([1]) == Deadline(10, Reason.NO_ANSWER, 1)


def test_a_seat_that_withholds_until_the_sessions_limit_is_still_named():
    timeouts = Timeouts(Limits(session=10), 0, (1,), 0)
    timeouts.begin(LOCK)
    timeouts.advance(9)
    timeouts.hear(1)
    assert timeouts.first_deadline([1]) == Deadline(10, Reason.WITHHELD, 1)


@pytest.mark.parametrize(("lost", "is_named"), [((3,), True), ((2, 3), False)])
def test_a_witness_who_has_lost_several_seats_shows_a_split_and_not_a_drop_out(lost, is_named):
    timeouts = at(4, silent=(3,), bo=lacking(*lost))
    assert (timeouts.finding(IN_PLAY, [3]) == CutOff(3, (1,))) is is_named
