"""The network thread: an event loop that runs what it is given, and keeps our first error."""

import asyncio
import atexit
import logging
import threading
import traceback
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from lantern.protocol.charter import Limits
from lantern.protocol.snapshot import Reason

CLOSING_PATIENCE = 0.4
TEARDOWN_TIME = 0.3

_LONGEST_CLOSE = Limits().receipts + 2 * TEARDOWN_TIME
_OWN_PACKAGES = ("lantern", "signalling")

_logger = logging.getLogger(__name__)


class NetworkThread:
    """A thread with an event loop.

    `close` runs last, with why and how patiently. `failed` follows it if there was an error.
    """

    def __init__(
        self,
        close: Callable[[Reason, float], Awaitable[None]],
        failed: Callable[[BaseException], None],
    ) -> None:
        self._close, self._failed = close, failed
        self._error: BaseException | None = None
        # Windows' default loop stops reading a UDP socket after one port-unreachable.
        self._loop = asyncio.SelectorEventLoop()
        self._loop.set_exception_handler(self._on_error)
        self._stopping: asyncio.Future[tuple[Reason, float]] = self._loop.create_future()
        self._thread = threading.Thread(target=self._run, name="network", daemon=True)
        self._thread.start()

    def post(self, work: Callable[[], object]) -> None:
        """From any thread. Once the thread is stopping, the work is dropped."""
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(lambda: self._stopping.done() or work())

    def stop(self, reason: Reason, patience: float) -> None:
        """Waits for little more than `patience`. If `close` takes longer, the exit waits for it."""
        self.post(lambda: self._stopping.set_result((reason, patience)))
        self._thread.join(patience + TEARDOWN_TIME + 0.1)
        if self._thread.is_alive():
            atexit.register(self._thread.join, _LONGEST_CLOSE)

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            try:
                runner.run(self._serve())
            except Exception as error:
                self._error = self._error or error
            if self._error:
                self._failed(self._error)

    async def _serve(self) -> None:
        await self._close(*await self._stopping)

    def _on_error(self, _: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        error = context.get("exception")
        if error is None or not _passed_through_our_code(error):
            _logger.debug("%s", context["message"], exc_info=error)
            return
        self._error = self._error or error
        if not self._stopping.done():
            self._stopping.set_result((Reason.CRASHED, CLOSING_PATIENCE))


def _passed_through_our_code(error: BaseException) -> bool:
    """Dying links and strangers' packets raise errors in the libraries' own tasks, harmlessly."""
    modules = (f.f_globals.get("__name__", "") for f, _ in traceback.walk_tb(error.__traceback__))
    return any(module.partition(".")[0] in _OWN_PACKAGES for module in modules)
