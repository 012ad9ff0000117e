"""How often each face and total came up, against what fair dice give."""

import math
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from lantern.protocol.snapshot import Game
from lantern.rules.predictions import ROLLS, Roll

# The usual condition for Pearson's test: five expected in the rarest cell.
_LEAST_EXPECTED = 5


@dataclass(frozen=True, slots=True)
class Distribution:
    """Counts by value, and each value's share under fair dice."""

    counts: dict[int, int]
    shares: dict[int, float]

    @property
    def size(self) -> int:
        return sum(self.counts.values())

    @property
    def size_needed(self) -> int:
        return round(_LEAST_EXPECTED / min(self.shares.values()))

    @property
    def chance(self) -> float | None:
        """How often fair dice stray at least this far. None if the sample is too small to say."""
        if self.size < self.size_needed:
            return None
        expected = {value: self.size * share for value, share in self.shares.items()}
        spread = sum((self.counts[value] - e) ** 2 / e for value, e in expected.items())
        return chi_square_tail(spread, len(expected) - 1)


def chi_square_tail(spread: float, freedom: int) -> float:
    """The closed form for an odd number of degrees of freedom, as both 5 and 15 are."""
    tail = math.erfc(math.sqrt(spread / 2))
    term = math.sqrt(2 * spread / math.pi) * math.exp(-spread / 2)
    for divisor in range(3, freedom + 1, 2):
        tail += term
        term *= spread / divisor
    return tail


class Sample:
    """The rolls of many games. A session counts once, by its longest copy."""

    def __init__(self) -> None:
        self._rolls: dict[str, tuple[Roll, ...]] = {}

    def add(self, game: Game) -> None:
        rolls = tuple(played.dice for played in game.rounds)
        self._rolls[game.session] = max(self._rolls.get(game.session, ()), rolls, key=len)

    @property
    def sessions(self) -> int:
        return len(self._rolls)

    @property
    def faces(self) -> Distribution:
        return self._distribution(lambda roll: roll)

    @property
    def totals(self) -> Distribution:
        return self._distribution(lambda roll: [sum(roll)])

    def _distribution(self, values: Callable[[Roll], Iterable[int]]) -> Distribution:
        fair = Counter(value for roll in ROLLS for value in values(roll))
        seen = Counter(v for rolls in self._rolls.values() for roll in rolls for v in values(roll))
        return Distribution(
            {value: seen[value] for value in sorted(fair)},
            {value: fair[value] / fair.total() for value in sorted(fair)},
        )
