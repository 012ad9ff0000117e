"""The solo record, and how a game compares with it."""

from collections.abc import Collection

from lantern.phrases import Phrase, Text, figure, listed, sentences, tr, trc, trn
from lantern.play.solo_record import SoloRecord
from lantern.rules.predictions import PREDICTIONS

RECORD = trc("the player’s solo games, summed up", "Your record")
COLLECTION = trc("heading: the predictions that the player has won with", "Collection")
_MOST_NAMED = 3


def figures(record: SoloRecord) -> list[tuple[str, str]]:
    """Each with its caption. None before the first game."""
    if record.best is None or record.average is None:
        return []
    return [
        (figure(record.best), trc("under final points", "your best")),
        (figure(record.average), trc("under final points", "average")),
    ]


def ahead(record: SoloRecord) -> Phrase:
    if not record.games:
        return tr("No solo game is finished yet.")
    return trn(
        "You ended above your starting points in {some} of {n} game.",
        "You ended above your starting points in {some} of {n} games.",
        record.games,
        some=record.ahead,
    )


def comparison(points: int, earlier: SoloRecord) -> Text:
    """How a game that counts stands among the player's others."""
    if earlier.best is None:
        return tr("Your first solo game.")
    if points > earlier.best:
        return tr("{points} more than your best before.", points=points - earlier.best)
    if points == earlier.best:
        return tr("Level with your best.")
    short = tr("{points} short of your best.", points=earlier.best - points)
    if beaten := sum(points > other for other in earlier.points):
        better = tr("Better than {some} of your {all} other games.")
        return sentences(short, better.given(some=beaten, all=earlier.games))
    return short


def collected(won: Collection[str]) -> Phrase:
    count = tr("You have won with {some} of the {all} predictions.")
    return count.given(some=len(won), all=len(PREDICTIONS))


def newly(new: Collection[str]) -> list[Phrase]:
    """A sentence on the predictions that a game added to the collection, if it added any."""
    if len(new) > _MOST_NAMED:
        return [trn("{n} is new.", "{n} are new.", len(new))]
    names = listed(prediction.name for prediction in PREDICTIONS if prediction.id in new)
    return [tr("New: {predictions}.", predictions=names)] if new else []
