"""The solo record: the best and the average, and which predictions the player has won with."""

from collections.abc import Iterator, Sequence
from functools import partial

from lantern.phrases import listed, sentences, series, trc
from lantern.play.solo_record import SoloRecord
from lantern.rules.predictions import BY_GROUP, Group, Prediction
from lantern.ui.drawing.frame import CENTRE, Frame
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.text import Span, strong
from lantern.ui.drawing.viewport import LayoutKind
from lantern.ui.table.collection import classic, draw_collection
from lantern.ui.views.base import View, ViewContext
from lantern.ui.widgets.document import Block, draw_document, heading, paragraph, picture
from lantern.ui.widgets.figures import draw_figures
from lantern.ui.widgets.page import page
from lantern.ui.widgets.scroller import Scroller
from lantern.ui.wording import solo as words

_ROW = 56
_ACROSS = {
    LayoutKind.PORTRAIT: dict(zip(Group, (2, 3, 3, 5, 5, 3), strict=True)),
    LayoutKind.LANDSCAPE: dict(zip(Group, (2, 6, 6, 7, 8, 6), strict=True)),
}


class RecordView(View):
    title = words.RECORD
    default_focus = "back"

    def __init__(self, context: ViewContext, record: SoloRecord) -> None:
        super().__init__(context)
        self._record, self._scroller = record, Scroller()

    @property
    def summary(self) -> str:
        return sentences(words.collected(self._record.collection), words.ahead(self._record))

    def draw(self, frame: Frame) -> None:
        theme, record = frame.theme, self._record
        body = page(frame, self.title, self.close, size=(1200, 600))
        if frame.layout is not LayoutKind.WIDE:
            draw_document(frame, body.inset(2), list(self._blocks(frame)), self._scroller)
            return
        head, board = body.cut_top(70, 10)
        figures, text = head.cut_right(300, 20)
        lead = strong(words.collected(record.collection), theme.gold, 22)
        frame.paragraphs(text, [lead, Span(words.ahead(record), theme.quiet, 16)], gap=4)
        self._draw_figures(frame, figures)
        frame.surface(board.inset(-10, 0), theme.board, 12)
        cells = classic(board.inset(-4, 6))
        draw_collection(frame, cells, record.collection)
        for group, members in BY_GROUP.items():
            frame.speech.describe(f"group-{group}", cells[members[0]], self._about(group)[1])

    def _blocks(self, frame: Frame) -> Iterator[Block]:
        if self._record.games:
            yield picture(48, self._draw_figures)
        yield paragraph(frame, self.summary)
        for group, members in BY_GROUP.items():
            shown, spoken = self._about(group)
            yield heading(frame, shown)._replace(spoken=spoken)
            across = _ACROSS[frame.layout][group]
            for start in range(0, len(members), across):
                yield picture(
                    _ROW, partial(self._draw_row, members[start : start + across], across)
                )

    def _about(self, group: Group) -> tuple[str, str]:
        """Its count, and for a listener its winners too."""
        won = [each.name for each in BY_GROUP[group] if each.id in self._record.collection]
        count = trc("a group, and how many of it", "{group}: {some} of {all}")
        count = count.given(group=group.label, some=len(won), all=len(BY_GROUP[group]))
        return count, series((count, listed(won))) if won else count

    def _draw_figures(self, frame: Frame, rect: Rect) -> None:
        if figures := words.figures(self._record):
            draw_figures(frame, rect, figures, 28, CENTRE)

    def _draw_row(
        self, members: Sequence[Prediction], across: int, frame: Frame, rect: Rect
    ) -> None:
        places = rect.columns(across if len(members) > 1 else 1, 4)
        draw_collection(frame, dict(zip(members, places, strict=False)), self._record.collection)
