"""A guest's visit, which keeps its lobby's connection to the host."""

import secrets
from dataclasses import replace

from lantern.net.lobby.effects import Connect, Disconnect, Signalling, ToHost
from lantern.net.lobby.guest import GuestLobby, GuestState
from lantern.play.status import Lobby, Phase, Status
from lantern.play.visit import Setup, Visit
from lantern.protocol.charter import PROTOCOL_VERSION
from lantern.protocol.snapshot import Reason
from signalling.adapters import Adapter, adapters, leading_to
from signalling.client import knock
from signalling.connection import Connection
from signalling.entry import ComputerName
from signalling.invite import Address
from signalling.lookup import resolve
from signalling.problems import ProblemError

STALLED_AFTER = 6.0
"""TCP waits longer after each loss, so on bad Wi-Fi a new connection beats a stalled one."""


class GuestVisit(Visit[GuestLobby]):
    def __init__(self, target: Address | ComputerName, setup: Setup, *, waits: bool) -> None:
        super().__init__(GuestLobby(setup.me, secrets.token_bytes, waits=waits), setup)
        self._target = target
        self._adapter: Adapter | None = None
        self._connection: Connection | None = None
        self._connecting = self._tasks.start(self._connect())

    def leave(self, reason: Reason) -> None:
        super().leave(reason)
        self._use(None)

    def _signal(self, effect: Signalling) -> None:
        match effect:
            case ToHost(message) if self._connection:
                self._connection.send(message)
            case Disconnect():
                self._connecting.cancel()
                self._use(None)
            case Connect(port):
                self._connecting.cancel()
                self._target = replace(self._target, port=port or self._target.port)
                self._connecting = self._tasks.start(self._connect())

    async def _connect(self) -> None:
        lobby = self.lobby
        try:
            self._target = address = await resolve(self._target)
            connection, greeting = await knock(
                address, self._credentials, PROTOCOL_VERSION, lobby.me.name, lobby.visit
            )
            self._use(connection)
            self._adapter = leading_to(address.host, adapters())
            self.carry_out(lobby.knocked(greeting.table))
            await connection.listen(
                lambda data: self.carry_out(lobby.received(data)), STALLED_AFTER
            )
        except ProblemError as error:
            self.carry_out(lobby.disconnected(error.problem, self._clock.now()))

    def _use(self, connection: Connection | None) -> None:
        """The old connection is kept until now, since the host takes its end for a departure."""
        if self._connection:
            self._connection.cut()
        self._connection = connection

    def _local_address(self, peer: str) -> str | None:
        return self._connection.local_address if self._connection else None

    def _outside_session(self, status: Status) -> Status:
        lobby = self.lobby
        if isinstance(self._target, Address):
            status = replace(status, address=self._target)
        if lobby.roster and (members := lobby.members):
            me = [member.player for member in members].index(lobby.me)
            shown = Lobby(members, me, lobby.roster.stuck, adapter=self._adapter)
            return replace(status, phase=Phase.LOBBY, lobby=shown)
        phases = {GuestState.KNOCKING: Phase.KNOCKING, GuestState.GONE: Phase.IDLE}
        return replace(status, phase=phases.get(lobby.state, Phase.CONNECTING), delay=lobby.delay)
