"""One seat's links to all the others, made from signed offers and answers."""

import asyncio
import time
from collections.abc import Callable, Mapping, Sequence
from functools import partial

from lantern.net.link.link import Link
from signalling.messages import Credentials, Signal, SignalKind
from signalling.tasks import Tasks

_TICK = 0.04


class Mesh:
    """Peers go by their keys. `changed` is called when `linked` or `present` has changed."""

    def __init__(
        self,
        credentials: Credentials,
        visit: str,
        *,
        addresses: Callable[[str], Sequence[str]],
        signal: Callable[[Signal], None],
        received: Callable[[str, bytes], None],
        lost: Callable[[str, bool], None],
        changed: Callable[[], None],
    ) -> None:
        self.linked: frozenset[str] = frozenset()
        """The peers heard from in the last few seconds."""
        self.present: frozenset[str] = frozenset()
        """Those, and the ones that have been quiet but not for long enough to give up on."""
        self.is_forming = True
        """Whether signalling is open, so that links can be made and mended."""
        self._credentials, self._visit, self._addresses = credentials, visit, addresses
        self._signal, self._received, self._lost, self._changed = signal, received, lost, changed
        self._visits: dict[str, str] = {}
        self._links: dict[str, Link] = {}
        self._tasks = Tasks()
        self._timer = asyncio.get_running_loop().call_later(_TICK, self._tick)

    def set_peers(self, visits: Mapping[str, str]) -> None:
        """Takes each peer's visit by key. A peer on a new visit has lost its end of the link."""
        for peer in [peer for peer in self._links if self._visits[peer] != visits.get(peer)]:
            self._links.pop(peer).close()
        self._visits = dict(visits)
        for peer in visits.keys() - self._links.keys():
            self._links[peer] = Link(
                self._credentials.key < peer,
                self._tasks,
                partial(self._addresses, peer),
                partial(self._sign, peer, visits[peer]),
                partial(self._received, peer),
                partial(self._lost, peer),
            )

    def renew_allowances(self) -> None:
        """So that what a peer sent in the lobby doesn't count against it in a session."""
        for link in self._links.values():
            link.renew_allowance()

    def signalled(self, signal: Signal) -> None:
        link = self._links.get(signal.sender)
        if link and self.is_forming and signal.is_genuine(self._credentials, self._visit):
            link.signalled(signal.kind, signal.attempt, signal.sdp)

    def send(self, peer: str, payload: bytes, *, beat: bool = False) -> None:
        """Arrives once and in order, unless it is a `beat`, which may be late or lost."""
        if link := self._links.get(peer):
            (link.beat if beat else link.send)(payload)

    async def close(self, patience: float) -> None:
        """First gives the peers that are listening up to `patience` to acknowledge everything."""
        self._timer.cancel()
        self.is_forming = False
        try:
            give_up = time.monotonic() + patience
            while (now := time.monotonic()) < give_up and not self._is_drained():
                for link in self._links.values():
                    link.tick(now, resend_after=2 * _TICK)
                await asyncio.sleep(_TICK / 4)
        finally:
            while self._links:
                self._links.popitem()[1].close()
            await self._tasks.wait()

    def _is_drained(self) -> bool:
        return all(link.is_drained or link.is_gone for link in self._links.values())

    def _sign(self, peer: str, visit: str, kind: SignalKind, attempt: int, sdp: str) -> None:
        if self.is_forming:
            signal = Signal(kind, self._credentials.key, peer, attempt, sdp)
            self._signal(signal.signed(self._credentials, visit))

    def _tick(self) -> None:
        self._timer = asyncio.get_running_loop().call_later(_TICK, self._tick)
        now = time.monotonic()
        for link in self._links.values():
            link.tick(now)
            if self.is_forming:
                link.offer_if_due(now)
        linked = frozenset(peer for peer, link in self._links.items() if link.is_up)
        present = frozenset(peer for peer, link in self._links.items() if not link.is_gone)
        if (linked, present) != (self.linked, self.present):
            self.linked, self.present = linked, present
            self._changed()
