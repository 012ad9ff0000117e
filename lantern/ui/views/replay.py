"""The replay viewer: the same table, stepping through a transcript."""

from collections.abc import Sequence
from dataclasses import replace

from lantern.phrases import sentences, series, tr, trc, trn
from lantern.play.recorded_game import RecordedGame
from lantern.protocol.looks import Look
from lantern.rules.draft import Draft
from lantern.rules.scoring import ROUNDS
from lantern.transcript.checks import FailedRound
from lantern.transcript.compare import Comparison
from lantern.transcript.verify import cautions
from lantern.ui.drawing.controls import Action, Key
from lantern.ui.drawing.frame import Frame
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.shortcuts import Binding, Shortcut, bind
from lantern.ui.drawing.text import Line, Span, serif
from lantern.ui.drawing.viewport import LayoutKind
from lantern.ui.sound import Sounds
from lantern.ui.table.board import TABLE
from lantern.ui.table.caption import draw_caption
from lantern.ui.table.layout import Layout
from lantern.ui.table.result import draw_result
from lantern.ui.table.show import Show
from lantern.ui.table.state import Mood, SeatStatus, TableState
from lantern.ui.table.table import REPLAY, Corner, Overlays, Table
from lantern.ui.views.base import View, ViewContext
from lantern.ui.widgets.buttons import button
from lantern.ui.widgets.labels import Labels, split_row, width_for
from lantern.ui.wording import keys
from lantern.ui.wording.game import unbroken
from lantern.ui.wording.rulings import against_history
from lantern.ui.wording.verdicts import code_label, verdict_word

AUTOPLAY_PAUSE = 3.0
"""Seconds for which a result rests before the next round plays."""

_CLOSE = trc("very small button: close the replay", "Close")
_CHECKS = trc("very small button: how a round was verified", "Checks")
_RESULT = trc("very small button: how the game ended", "Result")
_BACK = trc("very small button: the replay’s round before", "Back")
_FORWARD = trc("very small button: the replay’s next round", "Forward")
_PLAY = trc("very small button: run the replay", "Play")
_PAUSE = trc("very small button: stop the replay", "Pause")
_LABELS: tuple[Labels, ...] = _CHECKS, _RESULT, _BACK, (_PLAY, _PAUSE), _FORWARD


