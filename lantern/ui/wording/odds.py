"""What a prediction pays, how likely it is, and what is on it."""

from lantern.phrases import Figure, Text, figure, listed, tr, trc, trn
from lantern.rules import chances
from lantern.rules.draft import Draft
from lantern.rules.predictions import BY_ID, ROLLS, Group, Prediction, multiples
from lantern.ui.wording.game import signed


def payout(prediction: Prediction) -> Text:
    # Translators: follows a prediction's name, as in "Big   pays 1:1".
    return tr("pays {odds}", odds=prediction.odds)


def ways_to_win(prediction: Prediction) -> Text:
    # Translators: a "way" is one of the 216 possible rolls that wins.
    return trn("{n} way in {rolls}", "{n} ways in {rolls}", prediction.ways, rolls=len(ROLLS))


def chance(prediction: Prediction, brief: bool = False) -> Text:
    ways, rolls = prediction.ways, len(ROLLS)
    if prediction.group is Group.SINGLES:
        counts = [figure(multiples(prediction).count(times)) for times in (1, 2, 3)]
        # Translators: {counts} is "75, 15 and 1": the rolls that show it once, twice and thrice.
        return tr("{counts} ways in {rolls}", counts=listed(counts), rolls=rolls)
    if brief:
        return ways_to_win(prediction)
    return trn(
        "{n} way in {rolls} ({percent}%)",
        "{n} ways in {rolls} ({percent}%)",
        ways,
        rolls=rolls,
        percent=_percent(ways),
    )


def wins(prediction: Prediction, points: int) -> Text:
    gains: str = figure(points * prediction.pays)
    if prediction.group is Group.SINGLES:
        gains = tr("{once}, {twice} or {thrice}", once=points, twice=2 * points, thrice=3 * points)
    # Translators: what the chip in hand would win, as in "20 wins 240". Keep it short.
    return tr("{points} wins {gains}", points=points, gains=gains)


def your_draft(draft: Draft) -> list[Text]:
    """Alternative wordings, longest first."""
    whole = tr("Your draft: {what}")
    what: str = trn(
        "{points} on {n} cell", "{points} on {n} cells", len(draft.choices), points=draft.total
    )
    if len(draft.choices) == 1:
        what = points_on(BY_ID[draft.choices[0][0]], draft.total)
    return [whole.given(what=what), whole.given(what=figure(draft.total))]


def chance_to_gain(ways: int) -> list[Text]:
    """Alternative wordings, longest first."""
    # Translators: the chance of ending the round with more points. Keep it short.
    brief = tr("{percent}% to gain", percent=_percent(ways))
    return [tr("{chance} ({ways} in {rolls})", chance=brief, ways=ways, rolls=len(ROLLS)), brief]


def passing(ways: int, rolls: int, *, alone: bool) -> list[Text]:
    """On how many rolls a last draft would pass the leader, or the best. Longest first."""
    if alone:
        wordings = [tr("Beats your best on {ways} in {rolls}")]
    else:
        wordings = [
            tr("Passes the leader on {ways} in {rolls} rolls, if they stand still"),
            tr("Passes the leader on {ways} in {rolls}"),
        ]
    # Translators: very short for "passes the leader on 15 rolls in 216".
    wordings.append(tr("Ahead on {ways} in {rolls}"))
    return [wording.given(ways=ways, rolls=rolls) for wording in wordings]


def percent_chance(ways: int, rolls: int, *, alone: bool) -> Text:
    # Translators: on a player's card: the chance of having the most points after this roll.
    words = tr("{percent}% to gain") if alone else tr("{percent}% to lead")
    return words.given(percent=_round_percent(ways, rolls))


def chance_on_card(ways: int, rolls: int, *, alone: bool) -> tuple[str, ...]:
    """Alternative wordings, longest first."""
    both, count = (
        trc("a percentage, and the same as a fraction", "{chance} · {count}"),
        f"{ways}/{rolls}",
    )
    chances_ = (
        percent_chance(ways, rolls, alone=alone),
        tr("{number}%", number=_round_percent(ways, rolls)),
    )
    return *(both.given(chance=each, count=count) for each in chances_), count


def _round_percent(ways: int, rolls: int) -> Figure:
    """Whole, unless that would make it look certain or impossible."""
    share = 100 * ways / rolls
    return figure(share, 1 if 0 < share < 1 or 99 < share < 100 else 0)


def prospects(draft: Draft, ways_to_lead: int | None) -> Text:
    """What a draft could expect before its roll. Alone, there is nobody to lead."""
    average = signed(float(chances.average_net(draft)), 2)
    if ways_to_lead is None:
        ways = chances.ways_to_gain(draft)
        words = tr("Before the roll: a gain on {ways} of {rolls} rolls, and {average} on average.")
    else:
        ways = ways_to_lead
        words = tr(
            "Before the roll: the lead on {ways} of {rolls} rolls, and {average} on average."
        )
    return words.given(ways=ways, rolls=len(ROLLS), average=average)


def points_on(prediction: Prediction, points: int) -> Text:
    # Translators: points allocated to a prediction, as in "30 on Big".
    return tr("{points} on {prediction}", points=points, prediction=prediction.name)


def _percent(ways: int) -> Figure:
    return figure(100 * ways / len(ROLLS), 1)
