"""Why a game has no result, and who is holding it up, as one seat reads it.

The sentences about other seats are the protocol's own, of which `Ending.explanation` is made too.
Here are those that speak to the reader, and those for what only a seat in play can know.
"""

from collections.abc import Sequence
from math import ceil
from typing import cast

from lantern.phrases import Text, sentences, tr, trn
from lantern.protocol import explanations
from lantern.protocol.explanations import EITHER_END
from lantern.protocol.labels import full_label, seat_label
from lantern.protocol.snapshot import (
    ContactFinding,
    CutOff,
    Game,
    LostContact,
    Reason,
    Snapshot,
    Stuck,
)

_ABOUT_YOU = {
    Reason.LEFT: tr("You left the table."),
    Reason.BACKGROUNDED: tr("You minimised or hid the window, or your machine slept."),
    # Translators: "Your game" is the reader's copy of the program, here and below.
    Reason.CRASHED: tr("Your game stopped with an unexpected error."),
    Reason.MISSED_DEADLINE: tr("You did not confirm in time."),
    Reason.NO_ANSWER: tr(
        "You lost contact with everyone. Your own connection is the likely cause."
    ),
    Reason.WITHHELD: tr("A message that you owed did not arrive."),
    Reason.INVALID_MESSAGE: tr("You sent an invalid message."),
    Reason.FALSE_REVEAL: tr("You revealed choices that were illegal or not the committed ones."),
    Reason.EQUIVOCATION: tr("You gave two different versions of one step."),
    Reason.SESSION_LIMIT: explanations.TIME_LIMIT,
}


def ending_text(game: Game, me: int | None, finding: ContactFinding | None = None) -> Text:
    """`me` is None for a reader who had no seat. Only a seat that was in play has a `finding`."""
    ending = game.ending
    assert ending
    explanation = cast(Text, ending.explanation)  # Only `lantern.api` makes it a plain str.
    reporter, reason, about = ending.reporter, ending.reason, ending.about
    if finding:
        text = _found(game, me, finding)
        if reporter in (me, finding.about if isinstance(finding, CutOff) else finding.reporter):
            return text
        # Or a liar could end the game during another seat's outage, and never be mentioned.
        who = full_label(game.players, reporter)
        return sentences(text, tr("The report came from {reporter}.", reporter=who))
    if me is None or me not in (reporter, about):
        return explanation
    if about == me and (ending.proven or reporter == me):
        return _ABOUT_YOU[reason]
    if ending.proven or about is None:
        return explanation
    if reason is Reason.NO_ANSWER:
        return _found(game, me, LostContact(reporter, about))
    if reporter == me:
        said = explanations.statement(game, reason, about)
        return tr("Your game reports: “{sentence}”", sentence=said)
    return explanations.unproven(game, reporter, _ABOUT_YOU[reason])


def quiet_text(snapshot: Snapshot, now: float) -> Text | None:
    """The warning while the table waits for a seat, with the time that is left."""
    if not snapshot.quiet:
        return None
    first = min(snapshot.quiet, key=lambda quiet: quiet.until)
    seconds = max(0, ceil(first.until - now))
    left = tr("The game ends in {seconds} s.", seconds=seconds)
    return sentences(_wait(snapshot, first.seat), left)


def _found(game: Game, me: int | None, finding: ContactFinding) -> Text:
    def label(seat: int) -> Text:
        return full_label(game.players, seat)

    match finding:
        case CutOff(about) if about == me:
            return _ABOUT_YOU[Reason.NO_ANSWER]
        case CutOff(about, witnesses):
            lost = tr("Contact with {name} was lost.", name=label(about))
            if game.is_rolled_out:
                # A seat that holds every other receipt falls silent, even if it kept its own back.
                lost = tr(
                    "{name} didn’t sign the final points, or contact was lost.", name=label(about)
                )
            return sentences(lost, _seconded([*map(label, witnesses)]))
        case LostContact(reporter, about) if reporter == me:
            return sentences(tr("Contact with {name} was lost.", name=label(about)), EITHER_END)
        case LostContact(reporter, about) if about == me:
            report = tr("{reporter} reports losing contact with you.", reporter=label(reporter))
            return sentences(report, EITHER_END)
        case LostContact(reporter, about):
            return explanations.claim(game, reporter, Reason.NO_ANSWER, about)
        case Stuck(reporter, about) if reporter == me:
            return tr("Your game was still waiting to hear from {name}.", name=label(about))
        case Stuck(reporter, about):
            report = tr("{reporter} reports still waiting to hear from {name}.")
            return report.given(reporter=label(reporter), name=label(about))


def _seconded(witnesses: Sequence[str]) -> Text | None:
    """That other seats can't reach a lost one either, which is only their word."""
    if len(witnesses) == 1:
        # Translators: After "Contact with Bo was lost."
        return tr("{reporter} reports the same.", reporter=witnesses[0])
    # Translators: After "Contact with Bo was lost."
    others = trn("{n} other reports the same.", "{n} others report the same.", len(witnesses))
    return others if witnesses else None


def _wait(snapshot: Snapshot, seat: int) -> Text:
    players = snapshot.game.players
    who = seat_label(players, snapshot.finding.about if snapshot.finding else seat)
    match snapshot.finding:
        case CutOff(snapshot.me):
            return tr("You lost contact with everyone. Check your connection.")
        case _ if len(snapshot.quiet) > 1:
            return trn("Waiting for {n} player.", "Waiting for {n} players.", len(snapshot.quiet))
        case LostContact(reporter) | Stuck(reporter) if reporter != snapshot.me:
            waiter = seat_label(players, reporter)
            return tr("Waiting for {reporter} to hear from {name}.", reporter=waiter, name=who)
        case _ if snapshot.game.is_rolled_out:
            return tr("Waiting for {name} to sign the final points.", name=who)
        case CutOff(_, witnesses):
            labels = [seat_label(players, witness) for witness in witnesses]
            return sentences(tr("Contact with {name} is lost.", name=who), _seconded(labels))
        case LostContact():
            return tr("Contact with {name} is lost.", name=who)
    return tr("Waiting for {name}.", name=who)
