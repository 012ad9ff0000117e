"""The host's open port: it greets strangers, checks their knocks, and caps what they can cost."""

import asyncio
import errno
import itertools
import re
import secrets
import socket
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache, partial
from typing import Any, cast

from msgspec.json import Decoder
from websockets.asyncio.server import Server as WebSocketServer
from websockets.asyncio.server import ServerConnection, serve

from signalling.adapters import LOOPBACK, confined
from signalling.connection import CLOSE_TIMEOUT, LOGGER, Connection
from signalling.messages import (
    MESSAGE_LIMIT,
    TOKEN_BYTES,
    VERSIONED,
    BadMessage,
    Credentials,
    Dismissal,
    Greeting,
    Knock,
    decode,
    knock_proof,
)
from signalling.problems import Cause, Problem, ProblemError
from signalling.rate_limit import RateLimit
from signalling.tasks import Tasks, report

STRANGER_LIMIT = 32
"""Connections that haven't knocked yet."""
KNOCK_TIMEOUT = 5.0
"""Seconds from connecting to knocking."""
GUEST_PATIENCE = 20.0
"""Seconds for which a guest may show no sign of life: long enough for it to connect again."""

# Each is a burst, then a rate a second.
_STRANGER_BYTES = 4096, 64
_GUEST_BYTES = 128 * 1024, 16 * 1024
_GUEST_MESSAGES = 200, 20
_KNOCKS_BY_ADDRESS = 32, 1
_ADDRESSES_REMEMBERED = 256

_KNOCK = Decoder(Knock)


def bind_any(*ports: int) -> socket.socket:
    """Takes the first of these ports that is free. Raises `ProblemError`."""
    for port in ports:
        with suppress(ProblemError):
            return bind(port)
    raise ProblemError(Problem(Cause.NO_FREE_PORT))


def bind(port: int) -> socket.socket:
    """Raises `ProblemError`."""
    if not 0 <= port < 65536:
        raise ProblemError(Problem(Cause.NO_SUCH_PORT, number=port))
    try:
        return socket.create_server((LOOPBACK if confined() else "0.0.0.0", port))
    except OSError as error:
        cause = Cause.PORT_IN_USE if error.errno == errno.EADDRINUSE else Cause.PORT_FORBIDDEN
        raise ProblemError(Problem(cause, number=port)) from None


