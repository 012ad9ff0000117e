"""The table's news for a screen reader. It is taken from what is drawn, so it is never early."""

from lantern.phrases import full_stop, sentences, tr, trn
from lantern.rules.scoring import ROUNDS
from lantern.ui.drawing.frame import Frame
from lantern.ui.table.caption import caption_lines
from lantern.ui.table.countdown import OPENS_ITSELF, Countdown
from lantern.ui.table.drafting import Drafting
from lantern.ui.table.state import TableState
from lantern.ui.wording import announcements as words
from lantern.ui.wording.endings import quiet_text
from lantern.ui.wording.rounds import last_round

_LAST_WARNING = 5
_HOW_TO_PLAY = tr("Arrows choose. Space allocates. Enter confirms, and goes on after the roll.")


def announce_show(frame: Frame, table: TableState) -> None:
    """In step with the picture: the chance, what the last die must be, and then the outcome."""
    if not table.revealed:
        return
    key = table.game.session, table.round, table.shown
    if result := table.paid_out:
        ranked = table.ranked_points is not None
        outcome = words.outcome(table.game, result, table.shown, table.you, ranked=ranked)
        if table.is_replay:
            outcome = sentences(tr("Round {number}.", number=result.number), outcome)
        frame.speech.announce(outcome, key)
    elif table.progress.chips == 1 and len(table.landed) in (0, 2):
        frame.speech.announce(full_stop(caption_lines(table)[0]), (*key, len(table.landed)))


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
