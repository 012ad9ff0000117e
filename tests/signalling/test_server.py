"""The signalling port, met by honest guests and by bad input."""

import asyncio
import json
import socket
import sys
from contextlib import asynccontextmanager, closing, suppress

import pytest
from websockets.asyncio.client import connect
from websockets.asyncio.server import serve
from websockets.exceptions import ConnectionClosed, InvalidHandshake, InvalidStatus

from signalling import client
from signalling.invite import DEFAULT_PORTS, Address
from signalling.messages import Dismissal, Greeting, Heard, Knock, encode, knock_proof
from signalling.problems import Cause, Problem, ProblemError
from signalling.server import STRANGER_LIMIT, Server, bind, bind_any
from tests.signalling.loop import in_loop, new_credentials, until

VISIT = "ab" * 16


class Door:
    def __init__(self, version=1):
        self.knocks, self.versions, self.answers = [], [], True
        self.server = Server(
            new_credentials(),
            version,
            describe=lambda: ("Ann", 3),
            answers=lambda local, remote: self.answers,
            other_version=lambda version: self.versions.append(version),
            is_alive=lambda key: False,
            knocked=self.knocked,
            received=lambda number, data: None,
            closed=lambda number: None,
        )
        port = bind(0)
        self.address = Address(*port.getsockname())
        self.server.open(port)

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        self.server.close()

    def knocked(self, number, address, knock):
        self.knocks.append(knock.name)
        self.server.connections[number].send(Heard())

    def connect(self, **options):
        return connect(f"ws://{self.address}", proxy=None, **options)

    async def knock(self, name="Bo", version=1):
        connection, greeting = await client.knock(
            self.address, new_credentials(), version, name, VISIT
        )
        connection.cut()
        return greeting


def address_of(server):
    return Address(*server.sockets[0].getsockname())


@asynccontextmanager
async def plain_connection(address):
    reader, writer = await asyncio.open_connection(address.host, address.port)
    try:
        yield reader, writer
    finally:
        writer.transport.abort()


async def closed(reader):
    with suppress(ConnectionError):
        await reader.read()


@pytest.fixture
def no_deadline(monkeypatch):
    """So that only the refusal under test can be what closes a connection."""
    monkeypatch.setattr("signalling.server.KNOCK_TIMEOUT", 600)


@in_loop
async def test_a_stranger_is_told_only_the_hosts_name_and_seat_count():
    async with Door() as door, door.connect() as websocket:
        greeting = json.loads(await websocket.recv())
    assert len(greeting.pop("challenge")) == 32
    assert greeting == {"type": "greeting", "version": 1, "host": "Ann", "seats": 3}


@in_loop
async def test_a_knock_counts_only_with_its_own_key_and_this_connections_challenge(no_deadline):
    def knock(greeting, signer):
        fields = {name: value for name, value in json.loads(greeting).items() if name != "type"}
        proof = knock_proof(Greeting(**fields), "Bo", VISIT)
        return encode(Knock(1, mine.key, "Bo", VISIT, signer.sign(proof)))

    mine = new_credentials()
    async with Door() as door:
        async with door.connect() as websocket:
            genuine = knock(await websocket.recv(), mine)
            await websocket.send(genuine)
            assert json.loads(await websocket.recv()) == {"type": "heard"}
        for forge in (lambda _: genuine, lambda greeting: knock(greeting, new_credentials())):
            async with door.connect() as websocket:
                await websocket.send(forge(await websocket.recv()))
                await websocket.wait_closed()
    assert door.knocks == ["Bo"]


