"""The end of a session: the ranks, or who ended it and why."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from lantern.play.seat import Seat
from lantern.protocol.labels import seat_label
from lantern.protocol.snapshot import Game, Outcome, Snapshot
from lantern.rules.scoring import ROUNDS, STARTING_POINTS
from lantern.ui.drawing.controls import Action, Key
from lantern.ui.drawing.frame import CENTRE, Frame
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.marks import LANTERN_ASPECT, Dice
from lantern.ui.drawing.text import Span, serif
from lantern.ui.drawing.viewport import Form
from lantern.ui.views.base import View
from lantern.ui.views.shell import Shell
from lantern.ui.widgets.banner import SHOWPIECE
from lantern.ui.widgets.buttons import button
from lantern.ui.widgets.chart import draw_chart
from lantern.ui.widgets.page import sheet, spacing
from lantern.ui.widgets.presses import ARMING
from lantern.ui.widgets.ranking import draw_ranking
from lantern.ui.wording.game import listed
from lantern.ui.wording.storage import file_problem

CASUAL = "A casual result, verified by no authority."


def _headlines(game: Game, me: int) -> list[str]:
    """From the longest."""
    if game.outcome is Outcome.UNFINISHED:
        return ["Waiting for the receipts…"]
    if game.ranks is None:
        return ["No result"]
    if len(game.players) == 1:
        change = game.points[0] - STARTING_POINTS
        return [
            f"You finish {abs(change):,} {'up' if change > 0 else 'down'}"
            if change
            else "You finish level"
        ]
    winners = [seat for seat, rank in enumerate(game.ranks) if rank == 1]
    if me in winners:
        return ["You win" if len(winners) == 1 else "You share the win"]
    who = listed([seat_label(game.players, seat) for seat in winners])
    return [f"{who} win{'s' * (len(winners) == 1)}", "Final ranks"]


class FinalView(View):
    home = "again"

    def __init__(
        self,
        shell: Shell,
        seat: Seat,
        *,
        again: Callable[[Game], None],
        watch: Callable[[Path], None],
        leave: Action,
        tell: Callable[[str, str], None],
    ) -> None:
        super().__init__(shell)
        self._again, self._watch, self._leave, self._tell = again, watch, leave, tell
        self.seat = seat
        self._snapshot: Snapshot = seat.snapshot
        # An online game can end under a player's fingers, and they must get to read why.
        self._armed_at = self.window.now() + ARMING if seat.is_online else 0
        self._warned = False

    @property
    def title(self) -> str:
        return _headlines(self._snapshot.game, self._snapshot.me)[0]

    def follow(self, now: float) -> float | None:
        self._snapshot = self.seat.snapshot
        if self.seat.warning and not self._warned:
            self._warned = True
            self._tell("This game wasn’t recorded", file_problem(self.seat.warning))
        return None

    def draw(self, frame: Frame) -> None:
        theme, game, gap = frame.theme, self._snapshot.game, spacing(frame)
        wide, room = frame.form is Form.WIDE, frame.rect.inset(4).at_most(700, 760)
        charted = False
        if wide and game.ranks:
            side, room = frame.rect.inset(24).at_most(1180, 640).columns((44, 56), 24)
            if charted := len(game.players) > 5:
                side, chart = side.rows((46, 54), 8)
                frame.surface(chart, theme.panel, 14)
                draw_chart(frame, chart.inset(16), game, self._snapshot.me)
            self._draw_lantern(frame, side, game)
        elif wide:
            room = room.at_most(700, 520)
        title, body = sheet(frame, room).cut_top(56 if wide else 38, gap)
        sizes = (44, 32) if wide else (30, 24)
        colour = theme.gold if game.ranks else theme.text
        headlines = _headlines(game, self._snapshot.me)
        frame.text(
            title, *(serif(h, colour, size) for h in headlines for size in sizes), align=CENTRE
        )
        actions, body = body.cut_bottom(
            {Form.WIDE: 56, Form.LANDSCAPE: 42}.get(frame.form, 100), gap
        )
        notes, body = body.cut_bottom(38, gap)
        self._draw_body(frame, body, game, charted)
        self._draw_notes(frame, notes, game)
        self._draw_actions(frame, actions, game)

    def _draw_lantern(self, frame: Frame, rect: Rect, game: Game) -> None:
        dice = game.rounds[-1].dice if game.rounds else SHOWPIECE
        frame.marks.append(Dice(rect.fitted(LANTERN_ASPECT), dice, light=float(bool(game.ranks))))

    def _draw_body(self, frame: Frame, rect: Rect, game: Game, charted: bool) -> None:
        theme = frame.theme
        if game.ranks:
            rows = len(game.players) * (50 if frame.form is Form.WIDE else 34)
            if not charted and rect.h - rows > 110:
                chart, rect = rect.cut_top(rect.h - rows - 8, 8)
                draw_chart(frame, chart.inset(6, 0), game, self._snapshot.me)
            draw_ranking(frame, rect, game, self._snapshot.me)
            return
        why = game.ending.explanation if game.ending else "Every seat must sign the same points."
        stage = (
            f"There are no ranks and no winner. {len(game.rounds)} of {ROUNDS} rounds were rolled."
        )
        if rect.h > 250:
            lantern, rect = rect.cut_top(rect.h * 0.46)
            self._draw_lantern(frame, lantern, game)
        after = [Span(stage, theme.quiet)] if game.ending else []
        choices = ([Span(why, theme.text, size), *after] for size in (20, 16, 14))
        frame.paragraphs(rect.inset(10, 0), *choices, align=CENTRE, gap=10)

    def _draw_notes(self, frame: Frame, rect: Rect, game: Game) -> None:
        theme = frame.theme
        code = (Span("Session code  ", theme.quiet), Span(game.code, theme.text, 16))
        remark = CASUAL if game.ranks else ""
        if game.outcome is not Outcome.UNFINISHED and not self.seat.can_play_again and not remark:
            remark = "The host has gone, so this table is closed."
        upper, lower = rect.rows(2)
        if game.code:
            frame.text(upper, code, align=CENTRE)
        frame.text(lower, Span(remark, theme.quiet), align=CENTRE)

    def _draw_actions(self, frame: Frame, rect: Rect, game: Game) -> None:
        ended, path = game.outcome is not Outcome.UNFINISHED, self.seat.transcript
        if frame.form is Form.PORTRAIT:
            again, row = rect.rows(2, 6)
            watch, menu = row.columns(2, 6)
        else:
            again, watch, menu = rect.columns((4, 3, 3), 8)
        press = partial(button, frame, armed_at=self._armed_at)
        again_ok = ended and self.seat.can_play_again
        press(
            "again",
            again,
            "New session",
            partial(self._again, game),
            look=frame.theme.primary,
            enabled=again_ok,
        )
        press(
            "watch",
            watch,
            "Watch replay",
            lambda: self._watch(path) if path else None,
            enabled=ended and bool(path),
        )
        press("menu", menu, "Menu", self._leave, hint="Esc", enabled=ended)
        if ended:
            frame.shortcuts[Key.ESCAPE] = self._leave
