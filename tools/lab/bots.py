"""Bots on the lab's machines. Each one's `Online` runs in a process there, told from here."""

import contextlib
import itertools
import pickle
import threading
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import cast

from lantern.play.online import Online
from lantern.play.status import Idle, Listing, Status
from lantern.play.waiter import Condition
from lantern.protocol.charter import Limits
from lantern.protocol.snapshot import Player
from tools.lab.faults import Fault
from tools.lab.forking import SeatProcess
from tools.lab.network import Machine
from tools.scripted.bot import Bot, GaveUp


class _Remote:
    """Stands in for the `Online` of a process that runs `remote.py`."""

    def __init__(self, process: SeatProcess, wake: Callable[[], None]) -> None:
        self.status: Status = Idle()
        self.listing = Listing()
        self.failure: BaseException | None = None
        self.history: list[tuple[float, Status]] = []
        self._process, self._wake = process, wake
        self._launched = threading.Event()
        self._me: Player | None = None
        threading.Thread(target=self._listen, daemon=True).start()

    @property
    def me(self) -> Player:
        """Waits for the process to have loaded the game."""
        self._launched.wait()
        if self._me is None:
            raise GaveUp("a seat's process ended as it started")
        return self._me

    def __getattr__(self, command: str) -> Callable[..., None]:
        return partial(_send, self._process, command)

    def _listen(self) -> None:
        with (
            self._process.stdout,
            contextlib.suppress(EOFError, ValueError, pickle.UnpicklingError),
        ):
            self._me = pickle.load(self._process.stdout)
            self._launched.set()
            while report := pickle.load(self._process.stdout):
                self.history.append(report[:2])
                _, self.status, self.listing = report
                self._wake()
        self.failure = GaveUp("a seat's process ended")
        self._launched.set()
        self._wake()


def _send(process: SeatProcess, *order: object) -> None:
    process.stdin.write(pickle.dumps(order))


class LabBot(Bot):
    """A bot whose game runs in a process on one of the lab's machines."""

    def __init__(
        self,
        machine: Machine,
        name: str,
        limits: Limits | None = None,
        fault: Fault = None,
        env: Mapping[str, str] | None = None,
    ) -> None:
        self.process = SeatProcess(machine, dict(env or {}))
        _send(self.process, name, limits, fault)
        super().__init__(name, lambda wake: cast(Online, _Remote(self.process, wake)))
        self.history = cast(_Remote, self.online).history
        """Every status so far, with the monotonic time at which the seat published it."""

    def when(self, condition: Condition, what: str) -> float:
        """The time since which the condition has held, waiting if it doesn't yet."""
        self.until(condition, what)
        held = itertools.takewhile(lambda entry: condition(entry[1]), reversed(self.history))
        return min((moment for moment, _ in held), default=self.history[-1][0])

    def spells(self, condition: Condition, since: float) -> list[float]:
        """How long the condition held each time, of those that have begun and ended since then."""
        later = (entry for entry in self.history if entry[0] > since)
        runs = itertools.groupby(later, key=lambda entry: bool(condition(entry[1])))
        changes = [(next(run)[0], holds) for holds, run in runs]
        return [end - began for (began, holds), (end, _) in itertools.pairwise(changes) if holds]


def launch(machines: Sequence[Machine], limits: Limits | None = None) -> list[LabBot]:
    """An honest bot on each machine, once all have loaded the game."""
    bots = [LabBot(machine, f"Seat {number}", limits) for number, machine in enumerate(machines)]
    assert all(bot.key for bot in bots)
    return bots
