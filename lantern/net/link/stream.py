"""Delivers one link's messages once and in order, and resends sooner than SCTP would. Pure.

A frame is its kind, how many of the peer's messages have arrived, its own number, and a payload.
"""

import struct
from dataclasses import dataclass
from enum import IntEnum

PAYLOAD_LIMIT = 18 * 1024
"""The largest session message, with room for the charter that an abort is passed on with."""
WINDOW = 64
"""How far a message may run ahead of one that is missing."""
RESEND_AFTER = 0.2
ACK_AFTER = 0.06
"""How long an acknowledgement waits for other traffic to ride on."""
KEEPALIVE_AFTER = 0.3

_HEADER = struct.Struct("!BII")
_RESEND_BURST = 4


class _FrameType(IntEnum):
    ACK = 0
    MESSAGE = 1
    BEAT = 2
    ASIDE = 3


ASIDE = bytes([_FrameType.ASIDE])
"""Begins a frame that is no part of the stream: it has no other header, and nothing answers it."""


class BadFrame(ValueError):
    """No honest peer would have sent it."""


@dataclass(slots=True)
class _Unacked:
    payload: bytes
    sent_at: float


class Stream:
    """One end's numbering, acknowledging and resending."""

    def __init__(self) -> None:
        self._sent = 0
        self._unacked: dict[int, _Unacked] = {}
        self._delivered = 0
        self._ahead: dict[int, bytes] = {}
        self._spoke_at = float("-inf")
        self._owes_ack_since: float | None = None

    @property
    def unacknowledged(self) -> int:
        """How many messages the peer isn't yet known to have."""
        return len(self._unacked)

    def send(self, payload: bytes, now: float) -> bytes:
        number, self._sent = self._sent, self._sent + 1
        self._unacked[number] = _Unacked(payload, now)
        return self._frame(_FrameType.MESSAGE, number, payload, now)

    def beat(self, payload: bytes, now: float) -> bytes:
        """A frame that is never resent, and that may overtake messages."""
        return self._frame(_FrameType.BEAT, 0, payload, now)

    def receive(self, frame: bytes, now: float) -> list[bytes]:
        """The payloads that can now be delivered."""
        if not _HEADER.size <= len(frame) <= _HEADER.size + PAYLOAD_LIMIT:
            raise BadFrame(f"a frame of {len(frame)} bytes")
        kind, acked, number = _HEADER.unpack_from(frame)
        if kind > _FrameType.BEAT or acked > self._sent or number >= self._delivered + WINDOW:
            raise BadFrame("an impossible header")
        while self._unacked and (oldest := next(iter(self._unacked))) < acked:
            del self._unacked[oldest]
        payload = frame[_HEADER.size :]
        if kind != _FrameType.MESSAGE:
            return [payload] if kind == _FrameType.BEAT else []
        if self._owes_ack_since is None:
            self._owes_ack_since = now
        if number >= self._delivered:
            self._ahead.setdefault(number, payload)
        ready = []
        while self._delivered in self._ahead:
            ready.append(self._ahead.pop(self._delivered))
            self._delivered += 1
        return ready

    def due(self, now: float, resend_after: float = RESEND_AFTER) -> list[bytes]:
        """The resends, or else the acknowledgement or keepalive, whose time has come."""
        frames = []
        for number, message in list(self._unacked.items())[:_RESEND_BURST]:
            if now - message.sent_at >= resend_after:
                message.sent_at = now
                frames.append(self._frame(_FrameType.MESSAGE, number, message.payload, now))
        owed = self._owes_ack_since is not None and now - self._owes_ack_since >= ACK_AFTER
        if owed or now - self._spoke_at >= KEEPALIVE_AFTER:
            frames.append(self._frame(_FrameType.ACK, 0, b"", now))
        return frames

    def _frame(self, kind: _FrameType, number: int, payload: bytes, now: float) -> bytes:
        self._spoke_at, self._owes_ack_since = now, None
        return _HEADER.pack(kind, self._delivered, number) + payload
