"""A session among honest seats: the charter, the rounds and the end."""

from dataclasses import replace

import pytest

from lantern.protocol.canonical import encode
from lantern.protocol.charter import draw_up
from lantern.protocol.messages import Abort, Accept, Commit, Lock, Proposal, Receipt, Reveal
from lantern.protocol.session import Session
from lantern.protocol.snapshot import Outcome, Player, Reason
from lantern.rules.draft import Draft
from tests.protocol.mesh import HASH, LIMITS, SMALL, Mesh, holding


@pytest.mark.parametrize("seats", [1, 2, 8])
def test_five_rounds_give_every_seat_the_same_result_and_transcript(seats):
    mesh = Mesh(seats).settle()
    assert mesh.game(0).points == (1000,) * seats
    mesh.play(5)
    assert {mesh.game(seat) for seat in mesh.seats} == {mesh.game(0)}
    assert mesh.game(0).outcome is Outcome.COMPLETE
    assert set(mesh.transcripts) == {mesh.transcripts[0]}
    assert mesh.transcripts[0].count(b"\n") == 17 * seats + 6
    assert mesh.sessions[0].wake_at is None


def test_confirming_seals_the_draft_for_good():
    mesh = Mesh(2).settle()
    mesh.act(0, "confirm", SMALL)
    assert not mesh.act(0, "confirm", Draft.of({"big": 100})).sends
    assert (mesh.snapshot(0).sealed, mesh.snapshot(0).can_confirm) == (SMALL, False)
    assert mesh.settle().snapshot(1).confirmed == (True, False)
    mesh.act(1, "confirm", Draft())
    assert mesh.settle().game(1).rounds[0].drafts == (SMALL, Draft())
    assert (mesh.snapshot(0).sealed, mesh.snapshot(0).confirmed) == (None, (False, False))


def test_a_seat_that_sits_out_still_contributes_to_the_dice():
    def first_round(salt):
        mesh = Mesh(2, salts=lambda seat: lambda size: bytes([salt * seat]) * size).settle()
        return mesh.confirm_all(Draft()).settle().game(0).rounds[0]

    assert first_round(1).points == (1000, 1000)
    assert first_round(1).digest != first_round(2).digest


def test_nothing_of_a_draft_leaves_its_seat_until_every_lock_is_held():
    mesh = Mesh(3).settle()
    mesh.act(0, "confirm", Draft.of({f"total-{n}": 10 for n in range(4, 14)}))
    mesh.act(1, "confirm", Draft())
    mesh.act(2, "confirm", Draft())
    assert len({len(encode(mesh.said(seat, Commit)[0])) for seat in mesh.seats}) == 1
    mesh.settle(holding(Lock, (2, 0)))
    assert not any(b"total" in encode(message) for message in mesh.sent[0])
    assert mesh.game(1).rounds == ()
    assert mesh.settle().said(0, Reveal)


def test_every_commit_has_a_fresh_salt():
    rounds = Mesh(2).play(5).game(0).rounds
    assert len({salt for played in rounds for salt in played.salts}) == 10


def test_an_accept_may_arrive_before_the_charter():
    mesh = Mesh(3)
    mesh.blocked = {(0, 2)}
    assert mesh.settle().game(2).session == ""
    mesh.blocked = set()
    assert mesh.play(5).game(2).outcome is Outcome.COMPLETE


@pytest.mark.parametrize("change", ["name", "key", "order", "fewer", "limits", "nonce", "sender"])
def test_a_seat_accepts_only_the_charter_that_its_lobby_showed(change):
    mesh = Mesh(3, propose=False)
    (ana, bo, cy), (a, b, c) = mesh.players, mesh.nonces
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
    mesh.inject(sender, 1, Proposal(draw_up(players, nonces, limits)))
    ending = mesh.game(1).ending
    assert (ending.reason, ending.about) == (Reason.INVALID_MESSAGE, sender)
    assert not mesh.said(1, Accept) and not mesh.transcripts[1]


def test_the_messages_of_an_earlier_session_are_dropped():
    earlier = Mesh(2, nonce="b").play(2)
    earlier.act(0, "leave", Reason.LEFT)
    mesh = Mesh(2)
    for _ in range(6):
        for message in earlier.sent[0]:
            mesh.inject(0, 1, message)
        mesh.confirm_all().settle()
    assert mesh.game(1).outcome is Outcome.COMPLETE


