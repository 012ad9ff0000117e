"""What the selection pays, and what the whole draft can expect."""

from functools import lru_cache

from lantern.phrases import figure, tr, trc
from lantern.rules.chances import outlook
from lantern.rules.draft import Draft
from lantern.rules.predictions import Prediction
from lantern.rules.scoring import ROUNDS, margin
from lantern.ui.drawing.abridging import abridgements
from lantern.ui.drawing.frame import Frame, Notice
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.text import Line, Span, bold, serif, strong
from lantern.ui.table.panel import draw_panel
from lantern.ui.table.state import TableState
from lantern.ui.widgets.figures import draw_figures
from lantern.ui.wording.game import signed, unbroken
from lantern.ui.wording.odds import chance, payout, share_of_rolls, terms
from lantern.ui.wording.rounds import last_round

# Translators: "Allocate" and "Confirm and roll" are buttons.
_GUIDE = tr("Choose a cell, Allocate, then Confirm and roll.")
_BEHIND, _AHEAD = trc("under a gap in points", "behind"), trc("under a gap in points", "ahead")
_SIZES = ((21, 15), (18, 14), (16, 14), (14, 14))
"""A heading's size and its text's, from the most generous."""


def draw_preview(
    frame: Frame, rect: Rect, prediction: Prediction, table: TableState, notice: Notice | None
) -> None:
    theme, inside = frame.theme, draw_panel(frame, rect, notice, frame.theme.panel)
    is_last = table.round == ROUNDS
    if not notice:
        foot, inside = inside.cut_bottom(34.2)
        if table.draft:
            lead = margin(table.points, table.me)
            gap = figure(abs(lead)), _BEHIND if lead < 0 else _AHEAD
            draw_figures(frame, foot, _figures(table.draft) + (gap,) * is_last)
        else:
            advice = last_round(table.game, table.me) if is_last else _GUIDE
            colour = theme.text if is_last else theme.good
            sizes = strong(advice, colour, 16), *abridgements(advice, strong("", colour))
            frame.paragraphs(foot, *([each] for each in sizes))
    wordings = [
        _terms(frame, prediction, *size, brief) for size in _SIZES for brief in (False, True)
    ]
    # Only a notice crowds the terms out, or a long one the name too.
    if inside.h >= 18:
        if notice:
            wordings += [wordings[-1][:1], [serif(prediction.name, theme.text, 14)]]
        frame.paragraphs(inside, *wordings, gap=3)


def _terms(
    frame: Frame, prediction: Prediction, large: float, small: float, brief: bool
) -> list[Span | Line]:
    theme = frame.theme
    pays, gap = bold(payout(prediction), theme.text, small), bold("   ", theme.text, small)
    odds = Span(unbroken(chance(prediction, brief)), theme.quiet, small)
    heading = serif(prediction.name, theme.text, large), gap, pays, gap, odds
    return [heading, Span(terms(prediction, brief), theme.text, small)]


@lru_cache(maxsize=32)
def _figures(draft: Draft) -> tuple[tuple[str, str], ...]:
    seen = outlook(draft)
    return (
        # Translators: these four captions share one narrow row, so keep them very short.
        (share_of_rolls(seen.ways_ahead), trc("under a percentage", "chance to gain")),
        (signed(seen.best), trc("under what a draft can gain or lose", "best")),
        (signed(seen.worst), trc("under what a draft can gain or lose", "worst")),
        (signed(float(seen.average), 1), trc("under what a draft can gain or lose", "average")),
    )
