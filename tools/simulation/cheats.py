"""A session that plays honestly, and then alters what it sends."""

from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from lantern.protocol.canonical import encode
from lantern.protocol.effects import Effects, Send
from lantern.protocol.keys import SigningKey
from lantern.protocol.ledger import Ledger
from lantern.protocol.messages import (
    Abort,
    Accept,
    Commit,
    Heartbeat,
    Lock,
    Move,
    Receipt,
    Reveal,
    Signed,
    parse,
    sign,
)
from lantern.protocol.session import Session
from lantern.protocol.snapshot import Reason
from tools.simulation.faults import Fault, Kind

_OTHER_HASH = "5a" * 32
_WITHHOLDS = {
    Kind.WITHHOLD_ACCEPT: Accept,
    Kind.WITHHOLD_COMMIT: Commit,
    Kind.WITHHOLD_LOCK: Lock,
    Kind.WITHHOLD_REVEAL: Reveal,
    Kind.WITHHOLD_RECEIPT: Receipt,
    Kind.FALSE_EXCUSE: Reveal,
}


class Cheat(Session):
    """Its `fault` must be set before it plays."""

    fault: Fault

    def _say(self, ledger: Ledger, move: Move) -> None:
        # With its own receipt its honest core would finish, and fall silent instead.
        is_withheld = self.fault.kind is Kind.WITHHOLD_RECEIPT and self.fault.victims is None
        if not (is_withheld and isinstance(move, Receipt)):
            super()._say(ledger, move)

    def _flush(self) -> Effects:
        honest = super()._flush()
        sends = [sent for send in honest.sends for sent in _tamper(self.fault, self._key, send)]
        return Effects(sends, honest.lines)


class PatientCheat(Cheat):
    """It goes on seeming alive for as long as the others wait."""

    @property
    def wake_at(self) -> float | None:
        return self._timeouts.next_heartbeat if self._timeouts and not self.ended else None

    def _check_deadlines(self) -> None:
        pass


def _tamper(fault: Fault, key: SigningKey, send: Send) -> Iterator[Send]:
    """What the cheating seat sends in place of `send`."""
    message = parse(send.data)
    if isinstance(message, Heartbeat) and fault.kind in (Kind.FALSE_ABORT, Kind.FALSE_EXCUSE):
        # A liar says, all through the game, that it cannot reach the seat that it will accuse.
        message = replace(message, unreached=(_scapegoat(fault),))
        if fault.kind is Kind.FALSE_EXCUSE and message.step >= 3 * fault.round - 1:
            message = replace(message, step=3 * fault.round - 1, awaiting=message.unreached)
        yield Send(send.to, encode(message), True)
        return
    if not isinstance(message, Signed):
        yield send
        return
    # A cheat sends no abort: its honest core would blame the seats that it has left waiting.
    if isinstance(message.body, Abort):
        return
    in_round = getattr(message.body, "round", fault.round) == fault.round
    forged = _forge(fault, key, message.body, send.data) if in_round else None
    if forged is None:
        yield send
        return
    yield Send(tuple(seat for seat in send.to if not fault.touches(seat)), send.data)
    for data in forged:
        yield Send(tuple(filter(fault.touches, send.to)), data)


def _scapegoat(fault: Fault) -> int:
    return 0 if fault.seat else 1


def _forge(fault: Fault, key: SigningKey, move: Move, honest: bytes) -> list[bytes] | None:
    """What the victims get, or None if this cheat leaves the move alone."""

    def signed(body: Move | Abort) -> list[bytes]:
        return [encode(sign(key, body))]

    if _WITHHOLDS.get(fault.kind) is type(move):
        return []
    match fault.kind, move:
        case Kind.TWO_COMMITMENTS, Commit() as commit:
            return signed(replace(commit, commitment=_OTHER_HASH))
        case Kind.FALSE_LOCK, Lock() as lock:
            next_seat = (lock.seat + 1) % len(lock.commitments)
            listed = (_OTHER_HASH if s == next_seat else c for s, c in enumerate(lock.commitments))
            return signed(replace(lock, commitments=tuple(listed)))
        case Kind.FALSE_REVEAL, Reveal() as reveal:
            return signed(replace(reveal, salt=_OTHER_HASH))
        case Kind.FALSE_RECEIPT, Receipt() as receipt:
            return signed(replace(receipt, points=tuple(p + 10 for p in receipt.points)))
        case Kind.GARBAGE, Commit():
            return [honest[: len(honest) // 2]]
        case Kind.BAD_SIGNATURE, Commit():
            return [encode(Signed(move, _OTHER_HASH * 2))]
        case Kind.IMPERSONATE, Commit():
            return signed(replace(move, seat=_scapegoat(fault)))
        case Kind.OUT_OF_TURN, Commit() as commit:
            return signed(Reveal(move.session, move.seat, commit.round, {}, _OTHER_HASH))
        case Kind.FALSE_ABORT, Reveal() as reveal:
            reason = Random(reveal.salt).choice(list(Reason))
            return signed(Abort(move.session, move.seat, reason, _scapegoat(fault), ()))
        case Kind.REPEAT, _:
            return [honest, *signed(replace(move, session=_OTHER_HASH)), honest]
    return None
