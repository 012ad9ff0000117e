"""What a draft wins or loses, and who comes first."""

from collections.abc import Sequence

from lantern.rules.draft import Draft
from lantern.rules.predictions import BY_ID, Roll

ROUNDS = 5
STARTING_POINTS = 1000
LONG_ODDS = 18
"""A win at this multiple or more is one for the whole table to see."""


def payout(points: int, multiple: int) -> int:
    """The net of points on a prediction that pays this multiple, where 0 is a loss."""
    return points * multiple if multiple else -points


def lines(draft: Draft, roll: Roll) -> dict[str, int]:
    """The net points of each of the draft's predictions."""
    return {id_: payout(points, BY_ID[id_].multiple(roll)) for id_, points in draft.choices}


def net(draft: Draft, roll: Roll) -> int:
    return sum(lines(draft, roll).values())


def best_multiple(draft: Draft, roll: Roll) -> int:
    """The longest odds at which the draft wins on this roll, or 0."""
    return max((BY_ID[id_].multiple(roll) for id_, _ in draft.choices), default=0)


def is_rare(drafts: Sequence[Draft], roll: Roll) -> bool:
    """Whether the roll is a triple, or any draft wins at long odds on it."""
    return len(set(roll)) == 1 or any(best_multiple(d, roll) >= LONG_ODDS for d in drafts)


def ranks(points: Sequence[int]) -> tuple[int, ...]:
    """Each seat's competition rank: ties share one, and the next is skipped (1, 1, 3)."""
    return tuple(1 + sum(other > own for other in points) for own in points)


def leaders(points: Sequence[int]) -> list[int]:
    """The seats with the most points. None leads while all are level."""
    return [seat for seat, own in enumerate(points) if own == max(points) > min(points)]


def margin(points: Sequence[int], seat: int) -> int:
    """How far the seat is ahead of its best rival, or alone, of where it started."""
    rivals = [own for other, own in enumerate(points) if other != seat]
    return points[seat] - max(rivals, default=STARTING_POINTS)
