"""Stands in for TCP and the WebSocket library, under the game's own signalling."""

import asyncio
from collections.abc import Callable, Coroutine, Iterable
from types import SimpleNamespace
from typing import Any

from websockets.exceptions import ConnectionClosed
from websockets.frames import Close

from signalling.connection import CLOSE_TIMEOUT
from signalling.invite import Address
from tools.simulation.clock import Process, running
from tools.simulation.network import Network


class Sockets:
    """Every open port and connection on the network."""

    def __init__(self, network: Network) -> None:
        self._network = network
        self._ports: dict[Address, Port] = {}
        self._ends: list[WebSocket] = []

    def listen(self, address: tuple[str, int]) -> "Port":
        port = self._ports[Address(running().address, address[1])] = Port(address[1])
        return port

    async def reach(self, address: Address, timeout: float) -> "Port":
        route = running().address, address.host
        leaves = max(map(self._network.departure, (route, route[::-1])))
        async with asyncio.timeout(timeout):
            await asyncio.sleep(leaves - self._network.clock.now + 2 * self._network.lag())
        port = self._ports.get(address)
        if port is None or not port.is_open or port.process.has_ended:
            raise ConnectionRefusedError
        return port

    async def connect(self, uri: str, sock: "Port", **options: object) -> "WebSocket":
        near, far = WebSocket(), WebSocket()
        near.join(self._network, running(), far, sock.process)
        far.join(self._network, sock.process, near, running())
        far.request = SimpleNamespace(path=uri[uri.rindex("/") :])
        self._ends += near, far
        near.post(sock.accept, far)
        return near

    def reset(self, process: Process) -> None:
        """Closes the process's connections, as its system does when it ends."""
        for end in self._ends:
            if end.process is process:
                end.abort()


class Port:
    """A listening socket, and the server on it."""

    def __init__(self, number: int) -> None:
        self.process, self.server, self.is_open = running(), self, True
        self._number = number
        self.take: Callable[[WebSocket], object] | None = None

    def getsockname(self) -> tuple[str, int]:
        return self.process.address, self._number

    async def start_serving(self) -> None:
        pass

    def close(self) -> None:
        self.is_open = False

    def accept(self, websocket: "WebSocket") -> None:
        if self.is_open and self.take:
            self.take(websocket)
        else:
            websocket.abort()


async def serve(
    handler: Callable[["WebSocket"], Coroutine[Any, Any, None]],
    sock: Port,
    create_connection: Any,
    **options: object,
) -> Port:
    [arrived] = create_connection.args

    def take(websocket: WebSocket) -> None:
        arrived(websocket)
        sock.process.create_task(handler(websocket))

    sock.take = take
    return sock


def broadcast(websockets: Iterable["WebSocket"], data: bytes) -> None:
    for websocket in websockets:
        websocket.post(websocket.far.inbox.put_nowait, data)


class WebSocket:
    """One end of a connection, and its transport. It keeps its order."""

    request: SimpleNamespace

    def join(self, network: Network, process: Process, far: "WebSocket", peer: Process) -> None:
        self.process, self.far, self.transport = process, far, self
        self.local_address, self.origin_address = (process.address, 0), peer.address
        self.inbox: asyncio.Queue[bytes | ConnectionClosed] = asyncio.Queue()
        self.connection_lost_waiter = process.create_future()
        self._network, self._last_arrival, self._is_closing = network, 0.0, False

    def post(self, arrive: Callable[..., object], *arguments: object) -> None:
        leaves = self._network.departure((self.process.address, self.origin_address))
        self._last_arrival = max(self._last_arrival, leaves + self._network.lag())
        self.far.process.call_at(self._last_arrival, arrive, *arguments)

    async def recv(self, decode: bool) -> bytes:
        data = await self.inbox.get()
        if isinstance(data, ConnectionClosed):
            raise data
        return data

    async def ping(self) -> asyncio.Future[None]:
        pong = self.process.create_future()
        self.post(self.far.post, lambda: None if pong.done() else pong.set_result(None))
        return pong

    async def close(self, code: int, reason: str) -> None:
        self._is_closing = True
        self.post(self.far._end, Close(code, reason))
        await asyncio.wait([self.connection_lost_waiter], timeout=CLOSE_TIMEOUT)

    def abort(self) -> None:
        self._end(None)

    def is_closing(self) -> bool:
        return self._is_closing

    def get_write_buffer_size(self) -> int:
        return 0

    def get_extra_info(self, name: str) -> object:
        return self.local_address if name == "sockname" else self

    def setsockopt(self, *option: int) -> None:
        pass

    def _end(self, frame: Close | None) -> None:
        if not self.connection_lost_waiter.done():
            self._is_closing = True
            self.connection_lost_waiter.set_result(None)
            self.inbox.put_nowait(ConnectionClosed(frame, None))
            self.post(self.far._end, None)
