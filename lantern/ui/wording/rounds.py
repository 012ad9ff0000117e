"""What there is to say of a round: how it went, why a prediction lost, and who leads."""

from collections.abc import Sequence
from enum import Enum, auto

from lantern.protocol.labels import seat_label
from lantern.protocol.snapshot import Game, Round
from lantern.rules.predictions import BY_ID, Group, Prediction, Roll
from lantern.rules.scoring import STARTING_POINTS, ranks

_BIG_WIN = 300
_ORDINALS = ("1st", "2nd", "3rd", "4th", "5th", "6th", "7th", "8th")
TRIPLE = "Triple! Small and Big lose"


class Fortune(Enum):
    SAT_OUT = auto()
    LOSS = auto()
    LEVEL = auto()
    WIN = auto()
    BIG_WIN = auto()


def fortune(result: Round, seat: int) -> Fortune:
    net = result.nets[seat]
    if not result.drafts[seat]:
        return Fortune.SAT_OUT
    if net > 0:
        return Fortune.BIG_WIN if net >= _BIG_WIN else Fortune.WIN
    return Fortune.LOSS if net else Fortune.LEVEL


def jackpot(result: Round) -> bool:
    """Whether anyone won on one particular triple, which pays 150:1."""
    triple = f"triple-{result.dice[0]}"
    return triple in result.winners and any(draft.on(triple) for draft in result.drafts)


def leaders(points: Sequence[int]) -> list[int]:
    """The seats with the most points. None leads while all are level."""
    return [seat for seat, own in enumerate(points) if own == max(points) > min(points)]


def headline(game: Game, result: Round, you: int | None) -> str:
    """The one thing that the room should learn from this round."""
    nets, alone = result.nets, len(game.players) == 1
    best = max(range(len(nets)), key=lambda seat: (nets[seat], seat == you))
    who = None if best == you else seat_label(game.players, best)
    gain = f"{nets[best]:,}"
    if jackpot(result):
        return f"150 to 1! {who} wins {gain}" if who else f"150 to 1! You win {gain}"
    if "any-triple" in result.winners and any(d.on("small") or d.on("big") for d in result.drafts):
        return TRIPLE
    ahead = leaders(result.points)
    if len(ahead) == 1 and ahead != leaders(game.points_after(result.number - 1)):
        if ahead[0] == you:
            return "You take the lead"
        return f"{seat_label(game.players, ahead[0])} takes the lead"
    if nets[best] > 0:
        if len(choices := result.drafts[best].choices) > 1:
            return f"{who} gains {gain}" if who else f"You gain {gain}"
        on = BY_ID[choices[0][0]].name
        return f"{who} gains {gain} on {on}" if who else f"You gain {gain} on {on}"
    if alone and not result.drafts[0]:
        return f"{who} sat this round out" if who else "You sat this round out"
    return "No gain this round" if alone else "Nobody gains this round"


def why_lost(prediction: Prediction, roll: Roll) -> str:
    name, numbers, total = prediction.name, prediction.numbers, sum(roll)
    match prediction.group:
        case Group.SMALL_BIG if len(set(roll)) == 1:
            return f"{TRIPLE}."
        case Group.SMALL_BIG:
            return f"{name} needs {numbers[0]}–{numbers[-1]}; this was {total}."
        case Group.TOTALS:
            return f"{name} needs exactly {numbers[0]}; this was {total}."
        case Group.TRIPLES if not numbers:
            return f"{name} needs three dice alike."
        case Group.PAIRS:
            missing = [number for number in numbers if number not in roll]
            lack = "neither came" if len(missing) == 2 else f"no {missing[0]} came"
            return f"{name} needs both numbers; {lack}."
        case _:
            needed = (f"a {numbers[0]}", f"two {numbers[0]}s", f"three {numbers[0]}s")
            came = ("none came", "only one came", "only two came")[roll.count(numbers[0])]
            return f"{name} needs {needed[len(numbers) - 1]}; {came}."


def ordinal(points: Sequence[int], seat: int) -> str:
    return _ORDINALS[ranks(points)[seat] - 1]


def margin(points: Sequence[int], seat: int) -> int:
    """How far the seat is ahead of its best rival, or alone, of where it started."""
    rivals = [own for other, own in enumerate(points) if other != seat]
    return points[seat] - max(rivals, default=STARTING_POINTS)


def last_round(game: Game, me: int) -> str:
    points, lead = game.points, margin(game.points, me)
    if len(points) == 1:
        if not lead:
            return "Last round: you are where you started."
        return f"Last round: you are {abs(lead):,} {'up' if lead > 0 else 'down'}."
    if lead < 0:
        leader = seat_label(game.players, points.index(max(points)))
        return f"Last round: you are {-lead:,} behind {leader}."
    return f"Last round: you lead by {lead:,}." if lead else "Last round: you share the lead."
