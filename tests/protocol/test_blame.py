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
    Accept,
    Commit,
    Heartbeat,
    Lock,
    Proposal,
    Receipt,
    Reveal,
    Signed,
    Withdrawal,
    sign,
)
from lantern.protocol.snapshot import Outcome, Player, Reason
from tools.simulation.faults import Fault, Kind
from tools.simulation.table import HASH, LIMITS, SMALL, Table, holding, play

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
    assert own_abort(table, 1)[:2] == (Reason.EQUIVOCATION, 2)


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


def own_abort(table, seat=0):
    """What the seat signed, apart from what its evidence proves."""
    [abort] = (m.body for m in table.said(seat, Abort) if m.body.seat == seat)
    return abort.reason, abort.about, abort.evidence


def test_a_proof_says_whose_signature_it_is():
    table = play(1, 2, Fault(Kind.FALSE_REVEAL, 1))
    assert own_abort(table)[:2] == (Reason.FALSE_REVEAL, 1)
    assert table.screen(0) == (
        "BO revealed choices that were illegal or not the committed ones. "
        "Their own signature proves it."
    )


def test_a_false_receipt_is_proven_and_a_true_one_that_is_quoted_is_not():
    table = play(1, 2, Fault(Kind.FALSE_RECEIPT, 1))
    assert own_abort(table)[:2] == (Reason.INVALID_MESSAGE, 1)
    assert table.blame(0) == (Reason.INVALID_MESSAGE, 1, True)
    table = Table(3).play(4).confirm_all().settle(holding(Receipt, (1, 0), (2, 0)))
    table.inject(2, 0, Abort(table.id, 2, Reason.INVALID_MESSAGE, 1, (*table.said(1, Receipt),)))
    assert table.blame(0) == (Reason.INVALID_MESSAGE, 1, False)


@pytest.mark.parametrize("misquoted", [0, 1])
def test_a_lock_names_its_sender_only_if_it_misquotes_the_seat_that_reads_it(misquoted):
    table = Table(3).settle().confirm_all().settle(holding(Lock, (2, 0)))
    listed = list(table.said(2, Lock)[0].body.commitments)
    listed[misquoted] = HASH
    table.inject(2, 0, Lock(table.id, 2, 1, tuple(listed)))
    assert own_abort(table)[:2] == (Reason.EQUIVOCATION, None if misquoted else 2)


def test_a_false_reveal_is_proven_as_soon_as_its_commit_is_held_and_whatever_else_is_quoted():
    table = Table(3).settle()
    table.act(2, "confirm", SMALL)
    forged = Signed(Commit(table.id, 1, 1, HASH), HASH * 2)
    false = table.signed(Reveal(table.id, 2, 1, {}, HASH))
    table.settle().inject(1, 0, Abort(table.id, 1, Reason.LEFT, 1, (forged, false)))
    assert table.blame(0) == (Reason.FALSE_REVEAL, 2, True)


def test_a_reveal_that_is_quoted_before_its_commit_is_held_proves_nothing():
    table = Table(3).settle()
    early = table.signed(Reveal(table.id, 2, 1, {}, HASH))
    table.inject(1, 0, Abort(table.id, 1, Reason.FALSE_REVEAL, 2, (early,)))
    assert table.blame(0) == (Reason.FALSE_REVEAL, 2, False)


@pytest.mark.parametrize("kind", ["forged", "relayed", "out-of-turn"])
def test_an_invalid_message_is_quoted_in_the_abort(kind):
    table = Table(3).settle()
    bad = {
        "forged": Signed(Commit(table.id, 2, 1, HASH), HASH * 2),
        "relayed": table.signed(Commit(table.id, 1, 1, HASH)),
        "out-of-turn": table.signed(Reveal(table.id, 2, 1, {}, HASH)),
    }[kind]
    table.inject(2, 0, bad)
    assert own_abort(table) == (Reason.INVALID_MESSAGE, 2, (bad,))


