"""The end of a game: it follows the seat, plays the sounds, and takes the player's next step."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from lantern.phrases import Text, sentences, tr
from lantern.play import solo_record
from lantern.play.seat import Seat
from lantern.play.solo_record import SoloRecord
from lantern.protocol.snapshot import Game, Outcome
from lantern.rules.draft import Draft
from lantern.ui.drawing.controls import Action
from lantern.ui.drawing.frame import Frame, Notice
from lantern.ui.sound import Cue, Sounds
from lantern.ui.table.countdown import Countdown
from lantern.ui.table.show import FRAME
from lantern.ui.table.state import TableState
from lantern.ui.views.base import View, ViewContext
from lantern.ui.views.final.layout import Finale, NextSteps, draw_finale
from lantern.ui.widgets.question import LEAVE, STAY, Choice, Question
from lantern.ui.wording.announcements import standings
from lantern.ui.wording.endings import ending_text
from lantern.ui.wording.finals import headlines, parting, winners
from lantern.ui.wording.storage import file_problem

_BURST = 1.4
"""Seconds for which the winner's stars fly."""


class FinalView(View):
    default_focus = "again"

    def __init__(
        self,
        context: ViewContext,
        sounds: Sounds,
        seat: Seat,
        *,
        again: Callable[[Game], None],
        watch: Callable[[Path], None],
        leave: Action,
        tell: Callable[[Text, Text], None],
    ) -> None:
        super().__init__(context)
        self._sounds, self.seat = sounds, seat
        self._snapshot, self._table = seat.snapshot, seat.table
        self._again, self._watch, self._leave, self._tell = again, watch, leave, tell
        self._record = None if seat.is_online else solo_record.look_up(self.window.wake)
        self._cheered_at: float | None = None
        self._played_abort = self._warned = self._seen = self._came_covered = False
        if self._table and self._table.why_no_rematch:
            self.focus = "menu"

    @property
    def title(self) -> str:
        return self._headlines[0]

    @property
    def summary(self) -> str:
        game, me = self._snapshot.game, self._snapshot.me
        if game.ending:
            return ending_text(game, me, self._snapshot.finding)
        return sentences(*standings(game, game.points, me)) if game.ranks else ""

    @property
    def table_state(self) -> TableState:
        game, me, rolled = self._snapshot.game, self._snapshot.me, len(self._snapshot.game.rounds)
        return TableState(game, me, rolled or 1, rolled, Draft(), game.points, (), None)

    @property
    def leave_warning(self) -> Text | None:
        return parting(self.seat)

    def update(self, now: float) -> float | None:
        self._table = self.seat.table
        self._snapshot = self._table.snapshot if self._table else self.seat.snapshot
        game, seats = self._snapshot.game, winners(self._snapshot.game)
        if (warning := self.seat.warning) and not self._warned:
            self._warned = True
            self._tell(tr("This game isn’t saved yet"), file_problem(warning))
        if game.ending and not self._played_abort:
            self._played_abort = True
            self._sounds.stop()
            self._sounds.play(Cue.ABORT)
        if self._cheered_at is None and (seats or self._is_personal_best):
            self._cheered_at = now
            self._sounds.play(Cue.JACKPOT if self._snapshot.me in seats else Cue.BIG_WIN)
        self._came_covered |= self.is_covered and not self._seen
        return now + FRAME if self._burst(now) < 1 else Countdown(self._snapshot, now).next_change

    def draw(self, frame: Frame) -> None:
        burst = None if self._cheered_at is None else self._burst(frame.now)
        finale = Finale(self._snapshot, self._headlines, self._table, self._solo_record, burst)
        draw_finale(frame, finale, self._next_steps)

    def on_show_view(self) -> None:
        super().on_show_view()
        if self._came_covered and not self._seen:
            self.hold_keys()  # A second Esc was meant for what covered it.
        self._seen = True

    def live_notice(self, now: float) -> Notice | None:
        if self._seen:
            return None
        return Notice(tr("The game has ended. Go back to see how."), urgent=True)

    @property
    def _solo_record(self) -> SoloRecord | None:
        """None online, and while History is being read."""
        return self._record.result() if self._record and self._record.done() else None

    @property
    def _is_personal_best(self) -> bool:
        game, record = self._snapshot.game, self._solo_record
        best = record.without(game.session).best if record and game.ranks else None
        return best is not None and game.points[0] > best

    @property
    def _headlines(self) -> Sequence[str]:
        usual = headlines(self._snapshot.game, self._snapshot.me)
        return [tr("A new personal best!")] if self._is_personal_best else usual

    @property
    def _next_steps(self) -> NextSteps:
        game, path = self._snapshot.game, self.seat.transcript
        if game.outcome is Outcome.UNFINISHED:
            return NextSteps()
        is_closed = self._table and self._table.why_no_rematch
        again = None if is_closed else partial(self._again, game)
        return NextSteps(again, partial(self._watch, path) if path else None, self._ask_to_leave)

    def _burst(self, now: float) -> float:
        """How far the stars have flown, from 0 to 1."""
        if self._cheered_at is None or self.settings.reduced_motion:
            return 1
        return min(1, (now - self._cheered_at) / _BURST)

    def _ask_to_leave(self) -> None:
        if self.leave_warning:
            choices = STAY, Choice("leave", LEAVE, self._leave)
            self.navigator.ask(Question(tr("Leave the table?"), self.leave_warning, choices))
        else:
            self._leave()
