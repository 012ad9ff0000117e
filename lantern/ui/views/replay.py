"""The replay viewer: the same table, stepping through a transcript."""

from collections.abc import Sequence
from dataclasses import replace

from lantern.phrases import sentences, series, tr, trc, trn
from lantern.play.recorded_game import RecordedGame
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
from lantern.ui.table.layout import Layout
from lantern.ui.table.picker import TABLE
from lantern.ui.table.result import draw_result
from lantern.ui.table.staging import FRAME, Staging
from lantern.ui.table.state import Mood, SeatState, TableState
from lantern.ui.table.table import REPLAY, Overlays, Table
from lantern.ui.views.base import View, ViewContext
from lantern.ui.widgets.buttons import button
from lantern.ui.widgets.labels import Labels, split_row, width_for
from lantern.ui.wording import keys
from lantern.ui.wording.game import unbroken
from lantern.ui.wording.rulings import against_history
from lantern.ui.wording.verdicts import code_label, standing

AUTOPLAY_SECONDS = 7.0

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
        summarise: Action,
    ) -> None:
        super().__init__(context)
        assert recorded.verdict.game
        self._sounds, self.game = sounds, recorded.verdict.game
        self._recorded, self._comparison = recorded, comparison
        self._last = len(self.game.rounds) + bool(recorded.failed)
        self._inspect, self._summarise = overlays.round, summarise
        self.table = Table(self.window.now, self.navigator, overlays, self._select_roll)
        self.seat = recorded.me or 0
        self.position, self._reached_at = 0, 0.0
        self.staging: Staging | None = None
        self.playing = self._audible = False

    @property
    def _failed(self) -> FailedRound | None:
        """If that is what this position shows."""
        return self._recorded.failed if self.position > len(self.game.rounds) else None

    def _go_to(self, position: int, *, rolling: bool = False) -> None:
        self.playing = False
        if position > self._last:
            self._summarise()
            return
        self.position, self._reached_at = max(0, position), self.window.now()
        if 0 < position <= len(self.game.rounds):
            still = not rolling or self.settings.reduced_motion
            self.staging = Staging(self.game.rounds[position - 1], self.window.now(), skipped=still)
            self._audible = rolling
        else:
            self.staging = None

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
        if self.playing and now >= self._reached_at + AUTOPLAY_SECONDS:
            self._forward()
            self.playing = not self.is_covered
        if self.staging and self._audible:
            self.staging.sound(self._sounds, self._state(now).shown, now)
        if self.staging and self.staging.moving(now):
            return now + FRAME
        return self._reached_at + AUTOPLAY_SECONDS if self.playing else None

    def backgrounded(self) -> None:
        self.playing = False

    def _state(self, now: float) -> TableState:
        game = self.game
        if self.staging:
            table = self.staging.state(game, self.seat, now)
        else:
            states = (SeatState(Mood.LEVEL, ""),) * len(game.players)
            number, rolled = (self._failed.number, len(game.rounds)) if self._failed else (1, 0)
            points = game.points_after(rolled)
            table = TableState(game, self.seat, number, rolled, Draft(), points, states, None)
        return replace(table, is_replay=True, picked=self.table.picked)

    @property
    def table_state(self) -> TableState:
        return self._state(self.window.now())

    def draw(self, frame: Frame) -> None:
        presses = {Key.SPACE: "autoplay", Key.ENTER: "forward"}
        frame.input.keys[Key.ESCAPE] = self.close
        table, muted = self._state(frame.now), self.settings.muted
        self.table.draw(frame, table, presses, self._draw_below, escape=_CLOSE, muted=muted)

    def _draw_below(self, frame: Frame, layout: Layout, table: TableState) -> None:
        message, places = _arrange(frame, layout)
        if self.staging:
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
        frame.surface(rect, theme.panel, 12)
        title, sound = standing(verdict), not verdict.exit_code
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
        frame.paragraphs(rect.inset(14, 3), *choices, gap=4)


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


def _arrange(frame: Frame, layout: Layout) -> tuple[Rect, list[Rect]]:
    """The message panel, and five places for buttons."""
    below = layout.preview.union(layout.rail)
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
