"""What a draft wins or loses, what it may expect, and who comes first."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from lantern.rules.draft import Draft
from lantern.rules.predictions import BY_ID, ROLLS, Roll, multiples

ROUNDS = 5
STARTING_POINTS = 1000


def _net(points: int, multiple: int) -> int:
    return points * multiple if multiple else -points


def lines(draft: Draft, roll: Roll) -> dict[str, int]:
    """The net points of each of the draft's predictions."""
    return {id_: _net(points, BY_ID[id_].multiple(roll)) for id_, points in draft.choices}


def net(draft: Draft, roll: Roll) -> int:
    return sum(lines(draft, roll).values())


def ranks(points: Sequence[int]) -> tuple[int, ...]:
    """Each seat's competition rank: ties share one, and the next is skipped (1, 1, 3)."""
    return tuple(1 + sum(other > own for other in points) for own in points)


@dataclass(frozen=True, slots=True)
class Outlook:
    """A draft's exact prospects over all 216 rolls."""

    ways_ahead: int
    best: int
    worst: int
    average: Fraction


def outlook(draft: Draft) -> Outlook:
    nets = [0] * len(ROLLS)
    for id_, points in draft.choices:
        paid = multiples(BY_ID[id_])
        nets = [so_far + _net(points, m) for so_far, m in zip(nets, paid, strict=True)]
    return Outlook(sum(n > 0 for n in nets), max(nets), min(nets), Fraction(sum(nets), len(nets)))
