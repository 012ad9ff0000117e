"""One open WebSocket between a host and a guest, the same from either end."""

import asyncio
import logging
import socket
import sys
from collections.abc import Callable
from contextlib import suppress

from websockets.asyncio.connection import Connection as WebSocket
from websockets.asyncio.server import broadcast
from websockets.exceptions import ConnectionClosed

from signalling.messages import Dismissal, Message, encode
from signalling.problems import Cause, Problem, ProblemError

CLOSE_TIMEOUT = 2.0

_DISMISSAL_CODE = 4000
_BACKLOG_LIMIT = 256 * 1024
_PROBE_INTERVAL = 1.0
_TCP_THIN_LINEAR_TIMEOUTS = 16

# websockets logs a traceback for each bad handshake, which a stranger could fill a terminal with.
LOGGER = logging.getLogger("signalling.websockets")
LOGGER.addHandler(logging.NullHandler())
LOGGER.propagate = False


def _tune(tcp: socket.socket) -> None:
    """For a few small messages that someone is waiting for."""
    with suppress(OSError):
        tcp.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        if sys.platform == "linux":
            # Otherwise a run of losses doubles the wait each time, up to tens of seconds.
            tcp.setsockopt(socket.IPPROTO_TCP, _TCP_THIN_LINEAR_TIMEOUTS, True)


class Connection:
    """A WebSocket whose sends never wait, and whose stalls are noticed."""

    def __init__(self, websocket: WebSocket) -> None:
        self._websocket = websocket
        self.local_address: str = websocket.local_address[0]
        _tune(websocket.transport.get_extra_info("socket"))

    def send(self, message: Message) -> None:
        """Never waits, so that one slow reader can't hold up a table: it is cut off instead."""
        if self._websocket.transport.get_write_buffer_size() > _BACKLOG_LIMIT:
            self.cut()
        elif not self._websocket.transport.is_closing():
            broadcast([self._websocket], encode(message))

    async def read(self) -> bytes:
        """Raises `ProblemError` once the connection has closed, with any reason given."""
        try:
            return await self._websocket.recv(decode=False)
        except ConnectionClosed as closed:
            reason = closed.rcvd.reason if closed.rcvd else None
            cause = next((d for d in Dismissal if d == reason), Cause.CONNECTION_LOST)
            raise ProblemError(Problem(cause)) from None

    async def listen(
        self,
        received: Callable[[bytes], None],
        patience: float,
        is_alive: Callable[[], bool] = lambda: False,
    ) -> None:
        """Hands on each message, until `read` raises or the connection stalls.

        It has stalled if a ping takes `patience`, unless the other end `is_alive` by other means.
        That raises `ProblemError` too, and leaves the connection open.
        """
        try:
            async with asyncio.timeout(None) as stall:
                probing = asyncio.create_task(self._probe(stall, patience, is_alive))
                while True:
                    received(await self.read())
        except TimeoutError:
            raise ProblemError(Problem(Cause.STALLED)) from None
        finally:
            probing.cancel()

    async def _probe(
        self, stall: asyncio.Timeout, patience: float, is_alive: Callable[[], bool]
    ) -> None:
        with suppress(ConnectionClosed):
            while True:
                await asyncio.sleep(_PROBE_INTERVAL)
                try:
                    if not is_alive():
                        async with asyncio.timeout(patience):
                            await (await self._websocket.ping())
                except TimeoutError:
                    if not is_alive():
                        return stall.reschedule(0)

    async def dismiss(self, dismissal: Dismissal) -> None:
        try:
            await self._websocket.close(_DISMISSAL_CODE, dismissal)
        finally:
            self.cut()

    def cut(self) -> None:
        self._websocket.transport.abort()
