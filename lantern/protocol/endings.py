"""What an abort establishes. Only a seat's own signatures prove a fault; all else is a report."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from lantern.protocol.keys import badge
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
    step_name,
    step_of,
)
from lantern.protocol.names import harmless
from lantern.protocol.snapshot import Ending, Player, Reason

OWN_REASONS = (Reason.LEFT, Reason.BACKGROUNDED, Reason.CRASHED, Reason.MISSED_DEADLINE)
"""The reasons for which a seat's abort about itself is an admission, and needs no evidence."""

_WHAT_HAPPENED = {
    Reason.LEFT: "{} left the table",
    Reason.BACKGROUNDED: "{}’s window was minimised or hidden, or the machine slept",
    Reason.CRASHED: "{}’s game stopped with an unexpected error",
    Reason.MISSED_DEADLINE: "{} did not confirm in time",
    Reason.NO_ANSWER: "no answer came from {}",
    Reason.WITHHELD: "a message that {} owed did not arrive",
    Reason.INVALID_MESSAGE: "{} sent an invalid message",
    Reason.FALSE_REVEAL: "{} revealed choices that were illegal or not the committed ones",
    Reason.EQUIVOCATION: "{} gave two different versions of one step",
    Reason.SESSION_LIMIT: "the session reached its time limit",
}


def seat_label(players: Sequence[Player], seat: int) -> str:
    """The seat's harmless name, with its badge if another seat has the same."""
    names = [harmless(player.name) for player in players]
    if names.count(names[seat]) > 1:
        return f"{names[seat]} ({badge(players[seat].key)})"
    return names[seat]


def report(players: Sequence[Player], reporter: int, reason: Reason, about: int | None) -> Ending:
    """An ending that rests on one seat's word, which settles it only if it speaks of itself."""
    subject = "a seat" if about is None else seat_label(players, about)
    what = _WHAT_HAPPENED[reason].format(subject)
    if about == reporter and reason in OWN_REASONS:
        return Ending(reason, reporter, about, True, f"{what}.")
    explanation = f"{seat_label(players, reporter)} reports that {what}."
    if reason is Reason.NO_ANSWER:
        explanation = f"{seat_label(players, reporter)} reports no answer from {subject}."
    return Ending(reason, reporter, about, False, explanation)


def complaint(ledger: Ledger, me: int, bad: Signed) -> tuple[Reason, int | None, Sequence[Signed]]:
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
    players = ledger.game.players
    for reason, seat in _faults(ledger, abort):
        # Never by name alone: a cheat can pick one that looks like an honest seat's.
        name, key = harmless(players[seat].name), players[seat].key
        what = _WHAT_HAPPENED[reason].format(f"{name} (seat {seat}, badge {badge(key)})")
        return Ending(reason, abort.seat, seat, True, f"{what}. Their own signature proves it.")
    ending = report(players, abort.seat, abort.reason, abort.about)
    redirected = abort.reason is Reason.WITHHELD and abort.about not in ledger.awaited
    if redirected and due_at(ledger.step) is not Commit:
        # The report rests on the awaited seats' word that they are stuck, which may be a lie.
        names = ", ".join(seat_label(players, seat) for seat in ledger.awaited)
        missing = f"The {step_name(ledger.step)} is missing from {names}."
        return replace(ending, explanation=f"{ending.explanation} {missing}")
    return ending


def authentic_evidence(ledger: Ledger, abort: Abort) -> Iterator[Signed]:
    for quoted in abort.evidence:
        try:
            ledger.authenticate(quoted)
        except Violation:
            continue
        yield quoted


def _faults(ledger: Ledger, abort: Abort) -> Iterator[tuple[Reason, int]]:
    bodies = (quoted.body for quoted in authentic_evidence(ledger, abort))
    evidence = [body for body in bodies if not isinstance(body, Abort)]
    for move in evidence:
        if reason := _fault(ledger, move, evidence):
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