class ReplayView(View):
    """Position 0 is the table before the first roll, with the verdict. Position n is round n.

    If a check failed, one more position shows that. After the last come the ranks.
    """

    title = REPLAY
    default_focus = TABLE

    def __init__(
        self,
        context: ViewContext,
        sounds: Sounds,
        recorded: RecordedGame,
        comparison: Comparison | None,
        overlays: Overlays,
        *,
        looks: Sequence[Look],
        summarise: Action,
    ) -> None:
        super().__init__(context)
        assert recorded.verdict.game
        self._sounds, self.game = sounds, recorded.verdict.game
        self._recorded, self._comparison = recorded, comparison
        self._last = len(self.game.rounds) + bool(recorded.failed)
        self._inspect, self._summarise = overlays.round, summarise
        self.table = Table(self.window.now, overlays, self._select_roll)
        self.seat, self._looks = recorded.me or 0, tuple(looks)
        self.position, self._reached_at = 0, 0.0
        self.show: Show | None = None
        self.playing = self._audible = False

    @property
    def _failed(self) -> FailedRound | None:
        """If that is what this position shows."""
        return self._recorded.failed if self.position > len(self.game.rounds) else None

    @property
    def _plays_on_at(self) -> float:
        return (self.show.ends if self.show else self._reached_at) + AUTOPLAY_PAUSE

    def _go_to(self, position: int, *, rolling: bool = False) -> None:
        self.playing = False
        if position > self._last:
            self._summarise()
            return
        self.position, self._reached_at = max(0, position), self.window.now()
        if 0 < position <= len(self.game.rounds):
            stills = self.settings.reduced_motion
            self.show = Show(self.game, position, None, self.window.now(), stills=stills)
            if not rolling:
                self.show.skip()
            self._audible = rolling
        else:
            self.show = None

    def _select_roll(self, number: int) -> None:
        if self.viewport.layout is LayoutKind.WIDE:
            self._go_to(number)
        else:
            self._open_round(min(self.position, len(self.game.rounds)), checks=False)

    def step_back(self) -> None:
        self._go_to(self.position - 1)

    def step_on(self) -> None:
        self._go_to(min(self.position + 1, self._last))

    def go_to_start(self) -> None:
        self._go_to(0)

    def go_to_end(self) -> None:
        self._go_to(self._last)

    @property
    def shortcuts(self) -> Sequence[Binding]:
        return bind(SHORTCUTS, self)

    def _forward(self) -> None:
        self._go_to(self.position + 1, rolling=True)

    def _toggle_autoplay(self) -> None:
        playing = not self.playing
        if playing:
            self._go_to(self.position % self._last + 1, rolling=True)
        self.playing = playing

    def _open_round(self, number: int, *, checks: bool) -> None:
        table = replace(self.table_state, rolled=len(self.game.rounds))
        self._inspect(lambda: table, number, checks)

    def _open_checks(self) -> None:
        self._open_round(self._failed.number if self._failed else self.position, checks=True)

    def update(self, now: float) -> float | None:
        self.playing &= not self.is_covered
        if self.playing and now >= self._plays_on_at:
            self._forward()
            self.playing = not self.is_covered
        if self.show and self._audible:
            self.show.play_sounds(self._sounds, self._state(now).shown, now)
        if self.show and self.show.is_running(now):
            return self.show.next_frame(now)
        return self._plays_on_at if self.playing else None

    def backgrounded(self) -> None:
        self.playing = False

    def _state(self, now: float) -> TableState:
        game = self.game
        if self.show:
            table = self.show.state(game, self.seat, now)
        else:
            statuses = (SeatStatus(Mood.LEVEL),) * len(game.players)
            number, rolled = (self._failed.number, len(game.rounds)) if self._failed else (1, 0)
            points = game.points_after(rolled)
            table = TableState(game, self.seat, number, rolled, Draft(), points, statuses, None)
        return replace(table, is_replay=True, looks=self._looks, picked=self.table.picked)

    @property
    def table_state(self) -> TableState:
        return self._state(self.window.now())

    def draw(self, frame: Frame) -> None:
        presses = {Key.SPACE: "autoplay", Key.ENTER: "forward"}
        table, navigator = self._state(frame.now), self.navigator
        muted = self.settings.muted
        corner = Corner(navigator.toggle_help, navigator.toggle_mute, muted, self.close, _CLOSE)
        self.table.draw(frame, table, corner, presses, self._fill_panel)
        if self.show and 0 < table.progress.fanfare < 1:  # It hides the buttons.
            frame.input.skip = self.show.skip

    def _fill_panel(self, frame: Frame, layout: Layout, table: TableState) -> None:
        is_rolling = table.revealed and not table.paid_out
        room = layout.caption if is_rolling else layout.result.union(layout.result_rail)
        message, places = _arrange(frame, room)
        if is_rolling:
            draw_caption(frame, message, table, None)
        elif self.show:
            draw_result(frame, message, table, None)
        else:
            self._draw_verdict(frame, message)
        last, position = self._last, self.position
        play = _PAUSE if self.playing else _PLAY
        buttons: tuple[tuple[str, str, str | Key, bool, Action], ...] = (
            ("checks", _CHECKS, "", position > 0, self._open_checks),
            ("summary", _RESULT, "", True, self._summarise),
            ("backward", _BACK, "", position > 0, self.step_back),
            ("autoplay", play, Key.SPACE, last > 0, self._toggle_autoplay),
            ("forward", _FORWARD, Key.ENTER, True, self._forward),
        )
        for (id_, label, hint, enabled, action), place in zip(buttons, places, strict=True):
            look = frame.theme.primary if id_ == "forward" else None
            opens = id_ in ("checks", "summary") or (id_ == "forward" and position == last)
            button(
                frame,
                id_,
                place,
                label,
                action,
                hint="" if frame.layout is LayoutKind.PORTRAIT else hint,
                look=look,
                enabled=enabled,
                advances=opens,
            )

    def _draw_verdict(self, frame: Frame, rect: Rect) -> None:
        theme, verdict, comparison = frame.theme, self._recorded.verdict, self._comparison
        title, sound = verdict_word(verdict), not verdict.exit_code
        full = [verdict.message]
        # Translators: "Result" is a button.
        brief = trn(
            "{n} of {rounds} rounds checks out. Result says more.",
            "{n} of {rounds} rounds check out. Result says more.",
            len(self.game.rounds),
            rounds=ROUNDS,
        )
        if failed := self._failed:
            title, full = tr("Round {number} fails a check", number=failed.number), [failed.failed]
            # Translators: "Checks" is a button, which shows the check that failed.
            brief = tr("Checks says which.")
        elif comparison:
            full = [against_history(comparison), *cautions(verdict)]
            if not comparison.all_agree:
                # Translators: this file differs from the player's own record of the same game.
                title, sound = tr("Unlike the copy in History"), False
                # Translators: "Result" is a button.
                brief = tr("Result has the ruling.")
        frame.speech.announce(series((title, sentences(*full))))
        heading = serif(title, theme.good if sound else theme.bad, 21)
        code = Span(f"   {unbroken(code_label(self.game))}", theme.quiet)
        texts = Span(sentences(*full), theme.text), Span(brief, theme.text)
        choices: list[list[Span | Line]] = [
            [line, text] for text in texts for line in ((heading, code), (heading,))
        ]
        frame.paragraphs(rect.inset(4, 0), *choices, gap=4)


SHORTCUTS: Sequence[Shortcut[ReplayView]] = (
    Shortcut(tr("Enter goes forward, and Space plays"), {}, (keys.ENTER, keys.SPACE)),
    Shortcut(
        tr("Back a round"),
        dict.fromkeys(("BACKSPACE", "DELETE", "PAGE_UP"), ReplayView.step_back),
        (keys.BACKSPACE, trc("key", "Page Up")),
    ),
    Shortcut(
        tr("On a round, with no show"), {"PAGE_DOWN": ReplayView.step_on}, [trc("key", "Page Down")]
    ),
    Shortcut(
        tr("To the start, or the end"),
        {"HOME": ReplayView.go_to_start, "END": ReplayView.go_to_end},
        (trc("key", "Home"), trc("key", "End")),
    ),
)


def _arrange(frame: Frame, below: Rect) -> tuple[Rect, list[Rect]]:
    """The room for a message, and five places for buttons."""
    if frame.layout is LayoutKind.PORTRAIT:
        buttons, message = below.cut_bottom(44, 5)
        return message, split_row(buttons, _LABELS, 4)
    if frame.layout is LayoutKind.WIDE:
        wanted = sum(width_for(labels, 0) + 6 for labels in _LABELS[2:])
        buttons, message = below.cut_right(max(250, wanted), 6)
        upper, lower = buttons.rows(2, 6)
        return message, [*split_row(upper, _LABELS[:2], 6), *split_row(lower, _LABELS[2:], 6)]
    buttons, message = below.cut_right(2 * max(width_for(each, 73) for each in _LABELS[:4]) + 4, 6)
    rest, forward = buttons.rows((2, 1), 4)
    return message, [*rest.grid(4, 2, 4), forward]
