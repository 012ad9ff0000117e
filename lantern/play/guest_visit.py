"""A guest's visit, which keeps its lobby's connection to the host."""

import secrets

from lantern.net.lobby.effects import Connect, Effect, ToHost
from lantern.net.lobby.guest import GuestLobby, GuestState
from lantern.play.status import Lobby, Phase, Status
from lantern.play.visit import Setup, Visit
from lantern.protocol.charter import PROTOCOL_VERSION
from signalling.client import knock
from signalling.connection import Connection
from signalling.invite import Address
from signalling.problems import ProblemError


class GuestVisit(Visit[GuestLobby]):
    def __init__(self, address: Address, setup: Setup) -> None:
        super().__init__(GuestLobby(setup.me, secrets.token_bytes, address), setup)
        self._connection: Connection | None = None
        self._connecting = self._tasks.start(self._connect(address))

    def _signal(self, effect: Effect) -> None:
        match effect:
            case ToHost(message) if self._connection:
                self._connection.send(message)
            case Connect(address):
                self._connecting.cancel()
                if address:
                    self._connecting = self._tasks.start(self._connect(address))

    async def _connect(self, address: Address) -> None:
        lobby = self.lobby
        try:
            self._connection, greeting = await knock(
                address, self._credentials, PROTOCOL_VERSION, lobby.me.name, lobby.visit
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

    def _lobby_status(self) -> Status:
        lobby = self.lobby
        if lobby.roster and (members := lobby.members):
            me = [member.player for member in members].index(lobby.me)
            return Status(Phase.LOBBY, lobby.table, lobby=Lobby(members, me, lobby.roster.stuck))
        is_knocking = lobby.state is GuestState.KNOCKING
        return Status(Phase.KNOCKING if is_knocking else Phase.CONNECTING, lobby.table)

    def _return_to_lobby(self) -> None:
        self.carry_out(self.lobby.play_again())
