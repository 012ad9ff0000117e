"""The network benchmark's baseline: a seat on aiortc's default channels, with none of our code."""

import asyncio
import json
import sys
import time
from collections import defaultdict

from aiortc import RTCConfiguration, RTCDataChannel, RTCPeerConnection, RTCSessionDescription

MESSAGE_BYTES = (360, 820, 450)
"""About those of a commit, a lock and a reveal at a table of eight."""


class Seat:
    def __init__(self) -> None:
        self._connections: dict[str, RTCPeerConnection] = {}
        self._channels: list[RTCDataChannel] = []
        self._exchange = 0
        self._arrivals: defaultdict[int, asyncio.Queue[None]] = defaultdict(asyncio.Queue)

    async def offer(self, peers: list[int]) -> dict[int, str]:
        return {peer: await self._describe(self._connect(str(peer))) for peer in peers}

    async def answer(self, offers: dict[str, str]) -> dict[str, str]:
        for peer, sdp in offers.items():
            await self._connect(peer).setRemoteDescription(RTCSessionDescription(sdp, "offer"))
        return {peer: await self._describe(self._connections[peer]) for peer in offers}

    async def accept(self, answers: dict[str, str]) -> None:
        for peer, sdp in answers.items():
            await self._connections[peer].setRemoteDescription(RTCSessionDescription(sdp, "answer"))
        async with asyncio.timeout(60):
            while any(channel.readyState != "open" for channel in self._channels):
                await asyncio.sleep(0.05)

    async def prepare(self, _: None) -> None:
        """There is no lobby to go through."""

    async def go(self, at: float) -> tuple[float, float]:
        await asyncio.sleep(at - time.monotonic())
        went = time.monotonic()
        for size in MESSAGE_BYTES:
            self._exchange += 1
            for channel in self._channels:
                channel.send(self._exchange.to_bytes(4).ljust(size))
            for _ in self._channels:
                await self._arrivals[self._exchange].get()
        return went, time.monotonic()

    def _connect(self, peer: str) -> RTCPeerConnection:
        connection = self._connections[peer] = RTCPeerConnection(RTCConfiguration(iceServers=[]))
        channel = connection.createDataChannel("bare", negotiated=True, id=0)
        channel.on(
            "message", lambda data: self._arrivals[int.from_bytes(data[:4])].put_nowait(None)
        )
        self._channels.append(channel)
        return connection

    @staticmethod
    async def _describe(connection: RTCPeerConnection) -> str:
        await connection.setLocalDescription()
        return connection.localDescription.sdp


async def main() -> None:
    seat = Seat()
    while line := await asyncio.to_thread(sys.stdin.readline):
        order, argument = json.loads(line)
        print(json.dumps(await getattr(seat, order)(argument)), flush=True)


if __name__ == "__main__":
    asyncio.run(main())
