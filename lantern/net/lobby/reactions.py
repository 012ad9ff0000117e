"""Each seat's latest reaction, and how often a seat may react."""

from collections import defaultdict
from typing import NamedTuple

from lantern.protocol.reactions import Reaction
from signalling.rate_limit import RateLimit

PAUSE, NUDGE_PAUSE = 2.0, 10.0
"""Seconds from a seat's reaction to its next, and from its nudge to its next nudge."""
_BURST = 1.5
"""The half to spare lets through one that follows another that the network held up."""


class Reacted(NamedTuple):
    """One player's reaction, and when it arrived here."""

    key: str
    reaction: Reaction
    at: float


class Reactions:
    """Every seat applies these limits to every sender, itself included."""

    def __init__(self) -> None:
        self._latest: dict[str, Reacted] = {}
        self._allowances = defaultdict[str, RateLimit](lambda: RateLimit(_BURST, 1 / PAUSE))
        self._nudges = defaultdict[str, RateLimit](lambda: RateLimit(_BURST, 1 / NUDGE_PAUSE))

    @property
    def latest(self) -> tuple[Reacted, ...]:
        """One for each player at most."""
        return tuple(self._latest.values())

    def allows(self, key: str, reaction: Reaction, now: float) -> bool:
        """Whether it isn't too soon. Asking counts against the player, if it isn't."""
        if not self._allowances[key].take(now):
            return False
        return reaction is not Reaction.NUDGE or self._nudges[key].take(now)

    def keep(self, key: str, reaction: Reaction, now: float) -> None:
        self._latest[key] = Reacted(key, reaction, now)
