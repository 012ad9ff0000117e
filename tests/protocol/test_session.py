"""A session among honest seats: the charter, the rounds and the end."""

from dataclasses import replace

import pytest

from lantern.protocol.canonical import encode
from lantern.protocol.charter import draw_up
from lantern.protocol.messages import (
    Abort,
    Accept,
    Commit,
    Heartbeat,
    Lock,
    Proposal,
    Receipt,
    Reveal,
    Withdrawal,
    parse,
)
from lantern.protocol.session import Session
from lantern.protocol.snapshot import CutOff, Game, Outcome, Player, Reason
from lantern.rules.draft import Draft
from tools.simulation.table import HASH, LIMITS, SMALL, Table, holding


@pytest.mark.parametrize("seats", [1, 2, 8])
def test_five_rounds_give_every_seat_the_same_result_and_transcript(seats):
    table = Table(seats).settle()
    assert table.game(0).points == (1000,) * seats
    table.play(5)
    assert {table.game(seat) for seat in table.seats} == {table.game(0)}
    assert table.game(0).outcome is Outcome.COMPLETE
    assert set(table.transcripts) == {table.transcripts[0]}
    assert table.transcripts[0].count(b"\n") == 17 * seats + 6
    assert table.sessions[0].wake_at is None


def test_confirming_seals_the_draft_for_good():
    table = Table(2).settle()
    table.act(0, "confirm", SMALL)
    assert not table.act(0, "confirm", Draft.of({"big": 100})).sends
    assert (table.snapshot(0).sealed, table.snapshot(0).can_confirm) == (SMALL, False)
    assert table.settle().snapshot(1).confirmed == (True, False)
    table.act(1, "confirm", Draft())
    assert table.settle().game(1).rounds[0].drafts == (SMALL, Draft())
    assert (table.snapshot(0).sealed, table.snapshot(0).confirmed) == (None, (False, False))


def test_a_seat_that_sits_out_still_contributes_to_the_dice():
    def first_round(salt):
        table = Table(2, salts=lambda seat: lambda size: bytes([salt * seat]) * size).settle()
        return table.confirm_all(Draft()).settle().game(0).rounds[0]

    assert first_round(1).points == (1000, 1000)
    assert first_round(1).digest != first_round(2).digest


def test_nothing_of_a_draft_leaves_its_seat_until_every_lock_is_held():
    table = Table(3).settle()
    table.act(0, "confirm", Draft.of({f"total-{n}": 10 for n in range(4, 14)}))
    table.act(1, "confirm", Draft())
    table.act(2, "confirm", Draft())
    assert len({len(encode(table.said(seat, Commit)[0])) for seat in table.seats}) == 1
    table.settle(holding(Lock, (2, 0)))
    assert not any(b"total" in encode(message) for message in table.sent(0))
    assert table.game(1).rounds == ()
    assert table.settle().said(0, Reveal)


def test_every_commit_has_a_fresh_salt():
    rounds = Table(2).play(5).game(0).rounds
    assert len({salt for played in rounds for salt in played.salts}) == 10


def test_an_accept_may_arrive_before_the_charter():
    table = Table(3)
    table.blocked = {(0, 2)}
    assert table.settle().game(2).session == ""
    table.blocked = set()
    assert table.play(5).game(2).outcome is Outcome.COMPLETE


@pytest.mark.parametrize("change", ["name", "key", "order", "fewer", "limits", "nonce", "sender"])
def test_a_seat_accepts_only_the_charter_that_its_lobby_showed(change):
    table = Table(3, propose=False)
    (ana, bo, cy), (a, b, c) = table.players, table.nonces
    players, nonces, limits = {
        "name": ([ana, bo, Player("Si", cy.key)], [a, b, c], LIMITS),
        "key": ([ana, bo, Player("Cy", HASH)], [a, b, c], LIMITS),
        "order": ([cy, bo, ana], [c, b, a], LIMITS),
        "fewer": ([ana, bo], [a, b], LIMITS),
        "limits": ([ana, bo, cy], [a, b, c], replace(LIMITS, confirm=5)),
        "nonce": ([ana, bo, cy], [a, c, b], LIMITS),
        "sender": ([ana, bo, cy], [a, b, c], LIMITS),
    }[change]
    sender = 2 if change == "sender" else 0
    table.inject(sender, 1, Proposal(draw_up(players, nonces, limits)))
    ending = table.game(1).ending
    assert (ending.reason, ending.about) == (Reason.INVALID_MESSAGE, sender)
    assert not table.said(1, Accept) and not table.transcripts[1]


def test_the_messages_of_an_earlier_session_are_dropped():
    earlier = Table(2, seed=1).play(2)
    earlier.act(0, "leave", Reason.LEFT)
    table = Table(2)
    for _ in range(6):
        for message in earlier.sent(0):
            table.inject(0, 1, message)
        table.confirm_all().settle()
    assert table.game(1).outcome is Outcome.COMPLETE


