"""The fifty predictions as a collection: the board, lit where the player has won."""

from collections.abc import Collection

from lantern.rules.predictions import Group
from lantern.ui.drawing.frame import Frame
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.viewport import LayoutKind
from lantern.ui.table import grid
from lantern.ui.table.cells import RADIUS, draw_face
from lantern.ui.widgets.pieces import marker


def classic(rect: Rect) -> grid.Cells:
    return grid.cells(LayoutKind.WIDE, rect, Group.SMALL_BIG)


def draw_collection(frame: Frame, cells: grid.Cells, won: Collection[str]) -> None:
    theme = frame.theme
    for prediction, rect in cells.items():
        surface = theme.winning_cell if prediction.id in won else theme.losing_cell
        frame.surface(rect, surface, RADIUS)
        draw_face(frame, rect, prediction, surface, False)
    for prediction, rect in cells.items():
        if prediction.id in won:
            marker(frame, Rect(rect.right - 13, rect.y - 2, 15, 15))


def draw_small_collection(
    won: Collection[str], new: Collection[str], frame: Frame, rect: Rect
) -> None:
    """Only the board's outline, with a ring round what is new."""
    theme = frame.theme
    frame.surface(rect, theme.board, 10)
    for prediction, cell in classic(rect.inset(8)).items():
        frame.surface(cell, theme.winning_cell if prediction.id in won else theme.losing_cell, 3)
        if prediction.id in new:
            frame.outline(cell.inset(-2), theme.text, 5, 1.5)
