"""A recorded game as a whole: how it ended, its ranks and chart, and what to do with its file."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from lantern.phrases import sentences, tr, trc
from lantern.play.recorded_game import CopyFormat, RecordedGame
from lantern.protocol.looks import Look
from lantern.protocol.snapshot import Game
from lantern.storage.problems import FileProblem
from lantern.transcript.compare import Comparison
from lantern.ui.drawing.controls import Action
from lantern.ui.drawing.frame import Frame
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.text import DOT, Span, strong
from lantern.ui.drawing.viewport import LayoutKind
from lantern.ui.language import region
from lantern.ui.views.base import View, ViewContext
from lantern.ui.views.recorded.tags import tag_colour
from lantern.ui.widgets.buttons import button
from lantern.ui.widgets.chart import draw_chart
from lantern.ui.widgets.document import Block, body_size, document_height, draw_document, paragraph
from lantern.ui.widgets.fitting import document_page_size
from lantern.ui.widgets.page import page, spacing
from lantern.ui.widgets.pieces import use_looks
from lantern.ui.widgets.question import BACK, Choice, Question
from lantern.ui.widgets.ranking import draw_ranking, places_in
from lantern.ui.widgets.scroller import Scroller
from lantern.ui.widgets.story import Card, column_height, draw_column, pictures_of, story_of
from lantern.ui.wording import verdicts
from lantern.ui.wording.announcements import standings
from lantern.ui.wording.rulings import against_history

_FORMATS = {
    CopyFormat.TRANSCRIPT: trc("a kind of file", "Transcript"),
    CopyFormat.TEXT: trc("a kind of file", "Text"),
    CopyFormat.CSV: trc("a kind of file", "CSV"),
}
_RESULT = trc("title: how a game ended", "Result")
_COMPARE = trc("button: compare this file with other copies", "Compare")
_LEAST_CHART = 110
_FEW_SEATS = 4


def _size(frame: Frame, game: Game) -> tuple[float, float]:
    seats = len(game.players)
    if frame.layout is LayoutKind.PORTRAIT:
        return 820, 680 + 40 * seats
    return (900, 500) if seats == 1 else (1100, 660)


def _told(frame: Frame, card: Card) -> Block:
    """One of the finale's cards, as a paragraph."""
    theme, size = frame.theme, max(14, body_size(frame) - 1)
    parts = [strong(card.heading, theme.gold, size), Span(DOT, theme.quiet, size)]
    if card.person:
        parts += strong(card.person.label, theme.text, size), Span(DOT, theme.quiet, size)
    return paragraph(frame, *parts, Span(sentences(*card.text), theme.text, size))._replace(
        spoken=card.spoken
    )


class SummaryView(View):
    def __init__(
        self,
        context: ViewContext,
        recorded: RecordedGame,
        comparison: Comparison | None,
        *,
        home: str,
        looks: Sequence[Look],
        watch: Action,
        compare: Action,
        show_file: Action,
        saved: Callable[[Path | FileProblem], None],
    ) -> None:
        """`comparison` is with the copies in History."""
        self.default_focus = home
        super().__init__(context)
        self._recorded, self._comparison = recorded, comparison
        self._watch, self._compare = watch, compare
        self._show_file, self._saved = show_file, saved
        self._looks, self._scroller, self._card_scroller = looks, Scroller(), Scroller()
        game = recorded.verdict.game
        self._cards = story_of(game, looks, recorded.me).cards if game and game.ranks else []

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
        use_looks(frame, self._looks)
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
            ("show-file", tr("Show file"), self._show_file),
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
        blocks.append(paragraph(frame, quiet.saying(verdicts.verdict_details(recorded))))
        if frame.layout is not LayoutKind.WIDE:
            blocks += (_told(frame, card) for card in self._cards)
        return blocks

    def _draw_points(self, frame: Frame, body: Rect, game: Game, words: list[Block]) -> Rect:
        """The ranks, and the chart if the words leave room for it. Returns the room for them."""
        gap, count, me = spacing(frame), len(game.players), self._recorded.me
        chart, cards = None, self._cards if frame.layout is LayoutKind.WIDE else []
        if count == 1 and cards:
            body, chart = body.columns(2, 2 * gap)
        elif count > 1:
            if frame.layout is LayoutKind.PORTRAIT:
                seats, body = body.cut_bottom(min(count * 32, 120), gap)
            else:
                body, seats = body.columns((54, 46), 2 * gap)
                if seats.h - count * 38 > _LEAST_CHART:
                    seats, chart = seats.cut_top(count * (46 if count <= _FEW_SEATS else 38), gap)
            draw_ranking(frame, seats, places_in(game, self._looks, me))
        if cards:
            body, below = body.cut_top(document_height(words, body.w - 4) + 1, gap)
            height = column_height(pictures_of(frame, cards, below.w))
            draw_column(
                frame, below.cut_top(min(below.h, height + 1))[0], cards, self._card_scroller
            )
        elif chart is None:
            above, below = body.cut_top(document_height(words, body.w - 4) + 1, gap)
            if below.h < _LEAST_CHART:
                return body
            body, chart = above, below
        if chart:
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
        self._saved(self._recorded.save_copy(form, region.list_separator()))
