"""One aiortc data channel to one peer, with every workaround that aiortc and aioice need."""

import asyncio
import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from typing import Any

import aioice.ice
from aiortc import RTCConfiguration, RTCPeerConnection, RTCSessionDescription, rtcsctptransport

from signalling.adapters import is_allowed

ADDRESS_LIMIT = 3
"""Addresses that each end may offer. Every pairing is tried, so more make a link slow to open."""
REASSEMBLY_LIMIT = 128
"""Chunks of unfinished messages, each at most one datagram."""

_CHANNEL = 0
# Bytes. A heartbeat counts as queued until the loop next turns, and mustn't hold back a resend.
_BACKLOG_ALLOWED = 256

_addresses: ContextVar[list[str]] = ContextVar("addresses")
_all_addresses = aioice.ice.get_host_addresses


def _chosen_addresses(use_ipv4: bool, use_ipv6: bool) -> list[str]:
    return _addresses.get(None) or _all_addresses(use_ipv4, use_ipv6)


# aioice would offer every VPN and container address, and never the loopback one.
aioice.ice.get_host_addresses = _chosen_addresses
# Six lost consent checks in a row would close a working link. Our heartbeats judge that instead.
aioice.ice.CONSENT_FAILURES = 2**31
# SCTP's first wait is 3 s, so one lost packet in its handshake would use up most of an offer.
rtcsctptransport.SCTP_RTO_INITIAL = 1.0
# aiortc logs a traceback when a peer's packet breaks its parser. The link's end is report enough.
logging.getLogger("aiortc").addHandler(logging.NullHandler())


class BadDescription(ValueError):
    """The peer's offer or answer can't be used."""


@contextmanager
def _blaming_the_description() -> Iterator[None]:
    """aiortc fails on a bad description with whatever error the bad line happens to cause."""
    try:
        yield
    except Exception as error:
        raise BadDescription(str(error)) from error


def vet(sdp: str) -> str:
    """The description, less any candidate that is not a plain address we may contact.

    aioice would look up a name given as a candidate, and try as many as it is given.
    """
    lines = sdp.splitlines()
    if [line.split()[0] for line in lines if line.startswith("m=")] != ["m=application"]:
        raise BadDescription("it must describe one data transport and no media")
    if not any(line.startswith("a=fingerprint:") for line in lines):
        raise BadDescription("it has no fingerprint, which is what ties a link to its signer")
    candidates = [line for line in lines if line.startswith("a=candidate")]
    allowed = [line for line in candidates if is_allowed("".join(line.split()[4:5]))]
    unwanted = set(candidates) - set(allowed[:ADDRESS_LIMIT])
    return "".join(f"{line}\r\n" for line in lines if line not in unwanted)


def _limit_messages(sctp: Any, abused: Callable[[], object]) -> None:
    """aiortc would assemble a message of any size, on any channel, and has no setting for it."""
    receive = sctp._receive_data_chunk

    # Not a coroutine, or aiortc's errors would pass through it and look like ours.
    def on_chunk(chunk: rtcsctptransport.DataChunk) -> Any:
        waiting = sctp._get_inbound_stream(_CHANNEL).reassembly
        if chunk.stream_id != _CHANNEL or len(waiting) >= REASSEMBLY_LIMIT:
            abused()
            return asyncio.sleep(0)
        return receive(chunk)

    sctp._receive_data_chunk = on_chunk


class Pipe:
    """Carries frames reliably but in no order, so that a lost one holds up no other.

    The callbacks run from the event loop and not inside aiortc, which would swallow their errors.
    `abused` means that the peer opened another channel or sent a message without end.
    """

    def __init__(
        self,
        addresses: Sequence[str],
        received: Callable[[bytes], None],
        closed: Callable[[], None],
        abused: Callable[[], None],
    ) -> None:
        self._addresses = list(dict.fromkeys(addresses))[:ADDRESS_LIMIT]
        # Without the empty list, aiortc asks a public STUN server.
        self._connection = RTCPeerConnection(RTCConfiguration(iceServers=[]))
        # Agreed in advance, because a message that came before its listener would be lost.
        self._channel = self._connection.createDataChannel(
            "table", negotiated=True, id=_CHANNEL, ordered=False
        )
        self._negotiating = asyncio.Lock()
        self._closing = False
        soon = asyncio.get_running_loop().call_soon
        self._channel.on(
            "message", lambda data: soon(received, data) if type(data) is bytes else soon(abused)
        )
        self._channel.on("close", lambda: soon(closed))
        _limit_messages(self._channel.transport, lambda: soon(abused))

    @property
    def is_open(self) -> bool:
        """This says nothing of the other end. Only a frame that arrives does."""
        return self._channel.readyState == "open" and not self._closing

    @property
    def is_congested(self) -> bool:
        return self._channel.bufferedAmount > _BACKLOG_ALLOWED

    def send(self, frame: bytes) -> None:
        self._channel.send(frame)

    async def offer(self) -> str:
        async with self._negotiating:
            return await self._describe()

    async def answer(self, offer: str) -> str:
        async with self._negotiating:
            with _blaming_the_description():
                await self._connection.setRemoteDescription(
                    RTCSessionDescription(vet(offer), "offer")
                )
                return await self._describe()

    async def accept(self, answer: str) -> None:
        async with self._negotiating:
            with _blaming_the_description():
                await self._connection.setRemoteDescription(
                    RTCSessionDescription(vet(answer), "answer")
                )

    async def close(self) -> None:
        """Whatever was sent and not acknowledged by the peer may be lost."""
        self._closing = True
        # Closing while aioice gathers would leak the sockets that it goes on to open.
        async with self._negotiating:
            with suppress(OSError):
                await self._connection.close()

    async def _describe(self) -> str:
        _addresses.set(self._addresses)
        await self._connection.setLocalDescription()
        return self._connection.localDescription.sdp
