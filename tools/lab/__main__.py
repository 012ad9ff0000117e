"""Play real sessions over a bad network, each seat in a network namespace of its own.

Exits 0 if every session reached a result, 1 if one didn't, and 2 if the lab can't run here.
"""

import argparse
import statistics
import sys
import time
from collections.abc import Callable
from typing import NamedTuple

from lantern.play.status import InSession, Status
from lantern.protocol.charter import MAX_SEATS
from lantern.rules.scoring import ROUNDS
from tools.lab.bots import LabBot, launch
from tools.lab.network import Lab, unavailable
from tools.scripted import table
from tools.scripted.bot import GaveUp
from tools.scripted.plan import limits

_STEPS = ("commit", "lock", "reveal", "receipt")


class _Times(NamedTuple):
    linking: float
    """From the first knock."""
    playing: float
    """From then to the result."""
    warning: float
    """The longest that any screen then showed a link as down or a seat as quiet."""

    def __str__(self) -> str:
        warning = f", longest warning {self.warning:.1f} s" if self.warning else ""
        return f"linked in {self.linking:.1f} s, result {self.playing:.1f} s later{warning}"


def _between(low: float, high: float, kind: type = float) -> Callable[[str], float]:
    def number(text: str) -> float:
        value: float = kind(text)
        if not low <= value <= high:
            raise argparse.ArgumentTypeError(f"{text} is not between {low} and {high}")
        return value

    return number


def _parse(arguments: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--seats", type=_between(2, MAX_SEATS, int), default=MAX_SEATS)
    add("--sessions", type=_between(1, 1000, int), default=1, help="each on a fresh network")
    add("--loss", type=_between(0, 100), nargs="+", default=[0], help="percent; each rate in turn")
    add("--delay", type=_between(0, 10_000), default=0, help="milliseconds each way")
    add("--seed", type=int, default=1, help="of the first session's losses")
    add("--link-first", action="store_true", help="no loss or delay until the seats are linked")
    add("--lobby", type=_between(0, 3600), default=0, help="seconds to wait in the linked lobby")
    add("--think", type=_between(0, 60), default=0, help="seconds to wait before each confirm")
    add("--cut", type=int, nargs="+", metavar="SEAT", help="cut one seat off, or a pair")
    add("--cut-at", choices=("choosing", *_STEPS), default="commit", help="the first step lost")
    add("--outage", type=_between(0, 600), default=5, help="seconds that the cut lasts (default 5)")
    add("--limits", type=limits, metavar="peer=3,confirm=5", help="other deadlines, in seconds")
    add("--tally", action="store_true", help="judge by the next lobby's tallies, not the result")
    add("--traffic", action="store_true", help="print the packet counts of each session")
    options = parser.parse_args(arguments)
    if options.cut and (len(options.cut) > 2 or not set(options.cut) <= set(range(options.seats))):
        parser.error(f"--cut takes one or two seats, from 0 to {options.seats - 1}")
    return options


def _confirm_with_outage(
    lab: Lab, bots: list[LabBot], number: int, options: argparse.Namespace
) -> None:
    if options.cut_at in _STEPS[1:]:
        table.confirm(bots, number)
        # Each step takes one delay, and a frame is judged as it sets out.
        time.sleep((_STEPS.index(options.cut_at) - 0.5) * options.delay / 1000)
    lab.cut(*options.cut)
    if options.cut_at == "commit":
        table.confirm(bots, number)
    time.sleep(options.outage)
    lab.heal()
    if options.cut_at == "choosing":
        table.confirm(bots, number)


def _play(lab: Lab, options: argparse.Namespace, loss: float) -> _Times:
    weather = loss / 100, options.delay / 1000
    bots = launch(lab.machines, options.limits)
    if not options.link_first:
        lab.impair(*weather)
    table.open_table(bots[0])
    address = table.discover(bots[1:])
    began = time.monotonic()
    table.seat_guests(bots[0], bots[1:], address)
    for seat in bots:
        seat.until(lambda s: table.is_linked(s, len(bots)), "link to every seat")
    linked = time.monotonic()
    lab.impair(*weather)
    time.sleep(options.lobby)
    table.start(bots)
    for number in range(1, ROUNDS + 1):
        table.await_round(bots, number)
        time.sleep(options.think)
        if options.cut and number == (ROUNDS if options.cut_at == "receipt" else 2):
            _confirm_with_outage(lab, bots, number, options)
        else:
            table.confirm(bots, number)
    (table.same_tally if options.tally else table.result)(bots)

    def warns(status: Status) -> bool:
        if isinstance(status, InSession):
            return bool(status.snapshot.quiet)
        return not table.is_linked(status, len(bots))

    warnings = [spell for seat in bots for spell in seat.spells(warns, since=linked)]
    return _Times(linked - began, time.monotonic() - linked, max(warnings, default=0))


def _run(options: argparse.Namespace, loss: float) -> bool:
    times = []
    for seed in range(options.seed, options.seed + options.sessions):
        with Lab(options.seats, seed=seed) as lab:
            try:
                times.append(_play(lab, options, loss))
                outcome = str(times[-1])
            except GaveUp as error:
                outcome = f"FAILED: {error}"
            print(f"  seed {seed}: {outcome}", flush=True)
            for flow, count in sorted(lab.traffic().items()) if options.traffic else ():
                print(f"    {flow.source} > {flow.destination} {flow.protocol}: {count}")
    summary = f"{loss:g} % loss, {options.delay:g} ms: {len(times)} of {options.sessions} finished"
    if times:
        summary += f"; median: {_Times(*map(statistics.median, zip(*times, strict=True)))}"
    print(summary, flush=True)
    return bool(len(times) == options.sessions)


def main(arguments: list[str]) -> int:
    options = _parse(arguments)
    if reason := unavailable():
        print(f"Can't run: {reason}.", file=sys.stderr)
        return 2
    try:
        finished = [_run(options, loss) for loss in options.loss]
    except KeyboardInterrupt:
        return 130
    return 0 if all(finished) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
