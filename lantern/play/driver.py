"""Runs one online session: gives it the time, sends and records what it says, and wakes it."""

import asyncio
from collections.abc import Callable, Sequence

from lantern.net.link.mesh import Mesh
from lantern.net.lobby.messages import Unreached, as_payload, numbered
from lantern.play.clock import Clock
from lantern.play.recording import Recording
from lantern.protocol.effects import Effects
from lantern.protocol.session import Session
from lantern.protocol.snapshot import Reason
from lantern.rules.draft import Draft

_NEWS_DELAY = 0.1
"""A finished step shows at once. Lesser news, such as who has confirmed, is gathered this long."""


class Driver:
    """`number` counts the table's sessions. `ended` is called once, and `changed` on any news."""

    def __init__(
        self,
        session: Session,
        number: int,
        mesh: Mesh,
        clock: Clock,
        *,
        changed: Callable[[], None],
        ended: Callable[[], None],
    ) -> None:
        self.session = session
        self.recording = Recording()
        self._keys = [player.key for player in session.snapshot.game.players]
        self._number, self._mesh, self._clock = number, mesh, clock
        self._changed, self._ended = changed, ended
        self._timer: asyncio.TimerHandle | None = None
        self._news: asyncio.TimerHandle | None = None

    def begin(self, nonces: Sequence[str] | None) -> None:
        """The host has the nonces, and proposes the charter."""
        if nonces:
            self._feed(lambda now: self.session.propose(nonces, now))
        else:
            self._tick()

    def receive(self, seat: int, data: bytes | Unreached) -> None:
        if isinstance(data, Unreached):
            self.session.take_news(seat, data.seats)
        else:
            self._feed(lambda now: self.session.receive(seat, data, now))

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
            payload = numbered(self._number, send.data)
            for seat in send.to:
                self._mesh.send(self._keys[seat], payload, beat=send.heartbeat)
        if effects.unreached is not None:
            note = as_payload(Unreached(self._number, effects.unreached))
            for key in self._keys:
                self._mesh.send(key, note, beat=True)
        if effects.lines:
            self.recording.append(effects.lines, self.session.snapshot)

    def _set_timer(self, now: float) -> None:
        if self._timer:
            self._timer.cancel()
        if (wake_at := self.session.wake_at) is not None:
            self._timer = asyncio.get_running_loop().call_later(wake_at - now, self._tick)
