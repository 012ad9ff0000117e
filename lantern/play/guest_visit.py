"""A guest's visit, which keeps its lobby's connection to the host."""

import secrets
from dataclasses import replace

from lantern.net.lobby.effects import Connect, Disconnect, Signalling, ToHost
from lantern.net.lobby.guest import GuestLobby, GuestState
from lantern.play.status import Connecting, Idle, Knocking, Lobby, Returning, Status
from lantern.play.visit import Setup, Visit
from lantern.protocol.messages import WIRE_VERSION
from lantern.protocol.snapshot import Reason
from signalling.adapters import NetworkAdapter, adapters, leading_to, nearby, nearby_and_tunnels
from signalling.client import knock
from signalling.connection import Connection
from signalling.entry import ComputerName
from signalling.invite import Address
from signalling.lookup import resolve
from signalling.problems import ProblemError

STALLED_AFTER = 6.0
"""TCP waits longer after each loss, so on bad Wi-Fi a new connection beats a stalled one."""


class GuestVisit(Visit[GuestLobby]):
    """A stay at another player's table."""

    def __init__(self, target: Address | ComputerName, setup: Setup, *, waits: bool) -> None:
        lobby = GuestLobby(
            setup.name, setup.credentials, secrets.token_bytes, setup.look, waits=waits
        )
        super().__init__(lobby, setup)
        self._target = target
        self._adapter: NetworkAdapter | None = None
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
        who = lobby.me.name, lobby.visit_id, lobby.wish.number
        try:
            self._target = address = await resolve(self._target)
            connection, greeting = await knock(address, self._setup.credentials, WIRE_VERSION, *who)
            self._use(connection)
            self._adapter = leading_to(address.host, adapters())
            self.carry_out(lobby.knocked(greeting.host))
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

    def _link_addresses(self, peer: str) -> list[str]:
        """A tunnel's address is told only where one of the two came to the table by a tunnel."""
        members = self.lobby.roster.members if self.lobby.roster else ()
        is_far = any(m.is_on_tunnel for m in members if m.key in (peer, self.lobby.me.key))
        working = [self._connection.local_address] if self._connection else []
        return [*working, *(nearby_and_tunnels if is_far else nearby)(adapters())]

    def _status_outside_session(self) -> Status:
        lobby, tally = self.lobby, self.lobby.evening.tally
        address = self._target if isinstance(self._target, Address) else None
        previous, reactions = self._previous, self._reactions.latest
        if lobby.problem:
            return Idle(lobby.problem, lobby.host_name, address, tally)
        if lobby.roster and (members := lobby.members):
            me = [member.player for member in members].index(lobby.me)
            stuck = lobby.roster.stuck
            return Lobby(members, me, stuck, self._adapter, address, tally, previous, reactions)
        if previous:
            return Returning(lobby.host_name, previous, tally, reactions)
        if lobby.state is GuestState.KNOCKING:
            return Knocking(lobby.host_name)
        return Connecting(lobby.delay, lobby.host_name, address)
