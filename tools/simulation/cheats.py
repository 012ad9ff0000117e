"""Turns what an honest session would send into what a cheat sends."""

from collections.abc import Iterator

from msgspec.structs import replace

from lantern.protocol.canonical import encode
from lantern.protocol.effects import Send
from lantern.protocol.keys import SigningKey
from lantern.protocol.messages import (
    Abort,
    Accept,
    Commit,
    Lock,
    Move,
    Receipt,
    Reveal,
    Signed,
    parse,
    sign,
)
from tools.simulation.faults import Fault, Kind

_OTHER_HASH = "5a" * 32
_WITHHOLDS = {
    Kind.WITHHOLD_ACCEPT: Accept,
    Kind.WITHHOLD_COMMIT: Commit,
    Kind.WITHHOLD_LOCK: Lock,
    Kind.WITHHOLD_REVEAL: Reveal,
    Kind.WITHHOLD_RECEIPT: Receipt,
}


def tamper(fault: Fault, key: SigningKey, send: Send) -> Iterator[Send]:
    """What the cheating seat sends in place of `send`."""
    message = None if send.heartbeat else parse(send.data)
    if not isinstance(message, Signed):
        yield send
        return
    # A cheat sends no abort: its honest core would blame the seats that it has left waiting.
    if isinstance(message.body, Abort):
        return
    in_round = getattr(message.body, "round", fault.round) == fault.round
    forged = _forge(fault.kind, key, message.body, send.data) if in_round else None
    if forged is None:
        yield send
        return
    yield Send(tuple(seat for seat in send.to if not fault.touches(seat)), send.data)
    for data in forged:
        yield Send(tuple(filter(fault.touches, send.to)), data)


def _forge(kind: Kind, key: SigningKey, move: Move, honest: bytes) -> list[bytes] | None:
    """What the victims get, or None if this cheat leaves the move alone."""

    def signed(body: Move) -> list[bytes]:
        return [encode(sign(key, body))]

    if _WITHHOLDS.get(kind) is type(move):
        return []
    match kind, move:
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
            return signed(replace(move, seat=0 if move.seat else 1))
        case Kind.OUT_OF_TURN, Commit() as commit:
            return signed(Reveal(move.session, move.seat, commit.round, {}, _OTHER_HASH))
        case Kind.REPEAT, _:
            return [honest, *signed(replace(move, session=_OTHER_HASH)), honest]
    return None
