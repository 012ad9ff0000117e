"""One earlier roll: its winners, every seat's breakdown, and how it was checked."""

from collections.abc import Callable, Iterator
from functools import partial

from lantern.phrases import sentences, tr, trc
from lantern.protocol.labels import seat_label
from lantern.protocol.snapshot import Game, Round
from lantern.rules import chances
from lantern.rules.predictions import BY_ID
from lantern.rules.scoring import ROUNDS, lines
from lantern.transcript.checks import FailedRound, dice_story, round_checks
from lantern.ui import language
from lantern.ui.drawing.controls import Key
from lantern.ui.drawing.emphasis import emphasised
from lantern.ui.drawing.frame import CENTRE, Frame
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.marks import Symbol
from lantern.ui.drawing.text import Span, bold, serif, strong
from lantern.ui.drawing.viewport import LayoutKind
from lantern.ui.table.state import TableState
from lantern.ui.views.base import View, ViewContext
from lantern.ui.widgets.buttons import icon_button, option
from lantern.ui.widgets.document import (
    Block,
    body_size,
    draw_document,
    heading,
    paragraph,
    table_row,
)
from lantern.ui.widgets.fitting import document_page_size
from lantern.ui.widgets.labels import split_row
from lantern.ui.widgets.page import page, spacing
from lantern.ui.widgets.pieces import YOU, faces, use_looks
from lantern.ui.widgets.scroller import Scroller
from lantern.ui.wording import announcements
from lantern.ui.wording.game import roll_heading, signed, unbroken, winner_names
from lantern.ui.wording.odds import points_on, prospects
from lantern.ui.wording.rounds import why

_CHOICES = trc("tab: what each player allocated", "Choices")
_CHECKS = trc("tab: how a round was verified", "Checks")


def _choices(frame: Frame, table: TableState, result: Round) -> Iterator[Block]:
    """The player's own seat comes first."""
    theme, size, game = frame.theme, body_size(frame), table.game
    winners = winner_names(result)
    pays = strong(tr("This roll pays: {winners}.", winners=winners), theme.text, size)
    yield paragraph(frame, *emphasised(pays, Span(winners, theme.text, size)))
    leads = chances.ways_to_lead(game.points_after(result.number - 1), result.drafts)
    for seat in sorted(range(len(result.drafts)), key=lambda seat: seat != table.you):
        draft, net = result.drafts[seat], result.nets[seat]
        # Translators: a player's points after the round, as in "Ana   +30   now 1,030".
        now = tr("now {points}", points=result.points[seat])
        if table.awaits_finale and result.number == ROUNDS and seat != table.you:
            now = tr("now {points}", points="?")
        name = YOU if seat == table.you else seat_label(game.players, seat)
        title = paragraph(
            frame,
            bold(name, theme.seats[seat], size + 1),
            bold(f"   {language.read(signed(net))}", theme.net(net), size + 1),
            Span(f"   {unbroken(now)}", theme.quiet, size),
        )
        spoken = sentences(announcements.net(game, result, seat, table.you), now)
        yield title._replace(space_before=12, spoken=spoken)
        if not draft:
            yield paragraph(frame, tr("Sat this round out."))._replace(space_before=0)
        for id_, gain in sorted(lines(draft, result.dice).items(), key=lambda line: -line[1]):
            yield table_row(
                (32, 18, 50) if frame.layout is LayoutKind.PORTRAIT else (28, 11, 61),
                Span(points_on(BY_ID[id_], draft.on(id_)), theme.text, size),
                strong(signed(gain), theme.net(gain), size),
                Span(why(BY_ID[id_], result.dice), theme.quiet, size),
            )._replace(space_before=1)
        before = prospects(draft, leads[seat] if len(leads) > 1 else None)
        yield paragraph(frame, Span(before, theme.quiet))._replace(space_before=2)


