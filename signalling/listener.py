"""The host's open port: it greets strangers, checks their knocks, and caps what they can cost."""

import asyncio
import errno
import secrets
import socket
import time
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, cast

from msgspec.json import Decoder
from websockets.asyncio.server import Server, ServerConnection, serve

from signalling.adapters import LOOPBACK, confined
from signalling.bucket import Bucket
from signalling.invite import DEFAULT_PORTS
from signalling.line import CLOSE_TIMEOUT, LOGGER, HungUp, Line
from signalling.messages import (
    MESSAGE_LIMIT,
    VERSIONED,
    Credentials,
    Farewell,
    Greeting,
    Knock,
    Malformed,
    decode,
    knock_proof,
)
from signalling.tasks import Tasks, report

STRANGER_LIMIT = 32
"""Connections that haven't knocked yet."""
KNOCK_TIMEOUT = 5.0
"""Seconds from connecting to knocking."""

# Each is a burst, then a rate a second.
_STRANGER_BYTES = 4096, 64
_GUEST_BYTES = 128 * 1024, 16 * 1024
_KNOCKS_BY_ADDRESS = 32, 1
_ADDRESSES_REMEMBERED = 256

_KNOCK = Decoder(Knock)


class CannotListen(Exception):
    """The message says why, and what to do."""


def bind(port: int | None) -> socket.socket:
    """Takes exactly this port, or with None the first default port that is free."""
    host = LOOPBACK if confined() else "0.0.0.0"
    if port is not None and not 0 <= port < 65536:
        raise CannotListen(f"There is no port {port}. Choose one from 1024 to 65535.")
    for candidate in DEFAULT_PORTS if port is None else [port]:
        try:
            return socket.create_server((host, candidate))
        except OSError as error:
            cause = {errno.EADDRINUSE: "already in use", errno.EACCES: "reserved by the system"}
            why = cause.get(error.errno or 0, f"not available ({error.strerror})")
    if port is None:
        which = f"Ports {DEFAULT_PORTS[0]} to {DEFAULT_PORTS[-1]} are"
    else:
        which = f"Port {port} is"
    raise CannotListen(f"{which} {why}. Choose another with --port.")


class _Metered(ServerConnection):
    """Counts bytes before they are parsed, so headers, pings and messages share one allowance."""

    def __init__(self, arrived: Callable[["_Metered"], None], *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._arrived = arrived
        self.allowance = Bucket(*_STRANGER_BYTES)
        self.origin_address = ""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self.origin_address = (transport.get_extra_info("peername") or [""])[0]
        self._arrived(self)

    def data_received(self, data: bytes) -> None:
        if self.allowance.take(time.monotonic(), len(data)):
            super().data_received(data)
        else:
            self.transport.abort()


@dataclass(frozen=True, slots=True, eq=False)
class Caller:
    """Someone who has proved their key."""

    knock: Knock
    address: str
    line: Line
    trust: Callable[[], None]
    """Gives the line a guest's allowance, and stops counting the knock against its address."""


class Listener:
    """`describe` gives the table's name and seat count. `attend` runs for each sound knock."""

    def __init__(
        self,
        credentials: Credentials,
        version: int,
        describe: Callable[[], tuple[str, int]],
        attend: Callable[[Caller], Awaitable[None]],
    ) -> None:
        self._credentials = credentials
        self._version = version
        self._describe = describe
        self._attend = attend
        self._strangers: dict[_Metered, asyncio.TimerHandle] = {}
        self._knocks: dict[str, Bucket] = {}
        self._port: socket.socket | None = None
        self._server: Server | None = None
        self._tasks = Tasks()

    @property
    def is_open(self) -> bool:
        return self._port is not None

    def open(self, port: socket.socket) -> None:
        self._port = port
        self._tasks.start(self._listen(port))

    def close(self) -> None:
        """Frees the port at once. Callers' lines are left for `attend` to hang up."""
        self._tasks.cancel()
        if self._server:
            # The WebSocket server's own close would hang up on callers too, and only later.
            self._server.server.close()
        if self._port:
            self._port.close()
        self._server = self._port = None
        for stranger in list(self._strangers):
            self._turn_away(stranger)

    async def _listen(self, port: socket.socket) -> None:
        self._server = await serve(
            self._answer,
            sock=port,
            start_serving=False,
            # A web page could otherwise knock on behalf of whoever is viewing it.
            origins=[None],
            compression=None,
            server_header=None,
            open_timeout=KNOCK_TIMEOUT,
            ping_interval=None,
            close_timeout=CLOSE_TIMEOUT,
            max_size=MESSAGE_LIMIT,
            logger=LOGGER,
            create_connection=cast(type[ServerConnection], partial(_Metered, self._arrived)),
        )
        await self._server.start_serving()

    def _arrived(self, connection: _Metered) -> None:
        self._strangers[connection] = asyncio.get_running_loop().call_later(
            KNOCK_TIMEOUT, self._turn_away, connection
        )
        connection.connection_lost_waiter.add_done_callback(lambda _: self._forget(connection))
        if len(self._strangers) > STRANGER_LIMIT:
            # Refusing the newcomer instead would let idle connections lock everyone out.
            [(busiest, _)] = Counter(s.origin_address for s in self._strangers).most_common(1)
            self._turn_away(next(s for s in self._strangers if s.origin_address == busiest))

    def _forget(self, connection: _Metered) -> None:
        if timer := self._strangers.pop(connection, None):
            timer.cancel()

    def _turn_away(self, connection: _Metered) -> None:
        self._forget(connection)
        connection.transport.abort()

    async def _answer(self, connection: ServerConnection) -> None:
        assert isinstance(connection, _Metered)
        line = Line(connection)
        try:
            with suppress(HungUp, Malformed):
                await self._screen(connection, line)
        except Exception as error:
            report(error)
        finally:
            line.cut()

    async def _screen(self, connection: _Metered, line: Line) -> None:
        greeting = Greeting(self._version, *self._describe(), secrets.token_hex(16))
        line.send(greeting)
        data = await line.read()
        if decode(data, VERSIONED).version != self._version:
            return await line.hang_up(Farewell.VERSION)
        knock = decode(data, _KNOCK)
        knocks = self._knocks_from(connection.origin_address)
        if not knocks.take(time.monotonic()):
            return await line.hang_up(Farewell.BUSY)
        proof = knock_proof(greeting, knock.name, knock.visit)
        if not self._credentials.verify(knock.key, proof, knock.signature):
            raise Malformed("the knock's signature is wrong")
        if connection not in self._strangers:
            return None
        self._forget(connection)

        def trust() -> None:
            connection.allowance = Bucket(*_GUEST_BYTES)
            knocks.refund()

        return await self._attend(Caller(knock, connection.origin_address, line, trust))

    def _knocks_from(self, address: str) -> Bucket:
        bucket = self._knocks.pop(address, None) or Bucket(*_KNOCKS_BY_ADDRESS)
        self._knocks[address] = bucket
        if len(self._knocks) > _ADDRESSES_REMEMBERED:
            del self._knocks[next(iter(self._knocks))]
        return bucket
