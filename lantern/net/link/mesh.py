"""One seat's links to all the others, made from signed offers and answers."""

import asyncio
import time
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial

from lantern.net.link.link import Link
from signalling.messages import Credentials, Signal, SignalKind
from signalling.tasks import Tasks

_TICK = 0.04


class Mesh:
    """A link for each peer.

    Peers go by their keys. `changed` is called when `linked` or `present` has changed.
    """

    def __init__(
        self,
        credentials: Credentials,
        visit_id: str,
        *,
        addresses: Callable[[str], Sequence[str]],
        signal: Callable[[Signal], None],
        received: Callable[[str, bytes], None],
        aside: Callable[[str, bytes], None],
        lost: Callable[[str, bool], None],
        changed: Callable[[], None],
    ) -> None:
        self.linked: frozenset[str] = frozenset()
        """The peers heard from in the last few seconds."""
        self.present: frozenset[str] = frozenset()
        """Those, and the ones that have been quiet but not for long enough to give up on."""
        self.is_forming = True
        """Whether signalling is open, so that links can be made and mended."""
        self._credentials, self._visit_id, self._addresses = credentials, visit_id, addresses
        self._signal, self._received, self._lost, self._changed = signal, received, lost, changed
        self._aside = aside
        self._visit_ids: dict[str, str] = {}
        self._links: dict[str, Link] = {}
        self._closing: list[Link] = []
        self._tasks = Tasks()
        self._timer = asyncio.get_running_loop().call_later(_TICK, self._tick)

    def add_peers(self, visit_ids: Mapping[str, str]) -> None:
        """Takes each peer's visit id by key. A peer on a new visit has lost its end of the link."""
        for peer, visit_id in visit_ids.items():
            if self._visit_ids.get(peer) == visit_id:
                continue
            if peer in self._links:
                self._links[peer].close()
            self._visit_ids[peer] = visit_id
            self._links[peer] = Link(
                self._credentials.key < peer,
                self._tasks,
                partial(self._addresses, peer),
                partial(self._sign, peer, visit_id),
                partial(self._received, peer),
                partial(self._aside, peer),
                partial(self._lost, peer),
            )

    def keep_only(self, peers: Collection[str]) -> None:
        """Closes the links to all others, after a moment if a last message is still on its way."""
        for peer in [peer for peer in self._links if peer not in peers]:
            link = self._links.pop(peer)
            del self._visit_ids[peer]
            if link.is_up and not link.is_drained:
                link.close_soon()
                self._closing.append(link)
            else:
                link.close()

    def drop(self, peer: str) -> None:
        """Ends the link to a peer that broke a rule."""
        if link := self._links.get(peer):
            link.drop()

    def renew_allowances(self) -> None:
        """So that what a peer sent in the lobby doesn't count against it in a session."""
        for link in self._links.values():
            link.renew_allowance()

    def signalled(self, signal: Signal) -> None:
        link = self._links.get(signal.sender)
        if link and self.is_forming and signal.is_genuine(self._credentials, self._visit_id):
            link.signalled(signal.kind, signal.attempt, signal.sdp)

    def send(self, peer: str, payload: bytes, *, beat: bool = False) -> None:
        """Arrives once and in order, unless it is a `beat`, which may be late or lost."""
        if link := self._links.get(peer):
            (link.beat if beat else link.send)(payload)

    def send_when_idle(self, peer: str, payload: bytes) -> None:
        """Arrives once, in order with others sent this way. What `send` is given may overtake."""
        if link := self._links.get(peer):
            link.send_when_idle(payload)

    def send_aside(self, payload: bytes) -> None:
        """To every peer's `aside`. It is in no order, holds up nothing, and can break no limit."""
        for link in self._links.values():
            link.send_aside(payload)

    async def close(self, patience: float) -> None:
        """First gives each peer that is listening up to `patience` to acknowledge everything.

        The rest are let go at once, or this seat would stay in their lobby for another's sake.
        """
        self._timer.cancel()
        self.is_forming = False
        try:
            give_up = time.monotonic() + patience
            while (now := time.monotonic()) < give_up and (owed := self._close_drained()):
                for link in owed:
                    link.tick(now, resend_after=2 * _TICK)
                await asyncio.sleep(_TICK / 4)
        finally:
            for link in (*self._links.values(), *self._closing):
                link.close()
            self._links, self._closing = {}, []
            await self._tasks.wait()

    def _close_drained(self) -> list[Link]:
        """Gives the links that are left."""
        for link in self._links.values():
            if link.is_drained:
                link.close()
        return [link for link in self._links.values() if not link.is_gone]

    def _sign(self, peer: str, visit_id: str, kind: SignalKind, attempt: int, sdp: str) -> None:
        if self.is_forming:
            signal = Signal(kind, self._credentials.key, peer, attempt, sdp)
            self._signal(signal.signed(self._credentials, visit_id))

    def _tick(self) -> None:
        self._timer = asyncio.get_running_loop().call_later(_TICK, self._tick)
        now = time.monotonic()
        self._closing = [link for link in self._closing if link.has_pipes]
        for link in (*self._links.values(), *self._closing):
            link.tick(now)
            if self.is_forming:
                link.offer_if_due(now)
        linked = frozenset(peer for peer, link in self._links.items() if link.is_up)
        present = frozenset(peer for peer, link in self._links.items() if not link.is_gone)
        if (linked, present) != (self.linked, self.present):
            self.linked, self.present = linked, present
            self._changed()
