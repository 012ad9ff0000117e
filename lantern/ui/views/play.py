"""The table during a session: drafting, confirming, and showing each roll."""

from collections.abc import Callable
from dataclasses import replace

from lantern.play.seat import Seat
from lantern.protocol.snapshot import Outcome, Reason
from lantern.rules.draft import STEP, Draft
from lantern.rules.scoring import ROUNDS
from lantern.storage.problems import FileProblem
from lantern.ui.drawing.controls import Action, Key
from lantern.ui.drawing.frame import Frame
from lantern.ui.sound import Cue, Sounds
from lantern.ui.table import messages, rail
from lantern.ui.table.countdown import Countdown
from lantern.ui.table.drafting import Drafting
from lantern.ui.table.layout import Layout, lay_out
from lantern.ui.table.picker import TABLE
from lantern.ui.table.roll import FRAME, Showing
from lantern.ui.table.state import Mood, SeatState, TableState
from lantern.ui.table.table import OpenDropdown, OpenRound, Table
from lantern.ui.views.base import View
from lantern.ui.views.shell import Shell
from lantern.ui.widgets.banner import SHOWPIECE
from lantern.ui.widgets.buttons import button
from lantern.ui.widgets.presses import ARMING
from lantern.ui.widgets.question import Choice, Question
from lantern.ui.wording.game import UNDO_HINT
from lantern.ui.wording.storage import file_problem


