"""A recorded game as a whole: its verdict, its chart of points, and its ranks."""

from typing import TYPE_CHECKING

from lantern.protocol.snapshot import Game, Outcome
from lantern.transcript.verify import Verdict
from lantern.ui.kit.frame import Frame
from lantern.ui.kit.text import Span, height_of, wrap
from lantern.ui.kit.viewport import Form
from lantern.ui.screen import Screen
from lantern.ui.widgets.chart import draw_chart
from lantern.ui.widgets.page import page, spacing
from lantern.ui.widgets.ranking import draw_ranking

if TYPE_CHECKING:
    from lantern.ui.app import App

_WORDS = {
    Outcome.COMPLETE: "Complete",
    Outcome.ABORTED: "No result",
    Outcome.UNFINISHED: "Unfinished",
}


def standing(game: Game, verdict: Verdict) -> tuple[str, bool]:
    """The verdict in a word, and whether it is a checked result."""
    return "Fails its checks" if verdict.exit_code == 1 else _WORDS[
        game.outcome
    ], not verdict.exit_code


class Summary(Screen):
    def __init__(self, app: "App", game: Game, verdict: Verdict, seat: int) -> None:
        super().__init__(app)
        self._game, self._verdict, self._seat = game, verdict, seat

    def draw(self, frame: Frame) -> None:
        theme, game, gap = frame.theme, self._game, spacing(frame)
        note = self.app.live_note(frame.now)
        body = page(frame, "Points by round", self.close, size=(1040, 640), note=note)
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
