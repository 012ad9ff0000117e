"""The end of a game: the winner and the ranks, or who ended it and why."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from lantern.phrases import sentences, tr, trc
from lantern.play import solo_record
from lantern.play.seat import Seat
from lantern.protocol.snapshot import Game, Outcome
from lantern.rules.draft import Draft
from lantern.ui.drawing.controls import Action, Key
from lantern.ui.drawing.frame import Frame, Notice
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.marks import LANTERN_ASPECT, Dice
from lantern.ui.drawing.viewport import LayoutKind
from lantern.ui.sound import Cue, Sounds
from lantern.ui.table.countdown import Countdown
from lantern.ui.table.staging import FRAME
from lantern.ui.table.state import TableState
from lantern.ui.views.base import View, ViewContext
from lantern.ui.widgets.buttons import button
from lantern.ui.widgets.celebration import draw_stars
from lantern.ui.widgets.chart import draw_chart
from lantern.ui.widgets.finale import draw_headline, draw_no_ranks, draw_notes, draw_record
from lantern.ui.widgets.labels import split_row
from lantern.ui.widgets.page import sheet, spacing
from lantern.ui.widgets.question import LEAVE, STAY, Choice, Question
from lantern.ui.widgets.ranking import draw_ranking
from lantern.ui.wording import keys
from lantern.ui.wording.announcements import standings
from lantern.ui.wording.endings import ending_text
from lantern.ui.wording.finals import headlines, parting, winners
from lantern.ui.wording.storage import file_problem

_BURST = 1.4
"""Seconds for which the winner's stars fly."""
_ACTIONS_HEIGHT = {LayoutKind.WIDE: 56, LayoutKind.LANDSCAPE: 42, LayoutKind.PORTRAIT: 100}