def test_a_seat_that_leaves_before_its_charter_comes_is_seen_to_at_once():
    table = Table(3)
    table.act(2, "leave", Reason.BACKGROUNDED)
    table.settle(lambda sender, to, message: to == 2)
    assert table.blame(0) == (Reason.BACKGROUNDED, 2, False)
    assert table.game(2).outcome is Outcome.ABORTED and not table.transcripts[2]


def test_a_seat_with_no_charter_that_only_saw_another_leave_is_not_said_to_have_left():
    table = Table(3)
    table.blocked = {(0, 1), (0, 2), (2, 0)}
    table.act(2, "leave", Reason.LEFT)
    assert table.settle().blame(0) == (Reason.NO_ANSWER, 1, False)


def test_an_abort_that_reaches_one_seat_reaches_all():
    table = Table(3).play(1)
    table.blocked = {(2, 0)}
    table.act(2, "leave", Reason.LEFT)
    assert table.settle().blame(0) == (Reason.LEFT, 2, True)
    assert table.brief(table.game(0).ending.explanation) == "CY left the table."
    assert table.game(0).ranks is None


@pytest.mark.parametrize("late", [Receipt, Reveal], ids=["in-turn", "early"])
@pytest.mark.parametrize("how", ["leave", "link_closed", "link_invalid", "garbage"])
def test_once_a_seats_receipt_is_held_its_leaving_changes_nothing(how, late):
    table = Table(3).play(4).confirm_all().settle(holding(late, (1, 0)))
    table.blocked = {(1, 0)}
    if how == "leave":
        table.inject(2, 0, Abort(table.id, 2, Reason.LEFT, 2, ()))
    elif how == "garbage":
        table.inject(2, 0, b"?")
    else:
        table.act(0, how, 2)
    table.wait(4, asleep={2})
    assert [quiet.seat for quiet in table.snapshot(0).quiet] == [1]
    table.blocked = set()
    assert table.settle().game(0).outcome is Outcome.COMPLETE


def test_there_is_no_result_until_the_last_receipt():
    table = Table(2).play(4).confirm_all().settle(holding(Receipt, (1, 0)))
    assert (len(table.game(0).rounds), table.game(0).ranks) == (5, None)
    table.act(0, "link_closed", 1)
    assert table.blame(0) == (Reason.NO_ANSWER, 1, False)
    assert table.game(1).outcome is Outcome.COMPLETE


@pytest.mark.parametrize("rounds", [2, 5], ids=["aborted", "complete"])
def test_an_ending_once_shown_is_final(rounds):
    table = Table(2).play(rounds)
    table.act(0, "leave", Reason.LEFT)
    shown, recorded, sent = table.snapshot(0), table.transcripts[0], len(table.sent(0))
    table.inject(1, 0, Abort(table.id, 1, Reason.FALSE_REVEAL, 0, ()))
    table.act(0, "link_closed", 1)
    table.act(0, "confirm", SMALL)
    table.act(0, "leave", Reason.CRASHED)
    table.now = 1000
    table.act(0, "tick")
    assert (table.snapshot(0), table.transcripts[0], len(table.sent(0))) == (shown, recorded, sent)


def test_receipts_that_a_third_seat_passes_on_finish_a_session_behind_a_cut_link():
    table = Table(3).play(4).confirm_all().settle(holding(Receipt, (0, 1), (1, 0)))
    receipts = table.sessions[2].conclusion.messages
    assert table.game(0).outcome is Outcome.UNFINISHED
    for seat in (0, 1):
        table.act(seat, "take_receipts", receipts)
    assert table.transcripts == [table.transcripts[2]] * 3
    assert table.game(0).outcome is table.game(1).outcome is Outcome.COMPLETE


def test_a_charter_that_is_not_tied_to_this_table_and_game_is_refused():
    table = Table(2, propose=False)
    table.sessions[1] = Session(
        table.keys[1], table.players, table.nonces[1], LIMITS, bytes, 0.0, host_nonce=HASH
    )
    table.act(0, "propose", table.nonces)
    ending = table.settle().game(1).ending
    assert (ending.reason, ending.about, table.transcripts[1]) == (Reason.INVALID_MESSAGE, 0, b"")


def test_a_snapshot_gives_its_seat_its_round_and_who_has_confirmed():
    def seen():
        snapshot = table.snapshot(1)
        return snapshot.me, snapshot.round, snapshot.confirmed, snapshot.can_confirm

    table = Table(2)
    assert seen() == (1, 1, (False, False), False)
    table.play(1)
    assert seen() == (1, 2, (False, False), True)
    table.confirm_all()
    for kind in Lock, Reveal:
        table.settle(holding(kind, (0, 1)))
        assert seen() == (1, 2, (True, True), False)
    table.play(3)
    assert seen() == (1, 5, (False, False), False)


