"""Plays seeded evenings with faults in them, and looks for a broken promise.

python -m tools.simulation                          1,000 evenings
python -m tools.simulation --first 77 --count 1     the one with seed 77, and its story
python -m tools.simulation --count 5 --save DIR     and keep each player's transcripts
"""

import argparse
import gc
import traceback
from collections import Counter
from pathlib import Path

from tools.simulation.evening import Evening, new_evening
from tools.simulation.referee import Breach

_BREACH = f"{Breach.__module__}.{Breach.__name__}: "


def play(seed: int) -> Evening:
    with new_evening(seed) as evening:
        evening.play_at_random()
    return evening


def _endings(evening: Evening) -> Counter[str]:
    """Each game once, as its first seat saw it."""
    games = (played.games[min(played.sessions)] for played in evening.world.games.values())
    return Counter(game.ending.reason if game.ending else game.outcome for game in games)


def _save(evening: Evening, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, transcript in evening.stored.transcripts.items():
        (folder / name).write_bytes(transcript)


def main(argv: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=1000)
    parser.add_argument("--save", type=Path, metavar="DIR")
    asked = parser.parse_args(argv)
    endings: Counter[str] = Counter()
    failures = 0
    for seed in range(asked.first, asked.first + asked.count):
        try:
            evening = play(seed)
        except Exception as error:
            failures += 1
            is_breach = isinstance(error, Breach)
            told = traceback.format_exception_only if is_breach else traceback.format_exception
            print(f"Seed {seed}: {''.join(told(error)).removeprefix(_BREACH)}", end="")
            print(
                f"Repeat it with: python -m tools.simulation --first {seed} --count 1\n", flush=True
            )
            continue
        endings += _endings(evening)
        if asked.count == 1:
            print(*evening.world.story, sep="\n")
        if asked.save:
            _save(evening, asked.save / f"seed-{seed}")
    print(f"{asked.count} evenings, {failures} with a breach. Games by how they ended:")
    for ending, count in endings.most_common():
        print(f"{count:8} {ending}")
    return 1 if failures else 0


if __name__ == "__main__":
    # An evening is many small objects, and by default 700 start a collection.
    gc.set_threshold(50_000)
    raise SystemExit(main())