def test_two_versions_of_a_message_that_came_early_are_proven_and_a_repeat_is_not():
    table = Table(3).settle()
    one, other = (table.signed(Lock(table.id, 2, 1, listed)) for listed in ((), (HASH,)))
    for message in one, one, Commit(table.id, 2, 1, HASH):
        table.inject(2, 0, message)
    assert not table.sessions[0].ended
    table.inject(2, 0, other)
    assert own_abort(table) == (Reason.EQUIVOCATION, 2, (one, other))


def test_a_receipt_releases_no_seat_that_still_owes_its_reveal():
    table = Table(2).play(4).confirm_all().settle(holding(Reveal, (1, 0)))
    table.inject(1, 0, Receipt(table.id, 1, HASH, ()))
    table.act(0, "link_closed", 1)
    assert table.blame(0) == (Reason.NO_ANSWER, 1, False)


def in_dispute():
    table = split_commitments().settle(holding(Abort, (1, 0), (0, 1)))
    return table.cut(0)


def test_a_seat_in_dispute_waits_2_s_for_proof_and_confirms_nothing():
    table = in_dispute().wait(1.5)
    assert (table.sessions[0].wake_at, table.snapshot(0).can_confirm) == (1.75, False)
    table.now = 1.9
    table.act(0, "tick")
    assert table.sessions[0].wake_at == 2
    assert table.wait(0.25).sessions[0].ended


@pytest.mark.parametrize(
    ("reason", "about", "kept"),
    [(Reason.EQUIVOCATION, 2, True), (Reason.EQUIVOCATION, None, False), (Reason.LEFT, 2, False)],
)
def test_a_dispute_with_no_proof_ends_on_a_report_of_two_versions_that_names_a_seat(
    reason, about, kept
):
    table = in_dispute()
    table.inject(1, 0, Abort(table.id, 1, reason, about, ()))
    assert not table.sessions[0].ended
    assert table.wait(2).blame(0) == (Reason.EQUIVOCATION, 2 if kept else None, False)
    assert table.game(0).ending.reporter == int(kept)


def test_a_report_of_waiting_for_a_seat_that_owes_this_one_nothing_says_who_does():
    def explained(reason, about):
        table = Table(3).settle().confirm_all().settle(holding(Lock, (2, 0)))
        table.inject(2, 0, Abort(table.id, 2, reason, about, ()))
        return table.brief(table.game(0).ending.explanation)

    assert explained(Reason.WITHHELD, 1) == (
        "CY reports that play was waiting for BO. The round 1 lock is missing from CY."
    )
    assert explained(Reason.CRASHED, 1).startswith("CY reports, without proof")
    assert explained(Reason.WITHHELD, 2).startswith("CY reports, without proof")


def test_another_sessions_accept_is_remembered_through_its_other_messages():
    table = Table(2)
    table.links[0, 1].pop()
    table.settle().blocked = {(0, 1)}
    for body in Accept(HASH, 0), Commit(HASH, 0, 1, HASH):
        table.inject(0, 1, body)
    for _ in range(10):
        table.inject(0, 1, Heartbeat(table.id, 0, (), ()))
        table.wait(1, asleep={0})
    assert table.blame(1) == (Reason.EQUIVOCATION, None, False)


def test_a_proof_that_needs_no_second_seat_stays_its_reporters():
    table = Table(3).play(1)
    other = table.signed(Lock(table.id, 2, 1, (HASH,) * 3))
    table.inject(1, 0, Abort(table.id, 1, Reason.EQUIVOCATION, None, (other,)))
    assert table.blame(0) == (Reason.EQUIVOCATION, 2, True)
    assert table.game(0).ending.reporter == 1


def test_of_two_false_reveals_that_came_early_the_first_ends_the_game():
    lock, reveals = holding(Lock, (3, 0)), holding(Reveal, (1, 0), (2, 0))
    table = Table(4).settle().confirm_all().settle(lambda *sent: lock(*sent) or reveals(*sent))
    for seat in 1, 2:
        table.inject(seat, 0, Reveal(table.id, seat, 1, {"big": 10}, HASH))
    table.deliver(3, 0)
    assert table.blame(0) == (Reason.FALSE_REVEAL, 1, True)
    assert len(table.said(0, Abort)) == 1
