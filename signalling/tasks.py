"""Background tasks that have an owner, so that none outlives it and none fails unseen."""

import asyncio
from collections.abc import Coroutine
from typing import Any


def report(error: BaseException) -> None:
    """Hands an unexpected error to the loop's handler, where a library would swallow it."""
    asyncio.get_running_loop().call_exception_handler(
        {"message": "Unexpected error", "exception": error}
    )


class Tasks:
    """A set of asyncio tasks that can be cancelled or awaited together."""

    def __init__(self) -> None:
        self._running: set[asyncio.Task[None]] = set()

    def start(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._running.add(task)
        task.add_done_callback(self._finished)
        return task

    def cancel(self) -> None:
        for task in self._running:
            task.cancel()

    async def wait(self) -> None:
        while self._running:
            await asyncio.wait(self._running)

    async def stop(self) -> None:
        self.cancel()
        await self.wait()

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._running.discard(task)
        if not task.cancelled() and (error := task.exception()):
            report(error)
