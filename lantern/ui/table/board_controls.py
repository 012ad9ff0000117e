"""What a key, the pointer or a screen reader can do on the board."""

from collections.abc import Mapping
from functools import lru_cache, partial

from lantern.phrases import trc
from lantern.rules.draft import STEP, Draft
from lantern.rules.predictions import Group, Prediction
from lantern.ui.drawing.controls import ARROWS, Control, Key, Role, State
from lantern.ui.drawing.frame import Frame
from lantern.ui.drawing.geometry import Point, Rect
from lantern.ui.drawing.viewport import LayoutKind
from lantern.ui.table import grid
from lantern.ui.table.board import TABLE, Places, cell_at, cell_id, closes_gap, shows_backed_cells
from lantern.ui.table.drafting import Drafting
from lantern.ui.table.layout import Layout
from lantern.ui.table.selection import Selection
from lantern.ui.table.state import TableState
from lantern.ui.wording.announcements import about_cell


class BoardControls:
    """The control that holds the focus for the board, and one for each cell."""

    def __init__(self, selection: Selection, drafting: Drafting | None) -> None:
        """`drafting` is None in a replay."""
        self._selection, self._drafting = selection, drafting
        # Most frames have the same fifty as the last.
        self._for_cells = lru_cache(maxsize=1)(self._make_for_cells)

    def add(
        self, frame: Frame, layout: Layout, table: TableState, presses: Mapping[Key, str]
    ) -> None:
        """`presses` are the buttons for Enter and Space."""
        selected, drafting = self._selection.prediction, self._drafting
        cells = grid.cells(frame.layout, layout.board, selected.group)
        is_open = drafting is not None and drafting.is_open
        board = Control(
            *(TABLE, Role.GRID, trc("the grid of predictions", "Board"), cells[selected]),
            # Space on a cell picks it, though Allocate waits for a pick.
            action=drafting.allocate if drafting and is_open else None,
            presses=presses,
            on_key=partial(_move, frame.layout, layout.board, self._selection),
            pointer=False,
            ring=False,
            active=cell_id(selected),
        )
        frame.add(board)
        for cell in self._for_cells(
            tuple(cells.items()),
            table.drafts[table.shown],
            table.paid_out.winners if table.paid_out else None,
            table.gap,
            is_wide=frame.layout is LayoutKind.WIDE,
            is_open=is_open,
            in_view=not shows_backed_cells(layout, table),
        ):
            frame.add(cell)

    def _make_for_cells(
        self,
        places: Places,
        draft: Draft,
        winners: tuple[str, ...] | None,
        gap: int | None,
        *,
        is_wide: bool,
        is_open: bool,
        in_view: bool,
    ) -> list[Control]:
        selection, drafting = self._selection, self._drafting
        held, controls = dict(draft.choices), []
        for prediction, place in places:
            points = held.get(prediction.id, 0)
            won = None if winners is None else prediction.id in winners
            is_stacked = is_wide and prediction.group is Group.TRIPLES and bool(prediction.numbers)
            about = about_cell(prediction, points, won, closes_gap(prediction, gap), is_stacked)
            cell = Control(
                *(cell_id(prediction), Role.CELL, prediction.name, place),
                action=partial(drafting.click if drafting else selection.pick, prediction),
                state=State(value=about),
                tab_stop=False,
                pointer=in_view,
                focus=TABLE,
                group=prediction.group.label,
                on_reader_focus=partial(selection.move_to, prediction),
            )
            if points and drafting and is_open:
                take_back = partial(drafting.add, prediction, -STEP)
                move = partial(_drop, drafting, prediction, dict(places))
                cell = cell._replace(on_right_click=take_back, on_drop=move)
            controls.append(cell)
        return controls


def _move(kind: LayoutKind, rect: Rect, selection: Selection, key: Key) -> bool:
    if key in ARROWS:
        selection.pick(grid.moved(kind, rect, selection.prediction, ARROWS[key]))
    return key in ARROWS


def _drop(drafting: Drafting, source: Prediction, cells: grid.Cells, point: Point) -> None:
    drafting.move(source, cell_at(cells, point))
