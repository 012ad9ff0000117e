"""Runs one online session: gives it the time, sends and records what it says, and wakes it."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress

from lantern.net.link.mesh import Mesh
from lantern.net.lobby.messages import numbered
from lantern.play.clock import SleepAwareClock
from lantern.play.recording import Recording
from lantern.protocol.charter import Limits
from lantern.protocol.effects import Effects
from lantern.protocol.messages import Signed
from lantern.protocol.session import Session
from lantern.protocol.snapshot import Reason
from lantern.rules.draft import Draft

_NEWS_DELAY = 0.1
"""A finished step shows at once. Lesser news, such as who has confirmed, is gathered this long."""


def _from_any_thread(callback: Callable[[], None]) -> Callable[[], None]:
    """A function that has the running loop call back, unless that has closed."""
    loop = asyncio.get_running_loop()

    def post() -> None:
        with suppress(RuntimeError):
            loop.call_soon_threadsafe(callback)

    return post


class Driver:
    """Connects a `Session` to the links.

    `number` counts the table's sessions. `ended` is called once, and `changed` on any news.
    """

    def __init__(
        self,
        session: Session,
        number: int,
        limits: Limits,
        mesh: Mesh,
        clock: SleepAwareClock,
        *,
        changed: Callable[[], None],
        ended: Callable[[], None],
    ) -> None:
        self.session, self.number = session, number
        self.recording = Recording(changed=_from_any_thread(changed))
        self.receipt_due = 0.0
        """Once this seat has signed its receipt, when the peers stop waiting for it."""
        self._keys = [player.key for player in session.snapshot.game.players]
        self._receipt_limit, self._mesh, self._clock = limits.receipts, mesh, clock
        self._changed, self._ended = changed, ended
        self._timer: asyncio.TimerHandle | None = None
        self._news: asyncio.TimerHandle | None = None

    def begin(self, nonces: Sequence[str] | None) -> None:
        """The host has the nonces, and proposes the charter."""
        if nonces:
            self._feed(lambda now: self.session.propose(nonces, now))
        else:
            self._tick()

    def receive(self, peer: str, data: bytes) -> None:
        if peer in self._keys:
            self._feed(lambda now: self.session.receive(self._keys.index(peer), data, now))

    def take_receipts(self, receipts: Sequence[Signed]) -> None:
        self._feed(lambda now: self.session.take_receipts(receipts, now))

    def lose(self, peer: str, abused: bool) -> None:
        lose = self.session.link_invalid if abused else self.session.link_closed
        if peer in self._keys:
            self._feed(lambda now: lose(self._keys.index(peer), now))

    def confirm(self, number: int, draft: Draft) -> None:
        if number == self.session.snapshot.round:
            self._feed(lambda now: self.session.confirm(draft, now))

    def leave(self, reason: Reason) -> None:
        self._feed(lambda now: self.session.leave(reason, now))

    def _tick(self) -> None:
        self._timer = None
        self._feed(self.session.tick)

    def _feed(self, event: Callable[[float], Effects]) -> None:
        now = self._clock.now()
        if self.session.ended:
            return
        effects = event(now)
        self._carry_out(effects)
        if effects.lines and not self.receipt_due and self.session.snapshot.game.is_rolled_out:
            self.receipt_due = now + self._receipt_limit
        # Between steps no deadline can come nearer than the heartbeat that the timer is set for.
        moved = bool(effects.lines) or self.session.ended
        if moved or self._timer is None:
            self._set_timer(now)
        if self.session.ended:
            self._ended()
        if moved:
            self._changed()
        elif self._news is None:
            self._news = asyncio.get_running_loop().call_later(_NEWS_DELAY, self._tell_news)

    def _tell_news(self) -> None:
        self._news = None
        self._changed()

    def _carry_out(self, effects: Effects) -> None:
        for send in effects.sends:
            payload = numbered(self.number, send.data)
            for seat in send.to:
                self._mesh.send(self._keys[seat], payload, beat=send.heartbeat)
        if effects.lines:
            self.recording.append(effects.lines, self.session.snapshot)

    def _set_timer(self, now: float) -> None:
        if self._timer:
            self._timer.cancel()
        if (wake_at := self.session.wake_at) is not None:
            self._timer = asyncio.get_running_loop().call_later(wake_at - now, self._tick)
