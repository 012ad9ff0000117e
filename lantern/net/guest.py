"""A guest's lobby: it knocks, follows the host's roster, and reports its own links."""

import asyncio
from contextlib import suppress
from dataclasses import replace

from lantern.net import advice
from lantern.net.lobby import BaseLobby, LobbyOwner
from lantern.net.notes import FROM_HOST, OVER_LINK, Report, Roster, Start
from lantern.protocol.charter import PROTOCOL_VERSION
from lantern.protocol.keys import SigningKey
from lantern.protocol.names import harmless
from signalling.adapters import adapters
from signalling.dialler import NoTable, OtherVersion, dial
from signalling.invite import Address
from signalling.line import HungUp, Line
from signalling.messages import Farewell, Malformed, Signal, decode

_START_GRACE = 2.0


class GuestLobby(BaseLobby):
    def __init__(self, key: SigningKey, name: str, owner: LobbyOwner, address: Address) -> None:
        super().__init__(key, name, owner)
        self._address = address
        self._line: Line | None = None
        self._reported: Report | None = None
        self._in_session = False
        self._reopened = False
        self._waiting = False
        self._calling = self._tasks.start(self._call())

    @property
    def is_knocking(self) -> bool:
        return self._line is not None and self.roster is None

    @property
    def can_play_again(self) -> bool:
        return self._line is not None or self._host in self._mesh.present

    def set_ready(self, ready: bool) -> None:
        self.ready = ready and self.is_open
        self._send_report()

    def session_ended(self) -> None:
        self._in_session = False
        self._call_again_if_due()

    def play_again(self) -> None:
        """Only waits: a guest keeps its seat by calling as soon as the host reopens, unasked."""
        self._waiting = not self.is_open
        self.links_changed()

    def send_signal(self, signal: Signal) -> None:
        if self._line:
            self._line.send(signal)

    def links_changed(self) -> None:
        if self._waiting and not self.can_play_again:
            self._owner.lobby_ended(advice.HOST_GONE)
        self._send_report()

    @property
    def _host(self) -> str | None:
        return self.roster.members[0].key if self.roster else None

    def _signalling_address(self, peer: str) -> str | None:
        return self._line.local_address if self._line else None

    def _note_received(self, peer: str, data: bytes) -> None:
        if peer != self._host:
            return
        with suppress(Malformed):
            note = decode(data, OVER_LINK)
            if isinstance(note, Start):
                self._start(note.session)
            elif not self.is_open:
                self._address, self._reopened = replace(self._address, port=note.port), True
                self._call_again_if_due()

    def _call_again_if_due(self) -> None:
        if self._reopened and not self._in_session and not self._has_left:
            self._reopened = False
            self._calling.cancel()
            self._calling = self._tasks.start(self._call())

    def _start(self, session: int) -> None:
        if self.roster and self.is_open and session == self.roster.session:
            self._calling.cancel()
            self._in_session = True
            self._begin(self.roster, None)

    async def _call(self) -> None:
        try:
            await self._stay_on_line()
        except NoTable as error:
            problem = advice.no_table(error.failure, self._address, adapters())
        except OtherVersion as error:
            problem = advice.other_version(error.version)
        except Malformed:
            problem = advice.GARBLED
        except HungUp as hung_up:
            if self.roster and self.is_open and hung_up.farewell is Farewell.STARTED:
                self._start(self.roster.session)
                return
            if hung_up.farewell is None and self._host in self._mesh.linked:
                # The host may have started, and the link will then say so.
                await asyncio.sleep(_START_GRACE)
            problem = advice.farewell(hung_up.farewell)
        self._owner.lobby_ended(problem)
        # The player may stay on the last outcome, and a live link would keep the seat taken.
        self._link_to(())

    async def _stay_on_line(self) -> None:
        line, greeting = await dial(
            self._address, self._credentials, PROTOCOL_VERSION, self._name, self._visit
        )
        self._line, self._reported, self.table = line, None, harmless(greeting.table)
        self._owner.lobby_changed()
        watching = self._tasks.start(line.watch(lambda: self._host in self._mesh.linked))
        try:
            while True:
                message = await line.receive(FROM_HOST)
                if isinstance(message, Signal):
                    self._mesh.signalled(message)
                else:
                    self._follow(message)
        finally:
            self._line = None
            self._mesh.is_forming = False
            watching.cancel()
            line.cut()

    def _follow(self, roster: Roster) -> None:
        me = self.key, self._name, self._visit
        if me not in [(member.key, member.name, member.visit) for member in roster.members[1:]]:
            raise Malformed("the roster leaves this seat out")
        if self._host not in (None, roster.members[0].key) or roster.session <= self._session:
            raise Malformed("the roster is another table's")
        self.roster, self._waiting = roster, False
        self._mesh.is_forming = True
        self._link_to(roster.members)
        self._send_report()

    def _send_report(self) -> None:
        if self._line and self.roster and self.is_open:
            report = self._report(self.roster.revision)
            if report != self._reported:
                self._reported = report
                self._line.send(report)
        self._owner.lobby_changed()
