"""The host's lobby: it keeps the roster, answers knocks, and passes offers between guests."""

import asyncio
import socket
import time
from collections import Counter

from lantern.net.lobby import BaseLobby, LobbyOwner
from lantern.net.notes import FROM_GUEST, Reopened, Report, Roster, Start, is_fit_name
from lantern.net.seating import Seat, Seating
from lantern.protocol.charter import MAX_SEATS, PROTOCOL_VERSION
from lantern.protocol.keys import SigningKey, badge
from lantern.protocol.snapshot import Player
from signalling.adapters import Adapter, adapters
from signalling.bucket import Bucket
from signalling.discovery import Advert, Announcer
from signalling.invite import Address
from signalling.line import Line
from signalling.listener import Caller, CannotListen, Listener, bind
from signalling.messages import Farewell, Heard, Malformed, Signal
from signalling.tasks import Tasks

KNOCK_LIMIT = 12
"""Waiting at once. One address may hold only a table's worth of them."""

_GUEST_MESSAGES = 200, 20
_REVIEW_INTERVAL = 1.0
_ROSTER_DELAY = 0.02


class HostLobby(BaseLobby):
    """Raises `CannotListen`."""

    def __init__(self, key: SigningKey, name: str, owner: LobbyOwner, port: int | None) -> None:
        listening = bind(port)
        super().__init__(key, name, owner)
        self.table = f"{name}’s table"
        self._port: int = listening.getsockname()[1]
        self._adapters = adapters()
        self._offered: str | None = None
        self._seating = Seating(self.key, Seat(name, self._visit))
        self._guests = self._seating.guests
        self._knocks: dict[str, Caller] = {}
        self._visits_played: set[str] = set()
        self._roster_timer: asyncio.TimerHandle | None = None
        self._listener = Listener(self._credentials, PROTOCOL_VERSION, self._describe, self._attend)
        self._farewells = Tasks()
        self.announcer = Announcer(self._advert(), owner.lobby_changed)
        self._open(listening)
        self._tasks.start(self.announcer.run())
        self._tasks.start(self._review())

    @property
    def knocks(self) -> list[Player]:
        return [Player(caller.knock.name, key) for key, caller in self._knocks.items()]

    @property
    def invites(self) -> list[tuple[Address, Adapter]]:
        """The offered one first."""
        ordered = sorted(self._adapters, key=lambda adapter: adapter.address != self._offered)
        return [(Address(adapter.address, self._port), adapter) for adapter in ordered]

    @property
    def can_start(self) -> bool:
        return self.is_open and self._seating.nonces(self._own_report) is not None

    @property
    def can_play_again(self) -> bool:
        return True

    def offer(self, index: int) -> None:
        if 0 <= index < len(self.invites):
            self._offered = self.invites[index][1].address
            self._changed()

    def admit(self, key: str) -> None:
        if caller := self._knocks.pop(key, None):
            caller.trust()
            self._guests[key] = Seat(caller.knock.name, caller.knock.visit, caller.line)
            if self._seating.is_full:
                self._turn_away_knocks(Farewell.FULL)
            self._seats_changed()

    def decline(self, key: str) -> None:
        if caller := self._knocks.pop(key, None):
            self._hang_up(caller.line, Farewell.DECLINED)
            self._changed()

    def remove(self, key: str) -> None:
        if self.is_open and (guest := self._guests.pop(key, None)):
            self._hang_up(guest.line, Farewell.REMOVED)
            self._seats_changed()

    def set_ready(self, ready: bool) -> None:
        self.ready = ready and self.is_open
        self._changed()

    def start(self) -> None:
        nonces = self._seating.nonces(self._own_report)
        if nonces is None or not self.is_open:
            return
        roster = self._send_roster()
        self._visits_played = {member.visit for member in roster.members}
        self._shut(Farewell.STARTED)
        for key in self._guests:
            self._tell(key, Start(roster.session))
        self._begin(roster, nonces)
        self._changed()

    def session_ended(self) -> None:
        """Nothing reopens until the host asks to play again."""

    def play_again(self) -> None:
        try:
            listening = self._rebind()
        except CannotListen as error:
            self._owner.lobby_ended(str(error))
            return
        self._port = listening.getsockname()[1]
        for gone in self._guests.keys() - self._mesh.present:
            del self._guests[gone]
        self._open(listening)
        for key in self._guests:
            self._tell(key, Reopened(self._port))

    def leave(self) -> None:
        self._shut(Farewell.CLOSED)
        super().leave()

    async def close(self, patience: float) -> None:
        await super().close(patience)
        await self._farewells.wait()

    def send_signal(self, signal: Signal) -> None:
        if (guest := self._guests.get(signal.receiver)) and guest.line:
            guest.line.send(signal)

    def links_changed(self) -> None:
        self._changed()

    def _signalling_address(self, peer: str) -> str | None:
        line = self._guests[peer].line
        return line.local_address if line else None

    def _note_received(self, peer: str, data: bytes) -> None:
        """Only a host sends notes over a link."""

    # Opening and closing the door.

    def _open(self, listening: socket.socket) -> None:
        self._listener.open(listening)
        self._mesh.is_forming = True
        self._seats_changed()

    def _rebind(self) -> socket.socket:
        try:
            return bind(self._port)
        except CannotListen:
            return bind(None)

    def _shut(self, farewell: Farewell) -> None:
        self._listener.close()
        self._turn_away_knocks(farewell)
        for guest in self._guests.values():
            self._hang_up(guest.line, farewell)
            guest.line = guest.report = None

    def _turn_away_knocks(self, farewell: Farewell) -> None:
        while self._knocks:
            self._hang_up(self._knocks.popitem()[1].line, farewell)

    def _hang_up(self, line: Line | None, farewell: Farewell) -> None:
        if line:
            self._farewells.start(line.hang_up(farewell))

    # One caller, from knock to hang-up.

    async def _attend(self, caller: Caller) -> None:
        key, line = caller.knock.key, caller.line
        if refusal := self._refusal(caller):
            return await line.hang_up(refusal)
        line.send(Heard())
        self._let_knock(caller)
        watching = self._tasks.start(line.watch(lambda: key in self._mesh.linked))
        messages = Bucket(*_GUEST_MESSAGES)
        try:
            while messages.take(time.monotonic()):
                self._heard(caller, await line.receive(FROM_GUEST))
        finally:
            watching.cancel()
            self._hung_up(caller)

    def _refusal(self, caller: Caller) -> Farewell | None:
        key = caller.knock.key
        seated = self._guests.get(key)
        if not self._listener.is_open:
            return Farewell.STARTED
        if not is_fit_name(caller.knock.name):
            return Farewell.BAD_NAME
        if seated and seated.visit == caller.knock.visit:
            return None
        if caller.knock.visit in self._visits_played:
            return Farewell.REMOVED
        if key == self.key or key in self._mesh.linked:
            return Farewell.KEY_IN_USE
        if self._seating.is_full and not seated:
            return Farewell.FULL
        others = Counter(other.address for k, other in self._knocks.items() if k != key)
        if others.total() >= KNOCK_LIMIT or others[caller.address] >= MAX_SEATS:
            return Farewell.BUSY
        return None

    def _let_knock(self, caller: Caller) -> None:
        """A key's newest call replaces its last, whose end may have gone unnoticed."""
        key = caller.knock.key
        seated = self._guests.get(key)
        if earlier := self._knocks.get(key) or seated:
            self._hang_up(earlier.line, Farewell.KEY_IN_USE)
        if seated and seated.visit == caller.knock.visit:
            caller.trust()
            seated.line, seated.report = caller.line, None
        else:
            self._guests.pop(key, None)
            self._knocks[key] = caller
        if seated:
            self._seats_changed()
        self._changed()

    def _heard(self, caller: Caller, message: Report | Signal) -> None:
        key = caller.knock.key
        guest = self._guests.get(key)
        if self._knocks.get(key) is caller:
            raise Malformed("a caller spoke before being admitted")
        if guest is None or guest.line is not caller.line:
            return
        if isinstance(message, Report):
            guest.report = message
            self._changed()
        elif message.sender != key:
            raise Malformed("a guest sent a signal that is not its own")
        elif message.receiver == self.key:
            self._mesh.signalled(message)
        else:
            self.send_signal(message)

    def _hung_up(self, caller: Caller) -> None:
        key = caller.knock.key
        guest = self._guests.get(key)
        if self._knocks.get(key) is caller:
            del self._knocks[key]
            self._changed()
        elif guest and guest.line is caller.line:
            guest.line = None
            # A guest coming back may give up on one slow call, and make another.
            if guest.report or key not in self._mesh.present:
                self.remove(key)

    # The roster.

    @property
    def _own_report(self) -> Report:
        return self._report(self._seating.revision)

    def _describe(self) -> tuple[str, int]:
        return self.table, self._seating.count

    def _advert(self) -> Advert:
        table, seats = self._describe()
        playing = self._session > 0 and not self.is_open
        return Advert(table, badge(self.key), seats, playing, self.invites[0][0])

    def _seats_changed(self) -> None:
        # Sent at once, so that no guest gets an offer from a seat that it hasn't heard of.
        self._seating.revision += 1
        self._link_to(self._send_roster().members)

    def _changed(self) -> None:
        if self._listener.is_open and self._roster_timer is None:
            loop = asyncio.get_running_loop()
            self._roster_timer = loop.call_later(_ROSTER_DELAY, self._send_roster_if_due)
        self.announcer.update(self._advert())
        self._owner.lobby_changed()

    def _send_roster_if_due(self) -> None:
        self._roster_timer = None
        if self._listener.is_open and self._seating.is_due(self._own_report, time.monotonic()):
            self._send_roster()

    def _send_roster(self) -> Roster:
        self.roster = self._seating.send_roster(
            self._session + 1, self._own_report, time.monotonic()
        )
        self._changed()
        return self.roster

    async def _review(self) -> None:
        """Notices what no event reports: new adapters, time passing, and guests who are gone."""
        while True:
            await asyncio.sleep(_REVIEW_INTERVAL)
            if self._listener.is_open:
                self._adapters = adapters()
                for key, guest in list(self._guests.items()):
                    if guest.line is None and key not in self._mesh.present:
                        self.remove(key)
                self._changed()
