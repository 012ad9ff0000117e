"""Seats on the lab's hosts, each a process of its own, and what people do with them at a table."""

import contextlib
import itertools
import pickle
import random
import subprocess
import sys
import threading
from collections.abc import Callable, Mapping, Sequence
from io import TextIOWrapper
from pathlib import Path

from lantern.play.status import Lobby, Stage, Status
from lantern.protocol.charter import Limits
from lantern.protocol.snapshot import Outcome, Snapshot
from lantern.rules.draft import ROUND_LIMIT, STEP, Draft
from lantern.rules.predictions import BY_ID
from lantern.rules.scoring import ROUNDS
from tools.netlab.faults import Fault
from tools.netlab.network import Host

PATIENCE = 60.0
"""Seconds to wait for anything, unless told otherwise."""

Condition = Callable[[Status], object]


class Stuck(Exception):
    """What was waited for didn't happen."""


class Seat:
    """The game's own `Online`, run by `puppet.py` on a host and told what to do from here."""

    def __init__(
        self,
        host: Host,
        name: str,
        limits: Limits | None = None,
        fault: Fault = None,
        env: Mapping[str, str] | None = None,
    ) -> None:
        self.name = name
        self.history: list[tuple[float, Status]] = []
        """Every status so far, with the monotonic time at which the seat published it."""
        self._changed = threading.Condition()
        self._gone = False
        pipe, root = subprocess.PIPE, Path(__file__).resolve().parents[2]
        command = [sys.executable, "-m", "tools.netlab.puppet"]
        self.process = host.spawn(command, env, stdin=pipe, stdout=pipe, cwd=root)
        self.tell(name, limits or Limits(), fault)
        threading.Thread(target=self._listen, daemon=True).start()

    @property
    def status(self) -> Status:
        self.until(lambda _: True, "start")
        return self.history[-1][1]

    @property
    def lobby(self) -> Lobby:
        assert self.status.lobby, self.status
        return self.status.lobby

    @property
    def snapshot(self) -> Snapshot:
        assert self.status.snapshot, self.status
        return self.status.snapshot

    def tell(self, *order: object) -> None:
        """Call one of `Online`'s methods, as in `tell("set_ready", True)`."""
        assert isinstance(self.process.stdin, TextIOWrapper)
        self.process.stdin.buffer.write(pickle.dumps(order))
        self.process.stdin.flush()

    def until(self, condition: Condition, what: str, seconds: float = PATIENCE) -> Status:
        """Wait for the latest status to meet the condition, unless the seat loses its table."""

        def met() -> bool:
            return bool(self.history and condition(self.history[-1][1]))

        def is_hopeless() -> bool:
            return self._gone or bool(self.history and self.history[-1][1].problem)

        with self._changed:
            self._changed.wait_for(lambda: met() or is_hopeless(), seconds)
            if met():
                return self.history[-1][1]
        last = _summary(self.history[-1][1]) if self.history else "it never started"
        raise Stuck(f"{self.name} didn't {what}: {'its process ended' if self._gone else last}")

    def when(self, condition: Condition, what: str, seconds: float = PATIENCE) -> float:
        """The time since which the condition has held, waiting if it doesn't yet."""
        self.until(condition, what, seconds)
        since = self.history[-1][0]
        for moment, status in reversed(self.history):
            if not condition(status):
                break
            since = moment
        return since

    def spells(self, condition: Condition, since: float) -> list[float]:
        """How long the condition held each time, of those that have begun and ended since then."""
        later = (entry for entry in self.history if entry[0] > since)
        runs = itertools.groupby(later, key=lambda entry: bool(condition(entry[1])))
        changes = [(next(run)[0], holds) for holds, run in runs]
        return [end - began for (began, holds), (end, _) in itertools.pairwise(changes) if holds]

    def _listen(self) -> None:
        assert isinstance(self.process.stdout, TextIOWrapper)
        with contextlib.suppress(EOFError, ValueError, pickle.UnpicklingError):
            while report := pickle.load(self.process.stdout.buffer):
                with self._changed:
                    self.history.append(report)
                    self._changed.notify_all()
        with self._changed:
            self._gone = True
            self._changed.notify_all()


def launch(hosts: Sequence[Host], limits: Limits | None = None) -> list[Seat]:
    """An honest seat on each host."""
    return [Seat(host, f"Seat {number}", limits) for number, host in enumerate(hosts)]


