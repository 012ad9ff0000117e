"""What the selection pays, and what the whole draft can expect."""

from functools import lru_cache

from lantern.rules.draft import STEP, Draft
from lantern.rules.predictions import ROLLS, Group, Prediction, multiples
from lantern.rules.scoring import ROUNDS, outlook
from lantern.ui.drawing.frame import Frame, Note
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.text import Line, Span, bold, serif, strong
from lantern.ui.table.panel import draw_panel
from lantern.ui.table.state import TableState
from lantern.ui.widgets.figures import draw_figures
from lantern.ui.wording.game import signed, unbroken
from lantern.ui.wording.rounds import last_round, margin

_GUIDE = "Choose a cell, Allocate, then Confirm and roll."
_SIZES = ((21, 15), (18, 14), (16, 14), (14, 14))
"""A heading's size and its text's, from the most generous."""


def draw_preview(
    frame: Frame, rect: Rect, prediction: Prediction, table: TableState, notice: Note | None
) -> None:
    theme, inside = frame.theme, draw_panel(frame, rect, notice, frame.theme.panel)
    is_last = table.round == ROUNDS
    if not notice:
        foot, inside = inside.cut_bottom(34)
        if table.draft:
            lead = margin(table.points, table.me)
            gap = (f"{abs(lead):,}", "behind" if lead < 0 else "ahead")
            draw_figures(frame, foot, _figures(table.draft) + (gap,) * is_last)
        else:
            advice = last_round(table.game, table.me) if is_last else _GUIDE
            colour = theme.text if is_last else theme.good
            frame.paragraphs(foot, *([strong(advice, colour, size)] for size in (16, 14)))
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
    theme, ways = frame.theme, prediction.ways
    gains, chance = f"{STEP * prediction.pays:,}", f"{ways} way{'s' * (ways > 1)} in {len(ROLLS)}"
    if prediction.group is Group.SINGLES:
        gains = f"{STEP}, {2 * STEP} or {3 * STEP}"
        one, two, three = map(multiples(prediction).count, (1, 2, 3))
        chance = f"{one}, {two} and {three} ways in {len(ROLLS)}"
    elif not brief:
        chance += f" ({ways / len(ROLLS):.1%})"
    heading = (
        serif(prediction.name, theme.text, large),
        bold(f"   pays {prediction.odds}   ", theme.text, small),
        Span(unbroken(chance), theme.quiet, small),
    )
    terms = f"{prediction.condition}. Each {STEP} points wins {gains}, and you keep the {STEP}."
    if brief:
        terms = f"{prediction.condition}. Each {STEP} wins {gains}."
    return [heading, Span(terms, theme.text, small)]


@lru_cache(maxsize=32)
def _figures(draft: Draft) -> tuple[tuple[str, str], ...]:
    seen = outlook(draft)
    chance = f"{seen.ways_ahead / len(ROLLS):.1%} ({seen.ways_ahead} in {len(ROLLS)})"
    return (
        (chance, "chance to gain"),
        (signed(seen.best), "best"),
        (signed(seen.worst), "worst"),
        (signed(float(seen.average), 1), "average"),
    )
