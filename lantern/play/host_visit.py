"""The host's visit, which keeps its lobby's port open and its table announced."""

import asyncio
import secrets
import socket
import time
from dataclasses import replace

from lantern.net.lobby.effects import Begin, Dismiss, Signalling, ToGuest, Trust
from lantern.net.lobby.host import HostLobby
from lantern.play.status import Invite, Lobby, Phase, Status
from lantern.play.visit import Setup, Visit
from lantern.protocol.charter import PROTOCOL_VERSION
from lantern.protocol.keys import badge
from lantern.protocol.snapshot import Reason
from signalling.adapters import adapters
from signalling.discovery import Announcer
from signalling.invite import DEFAULT_PORTS, Address
from signalling.messages import Advert
from signalling.problems import ProblemError
from signalling.server import Server, bind, bind_any

_ADAPTER_INTERVAL = 1.0


class HostVisit(Visit[HostLobby]):
    """Raises `ProblemError` if it can't have the port."""

    def __init__(self, port: int | None, setup: Setup) -> None:
        listening = bind_any(*DEFAULT_PORTS) if port is None else bind(port)
        lobby = HostLobby(setup.me, secrets.token_bytes, time.monotonic())
        super().__init__(lobby, setup)
        self._adapters = adapters()
        self._offered: str | None = None
        self._server = Server(
            self._credentials,
            PROTOCOL_VERSION,
            describe=lambda: (lobby.table, 1 + len(lobby.guests)),
            is_alive=lambda key: key in self._mesh.linked,
            knocked=lambda number, address, knock: self.carry_out(
                lobby.knocked(number, address, knock, self._clock.now())
            ),
            received=lambda number, data: self.carry_out(lobby.received(number, data)),
            closed=lambda number: self.carry_out(lobby.disconnected(number)),
        )
        self._announcer = Announcer(self._advert, setup.changed)
        self._open(listening)
        self._tasks.start(self._announcer.run())
        self._tasks.start(self._watch_adapters())

    def offer(self, index: int) -> None:
        if 0 <= index < len(self._invites):
            self._offered = self._invites[index].adapter.address

    def play_again(self) -> None:
        super().play_again()
        if self.driver is None and not self.lobby.is_open:
            try:
                self._open(bind_any(self._port, *DEFAULT_PORTS))
            except ProblemError as error:
                self.lobby.problem = error.problem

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
        return Advert(lobby.table, badge(lobby.me.key), seats, playing, self._invites[0].address)

    def _open(self, listening: socket.socket) -> None:
        self._port: int = listening.getsockname()[1]
        self._server.open(listening)
        self.carry_out(self.lobby.open(self._port))

    async def _watch_adapters(self) -> None:
        while True:
            await asyncio.sleep(_ADAPTER_INTERVAL)
            if self.lobby.is_open:
                self._adapters = adapters()

    def _begin(self, begin: Begin) -> None:
        self._server.close()
        super()._begin(begin)

    def _signal(self, effect: Signalling) -> None:
        match effect:
            case ToGuest(connection, message):
                self._server.connections[connection].send(message)
            case Trust(connection):
                self._server.trust(connection)
            case Dismiss(connection, reason):
                self._server.dismiss(connection, reason)

    def _local_address(self, peer: str) -> str | None:
        number = self.lobby.guests[peer].connection
        return None if number is None else self._server.connections[number].local_address

    def _outside_session(self, status: Status) -> Status:
        lobby, roster = self.lobby, self.lobby.roster
        if roster is None or lobby.problem:
            return status
        seats, cheats = roster.members, dict(lobby.cheats)
        shown = Lobby(seats, 0, roster.stuck, lobby.can_start, lobby.knocks, self._invites, cheats)
        shown = replace(shown, adapter=self._invites[0].adapter)
        blocked = self._announcer.obstacle
        return replace(status, phase=Phase.LOBBY, lobby=shown, discovery_blocked=blocked)
