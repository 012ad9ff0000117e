"""The end of a game: it follows the seat, runs the finale, and takes the player's next step."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from lantern.phrases import Text, tr, trc
from lantern.play import solo_record
from lantern.play.seat import Seat, looks_at
from lantern.play.solo_record import SoloRecord
from lantern.protocol.snapshot import Game, Outcome
from lantern.rules.draft import Draft
from lantern.rules.scoring import STARTING_POINTS
from lantern.ui.drawing.controls import Action, Key
from lantern.ui.drawing.frame import Frame, Notice
from lantern.ui.drawing.shortcuts import Binding
from lantern.ui.sound import Cue, Sounds
from lantern.ui.table.countdown import Countdown
from lantern.ui.table.reacting import Reacting
from lantern.ui.table.show import FRAME
from lantern.ui.table.state import TableState
from lantern.ui.views.base import View, ViewContext
from lantern.ui.views.final.layout import Rooms, Step, draw_notes, draw_steps, lay_out, notes_on
from lantern.ui.views.final.no_result import draw_no_result
from lantern.ui.views.final.result import draw_finale, draw_solo
from lantern.ui.views.final.reveal import Moment, Reveal
from lantern.ui.widgets.buttons import button
from lantern.ui.widgets.celebration import BURST
from lantern.ui.widgets.headline import draw_headline
from lantern.ui.widgets.pieces import use_looks
from lantern.ui.widgets.presses import ARMING
from lantern.ui.widgets.question import LEAVE, STAY, Choice, Question
from lantern.ui.widgets.ranking import Aside, Place, places_in
from lantern.ui.widgets.scroller import Scroller
from lantern.ui.widgets.story import Story, story_of
from lantern.ui.wording import finals, keys
from lantern.ui.wording.announcements import total
from lantern.ui.wording.endings import ending_text
from lantern.ui.wording.game import games_won
from lantern.ui.wording.solo import RECORD
from lantern.ui.wording.storage import file_problem

_AGAIN, _WATCH = trc("button: play another game", "New session"), tr("Watch replay")
_SKIP = trc("button: cut the finale short", "Skip")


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
        record: Callable[[SoloRecord], None],
        settings: Action,
        leave: Action,
        tell: Callable[[Text, Text], None],
        reacting: Reacting | None,
    ) -> None:
        super().__init__(context)
        self._sounds, self.seat = sounds, seat
        self._snapshot, self._table = seat.snapshot, seat.table
        self._again, self._watch, self._leave, self._tell = again, watch, leave, tell
        self._show_record, self._open_settings, self._reacting = record, settings, reacting
        self._record = None if seat.is_online else solo_record.look_up(self.window.wake)
        self._looks, self._scroller = looks_at(seat, self.settings), Scroller()
        self._story: Story | None = None
        self.reveal: Reveal | None = None
        self._without_this: SoloRecord | None = None
        self._updated_at, self._was_covered = self.window.now(), False
        self._best_at: float | None = None
        """When a new personal best was cheered."""
        self._played_abort = self._warned = self._seen = self._came_covered = False
        if self._table and self._table.why_no_rematch:
            self.default_focus = self.focus = "menu"

    @property
    def title(self) -> str:
        """It never names the winner, which is for the finale to do."""
        game = self._snapshot.game
        if finals.winners(game):
            return finals.FINAL_RANKS
        return finals.headlines(game, self._snapshot.me)[0]

    @property
    def summary(self) -> str:
        game, me = self._snapshot.game, self._snapshot.me
        if game.ending:
            return ending_text(game, me, self._snapshot.finding)
        return total(game, game.points[me], me, me) if game.ranks and not self._table else ""

    @property
    def table_state(self) -> TableState:
        game, me, rolled = self._snapshot.game, self._snapshot.me, len(self._snapshot.game.rounds)
        is_told = game.ending or (self.reveal and self.reveal.has_named_winner(self.window.now()))
        # With the last roll on it, a table keeps the ranks to itself.
        last = None if is_told or not rolled else game.rounds[-1]
        return TableState(game, me, rolled or 1, rolled, Draft(), game.points, (), None, last)

    @property
    def leave_warning(self) -> Text | None:
        return finals.parting(self.seat)

    @property
    def shortcuts(self) -> Sequence[Binding]:
        return reacting.shortcuts if (reacting := self._reactions(self.window.now())) else ()

    def _reactions(self, now: float) -> Reacting | None:
        """Only while every player is on screen. Before that, one could give the winner away."""
        game, reacting = self._snapshot.game, self._reacting
        is_told = not self.reveal.is_running(now) if self.reveal else game.ending and game.rounds
        return reacting if reacting and reacting.is_on and is_told else None

    def update(self, now: float) -> float | None:
        self._table = self.seat.table
        self._snapshot = self._table.snapshot if self._table else self.seat.snapshot
        game, waited, self._updated_at = self._snapshot.game, now - self._updated_at, now
        if (warning := self.seat.warning) and not self._warned:
            self._warned = True
            self._tell(tr("This game isn’t saved yet"), file_problem(warning))
        if game.ending and not self._played_abort:
            self._played_abort = True
            self._sounds.stop()
            self._sounds.play(Cue.ABORT)
        if self._best_at is None and self._is_personal_best:
            self._best_at = now
            self._sounds.play(Cue.BIG_WIN)
        self._came_covered |= self.is_covered and not self._seen
        if game.ranks and not self._story:
            self._begin_finale(game.ranks, now)
        elif self.reveal and self._was_covered and self.reveal.is_running(now - waited):
            self.reveal.began += waited
        self._was_covered = self.is_covered
        if self.reveal and not self.is_covered:
            self.reveal.play_sounds(self._sounds, now)
            if self.reveal.is_running(now):
                return self.reveal.next_frame(now)
        if 0 < self._best_burst(now) < 1:
            return now + FRAME
        return Countdown(self._snapshot, now).next_change

    def _begin_finale(self, ranks: Sequence[int], now: float) -> None:
        me, stills = self._snapshot.me, self.settings.reduced_motion
        self._story = story_of(self._snapshot.game, self._looks, me)
        if self._table:
            self.reveal = Reveal(ranks, me, len(self._story.cards), now, stills)

    def on_show_view(self) -> None:
        super().on_show_view()
        if self._came_covered and not self._seen:
            self.hold_keys()  # A second Esc was meant for what covered it.
        self._seen = True

    def live_notice(self, now: float) -> Notice | None:
        if self._seen:
            return None
        return Notice(tr("The game has ended. Go back to see how."), urgent=True)

    # Solo

    @property
    def _earlier(self) -> SoloRecord | None:
        """The record without this game. None online, and while History is being read."""
        if not (self._record and self._record.done()):
            return None
        if self._without_this is None:
            self._without_this = self._record.result().without(self._snapshot.game.session)
        return self._without_this

    @property
    def _is_personal_best(self) -> bool:
        """A game that gained nothing is no cause for cheering, however the others went."""
        game, best = self._snapshot.game, self._earlier and self._earlier.best
        return bool(game.ranks and best and game.points[0] > max(best, STARTING_POINTS))

    def _best_burst(self, now: float) -> float:
        """How far a new best's stars have flown. 0 if there is none."""
        if self._best_at is None:
            return 0
        return 1 if self.settings.reduced_motion else min(1, (now - self._best_at + FRAME) / BURST)

    # Drawing

    def draw(self, frame: Frame) -> None:
        use_looks(frame, self._looks)
        game, reveal = self._snapshot.game, self.reveal
        notes = notes_on(frame, game, self._table)
        rooms = lay_out(frame, notes)
        if reveal and reveal.is_running(frame.now):
            skip = frame.input.skip = partial(self._skip, reveal)
            frame.input.keys[Key.ESCAPE] = partial(self._skip_by_escape, reveal)
            corner = rooms.steps.cut_bottom(frame.viewport.target)[0].at_most(140, rooms.steps.h)
            button(frame, "skip", corner, _SKIP, skip)
        else:
            # A press that was meant to skip the finale's last moment must do no more.
            armed_at = reveal.ends + ARMING / 2 if reveal and not reveal.is_skipped else 0
            draw_steps(frame, rooms.steps, self._steps, armed_at, self._reactions(frame.now))
            if game.outcome is not Outcome.UNFINISHED and frame.now >= armed_at:
                frame.input.keys[Key.ESCAPE] = self._ask_to_leave
        self._draw_outcome(frame, rooms)
        if not frame.input.skip:
            draw_notes(frame, rooms.notes, notes)

    def _draw_outcome(self, frame: Frame, rooms: Rooms) -> None:
        game, me, story = self._snapshot.game, self._snapshot.me, self._story
        headlines, reacting = finals.headlines(game, me), self._reactions(frame.now)
        aside = reacting.draw_bubble if reacting else None
        if reacting:
            reacting.mention(frame)
        if story is None:
            draw_headline(frame, rooms.headline, headlines, cheered=False)
            places = places_in(game, self._looks, me)
            draw_no_result(frame, rooms.body, self._snapshot, self._table, places, aside)
        elif self.reveal:
            moment = self.reveal.moment(self._places, frame.now)
            self._draw_finale(frame, rooms, moment, story, aside)
        else:
            if burst := self._best_burst(frame.now):
                headlines = [tr("A new personal best!")]
                frame.speech.announce(headlines[0])
            draw_headline(frame, rooms.headline, headlines, cheered=bool(burst))
            draw_solo(frame, rooms.body, game, story, self._earlier, burst, self._scroller)

    def _draw_finale(
        self, frame: Frame, rooms: Rooms, moment: Moment, story: Story, aside: Aside | None
    ) -> None:
        game, me = self._snapshot.game, self._snapshot.me
        headlines = finals.headlines(game, me)
        if not moment.burst:
            headlines = finals.suspense(game, moment.contenders)
        draw_headline(frame, rooms.headline, headlines, cheered=bool(moment.burst))
        if moment.burst or moment.contenders:
            frame.speech.announce(headlines[0])
        draw_finale(frame, rooms.body, game, me, moment, story, self._scroller, aside)

    @property
    def _places(self) -> list[Place]:
        """Once the evening has had several games, each with its wins in place of its gain."""
        places = places_in(self._snapshot.game, self._looks, self._snapshot.me)
        if not self._table or self._table.tally.games < 2:
            return places
        wins = self._table.tally.wins
        return [
            place._replace(note=games_won(won) if (won := wins[place.person.key]) else "")
            for place in places
        ]

    # What the player asks for

    @property
    def _steps(self) -> list[Step]:
        game, path, table = self._snapshot.game, self.seat.transcript, self._table
        has_ended = game.outcome is not Outcome.UNFINISHED
        is_closed = bool(table and table.why_no_rematch)
        play = partial(self._again, game) if has_ended and not is_closed else None
        again = Step("again", _AGAIN, play, Key.ENTER)
        watch = Step("watch", _WATCH, partial(self._watch, path) if has_ended and path else None)
        leave = Step("menu", finals.MENU, self._ask_to_leave if has_ended else None, keys.ESCAPE)
        if table is None:
            earlier = self._earlier
            record = partial(self._show_record, earlier.including(game)) if earlier else None
            return [again, watch, Step("record", RECORD, record), leave]
        settings = Step("settings", tr("Settings"), self._open_settings if has_ended else None)
        if not table.tally.games:
            return [again, watch, settings, leave]
        if is_closed:
            return [leave._replace(label=tr("See the evening"), hint=Key.ENTER), watch, settings]
        label = LEAVE if self._snapshot.me else trc("button: close the table", "End the evening")
        return [again, watch, settings, leave._replace(label=label)]

    def _skip(self, reveal: Reveal) -> None:
        if not reveal.has_named_winner(self.window.now()):
            self._sounds.stop()
        reveal.skip()

    def _skip_by_escape(self, reveal: Reveal) -> None:
        """A second Esc would leave the table."""
        self._skip(reveal)
        self._guard.skipped(Key.ESCAPE, self.window.now())

    def _ask_to_leave(self) -> None:
        if self.leave_warning:
            choices = STAY, Choice("leave", LEAVE, self._leave)
            self.navigator.ask(Question(tr("Leave the table?"), self.leave_warning, choices))
        else:
            self._leave()
