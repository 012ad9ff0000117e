"""What a prediction pays, how likely it is, and what is on it."""

from functools import cache

from lantern.phrases import Figure, figure, listed, tr, trc, trn
from lantern.rules.draft import STEP, Draft
from lantern.rules.predictions import ROLLS, Group, Prediction, multiples


@cache
def payout(prediction: Prediction) -> str:
    # Translators: follows a prediction's name, as in "Big   pays 1:1".
    return tr("pays {odds}", odds=prediction.odds)


@cache
def chance(prediction: Prediction, brief: bool = False) -> str:
    ways, rolls = prediction.ways, len(ROLLS)
    if prediction.group is Group.SINGLES:
        counts = [figure(multiples(prediction).count(times)) for times in (1, 2, 3)]
        # Translators: {counts} is "75, 15 and 1": the rolls that show it once, twice and thrice.
        return tr("{counts} ways in {rolls}", counts=listed(counts), rolls=rolls)
    if brief:
        # Translators: a "way" is one of the 216 possible rolls that wins.
        return trn("{n} way in {rolls}", "{n} ways in {rolls}", ways, rolls=rolls)
    return trn(
        "{n} way in {rolls} ({percent}%)",
        "{n} ways in {rolls} ({percent}%)",
        ways,
        rolls=rolls,
        percent=_percent(ways),
    )


def share_of_rolls(ways: int) -> str:
    # Translators: as in "48.6% (105 in 216)". Keep it very short.
    return tr("{percent}% ({ways} in {rolls})", percent=_percent(ways), ways=ways, rolls=len(ROLLS))


@cache
def terms(prediction: Prediction, brief: bool = False) -> str:
    """When it wins, and how much."""
    gains: str = figure(STEP * prediction.pays)
    if prediction.group is Group.SINGLES:
        gains = tr("{once}, {twice} or {thrice}", once=STEP, twice=2 * STEP, thrice=3 * STEP)
    # Translators: {condition} is as "All three dice match", {step} is 10, and {gains} is points.
    full = tr("{condition}. Each {step} points wins {gains}, and you keep the {step}.")
    # Translators: for a small window, so keep it short. {step} is 10 points.
    short = tr("{condition}. Each {step} wins {gains}.")
    return (short if brief else full).given(condition=prediction.condition, step=STEP, gains=gains)


def points_on(prediction: Prediction, points: int) -> str:
    # Translators: points allocated to a prediction, as in "30 on Big".
    return tr("{points} on {prediction}", points=points, prediction=prediction.name)


def on_the_board(draft: Draft) -> str:
    if not draft:
        # Translators: the player allocates nothing this round.
        return trc("beside a player’s name", "sits out")
    # Translators: beside a player's name, so keep it short. {points} is what they allocated.
    return tr("{points} on the board", points=draft.total)


def _percent(ways: int) -> Figure:
    return figure(100 * ways / len(ROLLS), 1)
