"""A guest's call to a table: connect, hear the greeting, prove the key and knock."""

import asyncio
import itertools
import socket
from enum import Enum, auto

from msgspec.json import Decoder
from websockets.asyncio.client import connect
from websockets.exceptions import InvalidHandshake, InvalidMessage, WebSocketException

from signalling.adapters import is_allowed
from signalling.invite import Address
from signalling.line import CLOSE_TIMEOUT, LOGGER, HungUp, Line
from signalling.messages import (
    MESSAGE_LIMIT,
    VERSIONED,
    Credentials,
    Greeting,
    Heard,
    Knock,
    Malformed,
    decode,
    knock_proof,
)

DIAL_TIMEOUT = 8.0

# TCP doubles its wait after each loss, so on poor Wi-Fi a fresh try beats a longer one. But
# Windows takes up to 2 s to report a refusal, so every other try waits for that.
_CONNECT_TIMEOUTS = 1.0, 2.5
_KNOCK_TIMEOUT = 3.5
_RETRY_PAUSE = 0.25

_GREETING = Decoder(Greeting)
_HEARD = Decoder(Heard)


class Failure(Enum):
    FORBIDDEN = auto()
    """The address is not one that may be contacted."""
    REFUSED = auto()
    """The machine is there, and nothing listens on the port."""
    UNREACHABLE = auto()
    SILENT = auto()
    MUTE = auto()
    """The port is open, and whatever holds it didn't finish a greeting."""
    NOT_A_TABLE = auto()


class NoTable(Exception):
    def __init__(self, failure: Failure) -> None:
        super().__init__(failure)
        self.failure = failure


class OtherVersion(Exception):
    def __init__(self, version: int) -> None:
        super().__init__(version)
        self.version = version


async def dial(
    address: Address, credentials: Credentials, version: int, name: str, visit: str
) -> tuple[Line, Greeting]:
    """Returns once the host has the knock. Raises `NoTable`, `OtherVersion` or `HungUp`."""
    if not is_allowed(address.host):
        raise NoTable(Failure.FORBIDDEN)
    failure, timeouts = Failure.SILENT, itertools.cycle(_CONNECT_TIMEOUTS)
    try:
        async with asyncio.timeout(DIAL_TIMEOUT):
            while True:
                try:
                    connected = await _connect(address, next(timeouts))
                    failure = Failure.MUTE
                    async with asyncio.timeout(_KNOCK_TIMEOUT):
                        line = await _upgrade(address, connected)
                        return line, await _knock(line, credentials, version, name, visit)
                except ConnectionRefusedError:
                    raise NoTable(Failure.REFUSED) from None
                except Malformed:
                    raise NoTable(Failure.NOT_A_TABLE) from None
                except HungUp as hung_up:
                    if hung_up.farewell:
                        raise
                except TimeoutError:
                    continue
                except OSError:
                    if failure is Failure.SILENT:
                        failure = Failure.UNREACHABLE
                await asyncio.sleep(_RETRY_PAUSE)
    except TimeoutError:
        raise NoTable(failure) from None


async def _connect(address: Address, timeout: float) -> socket.socket:
    connection = socket.socket()
    try:
        connection.setblocking(False)
        async with asyncio.timeout(timeout):
            await asyncio.get_running_loop().sock_connect(connection, (address.host, address.port))
    except BaseException:
        connection.close()
        raise
    return connection


async def _upgrade(address: Address, connected: socket.socket) -> Line:
    # Given our own socket, websockets follows no redirect. It must not use a system proxy either.
    try:
        return Line(
            await connect(
                f"ws://{address.host}:{address.port}/",
                sock=connected,
                proxy=None,
                compression=None,
                user_agent_header=None,
                open_timeout=None,
                ping_interval=None,
                close_timeout=CLOSE_TIMEOUT,
                max_size=MESSAGE_LIMIT,
                logger=LOGGER,
            )
        )
    except (WebSocketException, ValueError) as error:
        dropped = isinstance(error.__cause__, EOFError | OSError)
        if isinstance(error, InvalidMessage) and dropped:
            raise HungUp(None) from None
        if isinstance(error, InvalidHandshake | ValueError):
            raise Malformed(str(error)) from None
        raise HungUp(None) from None


async def _knock(
    line: Line, credentials: Credentials, version: int, name: str, visit: str
) -> Greeting:
    try:
        data = await line.read()
        if (theirs := decode(data, VERSIONED).version) != version:
            raise OtherVersion(theirs)
        greeting = decode(data, _GREETING)
        signature = credentials.sign(knock_proof(greeting, name, visit))
        line.send(Knock(version, credentials.key, name, visit, signature))
        await line.receive(_HEARD)
    except BaseException:
        line.cut()
        raise
    return greeting
