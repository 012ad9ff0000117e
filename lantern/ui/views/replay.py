"""The replay viewer: the same table, stepping through a transcript."""

from collections.abc import Callable
from dataclasses import replace

from lantern.protocol.snapshot import Game
from lantern.rules.draft import Draft
from lantern.rules.scoring import ROUNDS
from lantern.transcript.verify import Verdict
from lantern.ui.drawing.controls import Key
from lantern.ui.drawing.frame import Frame
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.text import Span, serif
from lantern.ui.drawing.viewport import Form
from lantern.ui.sound import Cue, Sounds
from lantern.ui.table import messages
from lantern.ui.table.layout import Layout, lay_out
from lantern.ui.table.picker import TABLE
from lantern.ui.table.roll import FRAME, Showing
from lantern.ui.table.state import Mood, SeatState, TableState
from lantern.ui.table.table import OpenDropdown, OpenRound, Table
from lantern.ui.views.base import View
from lantern.ui.views.shell import Shell
from lantern.ui.widgets.banner import SHOWPIECE
from lantern.ui.widgets.buttons import button
from lantern.ui.wording.verdicts import standing

AUTOPLAY_SECONDS = 4.0


class ReplayView(View):
    """Position 0 is the table before the first roll, with the verdict. Position n is round n."""

    title = "Replay"
    home = TABLE

    def __init__(
        self,
        shell: Shell,
        sounds: Sounds,
        game: Game,
        verdict: Verdict,
        *,
        choose: OpenDropdown,
        inspect: OpenRound,
        summarise: Callable[[int], None],
    ) -> None:
        super().__init__(shell)
        self._sounds, self.game, self._verdict = sounds, game, verdict
        self._inspect, self._open_summary = inspect, summarise
        self.table = Table(self.window.now, choose, self._select_roll)
        self.seat = 0
        self.showing: Showing | None = None
        self.playing = False

    @property
    def position(self) -> int:
        return self.showing.result.number if self.showing else 0

    def _go_to(self, position: int, *, rolling: bool = False) -> None:
        self.playing = False
        if position > len(self.game.rounds):
            self._summarise()
        elif position > 0:
            still = not rolling or self.settings.reduced_motion
            self.showing = Showing(self.game.rounds[position - 1], self.window.now(), skipped=still)
            if rolling:
                self._sounds.play(Cue.ROLL)
        else:
            self.showing = None

    def _select_roll(self, number: int) -> None:
        if self.viewport.form is Form.WIDE:
            self._go_to(number)
        else:
            self._open_round(self.position or number, checks=False)

    def _forward(self) -> None:
        self._go_to(self.position + 1, rolling=True)

    def _toggle_autoplay(self) -> None:
        playing = not self.playing
        if playing:
            self._go_to(self.position % len(self.game.rounds) + 1, rolling=True)
        self.playing = playing

    def _next_seat(self) -> None:
        self.seat = (self.seat + 1) % len(self.game.players)

    def _open_round(self, number: int, *, checks: bool) -> None:
        table = replace(self._state(self.window.now()), rolled=len(self.game.rounds))
        self._inspect(lambda: table, number, checks)

    def _summarise(self) -> None:
        self._open_summary(self.seat)

    def follow(self, now: float) -> float | None:
        self.playing &= not self.is_covered
        if self.playing and self.showing and now >= self.showing.began + AUTOPLAY_SECONDS:
            self._forward()
            self.playing = not self.is_covered
        if self.showing and self.showing.moving(now):
            return now + FRAME
        return self.showing.began + AUTOPLAY_SECONDS if self.showing and self.playing else None

    def backgrounded(self) -> None:
        self.playing = False

    def _state(self, now: float) -> TableState:
        game = self.game
        if self.showing:
            table = self.showing.state(game, self.seat, now)
        else:
            states = (SeatState(Mood.LEVEL, "seated", " "),) * len(game.players)
            table = TableState(
                game, self.seat, 1, 0, Draft(), game.points_after(0), states, SHOWPIECE
            )
        return replace(table, rolled=len(game.rounds), is_replay=True)

    def draw(self, frame: Frame) -> None:
        presses = {Key.SPACE: "autoplay", Key.ENTER: "forward"}
        layout, table = lay_out(frame.form, frame.rect), self._state(frame.now)
        frame.shortcuts[Key.ESCAPE] = self.close
        self.table.draw_board(frame, layout, table, presses)
        self._draw_below(frame, layout, table)
        self.table.draw_surround(frame, layout, table, "Close", muted=self.settings.muted)
        rounds = len(self.game.rounds)
        frame.shortcuts |= {
            Key.RESET: lambda: self._go_to(self.position - 1),
            Key.PAGE_UP: lambda: self._go_to(self.position - 1),
            Key.PAGE_DOWN: lambda: self._go_to(min(self.position + 1, rounds)),
            Key.HOME: lambda: self._go_to(0),
            Key.END: lambda: self._go_to(rounds),
        }

    def _draw_below(self, frame: Frame, layout: Layout, table: TableState) -> None:
        message, places = _arrange(frame, layout)
        if self.showing:
            messages.draw_result(frame, message, table, None)
        else:
            self._draw_verdict(frame, message)
        rounds, seats, position = len(self.game.rounds), len(self.game.players), self.position
        play = "Pause" if self.playing else "Play"
        buttons = (
            ("seat", "Next seat", "", seats > 1, self._next_seat),
            ("checks", "Checks", "", position > 0, lambda: self._open_round(position, checks=True)),
            ("summary", "Chart", "", True, self._summarise),
            ("backward", "Back", "Backspace", position > 0, lambda: self._go_to(position - 1)),
            ("autoplay", play, "Space", rounds > 0, self._toggle_autoplay),
            ("forward", "Forward", "Enter", True, self._forward),
        )
        for (id_, label, hint, enabled, action), place in zip(buttons, places, strict=True):
            if frame.form is Form.PORTRAIT:
                label, hint = {"seat": "Seat", "forward": "Next"}.get(id_, label), ""
            look = frame.theme.primary if id_ == "forward" else None
            opens = id_ in ("checks", "summary") or (id_ == "forward" and position == rounds)
            button(
                frame,
                id_,
                place,
                label,
                action,
                hint=hint,
                look=look,
                enabled=enabled,
                advances=opens,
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
