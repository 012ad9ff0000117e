"""What there is to retell of a finished game: its titles, its deciding round, and each seat's luck.

All of it follows from the choices and the dice alone, so every seat and every viewer agrees.
"""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple, Protocol

from lantern.rules.chances import average_net, ways_to_lead
from lantern.rules.draft import Draft
from lantern.rules.predictions import BY_ID, Group, Roll
from lantern.rules.scoring import STARTING_POINTS, leaders, lines, ranks

MOST_TITLES = 3
BOLD_ODDS = 8
"""Points on a prediction that pays this much or more count as bold."""


class Played(Protocol):
    """A settled round. Its tuples go by seat."""

    @property
    def number(self) -> int: ...
    @property
    def dice(self) -> Roll: ...
    @property
    def drafts(self) -> tuple[Draft, ...]: ...
    @property
    def nets(self) -> tuple[int, ...]: ...
    @property
    def points(self) -> tuple[int, ...]: ...


class Win(NamedTuple):
    """What one seat won on one prediction."""

    gain: int
    seat: int
    round: int
    prediction: str
    dice: Roll


def wins(rounds: Sequence[Played]) -> Iterator[Win]:
    for played in rounds:
        for seat, draft in enumerate(played.drafts):
            for id_, gain in lines(draft, played.dice).items():
                if gain > 0:
                    yield Win(gain, seat, played.number, id_, played.dice)


def best_win(rounds: Sequence[Played], seat: int | None = None) -> Win | None:
    """The seat's largest, or anyone's. Of equals, the first."""
    found = (win for win in wins(rounds) if seat in (None, win.seat))
    return max(found, key=lambda win: win.gain, default=None)


class Luck(NamedTuple):
    """A seat's net in two parts, which add up to it."""

    choices: int
    """What its drafts come to on average, over all 216 rolls, to the nearest point."""
    dice: int


def luck(rounds: Sequence[Played], seat: int) -> Luck:
    choices = round(sum(average_net(played.drafts[seat]) for played in rounds))
    return Luck(choices, sum(played.nets[seat] for played in rounds) - choices)


class Decider(NamedTuple):
    """The round from which the winners, and nobody else, led to the end."""

    round: int
    dice: Roll
    seat: int
    """The winner who gained most in it."""
    win: Win | None
    """That seat's largest in the round, unless it came to lead without gaining."""
    ways: int
    """On how many of the 216 rolls it would have led."""


def decider(rounds: Sequence[Played]) -> Decider | None:
    """None if all seats finish level, as a seat alone does."""
    if not (winners := leaders(rounds[-1].points)):
        return None
    index = len(rounds) - 1
    while index and leaders(rounds[index - 1].points) == winners:
        index -= 1
    played = rounds[index]
    before = rounds[index - 1].points if index else (STARTING_POINTS,) * len(played.points)
    seat = max(winners, key=played.nets.__getitem__)
    win = best_win([played], seat) if played.nets[seat] > 0 else None
    return Decider(played.number, played.dice, seat, win, ways_to_lead(before, played.drafts)[seat])


class Feat(Enum):
    """What a title is for, the most worth telling first. Each says what its `amount` is."""

    BEST_HIT = auto()
    """The largest gain on one prediction."""
    COMEBACK = auto()
    """The places climbed, from a seat's worst after any round to its last."""
    SO_CLOSE = auto()
    """What a triple would have won, had one die of the three been different."""
    BOLDEST = auto()
    """The points put on predictions that pay `BOLD_ODDS` or more."""
    FRONT_RUNNER = auto()
    """The rounds after which a seat led, though it didn't win."""
    STEADIEST = auto()
    """The rounds in which a seat gained."""
    UNLUCKIEST = auto()
    """The points by which a seat fell short of its choices' average."""


_LEAST = {Feat.COMEBACK: 2, Feat.FRONT_RUNNER: 2, Feat.STEADIEST: 3}
"""Less than this is not worth a title."""


class Title(NamedTuple):
    feat: Feat
    seat: int
    amount: int


def earned_titles(rounds: Sequence[Played]) -> list[Title]:
    """Each feat in which one seat did more than every other."""
    seats, earned = range(len(rounds[-1].points)), []
    for feat in Feat if len(seats) > 1 else ():
        amounts = [_amount(feat, rounds, seat) for seat in seats]
        most = max(amounts)
        if most >= _LEAST.get(feat, 1) and amounts.count(most) == 1:
            earned.append(Title(feat, amounts.index(most), most))
    return earned


def titles(rounds: Sequence[Played]) -> list[Title]:
    """Up to three of those earned, one to a seat. A winner has one only if the rest leave room."""
    final = ranks(rounds[-1].points)
    given: dict[int, Title] = {}
    for title in sorted(earned_titles(rounds), key=lambda title: final[title.seat] == 1):
        given.setdefault(title.seat, title)
    return list(given.values())[:MOST_TITLES]


def _amount(feat: Feat, rounds: Sequence[Played], seat: int) -> int:
    places = [ranks(played.points)[seat] for played in rounds]
    choices = [
        (BY_ID[id_], points, p.dice) for p in rounds for id_, points in p.drafts[seat].choices
    ]
    match feat:
        case Feat.BEST_HIT:
            return win.gain if (win := best_win(rounds, seat)) else 0
        case Feat.COMEBACK:
            return max(places) - places[-1]
        case Feat.SO_CLOSE:
            missed = (
                points * triple.pays
                for triple, points, dice in choices
                if triple.group is Group.TRIPLES
                and any(dice.count(face) == 2 for face in triple.numbers or dice)
            )
            return max(missed, default=0)
        case Feat.BOLDEST:
            return sum(points for prediction, points, _ in choices if prediction.pays >= BOLD_ODDS)
        case Feat.FRONT_RUNNER:
            return sum(seat in leaders(played.points) for played in rounds) * (places[-1] > 1)
        case Feat.STEADIEST:
            return sum(played.nets[seat] > 0 for played in rounds)
        case Feat.UNLUCKIEST:
            return -luck(rounds, seat).dice
