"""A guest's visit, which keeps its lobby's connection to the host."""

import asyncio
import secrets
from collections.abc import Callable

from lantern.net.lobby.effects import Connect, Effect, ToHost
from lantern.net.lobby.guest import GuestLobby, GuestState
from lantern.play.status import Lobby, Phase, Status
from lantern.play.visit import NewSession, Visit
from lantern.protocol.charter import PROTOCOL_VERSION
from lantern.protocol.keys import SigningKey
from lantern.protocol.snapshot import Player
from signalling.client import knock
from signalling.connection import Connection
from signalling.invite import Address
from signalling.problems import Cause, NoTable, Problem


class GuestVisit(Visit[GuestLobby]):
    def __init__(
        self,
        address: Address,
        key: SigningKey,
        name: str,
        new_session: NewSession,
        changed: Callable[[], None],
    ) -> None:
        lobby = GuestLobby(Player(name, key.public), secrets.token_bytes, address)
        super().__init__(lobby, key, new_session, changed)
        self._connection: Connection | None = None
        self._connecting: asyncio.Task[None] | None = None
        self.carry_out(lobby.arrive())

    def _signal(self, effect: Effect) -> None:
        match effect:
            case ToHost(message) if self._connection:
                self._connection.send(message)
            case Connect(address):
                if self._connecting:
                    self._connecting.cancel()
                self._connecting = self._tasks.start(self._connect(address)) if address else None

    async def _connect(self, address: Address) -> None:
        lobby = self.lobby
        try:
            self._connection, greeting = await knock(
                address, self._credentials, PROTOCOL_VERSION, lobby.me.name, lobby.visit
            )
        except NoTable as error:
            problem = error.problem
        else:
            self.carry_out(lobby.knocked(greeting.table))
            dismissal = await self._connection.listen(
                lambda data: self.carry_out(lobby.received(data)),
                is_alive=lambda: lobby.host in self._mesh.linked,
            )
            problem = Problem(dismissal or Cause.CONNECTION_LOST)
        self.carry_out(lobby.disconnected(problem, self._clock.now()))

    def _local_address(self, peer: str) -> str | None:
        return self._connection.local_address if self._connection else None

    def _lobby_status(self) -> Status:
        lobby = self.lobby
        if lobby.roster and (members := lobby.members):
            me = [member.player for member in members].index(lobby.me)
            return Status(Phase.LOBBY, lobby.table, lobby=Lobby(members, me, lobby.roster.stuck))
        is_knocking = lobby.state is GuestState.KNOCKING
        return Status(Phase.KNOCKING if is_knocking else Phase.CONNECTING, lobby.table)

    def _session_ended(self) -> None:
        self.carry_out(self.lobby.session_ended())

    def _can_play_again(self) -> bool:
        return self.lobby.can_play_again

    def _return_to_lobby(self) -> None:
        self.carry_out(self.lobby.play_again())