_AGAIN, _WATCH = trc("button: play another game", "New session"), tr("Watch replay")
_MENU = trc("button: to the first screen", "Menu")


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
        tell: Callable[[str, str], None],
    ) -> None:
        super().__init__(context)
        self._sounds, self.seat, self._snapshot = sounds, seat, seat.snapshot
        self._again, self._watch, self._leave, self._tell = again, watch, leave, tell
        self._record = None if seat.is_online else solo_record.look_up(self.window.wake)
        self._cheered_at: float | None = None
        self._mourned = self._warned = self._seen = self._came_covered = False
        if self._snapshot.game.outcome is not Outcome.UNFINISHED and not seat.can_play_again:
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
    def leave_warning(self) -> str | None:
        return parting(self.seat)

    @property
    def _headlines(self) -> list[str]:
        usual = headlines(self._snapshot.game, self._snapshot.me)
        return [tr("A new personal best!")] if self._is_personal_best else usual

    @property
    def _is_personal_best(self) -> bool:
        game = self._snapshot.game
        if not (self._record and self._record.done() and game.ranks):
            return False
        best = self._record.result().without(game.session).best
        return best is not None and game.points[0] > best

    def update(self, now: float) -> float | None:
        self._snapshot = self.seat.snapshot
        game, seats = self._snapshot.game, winners(self._snapshot.game)
        if self.seat.warning and not self._warned:
            self._warned = True
            self._tell(tr("This game wasn’t recorded"), file_problem(self.seat.warning))
        if game.ending and not self._mourned:
            self._mourned = True
            self._sounds.stop()
            self._sounds.play(Cue.ABORT)
        if self._cheered_at is None and (seats or self._is_personal_best):
            self._cheered_at = now
            self._sounds.play(Cue.JACKPOT if self._snapshot.me in seats else Cue.BIG_WIN)
        self._came_covered |= self.is_covered and not self._seen
        return now + FRAME if self._burst(now) < 1 else Countdown(self._snapshot, now).next_change

    def on_show_view(self) -> None:
        super().on_show_view()
        if self._came_covered and not self._seen:
            self.hold_keys()  # A second Esc was meant for what covered it.
        self._seen = True

    def live_notice(self, now: float) -> Notice | None:
        if self._seen:
            return None
        return Notice(tr("The game has ended. Go back to see how."), urgent=True)

    def _burst(self, now: float) -> float:
        if self._cheered_at is None or self.settings.reduced_motion:
            return 1
        return min(1, (now - self._cheered_at) / _BURST)

    def _ask_to_leave(self) -> None:
        if self.leave_warning:
            choices = STAY, Choice("leave", LEAVE, self._leave)
            self.navigator.ask(Question(tr("Leave the table?"), self.leave_warning, choices))
        else:
            self._leave()

    def draw(self, frame: Frame) -> None:
        theme, game, gap = frame.theme, self._snapshot.game, spacing(frame)
        wide, room = frame.layout is LayoutKind.WIDE, frame.rect.inset(4).at_most(700, 760)
        charted = False
        if wide and game.ranks:
            side, room = frame.rect.inset(16).at_most(1180, 640).columns((44, 56), 24)
            if charted := len(game.players) > 5:
                side, chart = side.rows((50, 50), 8)
                frame.surface(chart, theme.panel, 14)
                draw_chart(frame, chart.inset(16), game, self._snapshot.me)
            self._draw_lantern(frame, side, game)
        elif wide:
            room = room.at_most(700, 520)
        title, body = sheet(frame, room).cut_top(56 if wide else 40, gap)
        draw_headline(frame, title, self._headlines, self._cheered_at is not None)
        actions, body = body.cut_bottom(_ACTIONS_HEIGHT[frame.layout], gap)
        body = draw_notes(frame, body, self.seat, self._snapshot)
        if game.ranks:
            self._draw_ranks(frame, body, game, charted)
        else:
            draw_no_ranks(frame, body, self._snapshot)
        self._draw_actions(frame, actions, game)

    def _draw_lantern(self, frame: Frame, rect: Rect, game: Game) -> None:
        place = rect.fitted(LANTERN_ASPECT)
        frame.marks.append(Dice(place, game.rounds[-1].dice))
        if self._cheered_at is not None:
            draw_stars(frame, place, 36, self._burst(frame.now))

    def _draw_ranks(self, frame: Frame, rect: Rect, game: Game, charted: bool) -> None:
        row = 50 if frame.layout is LayoutKind.WIDE else 34
        height = len(game.players) * row if self._record is None else 52
        if not charted and rect.h - height > 110:
            chart, rect = rect.cut_top(rect.h - height - 8, 8)
            draw_chart(frame, chart.inset(6, 0), game, self._snapshot.me)
        if self._record is None:
            evening = self.seat.evening
            wins = [evening.wins(player.key) for player in game.players]
            draw_ranking(frame, rect, game, self._snapshot.me, wins if evening.games else None)
        else:
            record = self._record.result() if self._record.done() else None
            draw_record(frame, rect, game.points[0], record)

    def _draw_actions(self, frame: Frame, rect: Rect, game: Game) -> None:
        ended, path = game.outcome is not Outcome.UNFINISHED, self.seat.transcript
        if frame.layout is LayoutKind.PORTRAIT:
            again, row = rect.rows(2, 6)
            watch, menu = split_row(row, (_WATCH, _MENU), 6)
        else:
            again, watch, menu = split_row(rect, (_AGAIN, _WATCH, _MENU), 8, (4, 3, 3))
        another, possible = partial(self._again, game), ended and self.seat.can_play_again
        look = frame.theme.primary
        button(frame, "again", again, _AGAIN, another, hint=Key.ENTER, look=look, enabled=possible)
        replay = partial(self._watch, path or Path())
        button(frame, "watch", watch, _WATCH, replay, enabled=ended and bool(path))
        button(frame, "menu", menu, _MENU, self._ask_to_leave, hint=keys.ESCAPE, enabled=ended)
        if ended:
            frame.input.keys[Key.ESCAPE] = self._ask_to_leave
