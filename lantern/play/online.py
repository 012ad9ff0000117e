"""Online play for a window or a script: commands go in, and statuses come out.

One thread owns the links, the session and its deadlines, so that a slow window never starves a
heartbeat. The network libraries take a while to load, so they are imported on that thread too.
"""

import asyncio
import importlib
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial, wraps
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec

from lantern.net.lobby.messages import Result
from lantern.play.status import Connecting, Idle, Listing, Status
from lantern.play.thread import CLOSING_PATIENCE, TEARDOWN_TIME, NetworkThread
from lantern.protocol.charter import Limits
from lantern.protocol.keys import SigningKey
from lantern.protocol.looks import Look
from lantern.protocol.names import harmless, tidy_name
from lantern.protocol.reactions import Reaction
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

P = ParamSpec("P")


def _on_network_thread(
    method: Callable[Concatenate["Online", P], None],
) -> Callable[Concatenate["Online", P], None]:
    """The call returns at once. The method runs later, and what it changed is then published."""

    @wraps(method)
    def post(online: "Online", /, *args: P.args, **kwargs: P.kwargs) -> None:
        def run() -> None:
            method(online, *args, **kwargs)
            online._changed()

        online._thread.post(run)

    return post


class Online:
    """One thread gives the commands, and all but `close` return at once.

    `wake` is called from the network thread whenever that changes `status`, `listing` or `failure`.
    A command that doesn't fit the moment, such as a guest's `start`, does nothing.
    """

    def __init__(
        self,
        key: SigningKey,
        name: str,
        wake: Callable[[], None],
        *,
        limits: Limits | None = None,
        session_type: Callable[..., Session] = Session,
        own_results: dict[str, Result] | None = None,
    ) -> None:
        """`own_results` gathers the player's results, for a table that they may rejoin."""
        self._own_results = {} if own_results is None else own_results
        self.me = Player(tidy_name(name) or "Player", key.public)
        self._key, self._wake = key, wake
        self._limits, self._session_type = limits or Limits(), session_type
        self._asked: tuple[int, Status] = 0, Idle()
        """How many moves (host, join or leave) have been asked for, and the last one's start."""
        self.wish = Look()
        """The look that the player would like."""
        # Only the network thread writes the rest.
        self.listing = Listing()
        self.failure: BaseException | None = None
        """An unexpected error. The peers have been told, and nothing more will happen."""
        self._published: tuple[int, Status] = self._asked
        """The status, after the count of the moves that had been made by then."""
        self._moves, self._is_publishing = 0, False
        self._visit: Visit[Any] | None = None
        self._idle = Idle()
        """What to publish while there is no visit."""
        self._receipt_due = 0.0
        """Until when a table that has been left may still be waiting for this seat's receipt."""
        self._browser: Browser | None = None
        self._browsing, self._leaving = Tasks(), Tasks()
        self._thread = NetworkThread(self._close, self._fail)
        self._thread.post(lambda: importlib.import_module("lantern.play.visit"))

    @property
    def status(self) -> Status:
        """A move shows at once, and no status from before it shows again."""
        (asked, start), (made, status) = self._asked, self._published
        return status if made == asked else start

    def host(self, port: int | None = None) -> None:
        """On exactly that port (0 for any), or else on the first default port that is free."""
        self._ask_to_move(Connecting(), Reason.LEFT, partial(self._host, port))

    def join(self, code_or_address: str, wait: bool = False) -> None:
        """Keeps trying over a bad network. With `wait`, also while the table isn't open."""
        self._ask_to_move(Connecting(), Reason.LEFT, partial(self._join, code_or_address, wait))

    def leave(self, reason: Reason = Reason.LEFT) -> None:
        self._ask_to_move(Idle(), reason, None)

    def wish_for(self, look: Look) -> None:
        """For later tables, and for this one as far as it is free and until the first game."""
        self.wish = look
        self._pass_on_wish()

    def close(self, reason: Reason = Reason.LEFT, patience: float = CLOSING_PATIENCE) -> None:
        """Leaves, waits up to `patience` for the peers to hear of it, and ends the thread.

        A receipt that a peer still lacks is resent in the background, for as long as it can count.
        """
        self._thread.stop(reason, patience)

    def _ask_to_move(self, start: Status, why: Reason, arrive: Callable[[], None] | None) -> None:
        self._asked = self._asked[0] + 1, start
        self._move(why, arrive)

    # The rest runs on the network thread.

    @_on_network_thread
    def browse(self, on: bool) -> None:
        from signalling.discovery import Browser

        if not on:
            self._browsing.cancel()
            self._browser = None
        elif self._browser is None:
            self._browser = Browser(self._changed)
            self._browsing.start(self._browser.run())

    @_on_network_thread
    def offer(self, invite_index: int) -> None:
        if visit := self._hosted:
            visit.offer(invite_index)

    @_on_network_thread
    def admit(self, key: str) -> None:
        if visit := self._hosted:
            visit.carry_out(visit.lobby.admit(key))

    @_on_network_thread
    def decline(self, key: str) -> None:
        if visit := self._hosted:
            visit.carry_out(visit.lobby.decline(key))

    @_on_network_thread
    def remove(self, key: str) -> None:
        if visit := self._hosted:
            visit.carry_out(visit.lobby.remove(key))

    @_on_network_thread
    def start(self) -> None:
        if visit := self._hosted:
            visit.carry_out(visit.lobby.start())

    @_on_network_thread
    def set_ready(self, ready: bool) -> None:
        if self._visit:
            self._visit.set_ready(ready)

    @_on_network_thread
    def _pass_on_wish(self) -> None:
        if self._visit:
            self._visit.carry_out(self._visit.lobby.wish_for(self.wish))

    @_on_network_thread
    def react(self, reaction: Reaction) -> None:
        """One that comes too soon after the last is dropped, as is a nudge with nobody awaited."""
        if self._visit:
            self._visit.react(reaction)

    @_on_network_thread
    def confirm(self, round: int, draft: Draft) -> None:
        if self._visit and self._visit.driver:
            self._visit.driver.confirm(round, draft)

    @_on_network_thread
    def backgrounded(self) -> None:
        """Clears Ready in the lobby, and ends a session."""
        if self._visit:
            self._visit.backgrounded()

    @_on_network_thread
    def play_again(self) -> None:
        if self._visit:
            self._visit.play_again()

    @_on_network_thread
    def _move(self, why: Reason, arrive: Callable[[], None] | None) -> None:
        self._moves, self._idle = self._moves + 1, Idle()
        self._leave(why)
        if arrive:
            arrive()

    @property
    def _hosted(self) -> "HostVisit | None":
        from lantern.play.host_visit import HostVisit

        return self._visit if isinstance(self._visit, HostVisit) else None

    def _host(self, port: int | None) -> None:
        from lantern.play.host_visit import HostVisit

        try:
            self._visit = HostVisit(port, self._setup())
        except ProblemError as error:
            self._idle = Idle(error.problem)

    def _join(self, code_or_address: str, wait: bool) -> None:
        from lantern.play.guest_visit import GuestVisit

        try:
            self._visit = GuestVisit(parse(code_or_address), self._setup(), waits=wait)
        except BadInvite as error:
            self._idle = Idle(Problem(error.typo))

    def _setup(self) -> "Setup":
        from lantern.play.visit import Setup

        return Setup(
            self._key,
            self.me.name,
            self.wish,
            self._limits,
            self._session_type,
            self._own_results,
            self._changed,
        )

    def _leave(self, reason: Reason, patience: float = _LEAVING_PATIENCE) -> None:
        visit, self._visit = self._visit, None
        if visit:
            self._receipt_due = max(self._receipt_due, visit.receipt_due)
            # Queued first, so that the links are closed even if leaving fails.
            self._leaving.start(visit.close(max(patience, visit.receipt_due - time.monotonic())))
            visit.leave(reason)

    async def _close(self, reason: Reason, patience: float) -> None:
        try:
            self._leave(reason, patience)
        finally:
            patience = max(patience, self._receipt_due - time.monotonic())
            with suppress(TimeoutError):
                async with asyncio.timeout(patience + TEARDOWN_TIME):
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
        if isinstance(status, Idle):
            self._leave(Reason.LEFT)
            self._idle = status
        listing = Listing()
        if browser := self._browser:
            listing = Listing(tuple(map(_harmless, browser.tables)), browser.obstacle)
        if ((self._moves, status), listing) != (self._published, self.listing):
            self._published, self.listing = (self._moves, status), listing
            self._wake()


def _harmless(advert: Advert) -> Advert:
    return replace(advert, host=harmless(advert.host), badge=harmless(advert.badge))
