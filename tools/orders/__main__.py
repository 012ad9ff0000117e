"""Tries every order of a game's last round and receipts, and says how many states that covers.

python -m tools.orders              two seats, and then three
python -m tools.orders --seats 2    only two
"""

import argparse

from tools.orders.search import Search
from tools.orders.seat import Breach
from tools.simulation.signatures import checked_once


def main(argv: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--seats", type=int, nargs="+", choices=(2, 3), default=(2, 3))
    for seats in parser.parse_args(argv).seats:
        for cheat in (None, *range(seats)):
            table = f"{seats} seats, " + ("all honest" if cheat is None else f"seat {cheat} cheats")
            search = Search(seats, cheat)
            try:
                search.run()
            except Breach as breach:
                print(f"{table}: {breach}", *breach.__notes__, sep="\n")
                return 1
            print(f"{table}: {len(search.reached):,} states, and no breach", flush=True)
    return 0


if __name__ == "__main__":
    with checked_once():
        raise SystemExit(main())
