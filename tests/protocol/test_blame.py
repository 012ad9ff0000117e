"""Cheats are caught, and nothing that a cheat relays, replays or quotes frames an honest seat."""

import pytest
from msgspec.structs import replace

from lantern.protocol.canonical import encode
from lantern.protocol.charter import draw_up
from lantern.protocol.endings import authentic_evidence, judge
from lantern.protocol.keys import badge
from lantern.protocol.ledger import Ledger
from lantern.protocol.messages import (
    MESSAGE_LIMIT,
    Abort,
    Commit,
    Heartbeat,
    Lock,
    Proposal,
    Reveal,
    Signed,
    Withdrawal,
    sign,
)
from lantern.protocol.snapshot import Outcome, Player, Reason
from tools.simulation.table import HASH, LIMITS, SMALL, Table, holding

HEARTBEAT = encode(Heartbeat(None, 0, (), ()))
MALFORMED = {
    "empty": b"",
    "not-utf-8": b'{"type":"\xff"}',
    "not-an-object": b"[]",
    "nested": b'{"body":' + b"[" * 8000,
    "unknown-type": b'{"type":"hello"}',
    "unknown-field": HEARTBEAT[:-1] + b',"x":1}',
    "repeated-key": HEARTBEAT[:-1] + b',"step":0}',
    "spaced": HEARTBEAT.replace(b",", b", "),
    "float": HEARTBEAT.replace(b":0", b":0.0"),
    "oversized": HEARTBEAT + b" " * MESSAGE_LIMIT,
}


@pytest.mark.parametrize("data", MALFORMED.values(), ids=MALFORMED)
def test_a_malformed_message_ends_the_session_with_a_report(data):
    table = Table(2).settle()
    table.inject(1, 0, data)
    assert table.blame(0) == (Reason.INVALID_MESSAGE, 1, False)
    assert table.brief(table.game(0).ending.explanation) == (
        "ANA reports, without proof: “BO sent an invalid message.”"
    )
    assert table.screen(0) == "Your game reports: “BO sent an invalid message.”"


@pytest.mark.parametrize(
    "choices", [{"small": 110}, {"small": 15}, {"small": 0}, {"big": -10}, {"odd": 10}]
)
def test_an_illegal_draft_is_proven_even_if_it_was_committed_to(choices):
    table = Table(2).settle()
    table.act(0, "confirm", SMALL)
    sealed = Ledger(table.charter).commitment(1, 1, choices, HASH)
    table.inject(1, 0, Commit(table.id, 1, 1, sealed))
    table.inject(1, 0, replace(table.said(0, Lock)[0].body, seat=1))
    table.inject(1, 0, Reveal(table.id, 1, 1, choices, HASH))
    assert table.blame(0) == (Reason.FALSE_REVEAL, 1, True)


def test_copying_another_seats_commitment_and_reveal_does_not_work():
    table = Table(2).settle()
    table.act(0, "confirm", SMALL)
    for kind in (Commit, Lock, Reveal):
        table.inject(1, 0, replace(table.said(0, kind)[0].body, seat=1))
    assert table.blame(0) == (Reason.FALSE_REVEAL, 1, True)


def test_a_second_version_of_an_earlier_step_is_proven():
    table = Table(3).play(2)
    table.inject(2, 0, Commit(table.id, 2, 1, HASH))
    assert table.settle().blame(1) == (Reason.EQUIVOCATION, 2, True)


@pytest.mark.parametrize("twin", ["Bo", "Bo ", "B\u200do", "B\u043e"])
def test_a_cheat_with_a_look_alike_name_is_told_apart(twin):
    table = Table(3, names=("Ana", "Bo", twin)).play(1)
    table.inject(2, 0, Commit(table.id, 2, 1, HASH))
    assert f"(badge {badge(table.keys[2].public)})" in table.game(0).ending.explanation


def test_a_withholder_that_claims_to_be_stuck_is_still_named():
    table = Table(3).settle().confirm_all().settle(holding(Reveal, (1, 0), (1, 2)))
    table.blocked = {(1, 0), (1, 2)}
    for _ in range(10):
        table.inject(1, 0, Heartbeat(table.id, 2, (2,), ()))
        table.inject(1, 2, Heartbeat(table.id, 2, (0,), ()))
        table.wait(1, asleep={1})
    for seat in (0, 2):
        assert not table.blame(seat)[2]
        explanation = table.brief(table.game(seat).ending.explanation)
        assert "The round 1 reveal is missing from BO." in explanation
    assert table.screen(0) == "BO reports still waiting to hear from CY."


def split_commitments():
    """Cy gives Ana and Bo different commitments, and then says no more."""
    table = Table(3).settle()
    table.blocked = {(2, 0), (2, 1)}
    table.inject(2, 0, Commit(table.id, 2, 1, HASH))
    table.inject(2, 1, Commit(table.id, 2, 1, "6b" * 32))
    return table.confirm_all()


def test_two_commitments_are_proven_to_both_victims_and_neither_reveals():
    table = split_commitments().settle()
    assert table.blame(0) == table.blame(1) == (Reason.EQUIVOCATION, 2, True)
    assert not table.said(0, Reveal) and not table.said(1, Reveal)


