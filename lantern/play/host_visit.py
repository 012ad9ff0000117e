"""The host's visit, which keeps its lobby's port open and its table announced."""

import asyncio
import secrets
import socket
import time
from contextlib import suppress

from lantern.net.lobby.effects import Begin, Dismiss, Signalling, ToGuest, Trust
from lantern.net.lobby.host import HostLobby
from lantern.play.status import Idle, Invite, Lobby, Status
from lantern.play.visit import Setup, Visit
from lantern.protocol.keys import badge
from lantern.protocol.messages import WIRE_VERSION
from lantern.protocol.session import Session
from lantern.protocol.snapshot import Player, Reason
from signalling.adapters import adapters, nearby, tunnels_used
from signalling.discovery import Advertiser
from signalling.invite import DEFAULT_PORTS, Address
from signalling.messages import Advert, Knock
from signalling.problems import ProblemError
from signalling.server import Server, bind, bind_any

_ADAPTER_INTERVAL = 1.0
_OTHER_VERSION_SHOWN = 20.0
"""Seconds for which the host is told of a copy that was turned away for its version."""


class HostVisit(Visit[HostLobby]):
    """A stay at the player's own table. Raises `ProblemError` if it can't have the port."""

    def __init__(self, port: int | None, setup: Setup) -> None:
        listening = bind_any(*DEFAULT_PORTS) if port is None else bind(port)
        lobby = HostLobby(
            setup.name, setup.credentials, secrets.token_bytes, setup.look, time.monotonic()
        )
        super().__init__(lobby, setup)
        self._adapters = adapters()
        self._offered: str | None = None
        self._other_version, self._other_version_until = 0, 0.0
        self._server = Server(
            setup.credentials,
            WIRE_VERSION,
            describe=lambda: (lobby.me.name, 1 + len(lobby.guests)),
            answers=self._answers,
            other_version=self._note_version,
            is_alive=lambda key: key in self._mesh.linked,
            knocked=self._knocked,
            received=lambda number, data: self.carry_out(lobby.received(number, data)),
            closed=lambda number: self.carry_out(lobby.disconnected(number)),
        )
        self._advertiser = Advertiser(self._advert, setup.changed)
        self._listen(listening)
        self.carry_out(lobby.open(self._port))
        self._tasks.start(self._advertiser.run())
        self._tasks.start(self._watch_adapters())

    def offer(self, index: int) -> None:
        if 0 <= index < len(self._invites):
            self._offered = self._invites[index].adapter.address

    def play_again(self) -> None:
        super().play_again()
        if self.driver is None and not (self.lobby.is_open or self.lobby.problem):
            try:
                if not self._server.is_open:
                    self._listen(bind_any(self._port, *DEFAULT_PORTS))
            except ProblemError as error:
                self.lobby.problem = error.problem
            else:
                self.carry_out(self.lobby.open(self._port))

    def leave(self, reason: Reason) -> None:
        self._server.close()
        self.carry_out(self.lobby.close())
        super().leave(reason)

    async def close(self, patience: float) -> None:
        await super().close(patience)
        await self._server.dismissals.wait()

    @property
    def _invites(self) -> tuple[Invite, ...]:
        ordered = sorted(self._adapters, key=lambda adapter: adapter.address != self._offered)
        return tuple(Invite(Address(each.address, self._port), each) for each in ordered)

    def _advert(self) -> Advert:
        lobby = self.lobby
        seats, playing = 1 + len(lobby.guests), not lobby.is_open
        address = self._invites[0].address
        return Advert(lobby.me.name, badge(lobby.me.key), seats, playing, address, WIRE_VERSION)

    def _answers(self, local: str, remote: str) -> bool:
        """A tunnel may lead to an office or to strangers, so it must be offered or in use."""
        in_use = {address for guest in self.lobby.guests.values() for address in guest.tunnels}
        return tunnels_used(local, remote, adapters()) <= {self._invites[0].address.host, *in_use}

    def _knocked(self, number: int, address: str, knock: Knock) -> None:
        local = self._server.connections[number].local_address
        tunnels, now = tunnels_used(local, address, self._adapters), self._clock.now()
        self.carry_out(self.lobby.knocked(number, address, knock, now, tunnels))

    def _note_version(self, version: int) -> None:
        self._other_version = version
        self._other_version_until = self._clock.now() + _OTHER_VERSION_SHOWN

    def _listen(self, listening: socket.socket) -> None:
        self._port: int = listening.getsockname()[1]
        self._server.open(listening)

    async def _watch_adapters(self) -> None:
        while True:
            await asyncio.sleep(_ADAPTER_INTERVAL)
            if self.lobby.is_open:
                self._adapters = adapters()

    def _begin(self, begin: Begin) -> None:
        self._server.close()
        super()._begin(begin)

    def _ended(self, session: Session) -> None:
        """Latecomers may knock from now. If the port has been taken, `play_again` finds another."""
        super()._ended(session)
        if not (self._has_left or self.lobby.why_no_rematch):
            with suppress(ProblemError):
                self._listen(bind(self._port))

    @property
    def _waiting(self) -> tuple[Player, ...]:
        return self.lobby.waiting

    def _signal(self, effect: Signalling) -> None:
        match effect:
            case ToGuest(connection, message):
                self._server.connections[connection].send(message)
            case Trust(connection):
                self._server.trust(connection)
            case Dismiss(connection, reason):
                self._server.dismiss(connection, reason)

    def _link_addresses(self, peer: str) -> list[str]:
        """A tunnel's address is told only to a guest who came by it."""
        guest = self.lobby.guests.get(peer)
        if guest is None or guest.connection is None:
            return nearby(self._adapters)
        return [self._server.connections[guest.connection].local_address, *nearby(self._adapters)]

    def _status_outside_session(self) -> Status:
        lobby, roster, invites = self.lobby, self.lobby.roster, self._invites
        if roster is None or lobby.problem:
            return Idle(lobby.problem, tally=lobby.evening.tally)
        is_recent = time.monotonic() < self._other_version_until
        return Lobby(
            roster.members,
            0,
            roster.stuck,
            invites[0].adapter,
            tally=lobby.evening.tally,
            previous=self._previous,
            reactions=self._reactions.latest,
            can_start=lobby.can_start,
            knocks=lobby.knocks,
            invites=invites,
            cheats=dict(lobby.cheats),
            unlisted=self._advertiser.obstacle,
            other_version=self._other_version if is_recent else None,
        )
