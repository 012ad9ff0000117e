"""What there is to say of a round: how it went, why a prediction lost, and who leads."""

from collections.abc import Sequence
from typing import NamedTuple

from lantern.phrases import Text, tr, trc
from lantern.protocol.labels import seat_label
from lantern.protocol.snapshot import Game, Round
from lantern.rules.draft import Draft
from lantern.rules.predictions import BY_ID, Group, Prediction, Roll
from lantern.rules.scoring import Hit, leaders, lines, long_odds_hit, margin, ranks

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


def _long_odds_wins(result: Round, you: int | None) -> list[tuple[Hit, int]]:
    """Each win at long odds, and its seat: the longest, then the largest, first."""
    hits = ((long_odds_hit(draft, result.dice), seat) for seat, draft in enumerate(result.drafts))
    wins = [(hit, seat) for hit, seat in hits if hit]
    return sorted(wins, key=lambda win: (win[0], win[1] == you), reverse=True)


class News(NamedTuple):
    """The one thing that a table should learn from a round, and the seat that it is about."""

    words: Text
    seat: int
    gain: int | None = None
    """The points that it names. None for a change of lead."""

    @property
    def is_lead(self) -> bool:
        return self.gain is None


def table_news(game: Game, result: Round, you: int | None, *, ranked: bool) -> News | None:
    """A win at long odds, a new leader, or the largest gain.

    Unless `ranked`, only the first: the others would mislead, or give the winner away.
    """

    def who(seat: int) -> str | None:
        return None if seat == you else seat_label(game.players, seat)

    for (multiple, gain, _), seat in _long_odds_wins(result, you):
        if name := who(seat):
            # Translators: {gain} is a number of points, here and below.
            words = tr("{odds} to 1! {name} wins {gain}", odds=multiple, name=name, gain=gain)
        else:
            words = tr("{odds} to 1! You win {gain}", odds=multiple, gain=gain)
        return News(words, seat, gain)
    ahead = leaders(result.points)
    if ranked and len(ahead) == 1 and ahead != leaders(game.points_after(result.number - 1)):
        name = who(ahead[0])
        return News(
            tr("{name} takes the lead", name=name) if name else tr("You take the lead"), ahead[0]
        )
    gain, _, best = max((net, seat == you, seat) for seat, net in enumerate(result.nets))
    if gain > 0 and (ranked or you in (None, best)):
        return News(_gain(who(best), gain, result.drafts[best]), best, gain)
    return None


def headline(game: Game, result: Round, you: int | None, *, ranked: bool = True) -> Text:
    """The table's news, or with none, how the round went for the player."""
    if news := table_news(game, result, you, ranked=ranked):
        return news.words
    if you is None and len(game.players) > 1:
        return tr("Nobody gains this round")
    seat = you or 0
    name, net = None if seat == you else seat_label(game.players, seat), result.nets[seat]
    if net > 0:
        return _gain(name, net, result.drafts[seat])
    if net < 0 and name:
        return tr("{name} loses {loss}", name=name, loss=-net)
    if net < 0:
        return tr("You lose {loss}", loss=-net)
    if not result.drafts[seat]:
        return tr("{name} sat this round out", name=name) if name else tr("You sat this round out")
    return tr("{name} breaks even", name=name) if name else tr("You break even")


def fanfare_words(game: Game, result: Round, you: int | None) -> tuple[Text, list[Text]]:
    """A title, and a line for each of the largest wins at long odds."""
    wins = _long_odds_wins(result, you)
    if not wins:
        return tr("Triple {face}!", face=result.dice[0]), [tr("Small and Big lose")]
    told = [
        _gain_on(None if seat == you else seat_label(game.players, seat), gain, BY_ID[id_])
        for (_, gain, id_), seat in wins[:3]
    ]
    # Translators: the odds of a rare win, as in "150 to 1!".
    return tr("{odds} to 1!", odds=wins[0][0].multiple), told


def _gain(who: str | None, gain: int, draft: Draft) -> Text:
    if len(draft.choices) > 1:
        if who:
            return tr("{name} gains {gain}", name=who, gain=gain)
        return tr("You gain {gain}", gain=gain)
    return _gain_on(who, gain, BY_ID[draft.choices[0][0]])


def _gain_on(who: str | None, gain: int, on: Prediction) -> Text:
    if who:
        return tr("{name} gains {gain} on {prediction}", name=who, gain=gain, prediction=on.name)
    return tr("You gain {gain} on {prediction}", gain=gain, prediction=on.name)


def reasons(draft: Draft, roll: Roll) -> list[Text]:
    """Why the draft's best line won, and then why its worst one lost."""
    nets = lines(draft, roll)
    ordered = sorted(nets, key=nets.__getitem__)
    won, lost = ([id_ for id_ in ordered if (nets[id_] > 0) == wins] for wins in (True, False))
    return [why(BY_ID[id_], roll) for id_ in (*won[-1:], *lost[:1])]


def why(prediction: Prediction, roll: Roll) -> Text:
    """Why it won, or lost."""
    if multiple := prediction.multiple(roll):
        return tr("{prediction} wins, at {odds} to 1.", prediction=prediction.name, odds=multiple)
    return why_lost(prediction, roll)


def why_lost(prediction: Prediction, roll: Roll) -> Text:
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


def ordinal(points: Sequence[int], seat: int) -> Text:
    return nth(ranks(points)[seat])


def nth(rank: int) -> Text:
    return _ORDINALS[rank - 1]


def last_round(game: Game, me: int) -> Text:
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