def test_a_session_ends_with_the_signatures_that_ended_it():
    complete, aborted = Table(2).play(5), Table(2).play(1)
    assert aborted.sessions[0].conclusion is None
    aborted.act(1, "leave", Reason.LEFT)
    receipts = tuple(complete.said(seat, Receipt)[0] for seat in (0, 1))
    assert complete.sessions[0].conclusion == (complete.charter, receipts)
    abort = tuple(aborted.said(1, Abort))
    assert aborted.settle().sessions[0].conclusion == (aborted.charter, abort)
    assert aborted.game(0).ending.reporter == 1


@pytest.mark.parametrize("who", ["guest", "again", "other-nonce", "fewer"])
def test_only_the_host_proposes_and_only_once_and_with_its_own_nonce(who):
    table = Table(2, propose=who == "again")
    nonces = {"other-nonce": [HASH, HASH], "fewer": table.nonces[:1]}.get(who, table.nonces)
    why = "the charter is proposed once, by the host, with its own nonce"
    with pytest.raises(ValueError, match=f"^{why}$"):
        table.act(int(who == "guest"), "propose", nonces)


def test_a_charter_with_the_hosts_nonce_for_this_game_is_taken_and_a_repeat_is_harmless():
    table = Table(2, propose=False)
    terms = table.keys[1], table.players, table.nonces[1], LIMITS, bytes, 0.0
    table.sessions[1] = Session(*terms, host_nonce=table.nonces[0])
    table.act(0, "propose", table.nonces)
    table.settle().inject(0, 1, Proposal(table.charter))
    assert table.snapshot(1).can_confirm


def test_a_second_charter_is_refused():
    table = Table(2).settle()
    table.inject(0, 1, Proposal(draw_up(table.players, [HASH, table.nonces[1]], LIMITS)))
    assert table.blame(1) == (Reason.INVALID_MESSAGE, 0, False)


def test_an_accept_and_an_abort_that_both_come_before_the_charter_are_both_kept():
    table = Table(3)
    table.blocked = {(0, 2)}
    table.settle().act(1, "leave", Reason.LEFT)
    table.settle().deliver(0, 2)
    assert table.blame(2) == (Reason.LEFT, 1, True)
    assert [m.body.seat for m in table.sessions[2]._ledger.messages(0)] == [1, 2]


def test_receipts_that_are_passed_on_too_soon_or_are_false_change_nothing():
    whole = Table(3).play(5).sessions[0].conclusion.messages
    for table in Table(3, propose=False), Table(3).play(4):
        table.act(0, "take_receipts", whole)
        assert not table.sessions[0].ended and not table.said(0, Abort)
    table.confirm_all().settle(holding(Receipt, (1, 0)))
    table.act(0, "take_receipts", [table.signed(Receipt(table.id, 1, HASH, (0, 0, 0)))])
    assert not table.sessions[0].ended
    table.act(0, "link_closed", 1)
    table.act(0, "take_receipts", whole)
    assert table.blame(0) == (Reason.NO_ANSWER, 1, False)


def test_a_link_that_breaks_the_transports_rules_is_reported():
    table = Table(3).settle()
    table.act(0, "link_invalid", 2)
    assert table.blame(0) == (Reason.INVALID_MESSAGE, 2, False)


def test_heartbeats_say_where_a_seat_stands_and_are_marked_as_such():
    table = Table(3)
    [before] = table.act(1, "tick").sends
    table.play(1).cut(2).wait(3).act(1, "confirm", SMALL)
    table.now += 1
    [after] = table.act(1, "tick").sends
    assert (before.to, before.heartbeat) == ((0, 2), True)
    assert parse(before.data) == Heartbeat(None, 0, (0,), ())
    assert parse(after.data) == Heartbeat(table.id, 4, (0, 2), (2,))


def test_a_seat_alone_sends_nothing():
    assert Table(1).play(5).sent(0) == []


def test_a_seat_with_no_charter_shows_a_game_with_no_code():
    table = Table(2, propose=False)
    assert table.game(1) == Game("", "", tuple(table.players))


def test_several_seats_can_play_with_no_deadlines():
    table = Table(2, limits=None).play(12)
    assert [game.outcome for game in table.games] == [Outcome.COMPLETE] * 2


def test_another_sessions_heartbeat_says_nothing_of_who_is_lost():
    findings = []
    for is_other in False, True:
        table = Table(3).settle().cut(2, 0).wait(4)
        table.inject(1, 0, Heartbeat(HASH if is_other else table.id, 1, (0, 1, 2), (2,)))
        table.act(0, "tick")
        findings.append(table.snapshot(0).finding)
    assert findings[0] == CutOff(2, (1,)) != findings[1]


def test_a_seat_that_was_cut_off_does_not_name_the_peer_who_gave_up_on_it():
    table = Table(3).settle().cut(0).wait(5)
    table.inject(1, 0, Withdrawal(table.nonces[1], Reason.NO_ANSWER, 0))
    assert table.blame(0) == (Reason.NO_ANSWER, 0, False)
