"""The fifty predictions and their pay table."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from itertools import combinations, product

from lantern.phrases import Phrase, tr, trc

Roll = tuple[int, int, int]

FACES = range(1, 7)
ROLLS: tuple[Roll, ...] = tuple((a, b, c) for a, b, c in product(FACES, repeat=3))
FACE_WORDS = {
    1: trc("the prediction of a single face", "One"),
    2: trc("the prediction of a single face", "Two"),
    3: trc("the prediction of a single face", "Three"),
    4: trc("the prediction of a single face", "Four"),
    5: trc("the prediction of a single face", "Five"),
    6: trc("the prediction of a single face", "Six"),
}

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
    def label(self) -> Phrase:
        return _GROUP_LABELS[self]


_GROUP_LABELS = {
    # Translators: The six groups share one row of tabs, so each must be very short.
    Group.SMALL_BIG: trc("a group of predictions", "Small / Big"),
    # Translators: Two dice alike.
    Group.DOUBLES: trc("a group of predictions", "Doubles"),
    Group.TRIPLES: trc("a group of predictions", "Triples"),
    Group.TOTALS: trc("a group of predictions", "Totals"),
    # Translators: Two different faces.
    Group.PAIRS: trc("a group of predictions", "Pairs"),
    Group.SINGLES: trc("a group of predictions", "Singles"),
}


@dataclass(frozen=True, eq=False)
class Prediction:
    """One cell of the board. Each exists once, so they compare by identity."""

    id: str
    group: Group
    name: Phrase
    condition: Phrase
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
    for id_, name, low, high in (
        ("small", trc("a prediction", "Small"), 4, 10),
        ("big", trc("a prediction", "Big"), 11, 17),
    ):
        when = tr("The dice add up to {low}–{high}, but not as a triple", low=low, high=high)
        yield Prediction(id_, Group.SMALL_BIG, name, when, 1, tuple(range(low, high + 1)))
    for n in FACES:
        name = trc("a prediction", "Double {face}", face=n)
        when = tr("Two or three dice show {face}", face=n)
        yield Prediction(f"double-{n}", Group.DOUBLES, name, when, 8, (n, n))
    for n in FACES:
        name = trc("a prediction", "Triple {face}", face=n)
        when = tr("All three dice show {face}", face=n)
        yield Prediction(f"triple-{n}", Group.TRIPLES, name, when, 150, (n, n, n))
    name = trc("a prediction", "Any triple")
    yield Prediction("any-triple", Group.TRIPLES, name, tr("All three dice match"), 24)
    for n in range(4, 18):
        name = trc("a prediction", "Total {total}", total=n)
        when, pays = tr("The dice add up to {total}", total=n), _LOW_TOTAL_PAYS[min(n, 21 - n)]
        yield Prediction(f"total-{n}", Group.TOTALS, name, when, pays, (n,))
    for a, b in combinations(FACES, 2):
        name = trc("a prediction", "Pair {low} and {high}", low=a, high=b)
        when = tr("Both {low} and {high} appear", low=a, high=b)
        yield Prediction(f"pair-{a}-{b}", Group.PAIRS, name, when, 5, (a, b))
    for n in FACES:
        when = tr("One, two or three dice show {face}", face=n)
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
