"""A scripted seat, on the game's own lobby and session code.

It admits whoever knocks, gets ready, plays random legal drafts and records under LANTERN_HOME.
Each line of its output is one event, in JSON. It exits 0 on a result, 3 if a session ended with
none, and 1 if it couldn't reach or keep a table.

A `tally` event comes at each change of the table's tally. It has `games` (those with a result),
`wins` (a count by key), `no_result` (a count), `left` (by key, how many of those a player admits
to having ended) and `reports` (who is said to have ended the rest). A `looks` event
gives each game's looks by name, and a `reaction` event each reaction that the seat would show.
"""

import argparse
import json
import os
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from lantern.protocol.charter import MAX_SEATS
from lantern.storage import profile
from tools.scripted.bot import GaveUp
from tools.scripted.plan import MISBEHAVIOURS, Exit, Plan, PlannedBot, limits, look


def read_plan() -> Plan:
    common = argparse.ArgumentParser(add_help=False, argument_default=argparse.SUPPRESS)
    option = common.add_argument
    option("--name", default=f"Seat {os.getpid()}")
    option("--sessions", type=int, metavar="N", help="leave after this many; 0 stays to the end")
    option("--look", type=look, metavar="koi,orange", help="an emblem and a colour")
    option("--react", action="store_true", help="react now and then, and nudge when kept waiting")
    option("--pause", type=float, metavar="SECONDS", help="wait before each Confirm")
    option("--limits", type=limits, metavar="peer=3,confirm=5", help="the same on every seat")
    option("--misbehave", dest="misbehaviour", choices=MISBEHAVIOURS)
    option("--round", type=int, metavar="N", help="when to misbehave (default: 1)")
    option("--session", type=int, metavar="N", help="quit or lapse only in its Nth session")
    option("--seed", type=int, help="for the drafts")
    option("--timeout", type=float, metavar="SECONDS", help="for any one wait (default: 120)")

    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True)
    host = commands.add_parser("host", parents=[common], help="open a table")
    host.add_argument("--seats", type=int, choices=range(2, MAX_SEATS + 1), default=2)
    host.add_argument("--port", type=int, help="0 takes any free port")
    join = commands.add_parser("join", parents=[common], help="join a table")
    join.add_argument("address", nargs="?", help="or a code; leave it out to use discovery")
    join.add_argument("--table", help="the name of the table to discover")
    late = "come after this long, and wait for a game in play to end"
    join.add_argument("--late", type=float, metavar="SECONDS", help=late)
    return Plan(**vars(parser.parse_args()))


def tell(event: str, **fields: object) -> None:
    print(json.dumps({"event": event, "at": time.monotonic(), **fields}), flush=True)


def main() -> int:
    plan = read_plan()
    try:
        identity = profile.claim()
    except profile.KeyInUse:
        identity = profile.guest()
    try:
        return PlannedBot(identity.key, plan, tell).run()
    except GaveUp as problem:
        tell("problem", problem=str(problem))
        print(problem, file=sys.stderr)
        return Exit.NO_TABLE


if __name__ == "__main__":
    sys.exit(main())
