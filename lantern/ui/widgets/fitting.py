"""Sizes for a page that is no taller than what it holds."""

from collections.abc import Sequence

from lantern.ui.drawing.frame import Frame
from lantern.ui.widgets.document import Block, document_height
from lantern.ui.widgets.page import page_margin, sheet_padding, spacing

_WIDTH = 860


def page_size(frame: Frame, content: float, button_rows: int = 0) -> tuple[float, float]:
    """For content of this height, under the title and beside these rows of buttons."""
    rows = (1 + button_rows) * (frame.viewport.target + spacing(frame))
    return _WIDTH, content + rows + 2 * sheet_padding(frame)[1] + 2


def document_page_size(
    frame: Frame, blocks: Sequence[Block], button_rows: int = 0
) -> tuple[float, float]:
    inside = min(_WIDTH, frame.rect.w - 2 * page_margin(frame)) - 2 * sheet_padding(frame)[0] - 4
    return page_size(frame, document_height(blocks, inside) + 12, button_rows)
