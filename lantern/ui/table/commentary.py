"""The table's news for a screen reader. It is taken from what is drawn, so it is never early."""

from lantern.phrases import sentences, tr, trn
from lantern.rules.scoring import ROUNDS
from lantern.ui.drawing.frame import Frame
from lantern.ui.table.countdown import OPENS_ITSELF, Countdown
from lantern.ui.table.drafting import Drafting
from lantern.ui.table.state import TableState
from lantern.ui.wording import announcements as words
from lantern.ui.wording.endings import quiet_text
from lantern.ui.wording.rounds import last_round

_LAST_WARNING = 5
_HOW_TO_PLAY = tr("Arrows choose. Space allocates. Enter confirms, and goes on after the roll.")


def announce_result(frame: Frame, table: TableState) -> None:
    """Once the payout is over, since only then are the net and the ranks on screen."""
    if not (result := table.paid_out):
        return
    outcome = words.outcome(table.game, result, table.shown, table.you)
    if table.is_replay:
        outcome = sentences(tr("Round {number}.", number=result.number), outcome)
    frame.speech.announce(outcome, (table.game.session, result.number, table.shown))


def announce_choosing(frame: Frame, table: TableState, drafting: Drafting) -> None:
    opening: str = tr("Round {number}.", number=table.round)
    if table.round == 1:
        opening = sentences(opening, _HOW_TO_PLAY)
    elif table.round == ROUNDS:
        opening = last_round(table.game, table.me)
    elif len(table.points) == 1:  # In place of a rank.
        opening = sentences(opening, words.total(table.game, table.points[0], 0, table.you))
    if table.clock and not table.clock.urgent and table.clock.seconds <= OPENS_ITSELF:
        opening = sentences(opening, words.time_to_confirm(table.clock.seconds))
    frame.speech.announce(opening, (table.game.session, table.round))
    if drafting.attempts:
        frame.speech.announce(
            words.drafted(table.draft, drafting.last_put), ("draft", drafting.attempts)
        )


def announce_clock(frame: Frame, countdown: Countdown) -> None:
    snapshot, clock = countdown.snapshot, countdown.clock
    if silence := quiet_text(snapshot, frame.now):
        frame.speech.announce(silence, ("quiet", *(quiet.seat for quiet in snapshot.quiet)))
    if countdown.sealed:
        frame.speech.announce(tr("Confirmed."))
    elif clock and clock.urgent and clock.seconds > _LAST_WARNING:
        frame.speech.announce(words.time_to_confirm(clock.seconds), "warning")
    elif clock and clock.urgent:
        frame.speech.announce(trn("{n} second!", "{n} seconds!", clock.seconds), "last warning")
