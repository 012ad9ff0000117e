"""Virtual time, and an event loop on it for each simulated process."""

import asyncio
import heapq
import itertools
import math
from collections import deque
from collections.abc import Callable, Coroutine
from typing import Any, TypeVar, cast

_MOST_CALLS = 1_000_000

T = TypeVar("T")


class Call:
    """A callback that is waiting for its time."""

    __slots__ = ("arguments", "callback", "process")

    def __init__(
        self, process: "Process", callback: Callable[..., object], arguments: tuple[Any, ...]
    ) -> None:
        self.process, self.arguments = process, arguments
        self.callback: Callable[..., object] | None = callback

    def cancel(self) -> None:
        self.callback = None


class Clock:
    """Runs every process's callbacks in order of time, one at a time, and never waits."""

    def __init__(self) -> None:
        self.now = 0.0
        self.processes: list[Process] = []
        self.soon: deque[Call] = deque()
        self._timed: list[tuple[float, int, Call]] = []
        self._order = itertools.count()

    def schedule(self, when: float, call: Call) -> None:
        heapq.heappush(self._timed, (when, next(self._order), call))

    def run(self, seconds: float) -> None:
        end, soon, timed = self.now + seconds, self.soon, self._timed
        try:
            for _ in range(_MOST_CALLS):
                if not soon:
                    if not timed or timed[0][0] > end:
                        self.now = end
                        return
                    self.now = max(self.now, timed[0][0])
                    # As in asyncio, all that is due goes before whatever it leads to.
                    while timed and timed[0][0] <= self.now:
                        soon.append(heapq.heappop(timed)[2])
                call = soon.popleft()
                process = call.process
                if call.callback is None:
                    continue
                if process.wakes_at > self.now:
                    self.schedule(process.wakes_at, call)
                    continue
                asyncio._set_running_loop(cast(asyncio.AbstractEventLoop, process))
                call.callback(*call.arguments)
            raise RuntimeError("A process is busy for ever")
        finally:
            asyncio._set_running_loop(None)

    def stop(self) -> None:
        """Unwinds every task now. Left to the collector, that would happen in another evening."""
        self.soon += (call for _, _, call in sorted(self._timed) if _belongs_to_a_task(call))
        self._timed.clear()
        for process in self.processes:
            process.wakes_at, process.is_checked = 0.0, False
        while tasks := [task for process in self.processes for task in process.tasks]:
            for task in tasks:
                task.cancel()
            self.run(0)


class Process:
    """As much of an event loop as the game uses. An error that reaches it ends the simulation."""

    def __init__(self, clock: Clock, address: str) -> None:
        self.clock, self.address = clock, address
        self.wakes_at = 0.0
        """Nothing runs before then. Infinite once the process has ended."""
        self.slept = 0.0
        self.tasks: dict[asyncio.Task[Any], None] = {}
        self.is_checked = True
        clock.processes.append(self)

    @property
    def has_ended(self) -> bool:
        return self.wakes_at == math.inf

    def within(self, work: Callable[[], T]) -> T:
        """Runs it at once, as this process."""
        outer = asyncio._get_running_loop()
        asyncio._set_running_loop(cast(asyncio.AbstractEventLoop, self))
        try:
            return work()
        finally:
            asyncio._set_running_loop(outer)

    def time(self) -> float:
        return self.clock.now

    def call_soon(self, callback: Callable[..., object], *args: Any, context: Any = None) -> Call:
        self.clock.soon.append(call := Call(self, callback, args))
        return call

    call_soon_threadsafe = call_soon

    def call_at(self, when: float, callback: Callable[..., object], *args: Any) -> Call:
        self.clock.schedule(when, call := Call(self, callback, args))
        return call

    def call_later(self, delay: float, callback: Callable[..., object], *args: Any) -> Call:
        return self.call_at(self.clock.now + delay, callback, *args)

    def create_future(self) -> asyncio.Future[Any]:
        return asyncio.Future(loop=cast(asyncio.AbstractEventLoop, self))

    def create_task(self, work: Coroutine[Any, Any, T], **options: Any) -> asyncio.Task[T]:
        task = asyncio.Task(work, loop=cast(asyncio.AbstractEventLoop, self))
        self.tasks[task] = None
        task.add_done_callback(self.tasks.pop)
        return task

    def get_debug(self) -> bool:
        return False

    def call_exception_handler(self, context: dict[str, Any]) -> None:
        if self.is_checked:
            raise context.get("exception") or RuntimeError(context["message"])


def _belongs_to_a_task(call: Call) -> bool:
    """Whether it takes a task a step on, or is told of its end."""
    owner = getattr(call.callback, "__self__", None)
    return any(isinstance(each, asyncio.Task) for each in (owner, *call.arguments))


def running() -> Process:
    return cast(Process, asyncio.get_running_loop())
