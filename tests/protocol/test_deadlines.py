import pytest

from lantern.protocol.charter import Limits
from lantern.protocol.messages import Commit, Heartbeat, Lock, Receipt, Reveal
from lantern.protocol.snapshot import Outcome, Quiet, Reason
from tools.simulation.table import SMALL, Table, holding


def ends_after(table, seat, seconds, **options):
    table.wait(seconds - 0.25, **options)
    assert not table.sessions[seat].ended
    table.wait(0.25, **options)
    return table.blame(seat)


def withhold(table, kind, *links):
    """Loses what these links carry from that kind of message on, though heartbeats go on."""
    table.confirm_all().settle(holding(kind, *links))
    for link in links:
        table.links[link].clear()
    return table


@pytest.mark.parametrize(("rounds", "seconds"), [(0, 45), (1, 8 + 45)])
def test_a_seat_has_45_s_from_the_end_of_the_result_and_nothing_is_sent_for_it(rounds, seconds):
    table = Table(2).play(rounds)
    table.act(0, "confirm", SMALL)
    assert table.snapshot(1).deadline == seconds
    assert table.snapshot(1).result_until == (8 if rounds else None)
    assert ends_after(table, 0, seconds) == (Reason.MISSED_DEADLINE, 1, True)
    assert len(table.said(1, Commit)) == rounds


def test_a_confirm_after_the_deadline_is_too_late_even_before_the_next_tick():
    table = Table(2).settle().wait(44.75)
    table.now = 45.1
    table.act(0, "confirm", SMALL)
    assert not table.said(0, Commit)
    assert table.blame(0) == (Reason.MISSED_DEADLINE, 0, True)


def test_the_others_get_10_s_more_to_confirm():
    table = Table(2).settle()
    table.act(0, "confirm", SMALL)
    table.links[0, 1].clear()
    table.act(1, "confirm", SMALL)
    table.links[1, 0].clear()
    assert table.wait(45).snapshot(0).quiet == (Quiet(1, 55),)
    assert ends_after(table, 0, 10) == (Reason.MISSED_DEADLINE, 1, False)


def test_a_silent_seat_is_named_after_3_s_and_cleared_when_it_is_heard_again():
    table = Table(3).settle()
    assert table.wait(2.75, asleep={2}).snapshot(0).quiet == ()
    table.wait(0.25, asleep={2})
    assert table.snapshot(0).quiet == table.snapshot(1).quiet == (Quiet(2, 10),)
    assert table.wait(6, asleep={2}).wait(0.25).snapshot(0).quiet == ()
    assert table.play(5).game(2).outcome is Outcome.COMPLETE


def test_10_s_of_silence_ends_the_session():
    table = Table(3).settle()
    assert ends_after(table, 0, 10, asleep={2}) == (Reason.NO_ANSWER, 2, False)
    assert table.brief(table.game(0).ending.explanation) == (
        "ANA reports losing contact with CY. The cause may be at either end."
    )


def test_a_seat_that_was_frozen_blames_itself_and_not_its_silent_peers():
    table = Table(2).settle()
    table.now = 30
    table.act(0, "tick")
    assert table.blame(0) == (Reason.BACKGROUNDED, 0, True)


@pytest.mark.parametrize(("kind", "seconds"), [(Lock, 10), (Reveal, 10), (Receipt, 8)])
def test_a_withheld_step_is_counted_down_and_then_ends_the_session(kind, seconds):
    table = withhold(Table(3).play(4 if kind is Receipt else 1), kind, (2, 0))
    assert table.wait(3).snapshot(0).quiet == (Quiet(2, seconds),)
    assert ends_after(table, 0, seconds - 3)[:2] == (Reason.WITHHELD, 2)


@pytest.mark.parametrize("kind", [Commit, Lock, Reveal])
def test_the_seat_that_owes_a_message_is_named_and_not_the_one_stuck_behind_it(kind):
    table = withhold(Table(3).play(4), kind, (2, 1))
    assert table.wait(3).snapshot(0).quiet[0].seat == 2
    assert table.wait(7).blame(0) == (Reason.WITHHELD, 2, False)


def test_a_withholder_cannot_pass_the_blame_to_the_seat_that_it_talks_to():
    table = withhold(Table(2).settle(), Lock, (1, 0))
    table.blocked = {(1, 0)}
    for _ in range(10):
        table.inject(1, 0, Heartbeat(table.id, 1, (0, 7), ()))
        table.wait(1)
    assert table.blame(0) == (Reason.WITHHELD, 1, False)


def test_a_host_that_sends_no_charter_is_named():
    ending = Table(2, propose=False).wait(10).game(1).ending
    assert (ending.reason, ending.about) == (Reason.WITHHELD, 0)


def test_a_session_ends_after_10_minutes():
    # Five rounds at the usual deadlines are over sooner, so this table allows longer to confirm.
    table = Table(2, limits=Limits(confirm=1000)).settle()
    assert ends_after(table, 0, 600) == (Reason.SESSION_LIMIT, None, False)


def test_a_session_asks_to_be_woken_for_its_next_heartbeat_or_an_earlier_deadline():
    table = Table(2, limits=Limits(heartbeat=4, confirm=5)).settle()

    def beats_and_wakes(now):
        table.now = now
        return len(table.act(0, "tick").sends), table.sessions[0].wake_at

    assert [beats_and_wakes(now) for now in (0, 3.5, 4)] == [(1, 4), (0, 4), (1, 5)]


def test_a_step_is_not_warned_of_until_it_has_taken_3_s():
    table = withhold(Table(3).play(1), Lock, (2, 0))
    assert table.wait(2.75).snapshot(0).quiet == ()


def test_a_silent_seat_and_one_that_holds_a_step_up_are_both_warned_of():
    table = withhold(Table(4).play(1), Lock, (2, 0)).cut(0, 3)
    assert table.wait(3).snapshot(0).quiet == (Quiet(2, 10), Quiet(3, 10))


def test_an_ended_session_has_no_clock_and_no_warning():
    table = Table(3).play(1).cut(2).wait(4)
    table.act(0, "leave", Reason.LEFT)
    snapshot = table.snapshot(0)
    assert (snapshot.deadline, snapshot.result_until, snapshot.quiet) == (None, None, ())


def test_a_gap_of_10_s_is_not_yet_a_freeze():
    table = Table(2).settle()
    table.now = 10
    table.inject(1, 0, Heartbeat(table.id, 1, (), ()))
    assert not table.sessions[0].ended