@pytest.mark.parametrize(
    "message",
    [
        b"",
        b"\xff\xfe garbage",
        b'{"type":"knock","version":1}',
        b'{"version":1,"name":"\\ud800"}',
        b'{"version":1e999}',
        b'{"a":' + b"[" * 3000,
        b"x" * 1_000_000,
    ],
    ids=["empty", "garbage", "incomplete", "surrogate", "huge-number", "nested", "oversized"],
)
@in_loop
async def test_a_bad_message_closes_that_connection_and_no_other(message, no_deadline, capfd):
    async with Door() as door:
        async with door.connect() as websocket:
            await websocket.recv()
            with suppress(ConnectionClosed):
                await websocket.send(message)
            await websocket.wait_closed()
        await door.knock()
    assert door.knocks == ["Bo"]
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize(
    "data",
    [b"\x16\x03\x01 not http\r\n\r\n", b"GET / HTTP/1.1\r\n" + (b"X: " + b"y" * 99 + b"\r\n") * 60],
    ids=["garbage", "endless-headers"],
)
@in_loop
async def test_what_is_not_a_websocket_is_refused(data, no_deadline, capfd):
    async with Door() as door, plain_connection(door.address) as (reader, writer):
        writer.write(data)
        await closed(reader)
        await door.knock()
    assert door.knocks == ["Bo"]
    assert capfd.readouterr().err == ""


@in_loop
async def test_a_flood_of_pings_is_cut_off(no_deadline):
    async with Door() as door, door.connect() as websocket:
        with pytest.raises(ConnectionClosed):
            for _ in range(2000):
                await (await websocket.ping())


@in_loop
async def test_a_web_page_cannot_connect():
    async with Door() as door:
        with pytest.raises(InvalidStatus, match="403"):
            await door.connect(origin="http://localhost")


@in_loop
async def test_a_connection_that_never_speaks_is_closed(monkeypatch):
    monkeypatch.setattr("signalling.server.KNOCK_TIMEOUT", 1)
    async with (
        Door() as door,
        plain_connection(door.address) as (reader, _),
        door.connect() as websocket,
    ):
        await closed(reader)
        await websocket.wait_closed()
    assert door.knocks == []


@in_loop
async def test_idle_connections_are_capped_and_lock_nobody_out(no_deadline):
    async with Door() as door:
        place = door.address.host, door.address.port
        idle = [await asyncio.open_connection(*place) for _ in range(3 * STRANGER_LIMIT)]
        await door.knock()
        ended = [asyncio.create_task(closed(reader)) for reader, _ in idle]
        await until(lambda: sum(not task.done() for task in ended) <= STRANGER_LIMIT)
        for _, writer in idle:
            writer.transport.abort()
    assert door.knocks == ["Bo"]


@in_loop
async def test_one_address_cannot_knock_without_end():
    async with Door() as door:
        with pytest.raises(ProblemError) as refusal:
            for _ in range(200):
                await door.knock()
    assert refusal.value.problem.cause is Dismissal.BUSY


@in_loop
async def test_each_end_notices_another_version():
    async with Door() as door:
        with pytest.raises(ProblemError) as refusal:
            await door.knock(version=2)
        assert refusal.value.problem == Problem(Cause.OTHER_VERSION, number=1)
        async with door.connect() as websocket:
            await websocket.send(b'{"version":2,"anything":"else"}')
            await websocket.wait_closed()
        assert websocket.close_reason == Dismissal.VERSION


def test_a_busy_port_is_an_error_if_asked_for_and_skipped_if_the_default():
    with bind_any(*DEFAULT_PORTS) as first, bind_any(*DEFAULT_PORTS) as second:
        taken, next_free = first.getsockname()[1], second.getsockname()[1]
        assert taken != next_free and {taken, next_free} <= set(DEFAULT_PORTS)
        for port, cause in (taken, Cause.PORT_IN_USE), (70000, Cause.NO_SUCH_PORT):
            with pytest.raises(ProblemError) as refusal:
                bind(port)
            assert refusal.value.problem == Problem(cause, number=port)
        with pytest.raises(ProblemError) as refusal:
            bind_any(taken, next_free)
        assert refusal.value.problem.cause is Cause.NO_FREE_PORT


