"""A recorded game as a whole: its verdict, its chart of points, and its ranks."""

from lantern.protocol.snapshot import Game
from lantern.transcript.verify import Verdict
from lantern.ui.drawing.frame import Frame
from lantern.ui.drawing.text import Span, height_of, wrap
from lantern.ui.drawing.viewport import Form
from lantern.ui.views.base import View
from lantern.ui.views.shell import Shell
from lantern.ui.widgets.chart import draw_chart
from lantern.ui.widgets.page import page, spacing
from lantern.ui.widgets.ranking import draw_ranking
from lantern.ui.wording.verdicts import standing


class SummaryView(View):
    title = "Points by round"

    def __init__(self, shell: Shell, game: Game, verdict: Verdict, seat: int) -> None:
        super().__init__(shell)
        self._game, self._verdict, self._seat = game, verdict, seat

    def draw(self, frame: Frame) -> None:
        theme, game, gap = frame.theme, self._game, spacing(frame)
        note = self.navigation.live_note(frame.now)
        body = page(frame, self.title, self.close, size=(1040, 640), note=note)
        colour = theme.good if standing(game, self._verdict)[1] else theme.bad
        verdict = Span(self._verdict.message, colour, 16 if frame.form is Form.WIDE else 14)
        words, body = body.cut_top(sum(map(height_of, wrap((verdict,), body.w))) + 1, gap)
        frame.paragraphs(words, [verdict])
        if frame.form is Form.PORTRAIT:
            seats, chart = body.cut_bottom(min(len(game.players) * 32, body.h / 2), gap)
        else:
            chart, seats = body.columns((54, 46), 2 * gap)
        draw_chart(frame, chart, game, self._seat)
        draw_ranking(frame, seats, game, None)
