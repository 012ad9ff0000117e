"""The fifty predictions and their pay table."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from itertools import combinations, product

Roll = tuple[int, int, int]

FACES = range(1, 7)
ROLLS: tuple[Roll, ...] = tuple((a, b, c) for a, b, c in product(FACES, repeat=3))
FACE_WORDS = dict(zip(FACES, ("One", "Two", "Three", "Four", "Five", "Six"), strict=True))

# Totals pay the same either side of 10.5, so 17 pays as 4 does.
_LOW_TOTAL_PAYS = {4: 50, 5: 18, 6: 14, 7: 12, 8: 8, 9: 6, 10: 6}


class Group(StrEnum):
    SMALL_BIG = "small-big"
    DOUBLES = "doubles"
    TRIPLES = "triples"
    TOTALS = "totals"
    PAIRS = "pairs"
    SINGLES = "singles"

    @property
    def label(self) -> str:
        return "Small / Big" if self is Group.SMALL_BIG else self.value.capitalize()


@dataclass(frozen=True, eq=False)
class Prediction:
    """One cell of the board. Each exists once, so they compare by identity."""

    id: str
    group: Group
    name: str
    condition: str
    pays: int
    """The net multiple; for a single, the lowest."""
    numbers: tuple[int, ...] = ()
    """The faces that it needs, or for Small, Big and the totals, the totals that it covers."""

    def multiple(self, roll: Roll) -> int:
        """The net multiple paid on this roll, or 0 if the prediction loses."""
        triple = roll[0] == roll[1] == roll[2]
        match self.group:
            case Group.SINGLES:
                return roll.count(self.numbers[0])
            case Group.SMALL_BIG:
                wins = sum(roll) in self.numbers and not triple
            case Group.TOTALS:
                wins = sum(roll) in self.numbers
            case Group.TRIPLES if not self.numbers:
                wins = triple
            case _:
                wins = all(roll.count(n) >= self.numbers.count(n) for n in self.numbers)
        return self.pays if wins else 0

    @property
    def odds(self) -> str:
        return "1:1, 2:1, 3:1" if self.group is Group.SINGLES else f"{self.pays}:1"

    @property
    def ways(self) -> int:
        """How many of the 216 ordered rolls win."""
        return len(ROLLS) - multiples(self).count(0)


def _pay_table() -> Iterator[Prediction]:
    for name, low, high in (("Small", 4, 10), ("Big", 11, 17)):
        when = f"The dice add up to {low}–{high}, but not as a triple"
        yield Prediction(name.lower(), Group.SMALL_BIG, name, when, 1, tuple(range(low, high + 1)))
    for n in FACES:
        when = f"Two or three dice show {n}"
        yield Prediction(f"double-{n}", Group.DOUBLES, f"Double {n}", when, 8, (n, n))
    for n in FACES:
        when = f"All three dice show {n}"
        yield Prediction(f"triple-{n}", Group.TRIPLES, f"Triple {n}", when, 150, (n, n, n))
    yield Prediction("any-triple", Group.TRIPLES, "Any triple", "All three dice match", 24)
    for n in range(4, 18):
        when, pays = f"The dice add up to {n}", _LOW_TOTAL_PAYS[min(n, 21 - n)]
        yield Prediction(f"total-{n}", Group.TOTALS, f"Total {n}", when, pays, (n,))
    for a, b in combinations(FACES, 2):
        when = f"Both {a} and {b} appear"
        yield Prediction(f"pair-{a}-{b}", Group.PAIRS, f"Pair {a} and {b}", when, 5, (a, b))
    for n in FACES:
        when = f"One, two or three dice show {n}"
        yield Prediction(f"single-{n}", Group.SINGLES, FACE_WORDS[n], when, 1, (n,))


PREDICTIONS: tuple[Prediction, ...] = tuple(_pay_table())
BY_ID: Mapping[str, Prediction] = {p.id: p for p in PREDICTIONS}
BY_GROUP: Mapping[Group, tuple[Prediction, ...]] = {
    group: tuple(p for p in PREDICTIONS if p.group is group) for group in Group
}


@cache
def multiples(prediction: Prediction) -> tuple[int, ...]:
    """What the prediction pays on each of `ROLLS`."""
    return tuple(prediction.multiple(roll) for roll in ROLLS)


@cache
def winners(roll: Roll) -> tuple[str, ...]:
    """The id of every prediction that wins on this roll, in pay table order."""
    return tuple(p.id for p in PREDICTIONS if p.multiple(roll))
