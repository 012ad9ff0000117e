"""What is said of a game to a player who is listening: short, and what matters most first.

`you` is the listener's seat, or None in a replay.
"""

from collections.abc import Sequence
from functools import lru_cache

from lantern.phrases import Text, sentences, series, tr, trc, trn
from lantern.protocol.labels import seat_label
from lantern.protocol.snapshot import Game, Round
from lantern.rules.draft import Draft
from lantern.rules.predictions import BY_ID, Group, Prediction, Roll
from lantern.rules.scoring import STARTING_POINTS, leaders, ranks
from lantern.ui.wording.rounds import ordinal


def payout(prediction: Prediction) -> Text:
    """A voice would read 8:1 as a time of day."""
    if prediction.group is Group.SINGLES:
        return trc("spoken", "pays 1, 2 or 3 to 1")
    return trc("spoken", "pays {multiple} to 1", multiple=prediction.pays)


@lru_cache(maxsize=256)  # Wording fifty cells afresh adds 1 ms to each frame.
def about_cell(prediction: Prediction, points: int, won: bool | None) -> Text:
    """`won` is None until there is a roll. Most cells lose, so only one with points says that."""
    parts = []
    if won:
        parts.append(trc("spoken, of a prediction", "won"))
    elif points and won is not None:
        parts.append(trc("spoken, of a prediction", "lost"))
    if points:
        parts.append(trn("{n} point on it", "{n} points on it", points))
    return series([*parts, payout(prediction)])


def dice(roll: Roll) -> Text:
    a, b, c = roll
    if a == b == c:
        return trc("spoken: all three dice show it", "Triple {face}.", face=a)
    # Translators: spoken: three dice and their total. Keep the dice apart, or they are read as 566.
    return tr("{a} {b} {c} makes {total}.", a=a, b=b, c=c, total=sum(roll))


def net(game: Game, result: Round, seat: int, you: int | None) -> Text:
    who, gain = seat_label(game.players, seat), result.nets[seat]
    if not result.drafts[seat]:
        return tr("You sat out.") if seat == you else tr("{who} sat out.", who=who)
    if gain > 0 and seat == you:
        return tr("You gain {points}.", points=gain)
    if gain > 0:
        return tr("{who} gains {points}.", who=who, points=gain)
    if gain < 0 and seat == you:
        return tr("You lose {points}.", points=-gain)
    if gain < 0:
        return tr("{who} loses {points}.", who=who, points=-gain)
    return tr("You break even.") if seat == you else tr("{who} breaks even.", who=who)


def own_rank(points: Sequence[int], you: int) -> Text:
    if not (ahead := leaders(points)):
        return tr("All are level.")
    if you in ahead:
        return tr("You share the lead.") if ahead[1:] else tr("You lead.")
    # Translators: {rank} is an ordinal, such as 2nd
    return tr("You are {rank}.", rank=ordinal(points, you))


def outcome(game: Game, result: Round, seat: int, you: int | None, *, ranked: bool = True) -> Text:
    """It must take under six seconds to say, since the next round's clock is about to run."""
    rank = (
        own_rank(result.points, you) if ranked and you is not None and result.points[1:] else None
    )
    return sentences(dice(result.dice), net(game, result, seat, you), rank)


def total(game: Game, points: int, seat: int, you: int | None) -> Text:
    if seat == you:
        return trn("You have {n} point.", "You have {n} points.", points)
    who = seat_label(game.players, seat)
    return trn("{who} has {n} point.", "{who} has {n} points.", points, who=who)


def standing(game: Game, points: Sequence[int], seat: int, you: int | None) -> Text:
    """One row of the standings."""
    rank, who = ordinal(points, seat), seat_label(game.players, seat)
    if seat == you:
        return trc("spoken standings", "{rank}, you, {points}.", rank=rank, points=points[seat])
    return trc(
        "spoken standings", "{rank}, {who}, {points}.", rank=rank, who=who, points=points[seat]
    )


def standings(game: Game, points: Sequence[int], you: int | None) -> list[Text]:
    if len(points) == 1:
        return [total(game, points[0], 0, you)]
    if set(points) == {STARTING_POINTS}:
        return [trn("Everyone has {n} point.", "Everyone has {n} points.", STARTING_POINTS)]
    order = sorted(range(len(points)), key=ranks(points).__getitem__)
    return [standing(game, points, seat, you) for seat in order]


def _on(draft: Draft, id_: str) -> Text:
    if not draft.on(id_):
        return tr("Nothing on {prediction}.", prediction=BY_ID[id_].name)
    return tr("{points} on {prediction}.", points=draft.on(id_), prediction=BY_ID[id_].name)


def choices(draft: Draft) -> Text:
    return sentences(*(_on(draft, id_) for id_, _ in draft.choices))


def drafted(draft: Draft, only: Prediction | None = None) -> Text:
    """The whole draft, or only what is on one prediction."""
    if not (draft or only):
        return tr("Your draft is empty.")
    # Translators: the points that may still be allocated in this round
    left = trn("{n} left.", "{n} left.", draft.left)
    return sentences(_on(draft, only.id) if only else choices(draft), left)


def time_to_confirm(seconds: int) -> Text:
    return trn("{n} second to confirm.", "{n} seconds to confirm.", seconds)
