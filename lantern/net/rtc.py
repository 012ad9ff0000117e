"""One aiortc data channel to one peer, with every workaround that aiortc and aioice need."""

import asyncio
import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

import aioice.ice
from aiortc import RTCConfiguration, RTCPeerConnection, RTCSessionDescription, rtcsctptransport

from signalling.adapters import is_allowed

ADDRESS_LIMIT = 3
"""A side. Every pairing of addresses is tried, so more make a link much slower to open."""
REASSEMBLY_LIMIT = 128
"""Chunks of unfinished messages, each at most one datagram."""

_CHANNEL = 0
# Over one heartbeat, so that two share an acknowledgement, and far below SCTP's 1 s to resend.
_SACK_DELAY = 0.3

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


class _Inbound:
    """Stands between SCTP and its incoming data, for two things that aiortc has no setting for.

    It would assemble a message of any size. And it acknowledges every packet at once, which takes
    a third of the time of an exchange, where RFC 9260 lets an acknowledgement wait for company.
    The hooks are not coroutines, or aiortc's errors would pass through them and look like ours.
    """

    def __init__(self, sctp: Any, abused: Callable[[], object]) -> None:
        self._sctp, self._abused = sctp, abused
        self._receive, sctp._receive_data_chunk = sctp._receive_data_chunk, self._on_chunk
        self._acknowledge, sctp._send_sack = sctp._send_sack, self._on_sack_due
        self._unacknowledged = 0
        self._packets = 2
        self._timer: asyncio.TimerHandle | None = None

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer, self._unacknowledged = None, 0

    def _on_chunk(self, chunk: rtcsctptransport.DataChunk) -> Any:
        waiting = self._sctp._get_inbound_stream(_CHANNEL).reassembly
        if chunk.stream_id != _CHANNEL or len(waiting) >= REASSEMBLY_LIMIT:
            self._abused()
            return asyncio.sleep(0)
        self._unacknowledged += len(chunk.user_data)
        return self._receive(chunk)

    def _on_sack_due(self) -> Any:
        # The sender hears at once of a loss, and before its window can be full. That is three
        # packets at first, but after a loss it may be one.
        is_loss = bool(self._sctp._sack_misordered or self._sctp._sack_duplicates)
        if is_loss:
            self._packets = 1
        if is_loss or self._unacknowledged >= self._packets * rtcsctptransport.USERDATA_MAX_LENGTH:
            return self._acknowledge_now()
        self._sctp._sack_needed = False
        self._timer = self._timer or asyncio.get_running_loop().call_later(
            _SACK_DELAY, lambda: asyncio.ensure_future(self._acknowledge_now())
        )
        return asyncio.sleep(0)

    def _acknowledge_now(self) -> Any:
        self.stop()
        return self._acknowledge()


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
        self._addresses = list(addresses[:ADDRESS_LIMIT])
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
        self._inbound = _Inbound(self._channel.transport, lambda: soon(abused))

    @property
    def is_open(self) -> bool:
        """This says nothing of the other end. Only a frame that arrives does."""
        return self._channel.readyState == "open" and not self._closing

    @property
    def is_congested(self) -> bool:
        return self._channel.bufferedAmount > 0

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
        self._inbound.stop()
        # Closing while aioice gathers would leak the sockets that it goes on to open.
        async with self._negotiating:
            await self._connection.close()

    async def _describe(self) -> str:
        _addresses.set(self._addresses)
        await self._connection.setLocalDescription()
        return self._connection.localDescription.sdp
