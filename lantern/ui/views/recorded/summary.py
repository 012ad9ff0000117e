"""A recorded game as a whole: how it ended, its ranks and chart, and what to do with its file."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from lantern.phrases import Name, sentences, tr, trc
from lantern.play.recorded_game import CopyFormat, RecordedGame
from lantern.protocol.names import harmless
from lantern.protocol.snapshot import Game
from lantern.storage import copies
from lantern.storage.problems import FileProblem
from lantern.transcript.compare import Comparison
from lantern.ui.drawing.controls import Action
from lantern.ui.drawing.frame import Frame
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.text import Span, strong
from lantern.ui.drawing.viewport import LayoutKind
from lantern.ui.language import region
from lantern.ui.views.base import View, ViewContext
from lantern.ui.views.recorded.tags import tag_colour
from lantern.ui.widgets.buttons import button
from lantern.ui.widgets.chart import draw_chart
from lantern.ui.widgets.document import Block, body_size, document_height, draw_document, paragraph
from lantern.ui.widgets.fitting import document_page_size
from lantern.ui.widgets.page import page, spacing
from lantern.ui.widgets.question import BACK, OK, Choice, Question
from lantern.ui.widgets.ranking import draw_ranking
from lantern.ui.widgets.scroller import Scroller
from lantern.ui.wording import verdicts
from lantern.ui.wording.announcements import standings
from lantern.ui.wording.rulings import against_history
from lantern.ui.wording.storage import file_problem

_FORMATS = {
    CopyFormat.TRANSCRIPT: trc("a kind of file", "Transcript"),
    CopyFormat.TEXT: trc("a kind of file", "Text"),
    CopyFormat.CSV: trc("a kind of file", "CSV"),
}
_RESULT = trc("title: how a game ended", "Result")
_COMPARE = trc("button: compare this file with other copies", "Compare")
_LEAST_CHART = 110
_FEW_SEATS = 4
"""So few that their ranks share a column with the words, and leave the other to the chart."""


def _size(frame: Frame, game: Game) -> tuple[float, float]:
    seats = len(game.players)
    if frame.layout is LayoutKind.PORTRAIT:
        return 820, 520 + 40 * seats
    return (820, 540) if seats == 1 else (1040, 320 + 40 * seats)


class SummaryView(View):
    def __init__(
        self,
        context: ViewContext,
        recorded: RecordedGame,
        comparison: Comparison | None,
        *,
        home: str,
        watch: Action,
        compare: Action,
    ) -> None:
        """`comparison` is with the copies in History."""
        self.default_focus = home
        super().__init__(context)
        self._recorded, self._comparison = recorded, comparison
        self._watch, self._compare = watch, compare
        self._scroller = Scroller()

    @property
    def title(self) -> str:
        verdict = self._recorded.verdict
        return _RESULT if verdict.game and verdict.game.ranks else verdicts.verdict_word(verdict)

    @property
    def summary(self) -> str:
        game, headline = self._recorded.verdict.game, verdicts.headline(self._recorded)
        if game and game.ranks and game.players[1:]:
            return sentences(headline, *standings(game, game.points, self._recorded.me))
        return headline

    def draw(self, frame: Frame) -> None:
        game, gap, target = self._recorded.verdict.game, spacing(frame), frame.viewport.target
        words, rows = self._words(frame), 2 if frame.layout is LayoutKind.PORTRAIT else 1
        size = _size(frame, game) if game else document_page_size(frame, words, rows)
        body = page(frame, self.title, self.close, size=size)
        foot, body = body.cut_bottom(rows * (target + gap) - gap, gap)
        if game:
            body = self._draw_points(frame, body, game, words)
        draw_document(frame, body.inset(2, 0), words, self._scroller)
        actions: list[tuple[str, str, Callable[[], object]]] = [
            ("watch", tr("Watch replay"), self._watch),
            ("show-file", tr("Show file"), partial(self._show, self._recorded.path)),
            ("save", tr("Save a copy"), self._offer_copies),
            ("compare", _COMPARE, self._compare),
        ]
        for (id_, label, action), place in zip(actions, foot.grid(4, 4 // rows, gap), strict=True):
            enabled = game is not None or id_ != "watch"
            look = frame.theme.primary if id_ == "watch" else None
            button(frame, id_, place, label, action, look=look, enabled=enabled)

    def _words(self, frame: Frame) -> list[Block]:
        theme, recorded, size = frame.theme, self._recorded, body_size(frame)
        quiet = Span("", theme.quiet, max(14, size - 2))
        colour = tag_colour(theme, recorded)
        lead = strong(verdicts.headline(recorded), theme.text, size + 2)
        blocks = [paragraph(frame, lead if colour == theme.quiet else lead._replace(colour=colour))]
        if self._comparison:
            blocks.append(paragraph(frame, against_history(self._comparison)))
        if when := recorded.date:
            blocks.append(paragraph(frame, quiet.saying(verdicts.date(when))))
        if game := recorded.verdict.game:
            blocks.append(paragraph(frame, quiet.saying(verdicts.code_label(game))))
        return [*blocks, paragraph(frame, quiet.saying(verdicts.verdict_details(recorded)))]

    def _draw_points(self, frame: Frame, body: Rect, game: Game, words: list[Block]) -> Rect:
        """The ranks, and the chart if the words leave room for it. Returns the room for them."""
        gap, count, me = spacing(frame), len(game.players), self._recorded.me
        chart = None
        if count > 1:
            if frame.layout is LayoutKind.PORTRAIT:
                seats, body = body.cut_bottom(count * (32 if count <= _FEW_SEATS else 26), gap)
            elif count <= _FEW_SEATS:
                body, chart = body.columns(2, 2 * gap)
                spare = body.h - document_height(words, body.w - 4) - gap - 1
                seats, body = body.cut_bottom(min(count * 60, max(count * 26, spare)), gap)
            else:
                body, seats = body.columns((54, 46), 2 * gap)
            draw_ranking(frame, seats, game, me)
        if chart is None:
            above, below = body.cut_top(document_height(words, body.w - 4) + 1, gap)
            if below.h < _LEAST_CHART:
                return body
            body, chart = above, below
        draw_chart(frame, chart, game, me or 0)
        return body

    def _offer_copies(self) -> None:
        text = tr(
            "A transcript is the whole game, which anyone can check. Text and CSV are reports."
        )
        if len(self._recorded.formats) == 1:
            text = tr("This file doesn’t check out, so it can only be copied as it is.")
        choices = [
            Choice(form.name.lower(), _FORMATS[form], partial(self._save, form))
            for form in self._recorded.formats
        ]
        self.navigator.ask(Question(tr("Save a copy"), text, (*choices, Choice("back", BACK))))

    def _save(self, form: CopyFormat) -> None:
        saved = self._recorded.save_copy(form, region.list_separator())
        if isinstance(saved, FileProblem):
            self.navigator.ask(Question(tr("The copy wasn’t saved"), file_problem(saved)))
        else:
            choices = OK, Choice("show", tr("Show file"), partial(self._show, saved))
            self.navigator.ask(
                Question(tr("The copy is saved"), Name(harmless(str(saved))), choices)
            )

    def _show(self, path: Path) -> None:
        # The path is given as well, since a file browser can fail to open without a word.
        path, title = path.absolute(), tr("The file is here")
        try:
            copies.show(path)
        except OSError:
            title = tr("No file browser opened")
        copy = Choice("copy", tr("Copy path"), partial(self.window.set_clipboard_text, str(path)))
        self.navigator.ask(Question(title, Name(harmless(str(path))), (OK, copy)))
