"""The middle of the final screen with no ranks: why the game ended, or what they wait for."""

from collections.abc import Sequence

from lantern.phrases import sentences, tr, trn
from lantern.play.status import InSession
from lantern.protocol.snapshot import Snapshot
from lantern.rules.scoring import ROUNDS
from lantern.ui.drawing.frame import CENTRE, Frame
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.marks import LANTERN_ASPECT
from lantern.ui.drawing.text import Span, strong
from lantern.ui.drawing.viewport import LayoutKind
from lantern.ui.widgets.banner import unrolled
from lantern.ui.widgets.page import sheet, spacing
from lantern.ui.widgets.ranking import Aside, Place, draw_ranking
from lantern.ui.wording.endings import ending_text, quiet_text
from lantern.ui.wording.tally import counted_after_all

_CAPTION = 22


def draw_no_result(
    frame: Frame,
    body: Rect,
    snapshot: Snapshot,
    table: InSession | None,
    places: Sequence[Place],
    aside: Aside | None,
) -> None:
    game, gap = snapshot.game, spacing(frame)
    # Until the game has ended, the points would give away a winner who may yet be named.
    has_points = bool(game.ending and game.rounds)
    rect = sheet(frame, body.at_most(1000 if has_points else 640, 440))
    if has_points:
        if frame.layout is LayoutKind.PORTRAIT:
            points, rect = rect.cut_bottom(_CAPTION + min(len(places) * 36, rect.h * 0.36), gap)
        else:
            rect, points = rect.columns(2, 2 * gap)
            points = points.at_most(points.w, _CAPTION + len(places) * 54)
        caption, rows = points.cut_top(_CAPTION)
        frame.text(caption, strong(tr("Points so far"), frame.theme.quiet), align=CENTRE)
        draw_ranking(frame, rows, places, aside=aside)
    if rect.h > 280:
        lantern, rect = rect.cut_top(min(rect.h * 0.5, rect.h - 190))
        frame.marks.append(unrolled(lantern.fitted(LANTERN_ASPECT)))
    _draw_why(frame, rect, snapshot, table)


def _draw_why(frame: Frame, rect: Rect, snapshot: Snapshot, table: InSession | None) -> None:
    theme, game = frame.theme, snapshot.game
    why = quiet_text(snapshot, frame.now) or tr("Every seat must sign the same points.")
    after = []
    if game.ending:
        why = ending_text(game, snapshot.me, snapshot.finding)
        rolled = trn(
            "{n} of {rounds} rounds was rolled.",
            "{n} of {rounds} rounds were rolled.",
            len(game.rounds),
            rounds=ROUNDS,
        )
        late = counted_after_all(table.tally, snapshot) if table else ""
        no_ranks = sentences(tr("There are no ranks and no winner."), rolled)
        after = [Span(late or no_ranks, theme.quiet)]
    choices = ([Span(why, theme.text, size), *after] for size in (20, 16, 14))
    frame.paragraphs(rect, *choices, align=CENTRE, gap=10)
