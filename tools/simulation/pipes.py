"""Stands in for aiortc's data channel, under the game's own links."""

import math
from collections.abc import Callable, Sequence

from lantern.net.link.rtc import BadDescription
from tools.simulation.clock import Process, running
from tools.simulation.network import Network

_HANDSHAKE_TRIPS = 4


class Pipes:
    """Every pipe on the network. A pipe's offer or answer is its number here."""

    def __init__(self, network: Network) -> None:
        self.network = network
        self.made: list[Pipe] = []

    def make(
        self,
        addresses: Sequence[str],
        received: Callable[[bytes], None],
        closed: Callable[[], None],
        abused: Callable[[], None],
    ) -> "Pipe":
        self.made.append(Pipe(self, received, closed))
        return self.made[-1]

    def silence(self, process: Process, *, tell: bool) -> None:
        """The process has ended. Only if it closes its pipes first do its peers hear of that."""
        for pipe in self.made:
            if pipe.process is process:
                pipe.end(self.network.about_now(), tell=tell)


class Pipe:
    """Carries frames in no order. What hasn't left when it closes is lost."""

    def __init__(
        self, pipes: Pipes, received: Callable[[bytes], None], closed: Callable[[], None]
    ) -> None:
        self.process, self.is_open = running(), False
        self._pipes, self._network, self._name = pipes, pipes.network, str(len(pipes.made))
        self._received, self._closed = received, closed
        self._far = self
        self._route = self.process.address, self.process.address
        self._ends_at = math.inf
        self._busy_until = 0.0

    @property
    def is_congested(self) -> bool:
        """As in SCTP, when nothing is acknowledged: the way is cut, or the far end stopped."""
        return max(self._busy_until, self._far.process.wakes_at) > self._network.clock.now

    def send(self, frame: bytes) -> None:
        self._busy_until = leaves = self._network.departure(self._route)
        self._far.process.call_at(leaves + self._network.lag(), self._far._arrive, frame, leaves)

    async def offer(self) -> str:
        return self._name

    async def answer(self, offer: str) -> str:
        self._far = self._pipes.made[int(offer)]
        self._route = self.process.address, self._far.process.address
        return self._name

    async def accept(self, answer: str) -> None:
        if self._far is not self:
            raise BadDescription("it has had its answer")
        await self.answer(answer)
        leaves = max(map(self._network.departure, (self._route, self._far._route)))
        for end in self, self._far:
            end.process.call_at(leaves + _HANDSHAKE_TRIPS * self._network.lag(), end._open)

    async def close(self) -> None:
        self.end(self._network.clock.now, tell=True)

    def end(self, when: float, *, tell: bool) -> None:
        """Word of it is one datagram, which is never sent again."""
        now = self._network.clock.now
        if self._ends_at == math.inf:
            self.is_open, self._ends_at = False, when
            if tell and self._far is not self and self._network.departure(self._route) == now:
                self._far.process.call_at(now + self._network.latency, self._far._hear_of_end)

    def _open(self) -> None:
        self.is_open = self._ends_at == self._far._ends_at == math.inf

    def _arrive(self, frame: bytes, left_at: float) -> None:
        if left_at <= self._far._ends_at and self._ends_at == math.inf:
            self._received(frame)

    def _hear_of_end(self) -> None:
        if self.is_open:
            self.is_open = False
            self._closed()
