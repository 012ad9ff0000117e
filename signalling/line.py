"""One open WebSocket between a host and a guest, the same from either end."""

import asyncio
import logging
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from msgspec.json import Decoder
from websockets.asyncio.connection import Connection
from websockets.asyncio.server import broadcast
from websockets.exceptions import ConnectionClosed

from signalling.messages import Farewell, Message, decode, encode

PATIENCE = 10.0
"""Seconds for which the other end may show no sign of life."""
CLOSE_TIMEOUT = 2.0

_FAREWELL_CODE = 4000
_BACKLOG_LIMIT = 256 * 1024
_PROBE_INTERVAL = 1.0
_TCP_THIN_LINEAR_TIMEOUTS = 16

# websockets logs a traceback for each bad handshake, which a stranger could fill a terminal with.
LOGGER = logging.getLogger("signalling.websockets")
LOGGER.addHandler(logging.NullHandler())
LOGGER.propagate = False

T = TypeVar("T")


class HungUp(Exception):
    """The line has closed, with the host's reason if it gave one."""

    def __init__(self, farewell: Farewell | None) -> None:
        super().__init__(farewell)
        self.farewell = farewell


def _tune(tcp: socket.socket) -> None:
    """For a few small messages that someone is waiting for."""
    with suppress(OSError):
        tcp.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        if sys.platform == "linux":
            # Otherwise a run of losses doubles the wait each time, up to tens of seconds.
            tcp.setsockopt(socket.IPPROTO_TCP, _TCP_THIN_LINEAR_TIMEOUTS, True)


class Line:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self.local_address: str = connection.local_address[0]
        _tune(connection.transport.get_extra_info("socket"))

    def send(self, message: Message) -> None:
        """Never waits, so that one slow reader can't hold up a table: it is cut off instead."""
        if self._connection.transport.get_write_buffer_size() > _BACKLOG_LIMIT:
            self.cut()
        elif not self._connection.transport.is_closing():
            broadcast([self._connection], encode(message))

    async def read(self) -> bytes:
        try:
            return await self._connection.recv(decode=False)
        except ConnectionClosed as closed:
            reason = closed.rcvd.reason if closed.rcvd else None
            raise HungUp(next((f for f in Farewell if f == reason), None)) from None

    async def receive(self, decoder: Decoder[T]) -> T:
        """Raises `HungUp` or `Malformed`."""
        return decode(await self.read(), decoder)

    async def watch(self, is_alive: Callable[[], bool]) -> None:
        """Cuts the line once the other end neither answers pings nor `is_alive` by other means.

        Under heavy loss TCP alone can stall for longer than anyone would wait for a lost player.
        """
        with suppress(ConnectionClosed):
            while True:
                await asyncio.sleep(_PROBE_INTERVAL)
                if is_alive():
                    continue
                try:
                    async with asyncio.timeout(PATIENCE):
                        await (await self._connection.ping())
                except TimeoutError:
                    if not is_alive():
                        return self.cut()

    async def hang_up(self, farewell: Farewell) -> None:
        try:
            await self._connection.close(_FAREWELL_CODE, farewell)
        finally:
            self.cut()

    def cut(self) -> None:
        self._connection.transport.abort()
