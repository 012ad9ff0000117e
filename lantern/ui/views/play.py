"""The table during a game: drafting, confirming, and the show of each roll."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from lantern.phrases import Text, tr, trc
from lantern.play.practice import Practice
from lantern.play.seat import Seat, looks_at
from lantern.protocol.snapshot import Outcome, Reason
from lantern.rules.draft import Draft
from lantern.rules.scoring import ROUNDS
from lantern.ui.drawing.controls import Action, Key
from lantern.ui.drawing.frame import Coming, Frame, Notice
from lantern.ui.drawing.shortcuts import Binding, bind
from lantern.ui.drawing.viewport import LayoutKind
from lantern.ui.sound import Cue, Sounds
from lantern.ui.table import preparing
from lantern.ui.table.board import TABLE
from lantern.ui.table.caption import draw_caption
from lantern.ui.table.commentary import announce_choosing, announce_clock
from lantern.ui.table.countdown import TICKING, WARNING, Countdown
from lantern.ui.table.drafting import SHORTCUTS, Drafting
from lantern.ui.table.layout import Layout
from lantern.ui.table.preview import draw_preview
from lantern.ui.table.rail import Confirming, arrange_after_roll, draw_chips, draw_rail
from lantern.ui.table.reacting import Reacting
from lantern.ui.table.result import draw_result
from lantern.ui.table.selection import Selection
from lantern.ui.table.show import Show
from lantern.ui.table.state import CONFIRMED, Mood, SeatStatus, TableState
from lantern.ui.table.table import PRACTICE, Corner, Overlays, Table
from lantern.ui.views.base import View, ViewContext
from lantern.ui.widgets.buttons import button
from lantern.ui.widgets.presses import ARMING
from lantern.ui.widgets.question import BACK, LEAVE, STAY, Choice, Question
from lantern.ui.wording.finals import parting
from lantern.ui.wording.game import roll_heading, signed
from lantern.ui.wording.storage import file_problem

SITTING_OUT = 2.0
"""Seconds of a round in which Enter is more likely late for the last one than meant for this."""

_PAUSE = trc("very small button: pause the game", "Pause")
_MENU = trc("very small button: opens Settings and Leave", "Menu")
_FINISH = trc("button: to the end of the game", "Finish")
_CHOOSING = SeatStatus(Mood.WAITING, (trc("beside a player’s name", "choosing"),))
_PRACTISING = SeatStatus(
    Mood.LEVEL, (trc("beside the points of a practice game", "counts for nothing"),)
)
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
        best: Callable[[], int | None] = lambda: None,
        reacting: Reacting | None = None,
    ) -> None:
        """`best` gives the personal best in solo, once that is known."""
        super().__init__(context)
        self._sounds, self.seat, self._overlays = sounds, seat, overlays
        self._open_settings, self._leave = settings, leave
        self._finish, self._complain = finish, complain
        selection, on_chips = Selection(self._move_on), partial(sounds.play, Cue.ALLOCATE)
        self.drafting, self._best = Drafting(selection, self._move_on, on_chips), best
        self.table = Table(self.window.now, overlays, self._select_roll, self.drafting, reacting)
        self._reacting, self._menu_label = reacting, _MENU if seat.is_online else _PAUSE
        self._snapshot = seat.snapshot
        self._updated_at = self.window.now()
        self.rolls_begun = self._ticked = 0
        self._warned = self._hid_roll = False
        self.show: Show | None = None
        """The last roll's, running or at rest, until the next round opens."""
        self._open_round(by_itself=seat.is_online)

    # Following the game

    def update(self, now: float) -> float | None:
        self._snapshot = self.seat.snapshot
        game, waited, self._updated_at = self._snapshot.game, now - self._updated_at, now
        paused = self.is_covered and not self.seat.is_online
        if self.seat.warning and not self._warned:
            self._warned = True
            self._complain(file_problem(self.seat.warning))
        if game.outcome is Outcome.ABORTED:
            self._finish()
            return None
        if len(game.rounds) > self.rolls_begun:
            self._begin_show(now)
        elif self.show and paused:
            self.show.began += waited
        self._hid_roll &= self.is_covered
        if self._reacting:
            self._reacting.update()
        if self._countdown(now).opens_round:
            self._open_round(by_itself=True)
        if self.show:
            self.show.play_sounds(self._sounds, self._snapshot.me, now)
            if self.show.is_running(now) and not paused:
                return self.show.next_frame(now)
        countdown = self._countdown(now)
        if (clock := countdown.clock) and clock.urgent and clock.seconds != self._ticked:
            self._ticked = clock.seconds
            if clock.seconds == WARNING or 0 < clock.seconds <= TICKING:
                self._sounds.play(Cue.TICK)
        return countdown.next_change

    def _begin_show(self, now: float) -> None:
        game, stills = self._snapshot.game, self.settings.reduced_motion
        self.rolls_begun, self._hid_roll = len(game.rounds), True
        self.table.picked, self.drafting.is_open = None, False
        self.show = Show(game, len(game.rounds), self._snapshot.me, now, stills=stills)

    @property
    def _has_confirmed(self) -> bool:
        """Known here before the network thread has heard of it."""
        return not self.drafting.is_open and self.show is None

    def _countdown(self, now: float) -> Countdown:
        return Countdown(self._snapshot, now, self._has_confirmed, self.show is not None)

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
    def leave_warning(self) -> Text | None:
        return parting(self.seat)

    def backgrounded(self) -> None:
        if self.seat.is_online:
            self.seat.leave(Reason.BACKGROUNDED)
        elif not self.is_covered:
            self._open_menu()

    # The player's actions

    @property
    def shortcuts(self) -> Sequence[Binding]:
        return *bind(SHORTCUTS, self.drafting), *(
            self._reacting.shortcuts if self._reacting else ()
        )

    def _open_round(self, *, by_itself: bool) -> None:
        drafts = (played.drafts[self._snapshot.me] for played in self._snapshot.game.rounds[::-1])
        self.drafting.begin_round(next(filter(None, drafts), Draft()))
        self.show, self.focus = None, self.default_focus
        self._opened_at, self._arming = self.window.now(), ARMING * by_itself
        self._sounds.play(Cue.OPEN)

    def _move_on(self) -> bool:
        """From a result at rest to the next round, if any. Says whether a draft is open."""
        show, focus = self.show, self.focus
        if show and not show.is_running(self.window.now()) and self.rolls_begun < ROUNDS:
            self._open_round(by_itself=False)
            if focus == "dropdown":  # Its arrows and typing go on.
                self.focus = focus
        return self.drafting.is_open

    def _confirm(self) -> None:
        self.drafting.is_open = False
        self.seat.confirm(self.drafting.draft)

    def _skip(self, show: Show) -> None:
        if show.progress(self.window.now()).payout < 1:
            self._sounds.stop()
        show.skip()

    def _select_roll(self, number: int) -> None:
        self._overlays.round(lambda: self.table_state, number, False)

    def _open_menu(self) -> None:
        title, stay = tr("Paused"), STAY._replace(label=trc("button: end the pause", "Resume"))
        text: Text = tr("Leaving ends this game with no result.")
        if self.seat.is_online:
            title, stay = _MENU, STAY
            text = tr("Leaving ends the game for everyone, with no result.")
            if (table := self.seat.table) and table.has_ended:
                text = (
                    tr("Leaving closes the table for everyone.")
                    if self.leave_warning
                    else tr("The game is over.")
                )
        settings = Choice("settings", tr("Settings"), self._open_settings, stays=True)
        choices = stay, settings, Choice("leave", LEAVE, self._leave)
        self.navigator.ask(Question(title, text, choices))

    # Drawing

    def _state(self, now: float) -> TableState:
        snapshot, game, countdown = self._snapshot, self._snapshot.game, self._countdown(now)
        if self.show:
            table = replace(self.show.state(game, snapshot.me, now), picked=self.table.picked)
        else:
            statuses = tuple(
                CONFIRMED
                if confirmed or (seat == snapshot.me and self._has_confirmed)
                else _CHOOSING
                for seat, confirmed in enumerate(snapshot.confirmed)
            )
            rolled, dice = len(game.rounds), game.rounds[-1].dice if game.rounds else None
            table = TableState(
                *(game, snapshot.me, snapshot.round, rolled, self.drafting.draft, game.points),
                statuses if self.seat.is_online else (SeatStatus(Mood.LEVEL),),
                dice,
                choosing=True,
            )
        statuses = tuple(map(countdown.seat_status, range(len(table.statuses)), table.statuses))
        looks, best = looks_at(self.seat, self.settings), self._best()
        return replace(table, statuses=statuses, clock=countdown.clock, best=best, looks=looks)

    @property
    def table_state(self) -> TableState:
        return self._state(self.window.now())

    def draw(self, frame: Frame) -> None:
        table, navigator = self._state(frame.now), self.navigator
        presses = {Key.ENTER: "next" if self.show else "confirm"}
        if self.show or self.drafting.selection.is_picked or self._has_confirmed:
            presses[Key.SPACE] = "allocate"
        corner = Corner(
            *(navigator.toggle_help, navigator.toggle_mute, self.settings.muted),
            *(self._open_menu, self._menu_label),
        )
        self.table.draw(frame, table, corner, presses, self._fill_panel)
        if table.choosing:
            announce_choosing(frame, table, self.drafting)
        announce_clock(frame, self._countdown(frame.now))
        frame.speech.announce(_UNRECORDED.text if self._warned else "")
        if self.show and self.show.is_running(frame.now):
            frame.input.skip = partial(self._skip, self.show)
        elif self._reacting and not ((notice := self._notice(frame.now)) and notice.urgent):
            self._reacting.mention(frame)

    def _notice(self, now: float) -> Notice | None:
        return self._countdown(now).notice or (_UNRECORDED if self._warned else None)

    def _fill_panel(self, frame: Frame, layout: Layout, table: TableState) -> None:
        notice = self._notice(frame.now)
        if table.paid_out:
            draw_result(frame, layout.result, table, notice)
            if table.progress.summary > 0.7:
                self._draw_rail_after_roll(frame, layout, table)
        elif table.revealed:
            draw_caption(frame, layout.caption, table, notice)
            later = partial(self._notice, self._snapshot.result_until or frame.now)
            if table.progress.first_die > 0.1:
                frame.coming = Coming(table.revealed, preparing.rest_of_show(layout, table, later))
        else:
            drafting = self.drafting
            draw_preview(
                frame, layout, table, drafting.selection.prediction, drafting.in_hand, notice
            )
            frame.coming = Coming("previews", preparing.previews(layout, table))
            armed_at = self._opened_at + (self._arming if table.draft else SITTING_OUT)
            confirming = Confirming(self._confirm, self._snapshot.can_confirm, armed_at)
            draw_rail(frame, layout, table, drafting, confirming)

    def _draw_rail_after_roll(self, frame: Frame, layout: Layout, table: TableState) -> None:
        chips, details, onward = arrange_after_roll(frame, layout.result_rail)
        action: Action = partial(self._open_round, by_itself=False)
        label = tr("Next round")
        if table.round == ROUNDS:
            action, label = self._finish, tr("Final ranks") if self.seat.is_online else _FINISH
            if frame.layout is LayoutKind.PORTRAIT:
                details, onward = layout.result_rail.columns((1, 2), 4)
            else:
                details = details.union(chips)
        button(frame, "details", details, tr("Details"), partial(self._select_roll, table.round))
        button(frame, "next", onward, label, action, hint=Key.ENTER, look=frame.theme.primary)
        if table.round < ROUNDS:
            draw_chips(frame, chips, layout, table, self.drafting, enabled=True)


class PracticeView(PlayView):
    """A board to try over the lobby, which goes on beneath and replaces it when the game starts."""

    title = PRACTICE
    summary = tr("This counts for nothing, and gives way when the game starts.")

    def __init__(
        self,
        context: ViewContext,
        sounds: Sounds,
        overlays: Overlays,
        news: Callable[[], Text | None],
    ) -> None:
        """`news` gives any reason to go back."""
        seat, close = Practice(), self.close
        super().__init__(
            context,
            sounds,
            seat,
            overlays,
            settings=close,
            leave=close,
            finish=close,
            complain=lambda _: None,
        )
        self._news, self._menu_label = news, BACK

    def backgrounded(self) -> None:
        """There is nothing to pause."""

    def _open_menu(self) -> None:
        self.close()

    def _notice(self, now: float) -> Notice | None:
        news = self._news()
        return Notice(news) if news else None

    def _state(self, now: float) -> TableState:
        table = replace(super()._state(now), is_practice=True)
        return replace(table, statuses=(_PRACTISING,)) if table.choosing else table

    def draw(self, frame: Frame) -> None:
        super().draw(frame)
        frame.speech.mention(self._news() or "")
