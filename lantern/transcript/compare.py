"""Whether two seats' transcripts of one session tell the same story."""

from dataclasses import dataclass

from lantern.protocol import endings
from lantern.protocol.messages import RECEIPT_STEP, Abort, Signed, step_of
from lantern.transcript.verify import Audit


@dataclass(frozen=True, slots=True)
class Conflict:
    """One seat signed both of these for one step, which an honest seat never does."""

    step: int
    seat: int
    first: Signed
    second: Signed


def conflicts(first: Audit, second: Audit) -> list[Conflict]:
    """In the order of play. Bodies count, not signatures: a key can sign one body in two ways."""
    ours, theirs = _messages(first), _messages(second)
    return [
        Conflict(*place, ours[place], theirs[place])
        for place in sorted(ours.keys() & theirs.keys())
        if ours[place].body != theirs[place].body
    ]


def parting_step(first: Audit, second: Audit) -> int | None:
    """For files without conflicts: where one stops short, or they end differently."""
    if (first.ledger.game, first.abort) == (second.ledger.game, second.abort):
        return None
    return min(first.ledger.step, second.ledger.step)


def _messages(audit: Audit) -> dict[tuple[int, int], Signed]:
    """By step and seat: what the file's seat held, or else what its abort quotes."""
    ledger = audit.ledger
    held = [signed for step in range(RECEIPT_STEP + 1) for signed in ledger.messages(step)]
    quoted = endings.authentic_evidence(ledger, audit.abort) if audit.abort else ()
    return {
        (step_of(signed.body), signed.body.seat): signed
        for signed in (*quoted, *held)
        if not isinstance(signed.body, Abort)
    }
