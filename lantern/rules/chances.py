"""Exact chances, counted over the rolls that are still possible. Nothing is estimated.

`landed` is the dice seen so far, in the roll's order: none leaves 216 rolls, one 36, and two 6.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from lantern.rules.draft import Draft
from lantern.rules.predictions import BY_ID, FACES, ROLLS, Prediction, multiples
from lantern.rules.scoring import payout

Landed = tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Outlook:
    """A draft's prospects over all 216 rolls."""

    ways_ahead: int
    best: int
    worst: int
    average: Fraction


def rolls_left(landed: Landed) -> int:
    return int(len(FACES) ** (3 - len(landed)))


def _possible(landed: Landed) -> slice:
    """The part of `ROLLS` that begins with these dice."""
    first = ROLLS.index((*landed, 1, 1, 1)[:3])
    return slice(first, first + rolls_left(landed))


@lru_cache(maxsize=64)  # Eight full drafts take 2 ms, and every frame of a show asks for them.
def _nets_by_roll(draft: Draft) -> tuple[int, ...]:
    lines = [[payout(points, m) for m in multiples(BY_ID[id_])] for id_, points in draft.choices]
    return tuple(map(sum, zip([0] * len(ROLLS), *lines, strict=True)))


def possible_nets(draft: Draft, landed: Landed = ()) -> tuple[int, ...]:
    """The draft's net on each roll that is still possible. With two dice landed, by the last."""
    return _nets_by_roll(draft)[_possible(landed)]


def average_net(draft: Draft) -> Fraction:
    return Fraction(sum(possible_nets(draft)), len(ROLLS))


def outlook(draft: Draft) -> Outlook:
    nets = possible_nets(draft)
    return Outlook(ways_to_gain(draft), max(nets), min(nets), average_net(draft))


def ways_to_gain(draft: Draft, landed: Landed = (), more_than: int = 0) -> int:
    return sum(net > more_than for net in possible_nets(draft, landed))


def can_win(prediction: Prediction, landed: Landed) -> bool:
    return any(multiples(prediction)[_possible(landed)])


def leading_rolls(
    points: Sequence[int], drafts: Sequence[Draft], landed: Landed = ()
) -> list[list[bool]]:
    """By seat, whether it would have rank 1 after each possible roll. A tie counts for each."""
    totals = [
        [before + net for net in possible_nets(draft, landed)]
        for before, draft in zip(points, drafts, strict=True)
    ]
    most = [max(after) for after in zip(*totals, strict=True)]
    return [[own == top for own, top in zip(seat, most, strict=True)] for seat in totals]


def ways_to_lead(
    points: Sequence[int], drafts: Sequence[Draft], landed: Landed = ()
) -> tuple[int, ...]:
    """By seat, on how many of the possible rolls it would lead. `points` are before the roll."""
    return tuple(map(sum, leading_rolls(points, drafts, landed)))


def could_close(prediction: Prediction, points: int, gap: int) -> bool:
    """Whether that many points on the prediction could win more than the gap."""
    return points * max(multiples(prediction)) > gap
