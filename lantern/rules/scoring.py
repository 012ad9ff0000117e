"""What a draft wins or loses, and who comes first."""

from collections.abc import Sequence
from typing import NamedTuple

from lantern.rules.draft import Draft
from lantern.rules.predictions import BY_ID, Roll

ROUNDS = 5
STARTING_POINTS = 1000
_LONG_ODDS = 18
"""A win at this multiple or more is one for the whole table to see."""


def payout(points: int, multiple: int) -> int:
    """The net of points on a prediction that pays this multiple, where 0 is a loss."""
    return points * multiple if multiple else -points


def lines(draft: Draft, roll: Roll) -> dict[str, int]:
    """The net points of each of the draft's predictions."""
    return {id_: payout(points, BY_ID[id_].multiple(roll)) for id_, points in draft.choices}


def net(draft: Draft, roll: Roll) -> int:
    return sum(lines(draft, roll).values())


class Hit(NamedTuple):
    """One winning line of a draft. They sort by their odds."""

    multiple: int
    gain: int
    prediction: str


def long_odds_hit(draft: Draft, roll: Roll) -> Hit | None:
    """The draft's best win on this roll, if that is at long odds."""
    paid = ((BY_ID[id_].multiple(roll), points, id_) for id_, points in draft.choices)
    hits = (Hit(times, times * points, id_) for times, points, id_ in paid if times >= _LONG_ODDS)
    return max(hits, default=None)


def longest_odds(drafts: Sequence[Draft], roll: Roll) -> int:
    """The multiple of the table's best win at long odds, or 0 if it has none."""
    return max((hit.multiple for draft in drafts if (hit := long_odds_hit(draft, roll))), default=0)


def is_rare(drafts: Sequence[Draft], roll: Roll) -> bool:
    """Whether the roll is a triple, or any draft wins at long odds on it."""
    return len(set(roll)) == 1 or longest_odds(drafts, roll) > 0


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
