"""A guest's visit, which keeps its lobby's connection to the host."""

import secrets
from dataclasses import replace

from lantern.net.lobby.effects import Connect, Disconnect, Signalling, ToHost
from lantern.net.lobby.guest import GuestLobby, GuestState
from lantern.play.status import Lobby, Phase, Status
from lantern.play.visit import Setup, Visit
from lantern.protocol.charter import PROTOCOL_VERSION
from signalling.client import knock
from signalling.connection import Connection
from signalling.invite import Address
from signalling.problems import ProblemError


class GuestVisit(Visit[GuestLobby]):
    def __init__(self, address: Address, setup: Setup, *, waits: bool) -> None:
        super().__init__(GuestLobby(setup.me, secrets.token_bytes, waits=waits), setup)
        self._address = address
        self._connection: Connection | None = None
        self._connecting = self._tasks.start(self._connect())

    def _signal(self, effect: Signalling) -> None:
        match effect:
            case ToHost(message) if self._connection:
                self._connection.send(message)
            case Disconnect():
                self._connecting.cancel()
            case Connect(port):
                self._connecting.cancel()
                self._address = replace(self._address, port=port or self._address.port)
                self._connecting = self._tasks.start(self._connect())

    async def _connect(self) -> None:
        lobby = self.lobby
        try:
            self._connection, greeting = await knock(
                self._address, self._credentials, PROTOCOL_VERSION, lobby.me.name, lobby.visit
            )
            self.carry_out(lobby.knocked(greeting.table))
            await self._connection.listen(
                lambda data: self.carry_out(lobby.received(data)),
                is_alive=lambda: lobby.host in self._mesh.linked,
            )
        except ProblemError as error:
            self.carry_out(lobby.disconnected(error.problem, self._clock.now()))

    def _local_address(self, peer: str) -> str | None:
        return self._connection.local_address if self._connection else None

    def _outside_session(self, status: Status) -> Status:
        lobby, status = self.lobby, replace(status, address=self._address)
        if lobby.roster and (members := lobby.members):
            me = [member.player for member in members].index(lobby.me)
            return replace(status, phase=Phase.LOBBY, lobby=Lobby(members, me, lobby.roster.stuck))
        phases = {GuestState.KNOCKING: Phase.KNOCKING, GuestState.GONE: Phase.IDLE}
        return replace(status, phase=phases.get(lobby.state, Phase.CONNECTING), delay=lobby.delay)
