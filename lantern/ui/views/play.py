"""The table during a game: drafting, confirming, and staging each roll."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from lantern.phrases import tr, trc
from lantern.play.seat import Seat
from lantern.protocol.snapshot import Outcome, Reason
from lantern.rules.draft import STEP, Draft
from lantern.rules.scoring import ROUNDS
from lantern.ui.drawing.controls import Action, Key
from lantern.ui.drawing.frame import Frame, Notice
from lantern.ui.drawing.shortcuts import Binding, Shortcut, bind
from lantern.ui.sound import Cue, Sounds
from lantern.ui.table.commentary import announce_choosing, announce_clock
from lantern.ui.table.countdown import TICKING, WARNING, Countdown
from lantern.ui.table.drafting import Drafting
from lantern.ui.table.layout import Layout
from lantern.ui.table.picker import TABLE
from lantern.ui.table.preview import draw_preview
from lantern.ui.table.rail import Confirming, draw_rail, draw_result_rail
from lantern.ui.table.result import draw_result
from lantern.ui.table.staging import FRAME, Staging
from lantern.ui.table.state import Mood, SeatState, TableState
from lantern.ui.table.table import Overlays, Table
from lantern.ui.views.base import View, ViewContext
from lantern.ui.widgets.buttons import button
from lantern.ui.widgets.presses import ARMING
from lantern.ui.widgets.question import LEAVE, STAY, Choice, Question
from lantern.ui.wording import keys
from lantern.ui.wording.finals import parting
from lantern.ui.wording.game import roll_heading, signed
from lantern.ui.wording.storage import file_problem

SITTING_OUT = 2.0
"""Seconds of a round in which Enter is more likely late for the last one than meant for this."""

_PAUSE = trc("very small button: pause the game", "Pause")
_FINISH = trc("button: to the end of the game", "Finish")
_UNRECORDED = Notice(tr("This game isn’t being recorded. The last screen will say why."))


class PlayView(View):
    title = trc("the game table", "Table")
    default_focus = TABLE
    shows_through = True

    def __init__(
        self,
        context: ViewContext,
        sounds: Sounds,
        seat: Seat,
        overlays: Overlays,
        *,
        settings: Action,
        leave: Action,
        finish: Action,
        complain: Callable[[str], None],
    ) -> None:
        super().__init__(context)
        self._sounds, self.seat, self._overlays = sounds, seat, overlays
        self._open_settings, self._leave = settings, leave
        self._finish, self._complain = finish, complain
        self.table = Table(self.window.now, self.navigator, overlays, self._select_roll)
        self._snapshot = seat.snapshot
        self._followed_at = self.window.now()
        self.rolls_begun = self._ticked = 0
        self._warned = self._hid_roll = False
        self.staging: Staging | None = None
        self._open_round(by_itself=seat.is_online)

    # Following the game

    def update(self, now: float) -> float | None:
        self._snapshot = self.seat.snapshot
        game, waited, self._followed_at = self._snapshot.game, now - self._followed_at, now
        paused = self.is_covered and not self.seat.is_online
        if self.seat.warning and not self._warned:
            self._warned = True
            self._complain(file_problem(self.seat.warning))
        if game.outcome is Outcome.ABORTED:
            self._finish()
            return None
        if len(game.rounds) > self.rolls_begun:
            self.rolls_begun, self._sealed, self._hid_roll = len(game.rounds), False, True
            self.table.picked = None
            self.staging = Staging(game.rounds[-1], now, self.settings.reduced_motion)
        elif self.staging and paused:
            self.staging.began += waited
        self._hid_roll &= self.is_covered
        if self._countdown(now).opens_round:
            self._open_round(by_itself=True)
        if self.staging:
            self.staging.sound(self._sounds, self._snapshot.me, now)
            if self.staging.moving(now) and not paused:
                return now + FRAME
        countdown = self._countdown(now)
        if (clock := countdown.clock) and clock.urgent and clock.seconds != self._ticked:
            self._ticked = clock.seconds
            if clock.seconds == WARNING or 0 < clock.seconds <= TICKING:
                self._sounds.play(Cue.TICK)
        return countdown.next_change

    def _countdown(self, now: float) -> Countdown:
        return Countdown(self._snapshot, now, self._sealed, self.staging is not None)

    def live_notice(self, now: float) -> Notice | None:
        if not self.seat.is_online:
            return None
        countdown, table = self._countdown(now), self._state(now)
        if countdown.notice and countdown.notice.urgent:
            return countdown.notice
        news = tr("The game goes on.")
        if self._hid_roll and table.rolled == self.rolls_begun:
            last = table.game.rounds[-1]
            roll, net = roll_heading(last.dice), signed(last.nets[table.me])
            # Translators: as in "Round 2: 1 · 3 · 4 makes 8, +30 for you."
            news = tr(
                "Round {number}: {roll}, {net} for you.", number=last.number, roll=roll, net=net
            )
        if table.clock:
            # Translators: a sentence, and then the clock, as "Confirm within 0:45".
            news = tr("{news} {clock}.", news=news, clock=table.clock.words)
        return Notice(news)

    @property
    def leave_warning(self) -> str | None:
        return parting(self.seat)

    def backgrounded(self) -> None:
        if self.seat.is_online:
            self.seat.leave(Reason.BACKGROUNDED)
        elif not self.is_covered:
            self._open_menu()

    # The player's actions

    @property
    def shortcuts(self) -> Sequence[Binding]:
        return () if self.staging or self._sealed else bind(SHORTCUTS, self)

    def undo(self) -> None:
        self.drafting.undo()

    def repeat(self) -> None:
        if self.drafting.earlier:
            self.drafting.change(self.drafting.earlier)

    def reset(self) -> None:
        self.drafting.change(Draft())

    def put(self, points: int) -> None:
        self.drafting.put(self.table.selection, points)

    def take_back(self) -> None:
        self.put(self.drafting.draft.on(self.table.selection.id) - STEP)

    def _open_round(self, *, by_itself: bool) -> None:
        drafts = (played.drafts[self._snapshot.me] for played in self._snapshot.game.rounds[::-1])
        earlier = next(filter(None, drafts), Draft())
        self.drafting = Drafting(earlier, partial(self._sounds.play, Cue.ALLOCATE))
        self.staging = None
        self._sealed, self.focus = False, self.default_focus
        self._opened_at, self._arming = self.window.now(), ARMING * by_itself
        self._sounds.play(Cue.OPEN)

    def _confirm(self) -> None:
        self._sealed = True
        self.seat.confirm(self.drafting.draft)

    def _skip(self, staging: Staging) -> None:
        if not staging.motion(self.window.now()).swept:
            self._sounds.stop()
        staging.skip()

    def _select_roll(self, number: int) -> None:
        self._overlays.round(lambda: self.table_state, number, False)

    def _open_menu(self) -> None:
        title, stay = tr("Paused"), STAY._replace(label=trc("button: end the pause", "Resume"))
        text: str = tr("Leaving ends this game with no result.")
        if self.seat.is_online:
            title, text, stay = (
                tr("Leave the game?"),
                self.leave_warning or tr("The game is over."),
                STAY,
            )
        settings = Choice("settings", tr("Settings"), self._open_settings, stays=True)
        choices = stay, settings, Choice("leave", LEAVE, self._leave)
        self.navigator.ask(Question(title, text, choices))

    # Drawing

    def _state(self, now: float) -> TableState:
        snapshot, game, countdown = self._snapshot, self._snapshot.game, self._countdown(now)
        if self.staging:
            table = self.staging.state(game, snapshot.me, now)
        else:
            states = tuple(
                SeatState(Mood.READY, trc("beside a player’s name", "confirmed"))
                if confirmed or (seat == snapshot.me and self._sealed)
                else SeatState(Mood.WAITING, trc("beside a player’s name", "choosing"))
                for seat, confirmed in enumerate(snapshot.confirmed)
            )
            rolled, dice = len(game.rounds), game.rounds[-1].dice if game.rounds else None
            draft, number = self.drafting.draft, snapshot.round
            table = TableState(
                game, snapshot.me, number, rolled, draft, game.points, states, dice, choosing=True
            )
        states = tuple(map(countdown.seat_state, range(len(table.states)), table.states))
        picked = self.table.picked if self.staging else None
        return replace(table, states=states, clock=countdown.clock, picked=picked)

    @property
    def table_state(self) -> TableState:
        return self._state(self.window.now())

    def draw(self, frame: Frame) -> None:
        presses = {Key.SPACE: "allocate", Key.ENTER: "next" if self.staging else "confirm"}
        frame.input.keys[Key.ESCAPE] = self._open_menu
        escape, muted = LEAVE if self.seat.is_online else _PAUSE, self.settings.muted
        table = self._state(frame.now)
        self.table.draw(frame, table, presses, self._draw_below, escape=escape, muted=muted)
        if table.choosing:
            announce_choosing(frame, table, self.drafting)
        announce_clock(frame, self._countdown(frame.now))
        frame.speech.announce(_UNRECORDED.text if self._warned else "")
        if self.staging and self.staging.moving(frame.now):
            frame.input.skip = partial(self._skip, self.staging)

    def _draw_below(self, frame: Frame, layout: Layout, table: TableState) -> None:
        notice = self._countdown(frame.now).notice or (_UNRECORDED if self._warned else None)
        if self.staging:
            draw_result(frame, layout.result, table, notice)
            self._draw_result_rail(frame, layout, table)
            return
        draw_preview(frame, layout.preview, self.table.selection, table, notice)
        armed_at = self._opened_at + (self._arming if table.draft else SITTING_OUT)
        confirming = Confirming(self._confirm, self._sealed, self._snapshot.can_confirm, armed_at)
        draw_rail(frame, layout.rail, table, self.drafting, self.table.selection, confirming)

    def _draw_result_rail(self, frame: Frame, layout: Layout, table: TableState) -> None:
        details, onward = draw_result_rail(frame, layout.result_rail)
        seen, inspect = table.result is not None, partial(self._select_roll, table.round)
        button(frame, "details", details, tr("Details"), inspect, enabled=seen)
        action: Action = partial(self._open_round, by_itself=False)
        label = tr("Next round")
        if table.round == ROUNDS:
            label = tr("Final ranks") if self.seat.is_online else _FINISH
            action = self._finish
        look = frame.theme.primary
        button(frame, "next", onward, label, action, hint=Key.ENTER, look=look, enabled=seen)


SHORTCUTS: Sequence[Shortcut[PlayView]] = (
    Shortcut(
        tr("Put 10 to 90, or 100, on the selection"),
        {str(n % 10): partial(PlayView.put, points=n * STEP) for n in range(1, 11)},
        [trc("key", "1 to 9, 0")],
    ),
    Shortcut(
        tr("Take {step} back from the selection", step=STEP),
        {"-": PlayView.take_back},
        [keys.MINUS],
    ),
    Shortcut(
        trc("button: empty the draft", "Reset"),
        dict.fromkeys(("BACKSPACE", "DELETE"), PlayView.reset),
        (keys.BACKSPACE, keys.DELETE),
    ),
    Shortcut(trc("button: take back the last change", "Undo"), {"Ctrl+Z": PlayView.undo}),
    Shortcut(trc("button: draft the last round’s choices again", "Repeat"), {"R": PlayView.repeat}),
)