def _checks(frame: Frame, game: Game, number: int, failed: FailedRound | None) -> Iterator[Block]:
    theme, size, rolled = frame.theme, body_size(frame), number <= len(game.rounds)
    if failed and failed.number == number:
        yield paragraph(frame, bold("× ", theme.bad, size), strong(failed.failed, theme.bad, size))
    for check in failed.passed if failed and not rolled else round_checks(game, number):
        yield paragraph(frame, bold("✓", theme.good, size), " ", check)
    if rolled:
        yield heading(frame, tr("How the dice were made"))
        yield from (paragraph(frame, line) for line in dice_story(game.rounds[number - 1]))


def _page_size(frame: Frame, table: TableState, shown: list[Block]) -> tuple[float, float]:
    """That of the longest round, so that the arrows stay under the pointer."""
    button_rows = 1 + (frame.rect.w < 680)
    size = document_page_size(frame, shown, button_rows)
    for result in table.game.rounds[: table.rolled]:
        if size[1] < frame.rect.h:  # Once it fills the window, the rest needn't be worded.
            blocks = list(_choices(frame, table, result))
            size = max(size, document_page_size(frame, blocks, button_rows))
    return size


class RoundView(View):
    default_focus = "back"

    def __init__(
        self,
        context: ViewContext,
        table: Callable[[], TableState],
        number: int,
        checks: bool,
        failed: FailedRound | None = None,
    ) -> None:
        super().__init__(context)
        self._state, self._failed = table, failed
        self._turn_to(number, checks)

    @property
    def title(self) -> str:
        return tr("Round {number}", number=self._number)

    @property
    def summary(self) -> str:
        rounds = self._state().game.rounds
        return (
            announcements.dice(rounds[self._number - 1].dice) if self._number <= len(rounds) else ""
        )

    def _turn_to(self, number: int, checks: bool) -> None:
        self._number, self._checks, self._scroller = number, checks, Scroller()

    def draw(self, frame: Frame) -> None:
        table, gap, target = self._state(), spacing(frame), frame.viewport.target
        use_looks(frame, table.looks)
        game, number = table.game, self._number
        result = game.rounds[number - 1] if number <= len(game.rounds) else None
        if result and not self._checks:
            blocks = list(_choices(frame, table, result))
        else:
            blocks = list(_checks(frame, game, number, self._failed))
        body = page(frame, self.title, self.close, size=_page_size(frame, table, blocks))
        roll, body = body.cut_top(target, gap)
        if body.w > 600:
            controls, roll = roll.cut_right(300, gap)
        else:
            controls, body = body.cut_top(target, gap)
        last = max(table.rolled, self._failed.number if self._failed else 0)
        between = self._draw_arrows(frame, controls, last)
        if result:
            dice, roll = roll.cut_left(target * 3, 12)
            faces(frame, dice, result.dice)
            self._draw_tabs(frame, between)
        else:
            frame.text(between, strong(_CHECKS, frame.theme.quiet), align=CENTRE)
        words = roll_heading(result.dice) if result else tr("The dice were not rolled")
        frame.text(roll, *(serif(words, frame.theme.text, size) for size in (20, 16, 14)))
        draw_document(frame, body.inset(2), blocks, self._scroller)

    def _draw_arrows(self, frame: Frame, row: Rect, last: int) -> Rect:
        """Returns the room between them."""
        earlier, row = row.cut_left(frame.viewport.target, 4)
        later, row = row.cut_right(frame.viewport.target, 4)
        for name, key, symbol, place, number in (
            (tr("Earlier round"), Key.LEFT, Symbol.LEFT, earlier, self._number - 1),
            (tr("Later round"), Key.RIGHT, Symbol.RIGHT, later, self._number + 1),
        ):
            turn, exists = partial(self._turn_to, number, self._checks), 0 < number <= last
            icon_button(frame, f"round-{symbol}", name, place, symbol, turn, exists)
            if exists:
                frame.input.keys[key] = turn
        return row

    def _draw_tabs(self, frame: Frame, row: Rect) -> None:
        tabs = ("choices", _CHOICES, False), ("checks", _CHECKS, True)
        places = split_row(row, (_CHOICES, _CHECKS), 4)
        for (id_, label, checks), place in zip(tabs, places, strict=True):
            turn = partial(self._turn_to, self._number, checks)
            option(frame, id_, place, label, turn, checks == self._checks)
