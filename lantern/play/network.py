"""All that lives on the network thread, and the status that it adds up to."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from lantern.net.host import HostLobby
from lantern.net.station import NoLobby, Station
from lantern.play.sleep import SleepWatch
from lantern.play.status import Listing, Status
from lantern.play.visit import NewSession, OpenLobby, Visit
from lantern.protocol.keys import SigningKey
from lantern.protocol.snapshot import Reason

_LEAVING_PATIENCE = 3.0
_SLEEP_CHECK_INTERVAL = 0.5


class Network:
    def __init__(
        self, key: SigningKey, name: str, new_session: NewSession, publish: Callable[[Status], None]
    ) -> None:
        self.visit: Visit | None = None
        self.station = Station(key, name, self.changed)
        self._new_session, self._publish = new_session, publish
        self._problem: str | None = None
        self._publishing: asyncio.Handle | None = None
        self._closed = False

    @property
    def hosting(self) -> HostLobby | None:
        lobby = self.visit.lobby if self.visit else None
        return lobby if isinstance(lobby, HostLobby) else None

    def host(self, port: int | None) -> None:
        self._arrive(partial(self.station.host, port))

    def join(self, code_or_address: str) -> None:
        self._arrive(partial(self.station.join, code_or_address))

    def leave(self, reason: Reason, patience: float = _LEAVING_PATIENCE) -> None:
        visit, self.visit, self._problem = self.visit, None, None
        if visit:
            try:
                visit.leave(reason)
            finally:
                self.station.leave(visit.lobby, patience)

    async def close(self, reason: Reason, patience: float) -> None:
        self._closed = True
        try:
            self.leave(reason, patience)
        finally:
            await self.station.close()

    def changed(self) -> None:
        """Publishes once the work in hand is done, so a burst of changes wakes the window once."""
        if self._publishing is None:
            self._publishing = asyncio.get_running_loop().call_soon(self._publish_status)

    def _arrive(self, open_lobby: OpenLobby) -> None:
        self.leave(Reason.LEFT)
        try:
            self.visit = Visit(open_lobby, self._new_session, self.changed, self._visit_ended)
        except NoLobby as error:
            self._problem = str(error)
        else:
            self._watch_for_sleep(self.visit, SleepWatch())

    def _visit_ended(self, problem: str) -> None:
        self.leave(Reason.LEFT)
        self._problem = problem
        self.changed()

    def _publish_status(self) -> None:
        self._publishing = None
        if self._closed:
            return
        status = self.visit.status if self.visit else Status(problem=self._problem)
        listings = tuple(
            Listing(table.name, table.badge, str(table.address), table.seats, table.playing)
            for table in self.station.tables
        )
        problem = self.station.discovery_problem
        self._publish(replace(status, listings=listings, discovery_problem=problem))

    def _watch_for_sleep(self, visit: Visit, sleep: SleepWatch) -> None:
        if visit is self.visit:
            if sleep.has_slept():
                visit.backgrounded()
            loop = asyncio.get_running_loop()
            loop.call_later(_SLEEP_CHECK_INTERVAL, self._watch_for_sleep, visit, sleep)
