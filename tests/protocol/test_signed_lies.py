"""A seat in play is sent any message of the right shape, signed by a cheat, at any step."""

import pytest
from hypothesis import event, given
from hypothesis import strategies as st
from msgspec.structs import replace

from lantern.protocol.messages import (
    RECEIPT_STEP,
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
    due_at,
    round_at,
    sign,
    step_of,
)
from lantern.protocol.snapshot import Outcome, Reason
from lantern.transcript.verify import check_bytes
from tests.fuzzing import examples, picker
from tools.simulation.table import HASH, Table

KINDS = ("move", "withdrawal", "abort", "heartbeat", "proposal")


def play_until(table, cheat, step):
    """Plays on until the cheat's messages for that step are all that is missing."""

    def hold(sender, to, message):
        return sender == cheat and isinstance(message, Signed) and step_of(message.body) >= step

    table.settle(hold)
    for _ in range((step + 2) // 3):
        table.confirm_all().settle(hold)


def false_move(pick, table, cheat, step):
    step = min(max(step + pick(0, 0, 0, 1, -1, 2), 0), RECEIPT_STEP)
    due, number = due_at(step), round_at(step)
    commits = [m.body for seat in table.seats for m in table.said(seat, Commit)[-1:]]
    hashes = [commit.commitment for commit in commits]
    if due is Commit:
        return Commit(table.id, cheat, number, pick(HASH, *hashes))
    if due is Lock:
        listed = tuple(pick(each, each, HASH) for each in hashes)
        return Lock(table.id, cheat, number, pick((), listed, listed, listed[:1], listed * 2))
    if due is Reveal:
        salts = [m.body.salt for seat in table.seats for m in table.said(seat, Reveal)[-1:]]
        choices = pick({"small": 10}, {}, {"triple-1": 100}, {"small": -10}, {"none": 10})
        return Reveal(table.id, cheat, number, choices, pick(HASH, *salts))
    if due is Receipt:
        chain = pick(HASH, *(m.body.chain for m in table.said(cheat, Receipt)))
        return Receipt(table.id, cheat, chain, pick(table.game(cheat).points, (), (2**31 - 1,) * 3))
    return Accept(pick(table.id, HASH), cheat)


def lie(kind, pick, table, cheat, step):
    def anyone():
        return pick(*table.seats, 7)

    match kind:
        case "move":
            return false_move(pick, table, cheat, step)
        case "abort":
            said = [
                m for seat in table.seats for m in table.sent(seat)[-3:] if isinstance(m, Signed)
            ]
            moves = [m for m in said if not isinstance(m.body, Abort)]
            own = sign(table.keys[cheat], false_move(pick, table, cheat, step))
            evidence = tuple(pick(own, *moves) for _ in range(pick(0, 1, 3, 9)))
            reason = pick(Reason.LEFT, Reason.EQUIVOCATION, pick(*Reason))
            return Abort(table.id, cheat, reason, pick((cheat + 1) % 3, None, anyone()), evidence)
        case "heartbeat":
            claimed = pick(max(step - 1, 0), step, RECEIPT_STEP)
            return Heartbeat(pick(table.id, None), claimed, (anyone(),), (anyone(), anyone()))
        case "withdrawal":
            return Withdrawal(table.nonces[cheat], pick(*Reason), pick(anyone(), None))
    return Proposal(replace(table.charter, seats=table.charter.seats[:: pick(1, -1)], limits=None))


@pytest.mark.parametrize("first", ["move", "abort", "heartbeat"])
@examples(35)
@given(data=st.data(), cheat=st.integers(0, 2), step=st.integers(0, RECEIPT_STEP))
def test_no_signed_lie_splits_frames_or_hangs_the_honest_seats(first, data, cheat, step):
    pick, table = picker(data), Table(3)
    honest = [seat for seat in table.seats if seat != cheat]
    play_until(table, cheat, step)
    for kind in first, *(pick(*KINDS) for _ in range(pick(0, 1, 3))):
        table.inject(cheat, pick(*honest), lie(kind, pick, table, cheat, step))
        if waiting := table.waiting():
            table.deliver(*pick(*waiting))
    table.settle().cut(cheat)
    for _ in range(11):
        if not all(table.sessions[seat].ended for seat in honest):
            table.wait(1)
            for seat in honest:
                table.screen(seat)
    games = [table.game(seat) for seat in honest]
    assert all(one == other for one, other in zip(*(g.rounds for g in games), strict=False))
    for seat, game in zip(honest, games, strict=True):
        event("an ending", game.ending.reason.value if game.ending else "none")
        assert game.outcome is not Outcome.UNFINISHED
        assert not (game.ending and game.ending.proven) or game.ending.about == cheat
        if game.session:
            verdict = check_bytes(table.transcripts[seat])
            assert (verdict.failure, verdict.game) == (None, game)