class _Metered(ServerConnection):
    """Counts bytes before they are parsed, so headers, pings and messages share one allowance."""

    def __init__(self, arrived: Callable[["_Metered"], None], *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._arrived = arrived
        self.allowance = RateLimit(*_STRANGER_BYTES)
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


def _version_asked_for(websocket: ServerConnection) -> int | None:
    """The number that is the request's path. A path with none means the first version."""
    named = re.fullmatch(r"/([0-9]{0,4})", websocket.request.path if websocket.request else "")
    return int(named[1] or 1) if named else None


class Server:
    """Numbers each connection that brings a sound knock, and reports on it until it closes.

    `describe` gives the host's name and the seat count. `knocked` also takes the guest's address.
    `answers` takes a connection's local and remote addresses, and says whether to speak on it.
    `other_version` takes the version of a copy that came, if it isn't this one's.
    `is_alive` says whether a key has been heard from by other means than its connection.
    """

    def __init__(
        self,
        credentials: Credentials,
        version: int,
        *,
        describe: Callable[[], tuple[str, int]],
        answers: Callable[[str, str], bool],
        other_version: Callable[[int], None],
        is_alive: Callable[[str], bool],
        knocked: Callable[[int, str, Knock], None],
        received: Callable[[int, bytes], None],
        closed: Callable[[int], None],
    ) -> None:
        self.connections: dict[int, Connection] = {}
        self._credentials, self._version = credentials, version
        self._describe, self._is_alive = describe, is_alive
        self._answers, self._other_version = answers, other_version
        self._knocked, self._received, self._closed = knocked, received, closed
        self._numbers = itertools.count()
        self._strangers: dict[_Metered, asyncio.TimerHandle] = {}
        self._untrusted: dict[int, _Metered] = {}
        self._knocks_from = lru_cache(_ADDRESSES_REMEMBERED)(
            lambda address: RateLimit(*_KNOCKS_BY_ADDRESS)
        )
        self._port: socket.socket | None = None
        self._server: WebSocketServer | None = None
        self._opening, self.dismissals = Tasks(), Tasks()

    @property
    def is_open(self) -> bool:
        return self._port is not None

    def open(self, port: socket.socket) -> None:
        self._port = port
        self._opening.start(self._listen(port))

    def close(self) -> None:
        """Frees the port at once. Those who have knocked stay connected until dismissed."""
        self._opening.cancel()
        if self._server:
            # The WebSocket server's own close would drop them too, and free the port only later.
            self._server.server.close()
        if self._port:
            self._port.close()
        self._server = self._port = None
        for stranger in list(self._strangers):
            self._turn_away(stranger)

    def trust(self, number: int) -> None:
        """Gives the connection a guest's allowance, and takes its knock off its address's count."""
        websocket = self._untrusted.pop(number)
        websocket.allowance = RateLimit(*_GUEST_BYTES)
        self._knocks_from(websocket.origin_address).refund()

    def dismiss(self, number: int, dismissal: Dismissal | None) -> None:
        if dismissal:
            self.dismissals.start(self.connections[number].dismiss(dismissal))
        else:
            self.connections[number].cut()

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

    def _arrived(self, stranger: _Metered) -> None:
        local, remote = stranger.transport.get_extra_info("sockname"), stranger.origin_address
        if not (local and remote and self._answers(local[0], remote)):
            stranger.transport.abort()
            return
        self._strangers[stranger] = asyncio.get_running_loop().call_later(
            KNOCK_TIMEOUT, self._turn_away, stranger
        )
        stranger.connection_lost_waiter.add_done_callback(lambda _: self._forget(stranger))
        if len(self._strangers) > STRANGER_LIMIT:
            # Refusing the newcomer instead would let idle connections lock everyone out.
            [(busiest, _)] = Counter(s.origin_address for s in self._strangers).most_common(1)
            self._turn_away(next(s for s in self._strangers if s.origin_address == busiest))

    def _forget(self, stranger: _Metered) -> None:
        if timer := self._strangers.pop(stranger, None):
            timer.cancel()

    def _turn_away(self, stranger: _Metered) -> None:
        self._forget(stranger)
        stranger.transport.abort()

    async def _answer(self, websocket: ServerConnection) -> None:
        assert isinstance(websocket, _Metered)
        connection = Connection(websocket)
        try:
            # A guest of another version hangs up at the greeting, so only its request tells.
            if (theirs := _version_asked_for(websocket)) and theirs != self._version:
                self._other_version(theirs)
            with suppress(ProblemError, BadMessage):
                knock = await self._screen(websocket.origin_address, connection)
                if isinstance(knock, Dismissal):
                    await connection.dismiss(knock)
                elif websocket in self._strangers:
                    self._forget(websocket)
                    await self._attend(websocket, connection, knock)
        except Exception as error:
            report(error)
        finally:
            connection.cut()

    async def _screen(self, address: str, connection: Connection) -> Knock | Dismissal:
        greeting = Greeting(self._version, *self._describe(), secrets.token_hex(TOKEN_BYTES))
        connection.send(greeting)
        data = await connection.read()
        if decode(data, VERSIONED).version != self._version:
            return Dismissal.VERSION
        knock = decode(data, _KNOCK)
        if not self._knocks_from(address).take(time.monotonic()):
            return Dismissal.BUSY
        proof = knock_proof(greeting, knock.name, knock.visit_id)
        if not self._credentials.verify(knock.key, proof, knock.signature):
            raise BadMessage("the knock's signature is wrong")
        return knock

    async def _attend(self, websocket: _Metered, connection: Connection, knock: Knock) -> None:
        number, messages = next(self._numbers), RateLimit(*_GUEST_MESSAGES)

        def received(data: bytes) -> None:
            if not messages.take(time.monotonic()):
                raise BadMessage("one message too many")
            self._received(number, data)

        self.connections[number], self._untrusted[number] = connection, websocket
        try:
            self._knocked(number, websocket.origin_address, knock)
            await connection.listen(received, GUEST_PATIENCE, partial(self._is_alive, knock.key))
        finally:
            self._closed(number)
            del self.connections[number]
            self._untrusted.pop(number, None)
