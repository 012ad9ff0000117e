"""What follows the pointer over the board: a dragged chip, and a tip about the cell beneath."""

from lantern.phrases import tr
from lantern.rules.predictions import Prediction
from lantern.ui.drawing.frame import CENTRE, Frame
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.text import Line, Span, bold, strong, width_of
from lantern.ui.table.board import Board, cell_at, cell_id
from lantern.ui.table.drafting import CHIPS, Drafting
from lantern.ui.table.rail import chip_id
from lantern.ui.widgets.pieces import chip
from lantern.ui.wording.odds import chance, payout, wins

_DRAGGED = 44


def draw_pointer(frame: Frame, board: Board, drafting: Drafting, seat: int) -> None:
    draft, drag, selection = drafting.draft, frame.input.drag, drafting.selection
    if drag:
        on_cells = {cell_id(each): draft.on(each.id) for each in board.cells}
        points = (on_cells | {chip_id(each): each for each in CHIPS}).get(drag.source)
        if points:
            if target := cell_at(board.cells, drag.at):
                most = points if drag.source in on_cells else min(points, draft.left)
                _draw_tip(frame, board.cells[target], _preview(frame, target, most or points))
            place = Rect(*drag.at, 0, 0).centred(_DRAGGED, _DRAGGED).kept_in(frame.rect)
            chip(frame, place, frame.theme.seats[seat], points, depth=_DRAGGED)
        return
    hovered = next((each for each in board.cells if cell_id(each) == frame.input.hovered), None)
    points = min(drafting.in_hand, draft.left)
    if hovered is None or not drafting.is_open or frame.input.pressed:
        return
    if hovered is not selection.prediction or not selection.was_clicked:
        _draw_tip(frame, board.cells[hovered], _preview(frame, hovered, points or drafting.in_hand))
    elif points and not draft.on(hovered.id):
        again = strong(tr("Click again to add {points}", points=points), frame.theme.text)
        _draw_tip(frame, board.cells[hovered], [(again,)])


def _preview(frame: Frame, prediction: Prediction, points: int) -> list[Line]:
    theme = frame.theme
    name = (
        bold(prediction.name, theme.text, 16),
        Span("  ", 0),
        strong(payout(prediction), theme.text),
    )
    gains = strong(wins(prediction, points), theme.gold)
    return [name, (gains,), (Span(chance(prediction, brief=True), theme.quiet),)]


def _draw_tip(frame: Frame, cell: Rect, lines: list[Line]) -> None:
    width, height = max(map(width_of, lines)) + 20, 19 * len(lines) + 10
    tip = Rect(cell.cx - width / 2, cell.y - height - 6, width, height).kept_in(frame.rect.inset(2))
    frame.surface(tip, frame.theme.panel._replace(edge=frame.theme.quiet), 8)
    for line, place in zip(lines, tip.inset(4, 5).rows(len(lines)), strict=True):
        frame.text(place, line, align=CENTRE)