def test_a_victim_who_hears_of_unequal_locks_before_it_sees_them_gives_all_the_proof():
    table = split_commitments().settle(holding(Lock, (0, 1)))
    [unexplained] = table.said(0, Abort)
    table.links[0, 1].clear()
    table.inject(0, 1, unexplained)
    assert table.settle().blame(0) == table.blame(1) == (Reason.EQUIVOCATION, 2, True)
    assert table.game(0).ending.reporter == 1


@pytest.mark.parametrize("leaves", [False, True])
def test_unequal_locks_accuse_nobody_if_the_proof_never_comes(leaves):
    table = split_commitments().settle(holding(Abort, (1, 0)))
    table.blocked.add((1, 0))
    if leaves:
        table.act(0, "leave", Reason.LEFT)
    assert table.wait(2).blame(0) == (Reason.EQUIVOCATION, None, False)
    assert len([m for m in table.said(0, Abort) if m.body.seat == 0]) == 1


def test_a_lock_that_misquotes_its_own_seats_commit_is_proven():
    table = Table(3).settle().confirm_all().settle(holding(Lock, (2, 0)))
    lock = table.said(2, Lock)[0].body
    table.inject(2, 0, replace(lock, commitments=(*lock.commitments[:2], HASH)))
    assert table.blame(0) == (Reason.EQUIVOCATION, 2, True)


def test_a_host_with_two_charters_gets_no_guest_accused():
    table = Table(3)
    table.links[0, 2].clear()
    table.inject(0, 2, Proposal(draw_up(table.players, [HASH, *table.nonces[1:]], LIMITS)))
    table.blocked = {(0, 1)}
    table.deliver(0, 1)
    table.deliver(0, 1)
    table.wait(1).inject(0, 1, Heartbeat(table.id, 0, (), ()))
    assert table.wait(9).blame(1) == (Reason.EQUIVOCATION, None, False)


@pytest.mark.parametrize("kind", [Commit, Lock, Reveal])
def test_relaying_an_honest_seats_message_counts_against_the_relay(kind):
    table = Table(3).play(1)
    table.inject(2, 0, table.said(1, kind)[0])
    assert table.settle().blame(0) == table.blame(1) == (Reason.INVALID_MESSAGE, 2, False)


@pytest.mark.parametrize(("seat", "about"), [(1, 1), (7, None), (2, 7)])
def test_an_abort_in_anothers_name_or_about_no_seat_counts_against_its_link(seat, about):
    table = Table(3).settle()
    table.inject(2, 0, Abort(table.id, seat, Reason.LEFT, about, ()))
    assert table.blame(0) == (Reason.INVALID_MESSAGE, 2, False)


@pytest.mark.parametrize("reason", [Reason.FALSE_REVEAL, Reason.EQUIVOCATION, Reason.LEFT])
def test_no_evidence_turns_an_accusation_of_an_honest_seat_into_proof(reason):
    earlier = Table(3, seed=1).play(5)
    future = Table(3).play(5)
    reveal = future.said(1, Reveal)[0]
    altered = Signed(replace(reveal.body, salt=HASH), reveal.signature)
    quotes = [*future.sent(1), *earlier.sent(1), altered, sign(future.keys[2], altered.body)]
    for start in range(0, len(quotes), 9):
        table = Table(3).play(1).confirm_all().settle(holding(Reveal, (1, 0)))
        table.inject(2, 0, Abort(table.id, 2, reason, 1, tuple(quotes[start : start + 9])))
        assert table.blame(0) == (reason, 1, False)
        assert table.screen(0).startswith("CY reports, without proof: “BO ")


def test_an_unsigned_withdrawal_can_only_speak_of_its_own_link():
    table = Table(3).settle()
    table.inject(2, 0, Withdrawal(table.nonces[1], Reason.LEFT, 1))
    assert table.game(0).outcome is Outcome.UNFINISHED
    table.inject(2, 0, Withdrawal(table.nonces[2], Reason.FALSE_REVEAL, 1))
    assert table.blame(0) == (Reason.NO_ANSWER, 2, False)


def test_a_withdrawal_cannot_have_a_seat_named_that_this_one_can_hear():
    table = Table(3).settle()
    table.inject(2, 0, Withdrawal(table.nonces[2], Reason.NO_ANSWER, 1))
    assert table.blame(0) == (Reason.NO_ANSWER, 2, False)


def test_nothing_is_proven_against_a_key_that_anyone_can_sign_for():
    table = Table(2)
    players = [table.players[0], Player("Bo", "01" + "00" * 31)]
    ledger = Ledger(draw_up(players, table.nonces, LIMITS))
    fits_all, session = "01" + "00" * 63, ledger.session
    two = tuple(Signed(Commit(session, 1, 1, each), fits_all) for each in (HASH, "6b" * 32))
    accusation = Abort(session, 0, Reason.EQUIVOCATION, 1, two)
    assert tuple(authentic_evidence(ledger, accusation)) == two
    assert not judge(ledger, accusation).proven
    assert not judge(ledger, Abort(session, 1, Reason.LEFT, 1, ())).proven


def test_the_largest_messages_still_fit_in_an_abort_as_evidence():
    table = Table(2).play(1)
    choices = {f"{n:016}": -(2**31) for n in range(50)}
    table.inject(1, 0, Reveal(table.id, 1, 1, choices, HASH))
    assert table.settle().blame(1) == (Reason.EQUIVOCATION, 1, True)
