"""Measure the game beside its baselines, and print the figures as a Markdown table.

Exits 1 if a target is missed or an area can't be measured. Run it on an otherwise idle machine.
"""

import argparse
import importlib
import os
import platform
import sys
import traceback
from collections.abc import Iterator

from tools.benchmark.row import Row

AREAS = ("window", "reader", "network", "verify", "history")
_IF_NAMED = ("packages",)
"""It needs a build first."""
HEADING = (
    "| What | Measured | Baseline | Its figure | Ratio | Target | Met |\n"
    "|---|--:|---|--:|--:|--:|---|"
)


def figure(value: float) -> str:
    """Three significant digits, with no exponent for large values."""
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def line(row: Row) -> str:
    cells = [
        row.what,
        f"{figure(row.measured)} {row.unit}",
        row.baseline,
        f"{figure(row.base)} {row.unit}",
        f"{figure(row.ratio)}×",
    ]
    if row.target is None:
        cells += ["none", ""]
    else:
        cells += [f"≤ {row.target:g}×", "yes" if row.met else "**no**"]
    return f"| {' | '.join(cells)} |"


def measure(area: str) -> Iterator[Row]:
    yield from importlib.import_module(f"tools.benchmark.{area}").rows()


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    known = ", ".join(AREAS + _IF_NAMED)
    parser.add_argument("areas", nargs="*", metavar="AREA", help=f"of {known}; or all but the last")
    areas = parser.parse_args(arguments).areas or AREAS
    if unknown := [area for area in areas if area not in AREAS + _IF_NAMED]:
        parser.error(f"there is no area called {unknown[0]!r}; choose from {known}")

    machine = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    print(f"{machine}, Python {platform.python_version()}\n\n{HEADING}", flush=True)
    all_met = True
    for area in areas:
        try:
            for row in measure(area):
                print(line(row), flush=True)
                all_met &= row.met
        except Exception:
            # Each area takes minutes, and the others' figures are still worth having.
            print(f"The {area} rows couldn't be measured:", traceback.format_exc(), file=sys.stderr)
            all_met = False
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
