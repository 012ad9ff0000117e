"""A row of figures, each over its caption."""

from collections.abc import Sequence

from lantern.phrases import series
from lantern.ui.drawing.frame import LEFT, Frame
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.text import SMALLEST, Span, bold


def draw_figures(
    frame: Frame,
    rect: Rect,
    figures: Sequence[tuple[str, str]],
    size: float = SMALLEST,
    align: float = LEFT,
) -> None:
    theme = frame.theme
    pairs = [
        (bold(value, theme.text, size), Span(caption, theme.quiet)) for value, caption in figures
    ]
    widths = [max(value.width, caption.width) for value, caption in pairs]
    gap = max(2, min(size * 2.2, (rect.w - sum(widths)) / max(1, len(widths) - 1)))
    used = sum(widths) + gap * (len(widths) - 1)
    row = Rect(rect.x + (rect.w - used) * align, rect.y, used, rect.h).centred(used, size + 18)
    for column, pair in zip(row.columns(widths, gap), pairs, strict=True):
        frame.speech.describe(
            f"figure-{pair[1].text}", column, series(span.text for span in pair[::-1])
        )
        for place, span in zip(column.cut_top(size + 2), pair, strict=True):
            frame.text(place, span, align=align)
