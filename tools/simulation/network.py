"""Made-up links: when a message that is sent now arrives, if it ever does."""

from collections import defaultdict
from collections.abc import Iterable
from random import Random
from typing import NamedTuple

_LATENCIES = (0.002, 0.03, 0.25)

Link = tuple[int, int]
"""One direction: the sender, and then the receiver."""


class _Trouble(NamedTuple):
    begins: float
    ends: float
    delay: float
    """Added to each message that is sent in that time. None arrives after the end."""


class Network:
    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self.latency = rng.choice(_LATENCIES)
        self._troubles: defaultdict[Link, list[_Trouble]] = defaultdict(list)
        self._busy_until: dict[Link, float] = {}

    def disturb(
        self, links: Iterable[Link], now: float, seconds: float, delay: float, ragged: float
    ) -> None:
        """Each link is struck at about this time, so that only some carry what is being sent now.

        Each comes back up to `ragged` seconds late, as real links do after their retries back off.
        """
        for link in links:
            begins = now + self._rng.uniform(-self.latency, self.latency)
            ends = now + seconds + self._rng.random() * ragged
            self._troubles[link].append(_Trouble(begins, ends, delay))

    def arrival(self, link: Link, now: float) -> float:
        """Each link keeps its own order, and the mesh has none. Infinite for a message lost."""
        when = self.departure(link, now) + self._rng.random() * self.latency
        when = self._busy_until[link] = max(when, self._busy_until.get(link, 0.0))
        return when

    def departure(self, link: Link, now: float) -> float:
        troubles = self._troubles.get(link, ())
        held = (min(now + delay, ends) for begins, ends, delay in troubles if begins <= now < ends)
        return max(held, default=now)
