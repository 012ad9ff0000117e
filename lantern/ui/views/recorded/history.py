"""Every recorded game, newest first."""

from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

from lantern.phrases import series, tr, trc
from lantern.play.ownership import Ownership
from lantern.play.recorded_game import RecordedGame
from lantern.play.stored_games import StoredGames
from lantern.protocol.names import harmless
from lantern.ui import language
from lantern.ui.drawing.controls import Action
from lantern.ui.drawing.frame import CENTRE, Frame
from lantern.ui.drawing.text import Span, serif
from lantern.ui.drawing.viewport import LayoutKind
from lantern.ui.views.base import View, ViewContext
from lantern.ui.views.recorded.tags import game_tag
from lantern.ui.widgets.buttons import button
from lantern.ui.widgets.fitting import page_size
from lantern.ui.widgets.item_list import Item, ItemList, row_height
from lantern.ui.widgets.labels import split_row
from lantern.ui.widgets.page import page, spacing
from lantern.ui.wording import verdicts
from lantern.ui.wording.storage import file_problem

_MOST_ROWS, _ROWS_FOR_A_NOTICE = 10, 3


class HistoryView(View):
    title = trc("past games", "History")

    def __init__(
        self,
        context: ViewContext,
        *,
        show: Callable[[Path], None],
        open_file: Action,
        compare: Action,
    ) -> None:
        self._games = StoredGames()
        self.default_focus = "game-0" if self._games.entries else "back"
        super().__init__(context)
        self._show, self._open_file, self._compare = show, open_file, compare
        self._ids = [f"game-{number}" for number in range(len(self._games.entries))]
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
        else:
            title = tr("No games yet")
            text: str = tr("Every game you play is recorded here, ready to replay.")
            if problem := self._games.problem:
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

    def _item(self, frame: Frame, index: int) -> Item:
        entry = self._games.entries[index]
        recorded = self._load(entry.path)
        details: list[str] = [verdicts.date(when)] if (when := entry.when) else []
        who = harmless(entry.name)
        if game := recorded.verdict.game:
            # As plain text, so that a long list of names may be cut.
            who = language.read(verdicts.who_played(game))
            # A narrow row would cut the code short and lose the names. The game's page has it.
            if frame.layout is not LayoutKind.PORTRAIT:
                details.append(game.code)
        title, tag = verdicts.headline(recorded), game_tag(frame.theme, recorded)
        return Item(title, [*details, who], tag, partial(self._show, entry.path), brief=who)
