"""Online play for a window or a script: commands go in, and statuses come out.

One thread owns the links, the session and its deadlines, so that a slow window never starves a
heartbeat. The network libraries are loaded there too, and not by importing this.
"""

import asyncio
import logging
import secrets
import threading
import time
import traceback
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from lantern.play.status import Stage, Status
from lantern.protocol.charter import Limits
from lantern.protocol.keys import SigningKey
from lantern.protocol.names import tidy_name
from lantern.protocol.session import Session
from lantern.protocol.snapshot import Player, Reason
from lantern.rules.draft import Draft

if TYPE_CHECKING:
    from lantern.net.host import HostLobby
    from lantern.play.network import Network
    from lantern.play.visit import Visit

_CLOSING_PATIENCE = 0.4
_TEARDOWN_TIME = 0.3
_OWN_PACKAGES = ("lantern", "signalling")

_logger = logging.getLogger(__name__)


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
        self._error: BaseException | None = None
        self._wake = wake
        self._key, self._name = key, tidy_name(name) or "Player"
        self._limits, self._session_type = limits or Limits(), session_type
        self._lock = threading.Lock()
        self._moves_asked = self._moves_made = 0
        self._announced: Status | None = self.status
        self._network: Network | None = None
        # Windows' default loop stops reading a UDP socket after one port-unreachable.
        self._loop = asyncio.SelectorEventLoop()
        self._loop.set_exception_handler(self._on_loop_error)
        self._closing: asyncio.Future[tuple[Reason, float]] = self._loop.create_future()
        self._thread = threading.Thread(target=self._run, name="network", daemon=True)
        self._thread.start()

    def browse(self, on: bool) -> None:
        self._ask(lambda network: network.station.browse(on))

    def host(self, port: int | None = None) -> None:
        """On exactly that port (0 for any), or else on the first default port that is free."""
        self._move(Stage.CONNECTING, lambda network: network.host(port))

    def join(self, code_or_address: str) -> None:
        self._move(Stage.CONNECTING, lambda network: network.join(code_or_address))

    def leave(self, reason: Reason = Reason.LEFT) -> None:
        self._move(Stage.IDLE, lambda network: network.leave(reason))

    def offer(self, invite_index: int) -> None:
        self._ask_host(lambda lobby: lobby.offer(invite_index))

    def admit(self, key: str) -> None:
        self._ask_host(lambda lobby: lobby.admit(key))

    def decline(self, key: str) -> None:
        self._ask_host(lambda lobby: lobby.decline(key))

    def remove(self, key: str) -> None:
        self._ask_host(lambda lobby: lobby.remove(key))

    def start(self) -> None:
        self._ask_host(lambda lobby: lobby.start())

    def set_ready(self, ready: bool) -> None:
        self._ask_visit(lambda visit: visit.set_ready(ready))

    def confirm(self, round: int, draft: Draft) -> None:
        self._ask_visit(lambda visit: visit.confirm(round, draft))

    def backgrounded(self) -> None:
        """Clears Ready in the lobby, and ends a session."""
        self._ask_visit(lambda visit: visit.backgrounded())

    def play_again(self) -> None:
        self._ask_visit(lambda visit: visit.play_again())

    def close(self, reason: Reason = Reason.LEFT, patience: float = _CLOSING_PATIENCE) -> None:
        """Leaves, waits up to `patience` for the peers to hear of it, and ends the thread."""
        self._post(lambda: self._stop(reason, patience))
        self._thread.join(patience + _TEARDOWN_TIME + 0.1)

    def _move(self, stage: Stage, command: Callable[["Network"], None]) -> None:
        """Shows the new stage at once, and holds back statuses from before the move."""
        with self._lock:
            self._moves_asked += 1
            status = self.status
            self.status = Status(
                stage, listings=status.listings, discovery_problem=status.discovery_problem
            )

        def move(network: "Network") -> None:
            self._moves_made += 1
            self._announced = None
            command(network)

        self._ask(move)

    def _ask_host(self, command: Callable[["HostLobby"], None]) -> None:
        self._ask(lambda network: command(network.hosting) if network.hosting else None)

    def _ask_visit(self, command: Callable[["Visit"], None]) -> None:
        self._ask(lambda network: command(network.visit) if network.visit else None)

    def _ask(self, command: Callable[["Network"], None]) -> None:
        def obey() -> None:
            if self._network and not self._closing.done():
                command(self._network)
                self._network.changed()

        self._post(obey)

    def _post(self, callback: Callable[[], None]) -> None:
        # Once the loop has closed, there is nothing left to command.
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(callback)

    # The rest runs on the network thread.

    def _run(self) -> None:
        try:
            self._network = self._make_network()
            self._loop.run_until_complete(self._serve(self._network))
        except Exception as error:
            self._error = self._error or error
        finally:
            self._loop.close()
        if self._error:
            self.failure = self._error
            self._wake()

    def _make_network(self) -> "Network":
        from lantern.play.network import Network

        return Network(self._key, self._name, self._new_session, self._publish)

    def _new_session(self, players: Sequence[Player], nonce: str) -> Session:
        now = time.monotonic()
        return self._session_type(self._key, players, nonce, self._limits, secrets.token_bytes, now)

    async def _serve(self, network: "Network") -> None:
        reason, patience = await self._closing
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(patience + _TEARDOWN_TIME):
                    await network.close(reason, patience)
        finally:
            leftovers = asyncio.all_tasks() - {asyncio.current_task()}
            for task in leftovers:
                task.cancel()
            await asyncio.gather(*leftovers, return_exceptions=True)

    def _stop(self, reason: Reason, patience: float) -> None:
        if not self._closing.done():
            self._closing.set_result((reason, patience))

    def _publish(self, status: Status) -> None:
        with self._lock:
            if self._moves_made < self._moves_asked or status == self._announced:
                return
            self.status = self._announced = status
        self._wake()

    def _on_loop_error(self, _: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        error = context.get("exception")
        if error is not None and _passed_through_our_code(error):
            self._error = self._error or error
            self._stop(Reason.CRASHED, _CLOSING_PATIENCE)
        else:
            _logger.debug("%s", context["message"], exc_info=error)


def _passed_through_our_code(error: BaseException) -> bool:
    """Dying links and strangers' packets raise errors in the libraries' own tasks, harmlessly."""
    modules = (f.f_globals.get("__name__", "") for f, _ in traceback.walk_tb(error.__traceback__))
    return any(module.partition(".")[0] in _OWN_PACKAGES for module in modules)
