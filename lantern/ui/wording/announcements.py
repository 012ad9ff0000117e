"""What is said of a game to a player who is listening: short, and what matters most first.

`you` is the listener's seat, or None in a replay.
"""

from collections.abc import Sequence
from functools import lru_cache

from lantern.phrases import Text, full_stop, sentences, series, tr, trc, trn
from lantern.protocol.labels import seat_label
from lantern.protocol.snapshot import Game, Round
from lantern.rules import chances
from lantern.rules.draft import Draft
from lantern.rules.predictions import BY_ID, Group, Prediction, Roll
from lantern.rules.scoring import STARTING_POINTS, leaders, ranks
from lantern.ui.wording import odds, rounds
from lantern.ui.wording.game import signed
from lantern.ui.wording.rounds import ordinal

# The wide board has the triples in two stacks of three, of which Left and Right meet only one.
_STACKED = (
    trc("spoken, of a cell", "more below"),
    trc("spoken, of a cell", "more above and below"),
    trc("spoken, of a cell", "more above"),
)


def payout(prediction: Prediction) -> Text:
    """A voice would read 8:1 as a time of day."""
    if prediction.group is Group.SINGLES:
        return trc("spoken", "pays 1, 2 or 3 to 1")
    return trc("spoken", "pays {multiple} to 1", multiple=prediction.pays)


@lru_cache(maxsize=256)  # Wording fifty cells afresh adds 1 ms to each frame.
def about_cell(
    prediction: Prediction, points: int, won: bool | None, closes_gap: bool, is_stacked: bool
) -> Text:
    """What follows a cell's name, most needed first, since the next arrow cuts it short.

    `won` is None until there is a roll. Most cells lose, so only one with points says that.
    """
    parts = [payout(prediction)]
    if points:
        parts.append(trn("{n} point on it", "{n} points on it", points))
    if won:
        parts.append(trc("spoken, of a prediction", "won"))
    elif points and won is not None:
        parts.append(trc("spoken, of a prediction", "lost"))
    if closes_gap:
        parts.append(trc("spoken, of a prediction in the last round", "could close the gap"))
    if is_stacked:
        parts.append(_STACKED[(prediction.numbers[0] - 1) % 3])
    return sentences(
        full_stop(series(parts)), full_stop(prediction.condition), odds.ways_to_win(prediction)
    )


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
    """The seat's net, the headline if that is about more, and the listener's rank. It must be
    brief, since the next round's clock is about to run."""
    news = rounds.table_news(game, result, you, ranked=ranked)
    rank = own_rank(result.points, you) if ranked and you is not None and result.nets[1:] else None
    own = net(game, result, seat, you)
    if news is None:
        return sentences(own, rank)
    is_own_lead = news.is_lead and news.seat == you
    is_whole_net = news.seat == seat and news.gain == result.nets[seat]
    return sentences(
        None if is_whole_net else own, full_stop(news.words), None if is_own_lead else rank
    )


def prospects(draft: Draft) -> Text:
    """The draft's figures, as the preview has them."""
    seen = chances.outlook(draft)
    # Translators: spoken. {best}, {worst} and {average} are points, each with its sign.
    figures = tr("Best {best}, worst {worst}, average {average}.")
    best, worst, average = signed(seen.best), signed(seen.worst), signed(float(seen.average), 1)
    chance = full_stop(odds.chance_to_gain(seen.ways_ahead)[0])
    return sentences(chance, figures.given(best=best, worst=worst, average=average))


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