class PlayView(View):
    title = "Table"
    home = TABLE

    def __init__(
        self,
        shell: Shell,
        sounds: Sounds,
        seat: Seat,
        *,
        choose: OpenDropdown,
        inspect: OpenRound,
        settings: Action,
        leave: Action,
        finish: Action,
        complain: Callable[[str], None],
    ) -> None:
        super().__init__(shell)
        self._sounds, self.seat = sounds, seat
        self._inspect, self._open_settings, self._leave = inspect, settings, leave
        self._finish, self._complain = finish, complain
        self.table = Table(self.window.now, choose, self._select_roll)
        self.drafting = Drafting()
        self.showing: Showing | None = None
        self._snapshot = seat.snapshot
        self._rolls_begun = 0
        self._sealed = False
        self._armed_at = self.window.now() + ARMING if seat.is_online else 0
        self._updated_at = self.window.now()
        self._warning: FileProblem | None = None
        self._sounded: tuple[Cue, int] | None = None

    # Following the session

    def follow(self, now: float) -> float | None:
        self._snapshot = self.seat.snapshot
        game, waited, self._updated_at = self._snapshot.game, now - self._updated_at, now
        if self.seat.warning and not self._warning:
            self._warning = self.seat.warning
            self._complain(file_problem(self._warning))
        if game.outcome is Outcome.ABORTED:
            self._finish()
            return None
        if len(game.rounds) > self._rolls_begun:
            self._rolls_begun = len(game.rounds)
            self.showing = Showing(game.rounds[-1], now, self.settings.reduced_motion)
            self.drafting, self._sealed = Drafting(), False
            self._sound(Cue.ROLL, self._rolls_begun)
        elif self.showing and self._is_paused:
            self.showing.began += waited
        if (countdown := self._countdown(now)) and countdown.result_is_over:
            self._armed_at = now + ARMING
            self._next_round()
            countdown = self._countdown(now)
        if self.showing:
            if self.showing.landed(now) and self.showing.result.nets[self._snapshot.me] > 0:
                self._sound(Cue.WIN, self._rolls_begun)
            if self.showing.moving(now) and not self._is_paused:
                return now + FRAME
        if countdown and (clock := countdown.clock) and clock.urgent:
            self._sound(Cue.TICK, clock.seconds)
        return countdown.next_change if countdown else None

    def _countdown(self, now: float) -> Countdown | None:
        online = self.seat.is_online
        return Countdown(self._snapshot, self.showing, self._sealed, now) if online else None

    @property
    def _is_paused(self) -> bool:
        return not self.seat.is_online and self.is_covered

    def _sound(self, cue: Cue, occasion: int) -> None:
        if self._sounded != (cue, occasion):
            self._sounded = cue, occasion
            self._sounds.play(cue)

    def live_note(self, now: float) -> str | None:
        return countdown.note if (countdown := self._countdown(now)) else None

    def backgrounded(self) -> None:
        if self.seat.is_online:
            self.seat.leave(Reason.BACKGROUNDED)
        elif not self.is_covered:
            self._open_menu()

    # The player's actions

    @property
    def _can_draft(self) -> bool:
        return not (self.showing or self._sealed)

    @property
    def _last_draft(self) -> Draft:
        rounds = self._snapshot.game.rounds
        return rounds[-1].drafts[self._snapshot.me] if rounds else Draft()

    def _allocate(self) -> None:
        self.drafting.change(self.drafting.draft.allocate(self.table.selection.id))
        self._sounds.play(Cue.ALLOCATE)

    def _confirm(self) -> None:
        self._sealed = True
        self.seat.confirm(self.drafting.draft)

    def _skip(self) -> None:
        if self.showing:
            if not self.showing.landed(self.window.now()):
                self._sounds.stop()
            self.showing.skip()

    def _next_round(self) -> None:
        self.showing, self.focus = None, self.home
        if self._rolls_begun == ROUNDS:
            self._finish()

    def _select_roll(self, number: int) -> None:
        self._inspect(lambda: self._state(self.window.now()), number, False)

    def _open_menu(self) -> None:
        title, text, stay = "Paused", "Leaving ends this session with no result.", "Resume"
        if self.seat.is_online:
            title, text, stay = (
                "Leave the game?",
                "That ends it for everyone, with no result.",
                "Stay",
            )
        choices = (
            Choice("stay", stay),
            Choice("settings", "Settings", self._open_settings, stays=True),
            Choice("leave", "Leave", self._leave),
        )
        self.navigation.ask(Question(title, text, choices))

    # Drawing

    def _state(self, now: float) -> TableState:
        snapshot, game = self._snapshot, self._snapshot.game
        if self.showing:
            table = self.showing.state(game, snapshot.me, now)
        else:
            states = tuple(
                SeatState(Mood.READY, "confirmed")
                if confirmed or (seat == snapshot.me and self._sealed)
                else SeatState(Mood.WAITING, "choosing…")
                for seat, confirmed in enumerate(snapshot.confirmed)
            )
            dice = game.rounds[-1].dice if game.rounds else SHOWPIECE
            rolled, draft = len(game.rounds), self.drafting.draft
            table = TableState(
                game,
                snapshot.me,
                snapshot.round,
                rolled,
                draft,
                game.points,
                states,
                dice,
                choosing=True,
            )
        if (countdown := self._countdown(now)) is None:
            return table
        silent = countdown.silent
        states = tuple(
            SeatState(Mood.SILENT, f"no answer · {silent[seat]} s", f"{silent[seat]} s")
            if seat in silent
            else state
            for seat, state in enumerate(table.states)
        )
        return replace(table, states=states, clock=countdown.clock)

    def draw(self, frame: Frame) -> None:
        presses = {Key.SPACE: "allocate", Key.ENTER: "next" if self.showing else "confirm"}
        layout, table = lay_out(frame.form, frame.rect), self._state(frame.now)
        frame.shortcuts[Key.ESCAPE] = self._open_menu
        self.table.draw_board(frame, layout, table, presses)
        self._draw_below(frame, layout, table)
        self.table.draw_surround(frame, layout, table, "Menu", muted=self.settings.muted)
        if self.showing and self.showing.moving(frame.now):
            frame.skip = self._skip

    def _draw_below(self, frame: Frame, layout: Layout, table: TableState) -> None:
        alert = countdown.silence if (countdown := self._countdown(frame.now)) else None
        if self.seat.warning and not alert:
            alert = "This game isn’t being recorded. The last screen will say why."
        if self.showing:
            messages.draw_result(frame, layout.result, table, alert)
            self._draw_result_rail(frame, layout, table)
        else:
            messages.draw_preview(frame, layout.preview, self.table.selection, table.draft, alert)
            self._draw_choosing_rail(frame, layout)

    def _draw_result_rail(self, frame: Frame, layout: Layout, table: TableState) -> None:
        details, onward = rail.draw_result_rail(frame, layout.result_rail)
        landed, label = (
            table.result is not None,
            "Final ranks" if table.round == ROUNDS else "Next round",
        )
        button(
            frame,
            "details",
            details,
            "Details",
            lambda: self._select_roll(table.round),
            enabled=landed,
        )
        look = frame.theme.primary
        button(
            frame, "next", onward, label, self._next_round, hint="Enter", look=look, enabled=landed
        )

    def _draw_choosing_rail(self, frame: Frame, layout: Layout) -> None:
        theme, drafting, open_ = frame.theme, self.drafting, self._can_draft
        draft, last = drafting.draft, self._last_draft
        *places, allocate, confirm = rail.draw_choosing_rail(frame, layout.rail, draft)
        helpers = (
            ("undo", "Undo", Key.UNDO, UNDO_HINT, drafting.can_undo, drafting.undo),
            (
                "repeat",
                "Repeat",
                Key.REPEAT,
                "R",
                last and last != draft,
                lambda: drafting.change(last),
            ),
            ("reset", "Reset", Key.RESET, "Backspace", draft, lambda: drafting.change(Draft())),
        )
        for (id_, label, key, hint, useful, action), place in zip(helpers, places, strict=True):
            legal = open_ and bool(useful)
            button(frame, id_, place, label, action, hint=hint, enabled=legal, advances=False)
            if legal:
                frame.shortcuts[key] = action
        button(
            frame,
            "allocate",
            allocate,
            f"Allocate {STEP}",
            self._allocate,
            hint="Space",
            look=theme.jade,
            enabled=open_ and draft.left > 0,
            advances=False,
        )
        label, hint = "Confirm and roll", "Enter" if draft else "Enter · sits this round out"
        if self._sealed:
            label, hint = "Confirmed", "Waiting for the others"
        button(
            frame,
            "confirm",
            confirm,
            label,
            self._confirm,
            hint=hint,
            armed_at=self._armed_at,
            look=theme.primary if draft else None,
            enabled=open_ and self._snapshot.can_confirm,
        )
