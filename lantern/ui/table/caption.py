"""The line under a show: the chances, then what the last die must be, then the roll."""

from collections.abc import Sequence

from lantern.phrases import tr
from lantern.ui.drawing.abridging import abridgements
from lantern.ui.drawing.frame import CENTRE, Frame, Notice
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.text import Span, serif, strong
from lantern.ui.table.panel import make_room
from lantern.ui.table.state import TableState
from lantern.ui.wording import outs
from lantern.ui.wording.game import roll_heading

CAPTION_LAG = 0.16
"""It follows the cards and the chips."""


def caption_lines(table: TableState) -> Sequence[str]:
    """The first is the one that matters."""
    result, landed = table.revealed, table.landed_by(CAPTION_LAG)
    assert result
    if len(landed) == 3:
        return [roll_heading(result.dice)]
    wording = outs.last_die if len(landed) == 2 else outs.standing_chance
    return wording(outs.Race(table.game, result.number, landed, table.shown, table.you))


def draw_caption(frame: Frame, rect: Rect, table: TableState, notice: Notice | None) -> None:
    theme, rect = frame.theme, make_room(frame, rect, notice)
    if not table.is_replay and rect.h > 70:
        hint, rect = rect.cut_bottom(16)
        # Translators: it skips the animation of the dice.
        words = Span(tr("Any key or click skips."), theme.quiet)
        if table.progress.chips > 0.6:
            frame.text(hint, words, align=CENTRE)
    first, *others = caption_lines(table)
    colour = theme.gold if len(table.landed_by(CAPTION_LAG)) == 2 else theme.text
    sizes = (34, 26, 20) if rect.w > 600 else (24, 20, 17)
    heads = [serif(first, colour, size) for size in sizes]
    heads = [head for head in heads if head.width < rect.w - 1] or heads[1:]
    more = [strong(other, theme.text, 16) for other in others]
    choices = [*([head, *more] for head in heads), *([head] for head in heads)]
    choices += ([cut] for cut in abridgements(first, strong("", colour)))
    if rect.h >= 18 and table.progress.chips > 0.5:
        frame.paragraphs(rect, *choices, align=CENTRE, gap=2)
