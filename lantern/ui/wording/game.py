"""Numbers and names, as every screen writes them."""

from lantern.phrases import Figure, Phrase, Text, series, tr, trc, trn
from lantern.protocol.snapshot import Round
from lantern.rules.predictions import BY_ID, Group, Roll
from lantern.ui import language
from lantern.ui.language import breaks


def unbroken(text: str) -> str:
    """The text as the window reads it now, with no place at which a line may break."""
    return breaks.unbroken(language.read(text))


def signed(points: float, places: int = 0) -> Figure:
    return Figure(f"{points:+,.{places}f}".replace("-", "−") if points else "0")


def roll_kind(roll: Roll) -> Text:
    kinds = (BY_ID[id_].name for id_ in ("small", "big") if BY_ID[id_].multiple(roll))
    return next(kinds, trc("a roll of three dice alike", "Triple"))


def roll_heading(roll: Roll) -> Text:
    # Translators: As in "2 · 3 · 6 makes 11". Very short.
    return tr("{dice} makes {total}", dice=" · ".join(map(str, roll)), total=sum(roll))


def winner_names(result: Round) -> str:
    def name(id_: str) -> Text:
        prediction = BY_ID[id_]
        match prediction.multiple(result.dice) if prediction.group is Group.SINGLES else 1:
            case 2:
                return tr("{prediction} (twice)", prediction=prediction.name)
            case 3:
                return tr("{prediction} (three times)", prediction=prediction.name)
        return prediction.name

    return series(unbroken(name(id_)) for id_ in result.winners)


def games_won(count: int) -> Phrase:
    return trn("{n} win", "{n} wins", count)
