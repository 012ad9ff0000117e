"""Ways for one of the lab's seats to misbehave on real links, which no cable could bring about."""

import sys
from dataclasses import dataclass
from typing import Any

from aiortc.rtcsctptransport import Chunk, InitAckChunk, RTCSctpTransport

from lantern.protocol.session import Session
from tools.scripted.cheat import cheating
from tools.simulation.faults import Kind

CHEATING_ROUND = 2
LOST_INIT_ACK = "lost an INIT-ACK"


@dataclass(frozen=True, slots=True)
class LoseInitAcks:
    """Those of the seat's first link. A cable can't pick them out, since they are encrypted."""


Fault = Kind | LoseInitAcks | None


def set_up(fault: Fault) -> type[Session]:
    """Give this process the fault, and return the kind of session that it must play."""
    if isinstance(fault, LoseInitAcks):
        _lose_init_acks()
    return cheating(fault, CHEATING_ROUND) if isinstance(fault, Kind) else Session


def _lose_init_acks() -> None:
    send = RTCSctpTransport._send_chunk
    unlucky: list[RTCSctpTransport] = []

    async def lossy(transport: RTCSctpTransport, chunk: Chunk, **options: Any) -> None:
        unlucky[:] = unlucky or [transport]
        if transport in unlucky and isinstance(chunk, InitAckChunk):
            print(LOST_INIT_ACK, file=sys.stderr, flush=True)
        else:
            await send(transport, chunk, **options)

    RTCSctpTransport._send_chunk = lossy  # type: ignore[assignment]