@in_loop
async def test_a_system_proxy_is_not_used(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as proxy:
        for variable in ("ws_proxy", "http_proxy", "https_proxy"):
            monkeypatch.setenv(variable, f"http://127.0.0.1:{proxy.getsockname()[1]}")
        for variable in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(variable, raising=False)
        async with Door() as door:
            assert (await door.knock()).seats == 3
        proxy.setblocking(False)
        with pytest.raises(BlockingIOError):
            proxy.accept()


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has the option")
@in_loop
async def test_a_connection_does_not_back_off_further_with_each_loss():
    async with Door() as door:
        connection, _ = await client.knock(door.address, new_credentials(), 1, "Bo", VISIT)
        tcp = connection._websocket.transport.get_extra_info("socket")
        thin_linear_timeouts = 16
        assert tcp.getsockopt(socket.IPPROTO_TCP, thin_linear_timeouts)
        connection.cut()


@in_loop
async def test_a_redirect_is_not_followed():
    def redirect(connection, _):
        response = connection.respond(302, "")
        response.headers["Location"] = f"ws://{door.address}/"
        return response

    async with Door() as door, serve(None, "127.0.0.1", 0, process_request=redirect) as server:
        with pytest.raises(ProblemError) as refusal:
            await client.knock(address_of(server), new_credentials(), 1, "Bo", VISIT)
    assert refusal.value.problem.cause is Cause.NOT_A_TABLE
    assert door.knocks == []


@pytest.mark.parametrize(
    ("reply", "failure"),
    [
        (b"HTTP/1.1 200 OK\r\nContent-Length: 0\r\n\r\n", Cause.NOT_A_TABLE),
        (b"SSH-2.0-Something\r\n", Cause.NOT_A_TABLE),
        (b"", Cause.MUTE),
    ],
)
@in_loop
async def test_another_kind_of_server_is_told_from_a_table(reply, failure, monkeypatch):
    async def answer(reader, writer):
        with closing(writer), suppress(asyncio.CancelledError):
            await reader.readuntil(b"\r\n\r\n")
            writer.write(reply)
            await closed(reader)

    if not reply:
        monkeypatch.setattr(client, "GIVE_UP_AFTER", 1)
    async with await asyncio.start_server(answer, "127.0.0.1", 0) as server:
        with pytest.raises(ProblemError) as refusal:
            await client.knock(address_of(server), new_credentials(), 1, "Bo", VISIT)
    assert refusal.value.problem.cause is failure


@in_loop
async def test_a_knock_whose_first_tries_are_lost_still_gets_through(monkeypatch):
    real, losses = client._connect, [TimeoutError(), OSError("No route to host")]

    async def lossy(*arguments):
        if losses:
            raise losses.pop()
        return await real(*arguments)

    monkeypatch.setattr(client, "_connect", lossy)
    async with Door() as door:
        await door.knock()
    assert door.knocks == ["Bo"]


@in_loop
async def test_a_host_learns_the_version_of_a_guest_that_hangs_up_at_the_greeting():
    async with Door(version=2) as door:
        # The first version asks for "/", and leaves as soon as it has read this one field.
        async with door.connect() as websocket:
            assert json.loads(await websocket.recv())["version"] == 2
        with pytest.raises(ProblemError):
            await door.knock(version=3)
        await door.knock(version=2)
        assert door.versions == [1, 3]


@in_loop
async def test_a_guest_reads_the_version_in_a_greeting_of_any_other_shape():
    async def greet(websocket):
        await websocket.send(b'{"type":"greeting","version":1,"table":"Ann\'s table","seats":1}')
        await websocket.wait_closed()

    async with serve(greet, "127.0.0.1", 0) as server:
        with pytest.raises(ProblemError) as raised:
            await client.knock(address_of(server), new_credentials(), 2, "Bo", VISIT)
    assert raised.value.problem == Problem(Cause.OTHER_VERSION, number=1)


@in_loop
async def test_a_connection_that_is_not_to_be_answered_gets_no_greeting():
    async with Door() as door:
        door.answers = False
        with pytest.raises((OSError, InvalidHandshake)):
            await door.connect()
