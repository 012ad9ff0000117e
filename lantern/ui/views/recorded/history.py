"""Every recorded game, newest first, with each evening's together."""

from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

from lantern.phrases import series, tr, trc
from lantern.play.history_rows import EveningRow, GameRow, HistoryRows
from lantern.play.ownership import Ownership
from lantern.play.recorded_game import RecordedGame
from lantern.protocol.names import harmless
from lantern.storage.evenings import StoredEvening
from lantern.ui import language
from lantern.ui.drawing.controls import Action, Role
from lantern.ui.drawing.frame import CENTRE, Frame
from lantern.ui.drawing.text import Span, serif, strong
from lantern.ui.views.base import View, ViewContext
from lantern.ui.views.recorded.tags import game_tag
from lantern.ui.widgets.buttons import RADIUS, button
from lantern.ui.widgets.fitting import page_size
from lantern.ui.widgets.item_list import Item, ItemList, row_height
from lantern.ui.widgets.labels import split_row
from lantern.ui.widgets.page import page, spacing
from lantern.ui.wording import evening as evening_words
from lantern.ui.wording import verdicts
from lantern.ui.wording.storage import file_problem

_MOST_ROWS, _ROWS_FOR_A_NOTICE = 10, 3


class HistoryView(View):
    title = trc("past games", "History")

    def __init__(
        self,
        context: ViewContext,
        *,
        show: Callable[[Path, StoredEvening | None], None],
        show_evening: Callable[[StoredEvening], None],
        open_file: Action,
        compare: Action,
    ) -> None:
        self._rows = HistoryRows()
        self.default_focus = "game-0" if self._rows else "back"
        super().__init__(context)
        self._show, self._open_file, self._compare = show, open_file, compare
        self._show_evening = show_evening
        self._ids = [f"game-{number}" for number in range(len(self._rows))]
        self._list = ItemList(self)
        # Loading checks every signature, which takes longer than a frame.
        self._load = cache(partial(RecordedGame.load, ownership=Ownership()))

    def draw(self, frame: Frame) -> None:
        theme, gap = frame.theme, spacing(frame)
        rows = min(len(self._ids), _MOST_ROWS) or _ROWS_FOR_A_NOTICE
        size = page_size(frame, rows * row_height(frame), button_rows=1)
        body = page(frame, self.title, self.close, size=size)
        foot, body = body.cut_bottom(frame.viewport.target, gap)
        if self._ids:
            self._list.draw(frame, body, self._ids, partial(self._item, frame))
            self._draw_ties(frame)
        else:
            title = tr("No games yet")
            text: str = tr("Every game you play is recorded here, ready to replay.")
            if problem := self._rows.problem:
                title, text = tr("Your games can’t be shown"), file_problem(problem)
            frame.speech.announce(series((title, text)))
            notice = [serif(title, theme.text, 22), Span(text, theme.quiet, 16)]
            frame.paragraphs(
                body.inset(8, 0), notice, [Span(text, theme.text)], align=CENTRE, gap=8
            )
        open_file, compare = tr("Open a file"), tr("Compare files")
        left, right = split_row(foot.inset(3, 0).at_most(440, foot.h), (open_file, compare), gap)
        button(frame, "open-file", left, open_file, self._open_file)
        button(frame, "compare", right, compare, self._compare)

    def _draw_ties(self, frame: Frame) -> None:
        """A gold line down the edge of an evening and its games."""
        for id_, control in frame.input.controls.items():
            if control.role is Role.LIST_ITEM:
                row = self._rows[int(id_.removeprefix("game-"))]
                if isinstance(row, EveningRow) and row.evening:
                    frame.outline(control.rect, frame.theme.gold, RADIUS, 1.5)
                elif row.evening:
                    edge = control.rect.inset(3, 8).cut_left(3)[0]
                    frame.fill(edge, frame.theme.gold, 1.5)

    def _item(self, frame: Frame, index: int) -> Item:
        row = self._rows[index]
        if isinstance(row, GameRow):
            return self._game_item(frame, row)
        if not (evening := row.evening):
            why, tag = tr("This evening’s file can’t be read."), Span("", frame.theme.quiet)
            return Item(why, [harmless(row.path.name)], tag, lambda: None, enabled=False)
        who = language.read(evening_words.names(evening, range(len(evening.people))))
        title, *shorter = evening_words.champions(evening, evening.me)
        tag, show = (
            strong(evening_words.TITLE, frame.theme.gold),
            partial(self._show_evening, evening),
        )
        details = [evening_words.date(evening), who]
        return Item(title, details, tag, show, brief=shorter[0] if shorter else "")

    def _game_item(self, frame: Frame, row: GameRow) -> Item:
        """The session code is on the game's page, since a listener would hear it in every row."""
        entry = row.entry
        recorded = self._load(entry.path)
        details: list[str] = [evening_words.game_number(row.number)] if row.evening else []
        details += [verdicts.date(when)] if (when := entry.when) else []
        who = harmless(entry.name)
        if game := recorded.verdict.game:
            # As plain text, so that a long list of names may be cut.
            who = language.read(verdicts.who_played(game))
        title, tag = verdicts.headline(recorded), game_tag(frame.theme, recorded)
        show = partial(self._show, entry.path, row.evening)
        return Item(title, [*details, who], tag, show, brief=who)
