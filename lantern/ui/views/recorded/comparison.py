"""The ruling on several copies of a game, and the verdict on each."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from lantern.phrases import trc
from lantern.play.recorded_game import RecordedGame
from lantern.transcript.compare import Comparison
from lantern.ui.drawing.frame import Frame
from lantern.ui.drawing.text import Span, bold, strong
from lantern.ui.views.base import View, ViewContext
from lantern.ui.widgets.document import Block, body_size, draw_document, paragraph
from lantern.ui.widgets.fitting import document_page_size
from lantern.ui.widgets.page import page
from lantern.ui.widgets.scroller import Scroller
from lantern.ui.wording.rulings import ruling, what_changed
from lantern.ui.wording.verdicts import code_label, copy_name


class ComparisonView(View):
    title = trc("title: what comparing copies of a game shows", "Ruling")
    default_focus = "back"

    def __init__(self, context: ViewContext, paths: Sequence[Path]) -> None:
        super().__init__(context)
        self._comparison = Comparison.of_files(paths)
        self._copies = [RecordedGame.load(path) for path in paths[: len(self._comparison.verdicts)]]
        self._scroller = Scroller()

    @property
    def summary(self) -> str:
        return ruling(self._comparison)

    def draw(self, frame: Frame) -> None:
        blocks = list(self._blocks(frame))
        body = page(frame, self.title, self.close, size=document_page_size(frame, blocks))
        draw_document(frame, body.inset(2), blocks, self._scroller)

    def _blocks(self, frame: Frame) -> Iterator[Block]:
        theme, size = frame.theme, body_size(frame)
        verdicts = self._comparison.verdicts
        quiet = Span("", theme.quiet, max(14, size - 2))
        yield paragraph(frame, strong(ruling(self._comparison), theme.text, size + 3))
        for (label, verdict), copy in zip(verdicts.items(), self._copies, strict=True):
            sound = label in self._comparison.games
            letter = bold(f"{label}  ", theme.good if sound else theme.bad, size)
            yield paragraph(frame, letter, copy_name(copy))._replace(space_before=16)
            code = [code_label(verdict.game)] if verdict.game else []
            for text in (*code, what_changed(self._comparison, label) or verdict.message):
                yield paragraph(frame, quiet.saying(text))._replace(space_before=0)
