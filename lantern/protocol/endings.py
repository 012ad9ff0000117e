"""What an abort establishes. Only a seat's own signatures prove a fault; all else is a report."""

from collections.abc import Iterator, Sequence

from lantern.protocol import explanations
from lantern.protocol.keys import is_weak
from lantern.protocol.ledger import Ledger, Violation
from lantern.protocol.messages import (
    RECEIPT_STEP,
    Abort,
    Commit,
    Lock,
    Move,
    Receipt,
    Reveal,
    Signed,
    due_at,
    step_of,
)
from lantern.protocol.snapshot import Ending, Game, Reason

OWN_REASONS = (Reason.LEFT, Reason.BACKGROUNDED, Reason.CRASHED, Reason.MISSED_DEADLINE)
"""The reasons for which a seat's abort about itself is an admission, and needs no evidence."""


def on_its_word(game: Game, reporter: int, reason: Reason, about: int | None) -> Ending:
    """An ending that rests on one seat's word, which settles it only if it is an admission."""
    if about == reporter and reason in OWN_REASONS and not is_weak(game.players[reporter].key):
        return Ending(reason, reporter, about, True, explanations.statement(game, reason, about))
    return Ending(reason, reporter, about, False, explanations.claim(game, reporter, reason, about))


def grounds(ledger: Ledger, me: int, bad: Signed) -> tuple[Reason, int | None, Sequence[Signed]]:
    """The reason, seat concerned and evidence for aborting over a move that the ledger refused."""
    move = bad.body
    if not isinstance(move, Lock):
        reason = Reason.FALSE_REVEAL if isinstance(move, Reveal) else Reason.INVALID_MESSAGE
        return reason, move.seat, [bad]
    # The lock's sender may be honest, and the victim of a third seat's two commitments. Only a
    # wrong entry for this seat, which committed once, rules that out.
    lied = move.commitments[me : me + 1] != (ledger.lock(me).commitments[me],)
    commits = ledger.messages(ledger.step - 1)
    return Reason.EQUIVOCATION, move.seat if lied else None, [*commits, bad]


def judge(ledger: Ledger, abort: Abort) -> Ending:
    """The ending that an authentic abort gives. Proof outranks whatever its sender claims."""
    game = ledger.game
    for reason, seat in _faults(ledger, abort):
        return Ending(reason, abort.seat, seat, True, explanations.proof(game, reason, seat))
    reporter, reason, about = abort.seat, abort.reason, abort.about
    is_redirected = reason is Reason.WITHHELD and due_at(ledger.step) is not Commit
    if is_redirected and about is not None and about not in ledger.awaited:
        # The report rests on the awaited seats' word that they are stuck, which may be a lie.
        explanation = explanations.held_up(game, reporter, about, ledger.step, ledger.awaited)
        return Ending(reason, reporter, about, False, explanation)
    return on_its_word(game, reporter, reason, about)


def authentic_evidence(ledger: Ledger, abort: Abort) -> Iterator[Signed]:
    for quoted in abort.evidence:
        try:
            ledger.authenticate(quoted)
        except Violation:
            continue
        yield quoted


def two_commits(ledger: Ledger, abort: Abort) -> tuple[Signed, Signed] | None:
    """One that this ledger holds, and another for that seat and round that the abort quotes."""
    for quoted in authentic_evidence(ledger, abort):
        commit = quoted.body
        held = ledger.held(step_of(commit), commit.seat) if isinstance(commit, Commit) else None
        if held and held.body != commit:
            return held, quoted
    return None


def _faults(ledger: Ledger, abort: Abort) -> Iterator[tuple[Reason, int]]:
    bodies = (quoted.body for quoted in authentic_evidence(ledger, abort))
    evidence = [body for body in bodies if not isinstance(body, Abort)]
    for move in evidence:
        # Anyone can sign for a weak key, so its signature proves nothing.
        can_prove = not is_weak(ledger.game.players[move.seat].key)
        if can_prove and (reason := _fault(ledger, move, evidence)):
            yield reason, move.seat


def _fault(ledger: Ledger, move: Move, evidence: Sequence[Move]) -> Reason | None:
    """What the move proves against its signer, alone or beside that seat's other messages."""
    step, seat = step_of(move), move.seat

    def versions(at: int) -> list[Move | Abort]:
        held = ledger.held(at, seat)
        quoted = [other for other in evidence if (step_of(other), other.seat) == (at, seat)]
        return [*quoted, held.body] if held else [*quoted]

    if isinstance(move, Reveal) and ledger.held(step - 2, seat):
        try:
            ledger.open(move)
        except Violation:
            return Reason.FALSE_REVEAL
    if isinstance(move, Receipt) and ledger.step == RECEIPT_STEP and move != ledger.receipt(seat):
        return Reason.INVALID_MESSAGE
    if any(other != move for other in versions(step)):
        return Reason.EQUIVOCATION
    if isinstance(move, Lock):
        own = move.commitments[seat : seat + 1]
        if any(isinstance(c, Commit) and own != (c.commitment,) for c in versions(step - 1)):
            return Reason.EQUIVOCATION
    return None
