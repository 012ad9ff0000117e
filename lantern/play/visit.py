"""One stay at one table: it gives a lobby its sockets and its clock, and runs its sessions."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Generic, NamedTuple, TypeVar

from lantern.net.link.mesh import Mesh
from lantern.net.lobby.base import BaseLobby
from lantern.net.lobby.effects import Begin, Effect, Signalling, ToPeer, ToSession
from lantern.net.lobby.messages import as_payload
from lantern.play.clock import Clock
from lantern.play.driver import Driver
from lantern.play.status import Phase, Status
from lantern.protocol.keys import SigningKey, is_signed
from lantern.protocol.session import Session
from lantern.protocol.snapshot import Player, Reason, Snapshot
from signalling.adapters import adapters, nearby_and_tunnels
from signalling.messages import Credentials, Signal
from signalling.tasks import Tasks

_TICK = 0.25

L = TypeVar("L", bound=BaseLobby)


class Setup(NamedTuple):
    key: SigningKey
    me: Player
    new_session: Callable[[Sequence[Player], str, float], Session]
    """Takes the seats, this seat's nonce and the time."""
    changed: Callable[[], None]


class Visit(ABC, Generic[L]):
    def __init__(self, lobby: L, setup: Setup) -> None:
        self.lobby = lobby
        self.driver: Driver | None = None
        """Kept after its session ends, for as long as the player looks at the outcome."""
        key, _, self._new_session, self._changed = setup
        self._credentials = Credentials(key.public, key.sign, is_signed)
        self._clock = Clock(slept=self.backgrounded)
        self._previous: Snapshot | None = None
        self._why_unready = Reason.LEFT
        self._has_left = False
        self._mesh: Mesh = Mesh(
            self._credentials,
            lobby.visit,
            addresses=self._link_addresses,
            signal=lambda signal: self.carry_out(lobby.send_signal(signal)),
            received=lambda peer, payload: self.carry_out(lobby.link_received(peer, payload)),
            lost=lambda peer, abused: self.driver.lose(peer, abused) if self.driver else None,
            changed=lambda: self.carry_out(
                lobby.links_changed(self._mesh.linked, self._mesh.present)
            ),
        )
        self._tasks = Tasks()
        self._tasks.start(self._keep_time())

    @property
    def status(self) -> Status:
        lobby = self.lobby
        status = Status(table=lobby.table, evening=lobby.evening, previous=self._previous)
        if driver := self.driver:
            return replace(
                status,
                phase=Phase.SESSION,
                snapshot=driver.session.snapshot,
                transcript=driver.recording.path,
                warning=driver.recording.warning,
                can_play_again=driver.session.ended and lobby.can_play_again,
            )
        return self._outside_session(replace(status, problem=lobby.problem))

    def set_ready(self, ready: bool) -> None:
        if self.driver is None:
            self._why_unready = Reason.LEFT
            self.carry_out(self.lobby.set_ready(ready))

    def backgrounded(self) -> None:
        self._why_unready = Reason.BACKGROUNDED
        self.carry_out(self.lobby.set_ready(False))
        if self.driver:
            self.driver.leave(Reason.BACKGROUNDED)

    def play_again(self) -> None:
        if self.driver and self.driver.session.ended:
            self._previous, self.driver = self.driver.session.snapshot, None
            self.carry_out(self.lobby.play_again())

    def leave(self, reason: Reason) -> None:
        """Tells the peers, and stops signalling at once. `close` must follow."""
        self._has_left, self._mesh.is_forming = True, False
        self._tasks.cancel()
        if self.driver:
            self.driver.leave(reason)

    async def close(self, patience: float) -> None:
        """Closes the links, once the peers have what was sent or `patience` has run out."""
        await self._mesh.close(patience)
        await self._tasks.wait()

    def carry_out(self, effects: Iterable[Effect]) -> None:
        if self._has_left:
            return
        self._mesh.is_forming = self.lobby.is_open
        self._mesh.set_peers(self.lobby.peers)
        for effect in effects:
            match effect:
                case ToSession(seat, data):
                    if self.driver:
                        self.driver.receive(seat, data)
                case Signal():
                    self._mesh.signalled(effect)
                case ToPeer(peer, note):
                    self._mesh.send(peer, as_payload(note))
                case Begin():
                    self._begin(effect)
                case _:
                    self._signal(effect)
        # In play the driver says when there is news, and gathers the lesser kind.
        if self.driver is None or self.driver.session.ended:
            self._changed()

    def _begin(self, begin: Begin) -> None:
        self._mesh.renew_allowances()
        session = self._new_session(begin.players, begin.nonce, self._clock.now())
        self.driver = Driver(
            session,
            self.lobby.session,
            self._mesh,
            self._clock,
            changed=self._changed,
            ended=lambda: self.carry_out(self.lobby.session_ended(session.snapshot.game)),
        )
        if begin.ready:
            self.driver.begin(begin.nonces)
        else:
            self.driver.leave(self._why_unready)

    def _link_addresses(self, peer: str) -> list[str]:
        """The address that signalling has shown to work, and then the other likely ones."""
        addresses = [self._local_address(peer), *nearby_and_tunnels(adapters())]
        return list(dict.fromkeys(filter(None, addresses)))

    async def _keep_time(self) -> None:
        while True:
            await asyncio.sleep(_TICK)
            self.carry_out(self.lobby.tick(self._clock.now()))

    # Where a host and a guest differ.

    @abstractmethod
    def _signal(self, effect: Signalling) -> None: ...

    @abstractmethod
    def _local_address(self, peer: str) -> str | None:
        """This machine's end of the connection that carries the peer's signals."""

    @abstractmethod
    def _outside_session(self, status: Status) -> Status:
        """Adds what only this side knows."""
