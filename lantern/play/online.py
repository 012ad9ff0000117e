"""Online play for a window or a script: commands go in, and statuses come out.

One thread owns the links, the session and its deadlines, so that a slow window never starves a
heartbeat. The network libraries take a while to load, so they are imported on that thread too.
"""

import importlib
import secrets
import threading
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from lantern.play.status import Phase, Status
from lantern.play.thread import CLOSING_PATIENCE, NetworkThread
from lantern.protocol.charter import Limits
from lantern.protocol.keys import SigningKey
from lantern.protocol.names import harmless, tidy_name
from lantern.protocol.session import Session
from lantern.protocol.snapshot import Player, Reason
from lantern.rules.draft import Draft
from signalling.entry import BadInvite, parse
from signalling.messages import Advert
from signalling.problems import Problem, ProblemError
from signalling.tasks import Tasks

if TYPE_CHECKING:
    from lantern.play.host_visit import HostVisit
    from lantern.play.visit import Setup, Visit
    from signalling.discovery import Browser

_LEAVING_PATIENCE = 3.0


class Online:
    """Every method is thread-safe, and all but `close` return at once.

    `wake` is called from the network thread whenever that changes `status` or sets `failure`.
    A command that doesn't fit the moment, such as a guest's `start`, does nothing.
    """

    def __init__(
        self,
        key: SigningKey,
        name: str,
        wake: Callable[[], None],
        *,
        limits: Limits | None = None,
        session_type: type[Session] = Session,
    ) -> None:
        self.status = Status()
        self.failure: BaseException | None = None
        """An unexpected error. The peers have been told, and nothing more will happen."""
        self.me = Player(tidy_name(name) or "Player", key.public)
        self._key, self._wake = key, wake
        self._limits, self._session_type = limits or Limits(), session_type
        self._lock = threading.Lock()
        self._moves_pending = 0
        # The rest belongs to the network thread.
        self._published: Status | None = self.status
        self._is_publishing = False
        self._visit: Visit[Any] | None = None
        self._idle = Status()
        """What to publish while there is no visit."""
        self._browser: Browser | None = None
        self._browsing, self._leaving = Tasks(), Tasks()
        self._thread = NetworkThread(self._close, self._fail)
        self._thread.post(lambda: importlib.import_module("lantern.play.visit"))

    def browse(self, on: bool) -> None:
        self._ask(lambda: self._browse(on))

    def host(self, port: int | None = None) -> None:
        """On exactly that port (0 for any), or else on the first default port that is free."""
        self._move(Phase.CONNECTING, lambda: self._host(port))

    def join(self, code_or_address: str, wait: bool = False) -> None:
        """Keeps trying over a bad network. With `wait`, also while the table isn't open."""
        self._move(Phase.CONNECTING, lambda: self._join(code_or_address, wait))

    def leave(self, reason: Reason = Reason.LEFT) -> None:
        self._move(Phase.IDLE, reason=reason)

    def offer(self, invite_index: int) -> None:
        self._ask_host(lambda visit: visit.offer(invite_index))

    def admit(self, key: str) -> None:
        self._ask_host(lambda visit: visit.carry_out(visit.lobby.admit(key)))

    def decline(self, key: str) -> None:
        self._ask_host(lambda visit: visit.carry_out(visit.lobby.decline(key)))

    def remove(self, key: str) -> None:
        self._ask_host(lambda visit: visit.carry_out(visit.lobby.remove(key)))

    def start(self) -> None:
        self._ask_host(lambda visit: visit.carry_out(visit.lobby.start()))

    def set_ready(self, ready: bool) -> None:
        self._ask_visit(lambda visit: visit.set_ready(ready))

    def confirm(self, round: int, draft: Draft) -> None:
        self._ask_visit(lambda visit: visit.driver.confirm(round, draft) if visit.driver else None)

    def backgrounded(self) -> None:
        """Clears Ready in the lobby, and ends a session."""
        self._ask_visit(lambda visit: visit.backgrounded())

    def play_again(self) -> None:
        self._ask_visit(lambda visit: visit.play_again())

    def close(self, reason: Reason = Reason.LEFT, patience: float = CLOSING_PATIENCE) -> None:
        """Leaves, waits up to `patience` for the peers to hear of it, and ends the thread."""
        self._thread.stop(reason, patience)

    def _move(
        self, phase: Phase, arrive: Callable[[], None] = lambda: None, reason: Reason = Reason.LEFT
    ) -> None:
        """Leaves any table. The new phase shows at once, and no older status overwrites it."""
        with self._lock:
            self._moves_pending += 1
            self.status = Status(phase, tables=self.status.tables)

        def move() -> None:
            with self._lock:
                self._moves_pending -= 1
            self._published, self._idle = None, Status()
            self._leave(reason)
            arrive()

        self._ask(move)

    def _ask_host(self, command: Callable[["HostVisit"], None]) -> None:
        def if_hosting(visit: "Visit[Any]") -> None:
            from lantern.play.host_visit import HostVisit

            if isinstance(visit, HostVisit):
                command(visit)

        self._ask_visit(if_hosting)

    def _ask_visit(self, command: Callable[["Visit[Any]"], None]) -> None:
        self._ask(lambda: command(self._visit) if self._visit else None)

    def _ask(self, command: Callable[[], None]) -> None:
        def obey() -> None:
            command()
            self._changed()

        self._thread.post(obey)

    # The rest runs on the network thread.

    def _browse(self, on: bool) -> None:
        from signalling.discovery import Browser

        if not on:
            self._browsing.cancel()
            self._browser = None
        elif self._browser is None:
            self._browser = Browser(self._changed)
            self._browsing.start(self._browser.run())

    def _host(self, port: int | None) -> None:
        from lantern.play.host_visit import HostVisit

        try:
            self._visit = HostVisit(port, self._setup())
        except ProblemError as error:
            self._idle = Status(problem=error.problem)

    def _join(self, code_or_address: str, wait: bool) -> None:
        from lantern.play.guest_visit import GuestVisit

        try:
            self._visit = GuestVisit(parse(code_or_address), self._setup(), waits=wait)
        except BadInvite as error:
            self._idle = Status(problem=Problem(error.typo))

    def _setup(self) -> "Setup":
        from lantern.play.visit import Setup

        return Setup(self._key, self.me, self._new_session, self._changed)

    def _new_session(self, players: Sequence[Player], nonce: str, now: float) -> Session:
        return self._session_type(self._key, players, nonce, self._limits, secrets.token_bytes, now)

    def _leave(self, reason: Reason, patience: float = _LEAVING_PATIENCE) -> None:
        visit, self._visit = self._visit, None
        if visit:
            # Queued first, so that the links are closed even if leaving fails.
            self._leaving.start(visit.close(patience))
            visit.leave(reason)

    async def _close(self, reason: Reason, patience: float) -> None:
        try:
            self._leave(reason, patience)
        finally:
            await self._browsing.stop()
            await self._leaving.wait()

    def _fail(self, error: BaseException) -> None:
        self.failure = error
        self._wake()

    def _changed(self) -> None:
        """Publishes once the work in hand is done, so a burst of changes wakes the window once."""
        if not self._is_publishing:
            self._is_publishing = True
            self._thread.post(self._publish)

    def _publish(self) -> None:
        self._is_publishing = False
        status = self._visit.status if self._visit else self._idle
        if status.problem:
            self._leave(Reason.LEFT)
            self._idle = status
        if browser := self._browser:
            advert = browser.table_at(status.address) if status.address else None
            status = replace(
                status,
                tables=tuple(map(_harmless, browser.tables)),
                advert=advert and _harmless(advert),
                discovery_blocked=browser.obstacle,
            )
        with self._lock:
            if self._moves_pending or status == self._published:
                return
            self.status = self._published = status
        self._wake()


def _harmless(advert: Advert) -> Advert:
    return replace(advert, name=harmless(advert.name), badge=harmless(advert.badge))