def _summary(status: Status) -> str:
    if status.snapshot:
        ending = status.snapshot.game.ending
        return ending.explanation if ending else f"it is in round {status.snapshot.round}"
    trouble = status.problem or (status.lobby and status.lobby.trouble) or status.discovery_problem
    return f"it is at {status.stage.name}" + (f". {trouble}" if trouble else "")


def has_ended(status: Status) -> bool:
    return bool(status.snapshot and status.snapshot.game.outcome is not Outcome.UNFINISHED)


def is_linked(status: Status, seats: int) -> bool:
    return bool(status.lobby and [seat.unlinked for seat in status.lobby.seats] == [()] * seats)


def open_table(host: Seat) -> str:
    """Returns the invite code that is offered."""
    host.tell("host")
    host.until(lambda status: status.lobby and status.lobby.invites, "open a table")
    return host.lobby.invites[0].code


def discover(guests: Sequence[Seat]) -> str:
    """The address of the one table that they all find."""
    for guest in guests:
        guest.tell("browse", True)
    found = {g.until(lambda s: s.listings, "find the table").listings[0].address for g in guests}
    [address] = found
    return address


def seat_guests(host: Seat, guests: Sequence[Seat], target: str) -> None:
    """All knock at once, and are admitted in order."""
    for guest in guests:
        guest.tell("browse", False)
        guest.tell("join", target)
    for guest in guests:
        _admit(host, guest)
    for guest in guests:
        guest.until(lambda status: status.stage is Stage.LOBBY, "get a seat")


def _admit(host: Seat, guest: Seat) -> None:
    def knocking(status: Status) -> list[str]:
        return [p.key for p in status.lobby.knocks if p.name == guest.name] if status.lobby else []

    guest.until(lambda status: status.stage is Stage.KNOCKING, "knock")
    host.tell("admit", knocking(host.until(knocking, f"hear {guest.name} knock"))[0])


def start(seats: Sequence[Seat]) -> None:
    """Everyone gets ready, and the host, who is first, starts once all are linked."""
    for seat in seats:
        seat.until(lambda s: s.lobby and len(s.lobby.seats) == len(seats), "see every seat")
        seat.tell("set_ready", True)
    seats[0].until(lambda status: status.lobby and status.lobby.can_start, "see all linked")
    seats[0].tell("start")
    await_round(seats, 1)


def gather(seats: Sequence[Seat]) -> None:
    """From launch to round 1, by invite code."""
    seat_guests(seats[0], seats[1:], open_table(seats[0]))
    start(seats)


def await_round(seats: Sequence[Seat], number: int) -> None:
    def is_open(status: Status) -> bool:
        snapshot = status.snapshot
        return bool(snapshot and snapshot.round == number and snapshot.can_confirm)

    for seat in seats:
        if ending := _ending(seat.until(lambda s: is_open(s) or has_ended(s), "reach the round")):
            raise Stuck(f"{seat.name}'s session ended before round {number}: {ending}")


def _ending(status: Status) -> str | None:
    ending = status.snapshot.game.ending if status.snapshot else None
    return ending.explanation if ending else None


def confirm(seats: Sequence[Seat], number: int) -> None:
    """Once the round is open everywhere, each seat confirms a legal draft of its own."""
    await_round(seats, number)
    for seat in seats:
        chance, draft = random.Random(f"{seat.name} {number}"), Draft()
        for prediction in chance.choices(list(BY_ID), k=chance.randint(0, ROUND_LIMIT // STEP)):
            draft = draft.allocate(prediction)
        seat.tell("confirm", number, draft)


def finish(seats: Sequence[Seat], first_round: int = 1) -> Path:
    for number in range(first_round, ROUNDS + 1):
        confirm(seats, number)
    return result(seats)


def result(seats: Sequence[Seat]) -> Path:
    """Wait for a result, and give its transcript, which must be the same on every seat."""
    paths = []
    for seat in seats:
        status = seat.until(has_ended, "finish")
        if problem := _ending(status) or status.warning:
            raise Stuck(f"{seat.name} has no recorded result: {problem}")
        assert status.transcript
        paths.append(status.transcript)
    if len({path.read_bytes() for path in paths}) > 1:
        raise Stuck("the seats' transcripts differ")
    return paths[0]