def test_a_seat_that_leaves_before_its_charter_comes_is_seen_to_at_once():
    mesh = Mesh(3)
    mesh.act(2, "leave", Reason.BACKGROUNDED)
    mesh.settle(lambda sender, to, message: to == 2)
    assert mesh.blame(0) == (Reason.BACKGROUNDED, 2, False)
    assert mesh.game(2).outcome is Outcome.ABORTED and not mesh.transcripts[2]


def test_a_seat_with_no_charter_that_only_saw_another_leave_is_not_said_to_have_left():
    mesh = Mesh(3)
    mesh.blocked = {(0, 1), (0, 2), (2, 0)}
    mesh.act(2, "leave", Reason.LEFT)
    assert mesh.settle().blame(0) == (Reason.NO_ANSWER, 1, False)


def test_an_abort_that_reaches_one_seat_reaches_all():
    mesh = Mesh(3).play(1)
    mesh.blocked = {(2, 0)}
    mesh.act(2, "leave", Reason.LEFT)
    assert mesh.settle().blame(0) == (Reason.LEFT, 2, True)
    assert mesh.brief(mesh.game(0).ending.explanation) == "CY left the table."
    assert mesh.game(0).ranks is None


@pytest.mark.parametrize("late", [Receipt, Reveal], ids=["in-turn", "early"])
@pytest.mark.parametrize("how", ["leave", "link_closed", "link_invalid", "garbage"])
def test_once_a_seats_receipt_is_held_its_leaving_changes_nothing(how, late):
    mesh = Mesh(3).play(4).confirm_all().settle(holding(late, (1, 0)))
    mesh.blocked = {(1, 0)}
    if how == "leave":
        mesh.inject(2, 0, Abort(mesh.id, 2, Reason.LEFT, 2, ()))
    elif how == "garbage":
        mesh.inject(2, 0, b"?")
    else:
        mesh.act(0, how, 2)
    mesh.wait(4, asleep={2})
    assert [quiet.seat for quiet in mesh.snapshot(0).quiet] == [1]
    mesh.blocked = set()
    assert mesh.settle().game(0).outcome is Outcome.COMPLETE


def test_there_is_no_result_until_the_last_receipt():
    mesh = Mesh(2).play(4).confirm_all().settle(holding(Receipt, (1, 0)))
    assert (len(mesh.game(0).rounds), mesh.game(0).ranks) == (5, None)
    mesh.act(0, "link_closed", 1)
    assert mesh.blame(0) == (Reason.NO_ANSWER, 1, False)
    assert mesh.game(1).outcome is Outcome.COMPLETE


@pytest.mark.parametrize("rounds", [2, 5], ids=["aborted", "complete"])
def test_an_ending_once_shown_is_final(rounds):
    mesh = Mesh(2).play(rounds)
    mesh.act(0, "leave", Reason.LEFT)
    shown, recorded, sent = mesh.snapshot(0), mesh.transcripts[0], len(mesh.sent[0])
    mesh.inject(1, 0, Abort(mesh.id, 1, Reason.FALSE_REVEAL, 0, ()))
    mesh.act(0, "link_closed", 1)
    mesh.act(0, "confirm", SMALL)
    mesh.act(0, "leave", Reason.CRASHED)
    mesh.now = 1000
    mesh.act(0, "tick")
    assert (mesh.snapshot(0), mesh.transcripts[0], len(mesh.sent[0])) == (shown, recorded, sent)


def test_receipts_that_a_third_seat_passes_on_finish_a_session_behind_a_cut_link():
    mesh = Mesh(3).play(4).confirm_all().settle(holding(Receipt, (0, 1), (1, 0)))
    receipts = mesh.sessions[2].conclusion.messages
    assert mesh.game(0).outcome is Outcome.UNFINISHED
    for seat in (0, 1):
        mesh.act(seat, "take_receipts", receipts)
    assert mesh.transcripts == [mesh.transcripts[2]] * 3
    assert mesh.game(0).outcome is mesh.game(1).outcome is Outcome.COMPLETE


def test_a_charter_that_is_not_tied_to_this_table_and_game_is_refused():
    mesh = Mesh(2, propose=False)
    mesh.sessions[1] = Session(
        mesh.keys[1], mesh.players, mesh.nonces[1], LIMITS, bytes, 0.0, host_nonce=HASH
    )
    mesh.act(0, "propose", mesh.nonces)
    ending = mesh.settle().game(1).ending
    assert (ending.reason, ending.about, mesh.transcripts[1]) == (Reason.INVALID_MESSAGE, 0, b"")
