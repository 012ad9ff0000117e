"""A guest's way to a table's port: connect, read the greeting, prove the key and knock."""

import asyncio
import itertools
import socket

from msgspec.json import Decoder
from websockets.asyncio.client import connect
from websockets.exceptions import InvalidHandshake, WebSocketException

from signalling.adapters import adapters, confined, is_allowed, leading_to
from signalling.connection import CLOSE_TIMEOUT, LOGGER, Connection
from signalling.invite import Address
from signalling.messages import (
    MESSAGE_LIMIT,
    VERSIONED,
    BadMessage,
    Credentials,
    Greeting,
    Heard,
    Knock,
    decode,
    knock_proof,
)
from signalling.problems import Cause, Problem, ProblemError

GIVE_UP_AFTER = 8.0

# TCP doubles its wait after each loss, so on poor Wi-Fi a fresh try beats a longer one. But
# Windows takes up to 2 s to report a refusal, so every other try waits for that.
_CONNECT_TIMEOUTS = 1.0, 2.5
_KNOCK_TIMEOUT = 3.5
_RETRY_PAUSE = 0.25

_GREETING = Decoder(Greeting)
_HEARD = Decoder(Heard)


async def knock(
    address: Address,
    credentials: Credentials,
    version: int,
    name: str,
    visit_id: str,
    look: int = 0,
) -> tuple[Connection, Greeting]:
    """Returns once the host has the knock. Raises `ProblemError`."""
    if not is_allowed(address.host):
        raise ProblemError(Problem(Cause.CONFINED if confined() else Cause.NOT_A_MACHINE, address))
    cause, timeouts = Cause.SILENT, itertools.cycle(_CONNECT_TIMEOUTS)
    try:
        async with asyncio.timeout(GIVE_UP_AFTER):
            while True:
                try:
                    connected = await _connect(address, next(timeouts))
                    cause = Cause.MUTE
                    async with asyncio.timeout(_KNOCK_TIMEOUT):
                        connection = await _upgrade(address, connected, version)
                        greeting = await _introduce(
                            connection, credentials, version, name, visit_id, look
                        )
                        return connection, greeting
                except ConnectionRefusedError:
                    raise ProblemError(Problem(Cause.REFUSED, address)) from None
                except BadMessage:
                    raise ProblemError(Problem(Cause.NOT_A_TABLE, address)) from None
                except ProblemError as error:
                    if error.problem.cause is not Cause.CONNECTION_LOST:
                        raise
                except TimeoutError:
                    continue
                except OSError:
                    if cause is Cause.SILENT:
                        cause = Cause.UNREACHABLE
                await asyncio.sleep(_RETRY_PAUSE)
    except TimeoutError:
        ranked = tuple(adapters())
        via = leading_to(address.host, ranked)
        raise ProblemError(Problem(cause, address, adapters=ranked, via=via)) from None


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


async def _upgrade(address: Address, connected: socket.socket, version: int) -> Connection:
    # Given our own socket, websockets follows no redirect. It must not use a system proxy either.
    try:
        return Connection(
            await connect(
                f"ws://{address.host}:{address.port}/{version}",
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
        if isinstance(error, InvalidHandshake | ValueError) and not dropped:
            raise BadMessage(str(error)) from None
        raise ProblemError(Problem(Cause.CONNECTION_LOST)) from None


async def _introduce(
    connection: Connection,
    credentials: Credentials,
    version: int,
    name: str,
    visit_id: str,
    look: int,
) -> Greeting:
    try:
        data = await connection.read()
        if (theirs := decode(data, VERSIONED).version) != version:
            raise ProblemError(Problem(Cause.OTHER_VERSION, number=theirs))
        greeting = decode(data, _GREETING)
        signature = credentials.sign(knock_proof(greeting, name, visit_id))
        connection.send(Knock(version, credentials.key, name, visit_id, signature, look))
        decode(await connection.read(), _HEARD)
    except BaseException:
        connection.cut()
        raise
    return greeting
