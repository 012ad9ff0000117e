"""The network rows. Eight seats run in the lab, each a process in a namespace of its own.

Links form with no loss, which is turned on afterwards. In each trial all eight are told to go at
the same instant: ours confirm, and the baseline's begin the first of three exchanges. So commits,
locks and reveals all cross the mesh inside the measured time, which runs from the last seat's
going to the last seat's finishing.
"""

import json
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from lantern.protocol.charter import MAX_SEATS
from tools.benchmark.row import Row
from tools.lab.network import Lab, LabError, unavailable

CLEAN_TURNS = 3
CLEAN_TRIALS = 20
LOSSY_TRIALS = 40
LOSS = 0.05
SESSIONS = 100

_ROOT = Path(__file__).resolve().parents[2]
_NOTICE = 0.3
"""Seconds from one trial's end to the next one's start."""


class Seats:
    """Processes that answer each line of JSON with another."""

    def __init__(self, lab: Lab, module: str) -> None:
        pipe, command = subprocess.PIPE, [sys.executable, "-m", module]
        self._seats = [
            host.spawn(command, stdin=pipe, stdout=pipe, cwd=_ROOT) for host in lab.machines
        ]

    def ask_each(self, order: str, arguments: Sequence[object]) -> list[Any]:
        for seat, argument in zip(self._seats, arguments, strict=True):
            print(json.dumps([order, argument]), file=seat.stdin, flush=True)
        answers = [seat.stdout.readline() if seat.stdout else "" for seat in self._seats]
        if not all(answers):
            raise LabError(f"a seat ended when told to {order}")
        return [json.loads(answer) for answer in answers]

    def ask(self, order: str, argument: object = None) -> list[Any]:
        return self.ask_each(order, [argument] * len(self._seats))

    def trial(self) -> float:
        """In milliseconds."""
        self.ask("prepare")
        went, finished = zip(*self.ask("go", time.monotonic() + _NOTICE), strict=True)
        return 1000 * float(max(finished) - max(went))


def our_seats(lab: Lab) -> Seats:
    seats = Seats(lab, "tools.benchmark.network_seat")
    seats.ask_each("arrive", [None, *[lab.machines[0].address] * (MAX_SEATS - 1)])
    seats.ask("prepare")
    return seats


def bare_seats(lab: Lab) -> Seats:
    def delivered(sent: list[dict[str, str]]) -> list[dict[int, str]]:
        return [
            {sender: letters[str(to)] for sender, letters in enumerate(sent) if str(to) in letters}
            for to in range(MAX_SEATS)
        ]

    seats = Seats(lab, "tools.benchmark.network_bare")
    offers = seats.ask_each("offer", [list(range(seat)) for seat in range(MAX_SEATS)])
    answers = seats.ask_each("answer", delivered(offers))
    seats.ask_each("accept", delivered(answers))
    return seats


def trials(seat: Callable[[Lab], Seats], count: int, loss: float = 0.0) -> list[float]:
    with Lab(MAX_SEATS) as lab:
        seats = seat(lab)
        lab.impair(loss=loss)
        return [seats.trial() for _ in range(count)]


def clean_medians() -> tuple[float, float]:
    """Ours and the baseline's. They take turns, so that a busy spell falls on both."""
    ours: list[float] = []
    bare: list[float] = []
    for _ in range(CLEAN_TURNS):
        ours += trials(our_seats, CLEAN_TRIALS)
        bare += trials(bare_seats, CLEAN_TRIALS)
    return statistics.median(ours), statistics.median(bare)


def lossy_p95(seat: Callable[[Lab], Seats]) -> float:
    return statistics.quantiles(trials(seat, LOSSY_TRIALS, LOSS), n=20, method="inclusive")[-1]


def memory() -> tuple[float, float]:
    """Resident megabytes after all the sessions and after half, of the seat that grew most."""
    with Lab(MAX_SEATS) as lab:
        seats = our_seats(lab)
        halfway = seats.ask("play", SESSIONS // 2)
        at_the_end = seats.ask("play", SESSIONS // 2)
    return max(zip(at_the_end, halfway, strict=True), key=lambda pair: pair[0] / pair[1])


def rows() -> Iterator[Row]:
    if reason := unavailable():
        raise LabError(reason)
    yield Row(
        "Last confirm to dice on all 8 seats, median",
        "three all-to-all exchanges on bare aiortc channels",
        *clean_medians(),
        "ms",
        None,
    )
    yield Row(
        f"The same under {100 * LOSS:g} % loss, p95",
        "bare reliable, ordered aiortc channels under the same loss",
        lossy_p95(our_seats),
        lossy_p95(bare_seats),
        "ms",
        0.35,
    )
    yield Row(
        f"Memory after {SESSIONS} online sessions", f"after {SESSIONS // 2}", *memory(), "MB", 1.05
    )
