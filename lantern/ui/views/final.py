"""The end of a game: the winner and the ranks, or who ended it and why."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from lantern.phrases import figure, sentences, tr, trc, trn
from lantern.play import solo_record
from lantern.play.seat import Seat
from lantern.protocol.charter import full_code
from lantern.protocol.snapshot import Game, Outcome
from lantern.rules.draft import Draft
from lantern.rules.scoring import ROUNDS
from lantern.ui.drawing.controls import Action, Key
from lantern.ui.drawing.frame import CENTRE, Frame, Note
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.marks import LANTERN_ASPECT, Dice, Icon, Symbol
from lantern.ui.drawing.text import Span, serif, strong
from lantern.ui.drawing.theme import faded
from lantern.ui.drawing.viewport import Form
from lantern.ui.sound import Cue, Sounds
from lantern.ui.table.countdown import Countdown
from lantern.ui.table.staging import FRAME
from lantern.ui.table.state import TableState
from lantern.ui.views.base import View
from lantern.ui.views.shell import Shell
from lantern.ui.widgets.banner import unrolled
from lantern.ui.widgets.buttons import button
from lantern.ui.widgets.celebration import draw_stars
from lantern.ui.widgets.chart import draw_chart
from lantern.ui.widgets.figures import draw_figures
from lantern.ui.widgets.page import sheet, spacing
from lantern.ui.widgets.question import LEAVE, STAY, Choice, Question
from lantern.ui.widgets.ranking import draw_ranking
from lantern.ui.wording import keys
from lantern.ui.wording.announcements import standings
from lantern.ui.wording.endings import ending_text, quiet_text
from lantern.ui.wording.finals import CASUAL, evening_news, headlines, parting, winners
from lantern.ui.wording.storage import file_problem

_BURST = 1.4
"""Seconds for which the winner's stars fly."""


