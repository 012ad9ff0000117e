"""Plays seeded faulty sessions, and looks for a disagreement, a hang or a false accusation.

python -m tools.simulation                          10,000 sessions
python -m tools.simulation --first 77 --count 1     the one with seed 77
python -m tools.simulation --count 5 --save DIR     and keep each seat's transcript
"""

import argparse
import traceback
from collections import Counter
from pathlib import Path
from random import Random

from lantern.protocol.charter import MAX_SEATS
from tools.simulation.faults import random_fault
from tools.simulation.invariants import breaches
from tools.simulation.signatures import checked_once
from tools.simulation.table import Played, play


def faulty_session(seed: int) -> Played:
    """Two to eight seats, of which one, or sometimes two, have a fault."""
    rng = Random(f"faults {seed}")
    # Most tables are small, since blame is hardest where witnesses are few.
    seats = rng.randint(2, MAX_SEATS) if rng.random() < 0.25 else rng.choice((3, 3, 4))
    faulty = rng.sample(range(seats), 2 if seats > 2 and rng.random() < 0.25 else 1)
    return play(seed, seats, [random_fault(rng, seat, seats) for seat in faulty])


def _save(played: Played, folder: Path, seed: int) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for seat, transcript in enumerate(played.transcripts):
        if transcript:
            (folder / f"seed-{seed}_seat-{seat}.jsonl").write_bytes(transcript)


def main(argv: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=10_000)
    parser.add_argument("--save", type=Path, metavar="DIR")
    asked = parser.parse_args(argv)
    endings: Counter[str] = Counter()
    failures = 0
    for seed in range(asked.first, asked.first + asked.count):
        try:
            played = faulty_session(seed)
            found = [f"{breach} ({played.faults})" for breach in breaches(played)]
        except Exception:
            found = [traceback.format_exc()]
        else:
            endings.update(g.ending.reason if g.ending else g.outcome for g in played.games)
            if asked.save:
                _save(played, asked.save, seed)
        if found:
            failures += 1
            print(f"Seed {seed}: {found[0]}")
            print(
                f"  Repeat it with: python -m tools.simulation --first {seed} --count 1", flush=True
            )
    print(f"{asked.count} sessions, {failures} with a breach. Seats by how they ended:")
    for ending, count in endings.most_common():
        print(f"{count:8} {ending}")
    return 1 if failures else 0


if __name__ == "__main__":
    with checked_once():
        raise SystemExit(main())
