"""The replay viewer: the same table, stepping through a transcript."""

from dataclasses import replace
from typing import TYPE_CHECKING

from lantern.protocol.snapshot import Game
from lantern.rules.draft import Draft
from lantern.rules.scoring import ROUNDS
from lantern.transcript.verify import Verdict
from lantern.ui.kit.controls import Key
from lantern.ui.kit.frame import Frame
from lantern.ui.kit.geometry import Rect
from lantern.ui.kit.text import Span, serif
from lantern.ui.kit.viewport import Form
from lantern.ui.screens.summary import Summary, standing
from lantern.ui.sound import Cue
from lantern.ui.table import messages
from lantern.ui.table.base import Table
from lantern.ui.table.layout import Layout
from lantern.ui.table.roll import FRAME, Showing
from lantern.ui.table.rounds import RoundSheet
from lantern.ui.table.view import Mood, SeatState, TableView
from lantern.ui.widgets.banner import SHOWPIECE
from lantern.ui.widgets.buttons import button

if TYPE_CHECKING:
    from lantern.ui.app import App

AUTOPLAY_SECONDS = 4.0


class Replay(Table):
    """Step 0 is the table before the first roll, with the verdict. Step n shows round n."""

    def __init__(self, app: "App", game: Game, verdict: Verdict) -> None:
        super().__init__(app)
        self.game, self._verdict = game, verdict
        self.seat = 0
        self.showing: Showing | None = None
        self.playing = False

    @property
    def step(self) -> int:
        return self.showing.result.number if self.showing else 0

    def _go_to(self, step: int, *, rolling: bool = False) -> None:
        self.playing = False
        if step > len(self.game.rounds):
            self._summarise()
        elif step > 0:
            still = not rolling or self.app.settings.reduced_motion
            self.showing = Showing(self.game.rounds[step - 1], self.app.clock(), skipped=still)
            if rolling:
                self.app.play(Cue.ROLL)
        else:
            self.showing = None

    def select_roll(self, number: int) -> None:
        if self.app.viewport.form is Form.WIDE:
            self._go_to(number)
        else:
            self._open_round(self.step or number, checks=False)

    def _forward(self) -> None:
        self._go_to(self.step + 1, rolling=True)

    def _toggle_autoplay(self) -> None:
        playing = not self.playing
        if playing:
            self._go_to(self.step % len(self.game.rounds) + 1, rolling=True)
        self.playing = playing

    def _next_seat(self) -> None:
        self.seat = (self.seat + 1) % len(self.game.players)

    def _open_round(self, number: int, *, checks: bool) -> None:
        view = replace(self._view(self.app.clock()), rolled=len(self.game.rounds))
        self.app.open(RoundSheet(self.app, lambda: view, number, checks=checks))

    def _summarise(self) -> None:
        self.app.open(Summary(self.app, self.game, self._verdict, self.seat))

    def update(self, now: float) -> float | None:
        self.playing &= self.app.top is self
        if self.playing and self.showing and now >= self.showing.began + AUTOPLAY_SECONDS:
            self._forward()
            self.playing = self.app.top is self
        if self.showing and self.showing.moving(now):
            return now + FRAME
        return self.showing.began + AUTOPLAY_SECONDS if self.showing and self.playing else None

    def backgrounded(self) -> None:
        self.playing = False

    def _view(self, now: float) -> TableView:
        game = self.game
        if self.showing:
            view = self.showing.view(game, self.seat, now)
        else:
            states = (SeatState(Mood.LEVEL, "seated", " "),) * len(game.players)
            view = TableView(
                game, self.seat, 1, 0, Draft(), game.points_after(0), states, SHOWPIECE
            )
        return replace(view, rolled=len(game.rounds), is_replay=True)

    def draw(self, frame: Frame) -> None:
        presses = {Key.SPACE: "autoplay", Key.ENTER: "forward"}
        self.draw_table(frame, self._view(frame.now), presses, ("Close", self.close))
        rounds = len(self.game.rounds)
        frame.shortcuts |= {
            Key.RESET: lambda: self._go_to(self.step - 1),
            Key.PAGE_UP: lambda: self._go_to(self.step - 1),
            Key.PAGE_DOWN: lambda: self._go_to(min(self.step + 1, rounds)),
            Key.HOME: lambda: self._go_to(0),
            Key.END: lambda: self._go_to(rounds),
        }

    def draw_below(self, frame: Frame, layout: Layout, view: TableView) -> None:
        message, places = _arrange(frame, layout)
        if self.showing:
            messages.draw_result(frame, message, view, None)
        else:
            self._draw_verdict(frame, message)
        rounds, seats, step = len(self.game.rounds), len(self.game.players), self.step
        play = "Pause" if self.playing else "Play"
        buttons = (
            ("seat", "Next seat", "", seats > 1, self._next_seat),
            ("checks", "Checks", "", step > 0, lambda: self._open_round(step, checks=True)),
            ("summary", "Chart", "", True, self._summarise),
            ("backward", "Back", "Backspace", step > 0, lambda: self._go_to(step - 1)),
            ("autoplay", play, "Space", rounds > 0, self._toggle_autoplay),
            ("forward", "Forward", "Enter", True, self._forward),
        )
        for (name, label, hint, enabled, action), place in zip(buttons, places, strict=True):
            if frame.form is Form.PORTRAIT:
                label, hint = {"seat": "Seat", "forward": "Next"}.get(name, label), ""
            look = frame.theme.primary if name == "forward" else None
            opens = name in ("checks", "summary") or (name == "forward" and step == rounds)
            button(
                frame, name, place, label, action, hint=hint, look=look, enabled=enabled, step=opens
            )

    def _draw_verdict(self, frame: Frame, rect: Rect) -> None:
        theme, game = frame.theme, self.game
        frame.surface(rect, theme.panel, 12)
        title, sound = standing(game, self._verdict)
        heading = (
            serif(title, theme.good if sound else theme.bad, 21),
            Span(f"   Session\u00a0{game.code}", theme.quiet),
        )
        brief = f"{len(game.rounds)} of {ROUNDS} rounds check out. Chart has the full verdict."
        full, short = Span(self._verdict.message, theme.text), Span(brief, theme.text)
        frame.paragraphs(rect.inset(14, 3), [heading, full], [heading, short], gap=4)


def _arrange(frame: Frame, layout: Layout) -> tuple[Rect, list[Rect]]:
    """The message panel, and six places for buttons."""
    below = layout.preview.union(layout.rail)
    if frame.form is Form.PORTRAIT:
        buttons, message = below.cut_bottom(44, 5)
        return message, buttons.columns(6, 4)
    buttons, message = below.cut_right(330 if frame.form is Form.WIDE else 156, 6)
    if frame.form is Form.WIDE:
        return message, buttons.grid(6, 3, 6)
    return message, [place for column in buttons.columns(2, 4) for place in column.rows(3, 4)]
