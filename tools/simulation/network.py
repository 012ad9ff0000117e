"""The virtual network: when something that one computer sends now reaches another."""

from collections import defaultdict
from collections.abc import Iterable
from random import Random
from typing import NamedTuple

from tools.simulation.clock import Clock

Route = tuple[str, str]
"""One direction between two computers: the sender's address, and then the receiver's."""


class _Disturbance(NamedTuple):
    begins: float
    ends: float
    delay: float
    """Added to whatever is sent in that time. All of it leaves by the end."""


class Network:
    """Nothing is lost while its sender lives, as TCP and SCTP resend. It is held up instead."""

    def __init__(self, clock: Clock, rng: Random, latency: float) -> None:
        self.clock, self.rng, self.latency = clock, rng, latency
        self._disturbances: defaultdict[Route, list[_Disturbance]] = defaultdict(list)

    def disturb(self, routes: Iterable[Route], seconds: float, delay: float, ragged: float) -> None:
        """Each route is struck at about this time, so only some carry what is being sent now.

        Each comes back up to `ragged` seconds late, as real links do after their retries back off.
        """
        for route in routes:
            ends = self.clock.now + seconds + self.rng.random() * ragged
            self._disturbances[route].append(_Disturbance(self.about_now(), ends, delay))

    def about_now(self) -> float:
        return self.clock.now + self.rng.uniform(-self.latency, self.latency)

    def departure(self, route: Route) -> float:
        leaves = now = self.clock.now
        for begins, ends, delay in self._disturbances.get(route, ()):
            if begins <= now < ends:
                leaves = max(leaves, min(now + delay, ends))
        return leaves

    def lag(self) -> float:
        """Drawn anew each time, so that frames overtake each other."""
        return self.rng.random() * self.latency
