"""What there is to say of a round: how it went, why a prediction lost, and who leads."""

from collections.abc import Sequence
from enum import Enum, auto

from lantern.phrases import tr, trc
from lantern.protocol.labels import seat_label
from lantern.protocol.snapshot import Game, Round
from lantern.rules.draft import Draft
from lantern.rules.predictions import BY_ID, Group, Prediction, Roll
from lantern.rules.scoring import leaders, margin, ranks

_BIG_WIN = 300
_ORDINALS = (
    # Translators: These eight stand in a narrow column, so each must be very short.
    trc("a rank", "1st"),
    trc("a rank", "2nd"),
    trc("a rank", "3rd"),
    trc("a rank", "4th"),
    trc("a rank", "5th"),
    trc("a rank", "6th"),
    trc("a rank", "7th"),
    trc("a rank", "8th"),
)
# By how many dice must show the face, and how many did.
_TOO_FEW = {
    (1, 0): tr("{prediction} needs a {face}; none came."),
    # Translators: "two {face}s" is two dice that show that face, as in "two 5s".
    (2, 0): tr("{prediction} needs two {face}s; none came."),
    (2, 1): tr("{prediction} needs two {face}s; only one came."),
    (3, 0): tr("{prediction} needs three {face}s; none came."),
    (3, 1): tr("{prediction} needs three {face}s; only one came."),
    (3, 2): tr("{prediction} needs three {face}s; only two came."),
}
TRIPLE = tr("Triple! Small and Big lose")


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


def headline(game: Game, result: Round, you: int | None) -> str:
    """The one thing that the room should learn from this round."""
    nets, alone = result.nets, len(game.players) == 1
    best = max(range(len(nets)), key=lambda seat: (nets[seat], seat == you))
    who = None if best == you else seat_label(game.players, best)
    gain = nets[best]
    if jackpot(result):
        if who:
            # Translators: {gain} is a number of points, here and below.
            return tr("150 to 1! {name} wins {gain}", name=who, gain=gain)
        return tr("150 to 1! You win {gain}", gain=gain)
    if "any-triple" in result.winners and any(d.on("small") or d.on("big") for d in result.drafts):
        return TRIPLE
    ahead = leaders(result.points)
    if len(ahead) == 1 and ahead != leaders(game.points_after(result.number - 1)):
        if ahead[0] == you:
            return tr("You take the lead")
        return tr("{name} takes the lead", name=seat_label(game.players, ahead[0]))
    if gain > 0:
        return _gain(who, gain, result.drafts[best])
    if alone and not result.drafts[0]:
        return tr("{name} sat this round out", name=who) if who else tr("You sat this round out")
    return tr("No gain this round") if alone else tr("Nobody gains this round")


def _gain(who: str | None, gain: int, draft: Draft) -> str:
    if len(draft.choices) > 1:
        if who:
            return tr("{name} gains {gain}", name=who, gain=gain)
        return tr("You gain {gain}", gain=gain)
    on = BY_ID[draft.choices[0][0]].name
    if who:
        return tr("{name} gains {gain} on {prediction}", name=who, gain=gain, prediction=on)
    return tr("You gain {gain} on {prediction}", gain=gain, prediction=on)


def why_lost(prediction: Prediction, roll: Roll) -> str:
    name, numbers, total = prediction.name, prediction.numbers, sum(roll)
    missing = [number for number in numbers if number not in roll]
    match prediction.group:
        case Group.SMALL_BIG if len(set(roll)) == 1:
            return tr("Triple! Small and Big lose.")
        case Group.SMALL_BIG:
            why = tr("{prediction} needs {low}–{high}; this was {total}.")
            return why.given(prediction=name, low=numbers[0], high=numbers[-1], total=total)
        case Group.TOTALS:
            why = tr("{prediction} needs exactly {needed}; this was {total}.")
            return why.given(prediction=name, needed=numbers[0], total=total)
        case Group.TRIPLES if not numbers:
            return tr("{prediction} needs three dice alike.", prediction=name)
        case Group.PAIRS if len(missing) == 2:
            return tr("{prediction} needs both numbers; neither came.", prediction=name)
        case Group.PAIRS:
            why = tr("{prediction} needs both numbers; no {face} came.")
            return why.given(prediction=name, face=missing[0])
        case _:
            why = _TOO_FEW[len(numbers), roll.count(numbers[0])]
            return why.given(prediction=name, face=numbers[0])


def ordinal(points: Sequence[int], seat: int) -> str:
    return _ORDINALS[ranks(points)[seat] - 1]


def last_round(game: Game, me: int) -> str:
    points, lead = game.points, margin(game.points, me)
    if len(points) == 1:
        if lead > 0:
            return tr("Last round: you are {points} up.", points=lead)
        if lead < 0:
            return tr("Last round: you are {points} down.", points=-lead)
        # Translators: "Last round" is the final one, which is about to be played.
        return tr("Last round: you are where you started.")
    if lead > 0:
        return tr("Last round: you lead by {points}.", points=lead)
    if lead < 0:
        leader = seat_label(game.players, points.index(max(points)))
        return tr("Last round: you are {points} behind {name}.", points=-lead, name=leader)
    return tr("Last round: you share the lead.")
