"""Help's text: the flow, the pay table, the keys, and what fairness here does and doesn't mean."""

from collections.abc import Mapping, Sequence

from lantern.phrases import Text, series, tr, trc, trn
from lantern.protocol.charter import Limits
from lantern.rules.draft import ROUND_LIMIT, STEP
from lantern.rules.predictions import ROLLS, Group, Prediction
from lantern.rules.scoring import ROUNDS, STARTING_POINTS
from lantern.ui.wording import keys

Sections = Mapping[str, Sequence[str]]
"""Paragraphs, by their heading."""

WHAT_IT_IS = tr(
    "Sic Bo is a game of three dice. You put points on what you think they will show, and the less "
    "likely it is, the more it pays. Whoever has the most after {rounds} rounds wins.",
    rounds=ROUNDS,
)

FLOW: Sections = {
    trc("heading in Help", "A round"): (
        tr(
            "1. Choose a prediction: a cell, a tab or the list. The preview says when it wins and "
            "what it pays."
        ),
        # Translators: "Allocate" is a button.
        tr(
            "2. Allocate, or another click on the cell, adds the chip in hand. You can also drag a "
            "chip there, or type a digit. Spread up to {limit} a round over any mix.",
            limit=ROUND_LIMIT,
        ),
        # Translators: "Confirm and roll" is a button. A draft is the points allocated so far.
        tr(
            "3. Confirm and roll seals your draft for good. With an empty draft you sit the round "
            "out."
        ),
        # Translators: "Reset", "Undo" and "Repeat" are buttons.
        tr(
            "Until you confirm, a right click takes {step} back, Reset empties the draft, Undo "
            "takes back a change, and Repeat drafts your last choices again.",
            step=STEP,
        ),
    ),
    trc("heading in Help", "Winning"): (
        tr(
            "A winning prediction gives back its points, plus its payout. A losing one gives back "
            "nothing. Everyone starts each game with {points} points. They are free, and worth "
            "nothing outside the game.",
            points=STARTING_POINTS,
        ),
    ),
    trc("heading in Help", "With other people"): (
        tr(
            "One person hosts, and the rest join from the same network. You have {seconds} seconds "
            "to confirm each round. Leaving, minimising the window or running out of time ends the "
            "game for everyone, with no result.",
            seconds=round(Limits().confirm),
        ),
    ),
}

FAIRNESS: Sections = {
    tr("Nobody controls the dice"): (
        # Translators: to commit is to publish a sealed form, which can't be changed afterwards.
        tr(
            "Every seat commits to its choices and a fresh secret before any seat reveals. The "
            "dice come from all the secrets together. Each computer checks every reveal and "
            "derives the same unbiased dice. Solo play works the same way, with one seat."
        ),
    ),
    tr("What that doesn’t stop"): (
        tr(
            "Results are casual, and no authority verifies them. The last seat to reveal can see "
            "the roll first and quit. Any seat can void a game by withholding its receipt, which "
            "is its signature on the final points. Players can collude, and software can be "
            "modified. A solo transcript proves nothing about luck."
        ),
    ),
    tr("What a transcript proves"): (
        # Translators: these keys are for signing. "lantern verify" is a command, so keep it.
        tr(
            "It proves what its keys signed, not who held them: anyone can make one up with new "
            "keys and the same names. So compare the session code. Every seat, History and "
            "“lantern verify” show the same one."
        ),
    ),
}

PAY_TABLE = tr(
    "This is the pay table of the Maryland State Lottery and Gaming Control Agency’s Standard "
    "Rules for Sic Bo, v1.0. Other Sic Bo tables pay differently. "
    "Payouts are net: a winner also keeps its points. Ways are winning rolls out of {rolls}.",
    rolls=len(ROLLS),
)

WINS_WHEN = {
    Group.SMALL_BIG: tr("Small is a total of 4–10, and Big 11–17. A triple loses both."),
    Group.DOUBLES: tr("The number is on two or three dice. It pays once."),
    Group.TRIPLES: tr("The number is on all three dice. For Any triple, any number."),
    Group.TOTALS: tr("The dice add up to it, triples included. 3 and 18 win no total."),
    Group.PAIRS: tr("Both numbers appear. It pays once."),
    Group.SINGLES: tr("The number is on one, two or three dice, and pays more for each."),
}

KEYS: Mapping[str, str] = {
    trc("key", "Arrows"): tr("Move to the next cell, or the next button"),
    trc("key", "Tab, Shift+Tab"): tr("Move the focus ring"),
    # Translators: "Allocate" is a button.
    keys.SPACE: tr("On the table, Allocate. On a button, press it"),
    # Translators: "Confirm and roll" and "Next round" are buttons.
    keys.ENTER: tr("On the table, Confirm and roll, or Next round. On a button, press it"),
    keys.ESCAPE: tr("Close, go back, pause, or ask before leaving"),
}
"""Those that every screen has. Help lists each `Shortcut` after them."""


def names(predictions: Sequence[Prediction]) -> Text:
    """For one row of the pay table."""
    if len(predictions) < 3:
        return series(prediction.name for prediction in predictions)
    # Translators: a run of predictions, as in "Double 1 to Double 6".
    return tr("{first} to {last}", first=predictions[0].name, last=predictions[-1].name)


def ways(count: int) -> Text:
    # Translators: how many of the 216 possible rolls win. Keep it short.
    return trn("{n} way", "{n} ways", count)
