"""The table's news for a screen reader. It is taken from what is drawn, so it is never early."""

from lantern.phrases import full_stop, sentences, tr, trn
from lantern.rules import chances
from lantern.rules.predictions import ROLLS
from lantern.rules.scoring import ROUNDS
from lantern.ui.drawing.frame import Frame
from lantern.ui.table.caption import CAPTION_LAG, caption_lines
from lantern.ui.table.countdown import WARNING, Countdown
from lantern.ui.table.drafting import Drafting
from lantern.ui.table.state import TableState
from lantern.ui.wording import announcements as words
from lantern.ui.wording.endings import quiet_text
from lantern.ui.wording.odds import percent_chance
from lantern.ui.wording.rounds import last_round

_LAST_WARNING = 5
# Translators: spoken, after "45 seconds to confirm."
_PENALTY = tr("If time runs out, the game ends for everyone.")
_HOW_TO_PLAY = tr("Arrows choose. Space allocates. Enter confirms, and goes on after the roll.")


def announce_show(frame: Frame, table: TableState) -> None:
    """In step with the picture: the chance, what the last die must be, the dice, the outcome."""
    if not (result := table.revealed):
        return
    speech, key = frame.speech, (table.game.session, table.round, table.shown)
    if table.is_replay:
        speech.announce(tr("Round {number}.", number=result.number), (*key, "round"))
    if table.result:
        speech.announce(words.dice(result.dice), (*key, "dice"))
    elif len(table.landed_by(CAPTION_LAG)) == 2:
        speech.announce(full_stop(caption_lines(table)[0]), (*key, "outs"))
    elif len(table.landed) < 2 and table.progress.chips == 1:  # A slow frame may skip a beat.
        speech.announce(_chance(table), (*key, "chance"))
    if table.paid_out:
        ranked = table.ranked_points is not None
        speech.announce(
            words.outcome(table.game, result, table.shown, table.you, ranked=ranked), key
        )


def _chance(table: TableState) -> str:
    """As a percentage, which is quicker to say than the caption's count."""
    assert table.revealed
    drafts = table.revealed.drafts
    if len(drafts) == 1:
        return full_stop(percent_chance(chances.ways_to_gain(drafts[0]), len(ROLLS), alone=True))
    ways = chances.ways_to_lead(table.game.points_after(table.round - 1), drafts)[table.shown]
    return full_stop(percent_chance(ways, len(ROLLS), alone=False))


def announce_choosing(frame: Frame, table: TableState, drafting: Drafting) -> None:
    opening: str = tr("Round {number}.", number=table.round)
    if table.round == ROUNDS:
        opening = last_round(table.game, table.me)
    elif table.round > 1 and len(table.points) == 1:  # In place of a rank.
        opening = sentences(opening, words.total(table.game, table.points[0], 0, table.you))
    speech, key = frame.speech, (table.game.session, table.round)
    speech.announce(opening, key)
    if table.clock and table.clock.seconds > WARNING:  # In round 1 it comes after the table.
        limit = words.time_to_confirm(table.clock.seconds)
        speech.announce(sentences(limit, _PENALTY if table.round == 1 else None), (*key, "limit"))
    if table.round == 1:
        speech.announce(_HOW_TO_PLAY, (*key, "how"))
    if drafting.attempts:
        drafted = words.drafted(table.draft, drafting.last_put)
        speech.announce(drafted, ("draft", drafting.attempts))


def announce_clock(frame: Frame, countdown: Countdown) -> None:
    speech, snapshot, clock = frame.speech, countdown.snapshot, countdown.clock
    if silence := quiet_text(snapshot, frame.now):
        speech.announce(silence, ("quiet", *(quiet.seat for quiet in snapshot.quiet)))
    if countdown.sealed:
        speech.announce(tr("Confirmed."))
    elif clock and clock.urgent and clock.seconds > _LAST_WARNING:
        speech.announce(words.time_to_confirm(clock.seconds), "warning")
    elif clock and clock.urgent:
        speech.announce(trn("{n} second!", "{n} seconds!", clock.seconds), "last warning")
    elif clock and countdown.over_result:
        # Translators: spoken, while the last round's result still shows.
        starts = trn(
            "{n} second for round {round}.",
            "{n} seconds for round {round}.",
            clock.seconds,
            round=clock.round,
        )
        speech.announce(starts, ("clock starts", clock.round))
