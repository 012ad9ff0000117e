"""One stay at one table: its lobby, then a session, then the lobby again."""

from collections.abc import Callable, Sequence

from lantern.net import advice
from lantern.net.guest import GuestLobby
from lantern.net.host import HostLobby
from lantern.net.lobby import LobbyOwner
from lantern.net.notes import Roster
from lantern.play.driver import Driver
from lantern.play.status import Invite, Lobby, LobbySeat, Stage, Status
from lantern.protocol.names import harmless
from lantern.protocol.session import Session
from lantern.protocol.snapshot import Player, Reason
from lantern.rules.draft import Draft

OpenLobby = Callable[[LobbyOwner], HostLobby | GuestLobby]
NewSession = Callable[[Sequence[Player], str], Session]
"""Takes the seats and this seat's nonce."""


class Visit:
    """`ended` is told why, when the table is lost and the player has no outcome to look at."""

    def __init__(
        self,
        open_lobby: OpenLobby,
        new_session: NewSession,
        changed: Callable[[], None],
        ended: Callable[[str], None],
    ) -> None:
        self._new_session, self._changed, self._ended = new_session, changed, ended
        self._driver: Driver | None = None
        """Kept after its session ends, for as long as the player looks at the outcome."""
        self._problem: str | None = None
        self._backgrounded = False
        self._closed = False
        self.lobby = open_lobby(self)

    @property
    def status(self) -> Status:
        lobby, driver = self.lobby, self._driver
        if driver:
            return Status(
                Stage.SESSION,
                lobby.table,
                snapshot=driver.session.snapshot,
                transcript=driver.recording.path,
                warning=driver.recording.warning,
                can_play_again=driver.session.ended and not self._problem and lobby.can_play_again,
            )
        if lobby.roster and lobby.is_open:
            return Status(Stage.LOBBY, lobby.table, lobby=self._show(lobby.roster))
        knocking = isinstance(lobby, GuestLobby) and lobby.is_knocking
        return Status(Stage.KNOCKING if knocking else Stage.CONNECTING, lobby.table)

    def set_ready(self, ready: bool) -> None:
        if self._driver is None:
            self._backgrounded = False
            self.lobby.set_ready(ready)

    def confirm(self, number: int, draft: Draft) -> None:
        if self._driver:
            self._driver.confirm(number, draft)

    def backgrounded(self) -> None:
        self._backgrounded = True
        self.lobby.set_ready(False)
        if self._driver:
            self._driver.leave(Reason.BACKGROUNDED)

    def play_again(self) -> None:
        if self._driver is None or not self._driver.session.ended:
            return
        self._driver = None
        if self._problem:
            self._ended(self._problem)
        else:
            self.lobby.play_again()

    def leave(self, reason: Reason) -> None:
        """Tells the peers. The lobby is still to be closed, which waits for them to hear it."""
        self._closed = True
        if self._driver:
            self._driver.leave(reason)

    # What the lobby tells.

    def lobby_changed(self) -> None:
        self._changed()

    def lobby_ended(self, problem: str) -> None:
        self._problem = problem
        if self._driver:
            self._changed()
        elif not self._closed:
            self._ended(problem)

    def session_started(
        self, players: Sequence[Player], nonce: str, nonces: Sequence[str] | None
    ) -> None:
        if self._closed:
            return
        self._driver = Driver(self._new_session(players, nonce), self.lobby, self._changed)
        self._driver.begin(nonces)
        self._changed()
        if self._backgrounded:
            # The host started before it heard that this seat was no longer ready.
            self._driver.leave(Reason.BACKGROUNDED)

    def session_received(self, seat: int, data: bytes) -> None:
        if self._driver:
            self._driver.receive(seat, data)

    def session_lost(self, seat: int, abused: bool) -> None:
        if self._driver:
            self._driver.lose(seat, abused)

    def _show(self, roster: Roster) -> Lobby:
        lobby = self.lobby
        me = [member.key for member in roster.members].index(lobby.key)
        seats = tuple(
            LobbySeat(Player(m.name, m.key), lobby.ready if seat == me else m.ready, m.unlinked)
            for seat, m in enumerate(roster.members)
        )
        trouble = roster.stuck and advice.stuck([seat.player for seat in seats], roster.stuck)
        if isinstance(lobby, GuestLobby):
            return Lobby(seats, me, trouble=trouble)
        if trouble is None and lobby.announcer.problem:
            trouble = advice.not_announced(lobby.announcer.problem)
        invites = tuple(
            Invite(address.code, str(address), harmless(adapter.name))
            for address, adapter in lobby.invites
        )
        shown_ready = all(seat.ready and not seat.unlinked for seat in seats)
        can_start = shown_ready and lobby.can_start
        return Lobby(seats, me, can_start, trouble, tuple(lobby.knocks), invites)