class FinalView(View):
    home = "again"

    def __init__(
        self,
        shell: Shell,
        sounds: Sounds,
        seat: Seat,
        *,
        again: Callable[[Game], None],
        watch: Callable[[Path], None],
        leave: Action,
        tell: Callable[[str, str], None],
    ) -> None:
        super().__init__(shell)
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
        return standings(game, game.points, me) if game.ranks else ""

    @property
    def shown_game(self) -> TableState:
        game, rolled = self._snapshot.game, len(self._snapshot.game.rounds)
        return TableState(
            game, self._snapshot.me, rolled or 1, rolled, Draft(), game.points, (), None
        )

    @property
    def parting(self) -> str | None:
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

    def follow(self, now: float) -> float | None:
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

    def live_note(self, now: float) -> Note | None:
        if self._seen:
            return None
        return Note(tr("The game has ended. Go back to see how."), urgent=True)

    def _burst(self, now: float) -> float:
        if self._cheered_at is None or self.settings.reduced_motion:
            return 1
        return min(1, (now - self._cheered_at) / _BURST)

    def _ask_to_leave(self) -> None:
        if self.parting:
            choices = STAY, Choice("leave", LEAVE, self._leave)
            self.navigation.ask(Question(tr("Leave the table?"), self.parting, choices))
        else:
            self._leave()

    def draw(self, frame: Frame) -> None:
        theme, game, gap = frame.theme, self._snapshot.game, spacing(frame)
        wide, room = frame.form is Form.WIDE, frame.rect.inset(4).at_most(700, 760)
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
        self._draw_title(frame, title)
        actions, body = body.cut_bottom(
            {Form.WIDE: 56, Form.LANDSCAPE: 42}.get(frame.form, 100), gap
        )
        notes = self._notes(frame, game)
        foot, body = body.cut_bottom(19 * len(notes), gap)
        for place, choices in zip(foot.rows(len(notes)), notes, strict=True):
            frame.text(place, *choices, align=CENTRE)
        if game.ranks:
            self._draw_ranks(frame, body, game, charted)
        else:
            self._draw_ending(frame, body, game)
        self._draw_actions(frame, actions, game)

    def _draw_title(self, frame: Frame, rect: Rect) -> None:
        theme, ink = frame.theme, frame.theme.text
        frame.mute_sign = rect.cut_right(24)[0]
        sizes = (40, 30) if frame.form is Form.WIDE else (27, 21)
        if self._cheered_at is not None:
            frame.mute_sign, ink = frame.mute_sign.moved(0, rect.h), theme.prize.ink
            frame.glow(rect, faded(theme.gold, 0.6), 14, 14)
            frame.surface(rect, theme.prize, 12)
            for end in (rect.cut_left(rect.h)[0], rect.cut_right(rect.h)[0]):
                frame.marks.append(Icon(end.inset(rect.h * 0.22), Symbol.CROWN, ink))
        choices = (serif(words, ink, size) for words in self._headlines for size in sizes)
        frame.text(rect.inset(rect.h * 0.85, 0), *choices, align=CENTRE)

    def _draw_lantern(self, frame: Frame, rect: Rect, game: Game) -> None:
        place = rect.fitted(LANTERN_ASPECT)
        if not game.ranks:
            frame.marks.append(unrolled(place))
            return
        frame.marks.append(Dice(place, game.rounds[-1].dice))
        if self._cheered_at is not None:
            draw_stars(frame, place, 36, self._burst(frame.now))

    def _draw_ranks(self, frame: Frame, rect: Rect, game: Game, charted: bool) -> None:
        row = 50 if frame.form is Form.WIDE else 34
        height = len(game.players) * row if self._record is None else 52
        if not charted and rect.h - height > 110:
            chart, rect = rect.cut_top(rect.h - height - 8, 8)
            draw_chart(frame, chart.inset(6, 0), game, self._snapshot.me)
        if self._record is None:
            evening = self.seat.evening
            wins = [evening.wins(player.key) for player in game.players]
            draw_ranking(frame, rect, game, self._snapshot.me, wins if evening.games else None)
            return
        figures: list[tuple[str, str]] = [
            (figure(game.points[0]), trc("under final points", "this game"))
        ]
        if self._record.done() and (record := self._record.result()).games:
            ahead = trc("a count of games", "{some} of {all}", some=record.ahead, all=record.games)
            figures += [
                (figure(record.best or 0), trc("under final points", "your best")),
                (figure(record.average or 0), trc("under final points", "average")),
                # Translators: games that ended with more points than they began. Keep it short.
                (ahead, trc("under a count of games", "finished up")),
            ]
        draw_figures(frame, rect, figures, 26 if frame.form is Form.WIDE else 16, CENTRE)

    def _draw_ending(self, frame: Frame, rect: Rect, game: Game) -> None:
        theme, snapshot = frame.theme, self._snapshot
        if rect.h > 250:
            lantern, rect = rect.cut_top(min(rect.h * 0.5, rect.h - 170))
            self._draw_lantern(frame, lantern, game)
        why = quiet_text(snapshot, frame.now) or tr("Every seat must sign the same points.")
        after = []
        if game.ending:
            why = ending_text(game, snapshot.me, snapshot.finding)
            rolled = trn(
                "{n} of {rounds} rounds was rolled.",
                "{n} of {rounds} rounds were rolled.",
                len(game.rounds),
                rounds=ROUNDS,
            )
            after = [Span(sentences(tr("There are no ranks and no winner."), rolled), theme.quiet)]
        choices = ([Span(why, theme.text, size), *after] for size in (20, 16, 14))
        frame.paragraphs(rect.inset(10, 0), *choices, align=CENTRE, gap=10)

    def _notes(self, frame: Frame, game: Game) -> list[list[Span]]:
        """Each line under the result, as its wordings from the longest."""
        theme, evening, me = frame.theme, self.seat.evening, self._snapshot.me
        keen = [
            s for s, player in enumerate(game.players) if player.key in evening.again and s != me
        ]
        news = evening_news(game, evening.games, keen)
        if game.outcome is not Outcome.UNFINISHED and not self.seat.can_play_again:
            news = [tr("The host has gone, so this table is closed.")]
        frame.announce(news[0] if keen or not self.seat.can_play_again else "")
        code = full_code(game.session) if game.session else ""
        lines = (
            [strong(words, theme.good if keen else theme.text) for words in news],
            [Span(code and tr("Session code  {code}", code=code), theme.quiet)],
            [Span(CASUAL if game.ranks else "", theme.quiet)],
        )
        return list(lines[not self.seat.is_online :])

    def _draw_actions(self, frame: Frame, rect: Rect, game: Game) -> None:
        ended, path = game.outcome is not Outcome.UNFINISHED, self.seat.transcript
        if frame.form is Form.PORTRAIT:
            again, row = rect.rows(2, 6)
            watch, menu = row.columns(2, 6)
        else:
            again, watch, menu = rect.columns((4, 3, 3), 8)
        another, possible = partial(self._again, game), ended and self.seat.can_play_again
        look = frame.theme.primary
        button(
            frame,
            "again",
            again,
            trc("button: play another game", "New session"),
            another,
            hint=Key.ENTER,
            look=look,
            enabled=possible,
        )
        replay = partial(self._watch, path or Path())
        button(frame, "watch", watch, tr("Watch replay"), replay, enabled=ended and bool(path))
        button(
            frame,
            "menu",
            menu,
            trc("button: to the first screen", "Menu"),
            self._ask_to_leave,
            hint=keys.ESCAPE,
            enabled=ended,
        )
        if ended:
            frame.shortcuts[Key.ESCAPE] = self._ask_to_leave
