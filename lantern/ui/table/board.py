"""The board: its cells with their chips and markers, and what a key or the pointer does there."""

from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

from lantern.phrases import trc
from lantern.rules import chances
from lantern.rules.draft import ROUND_LIMIT, STEP
from lantern.rules.predictions import BY_GROUP, PREDICTIONS, Group, Prediction
from lantern.ui.drawing.controls import ARROWS, Control, Key, Role, State
from lantern.ui.drawing.frame import Frame
from lantern.ui.drawing.geometry import Point, Rect
from lantern.ui.drawing.marks import Icon, Symbol
from lantern.ui.drawing.theme import faded
from lantern.ui.drawing.viewport import LayoutKind
from lantern.ui.table import chips, grid
from lantern.ui.table.cells import RADIUS, draw_face
from lantern.ui.table.chips import Chip
from lantern.ui.table.drafting import Drafting
from lantern.ui.table.layout import Layout
from lantern.ui.table.selection import Selection
from lantern.ui.table.state import Stake, TableState
from lantern.ui.widgets.buttons import hover_style
from lantern.ui.widgets.pieces import marker
from lantern.ui.wording.announcements import about_cell

TABLE = "table"
"""The control that holds the keyboard focus for all the cells."""

_SWEEP_WIDTH = 0.25
"""The share of the board on which chips are sliding at any moment of the sweep."""


class Board(NamedTuple):
    """Where one frame put the cells and the chips."""

    cells: grid.Cells
    chips: dict[Stake, Chip]


def cell_id(prediction: Prediction) -> str:
    return f"cell-{prediction.id}"


def cell_at(cells: grid.Cells, point: Point) -> Prediction | None:
    """The gaps between cells count as theirs, so that a chip can't fall through."""
    return next((p for p, place in cells.items() if place.inset(-3).holds(*point)), None)


def shows_backed_cells(layout: Layout, table: TableState) -> bool:
    """Where one group would hide chips, the show has all the backed cells and no others."""
    return layout.backed_cells is not None and table.progress.payout < 1


def add_board_controls(
    frame: Frame,
    layout: Layout,
    table: TableState,
    selection: Selection,
    drafting: Drafting | None,
    presses: Mapping[Key, str],
) -> None:
    """`drafting` is None in a replay. `presses` are the buttons for Enter and Space."""
    selected, in_view = selection.prediction, not shows_backed_cells(layout, table)
    cells = grid.cells(frame.layout, layout.board, selected.group)
    board = Control(
        *(TABLE, Role.GRID, trc("the grid of predictions", "Board"), cells[selected]),
        # Space on a cell picks it, though Allocate waits for a pick.
        action=drafting.allocate if drafting and drafting.is_open else None,
        presses=presses,
        on_key=partial(_move, frame.layout, layout.board, selection),
        pointer=False,
        ring=False,
        active=cell_id(selected),
    )
    frame.add(board)
    held, gap = dict(table.drafts[table.shown].choices), table.gap
    wide = frame.layout is LayoutKind.WIDE
    for prediction, place in cells.items():
        points = held.get(prediction.id, 0)
        won = prediction.id in table.paid_out.winners if table.paid_out else None
        is_stacked = wide and prediction.group is Group.TRIPLES and bool(prediction.numbers)
        about = about_cell(prediction, points, won, _closes_gap(prediction, gap), is_stacked)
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
        if points and drafting and drafting.is_open:
            take_back = partial(drafting.add, prediction, -STEP)
            move = partial(_drop, drafting, prediction, cells)
            cell = cell._replace(on_right_click=take_back, on_drop=move)
        frame.add(cell)


def _closes_gap(prediction: Prediction, gap: int | None) -> bool:
    return gap is not None and chances.could_close(prediction, ROUND_LIMIT, gap)


def _move(kind: LayoutKind, rect: Rect, selection: Selection, key: Key) -> bool:
    if key in ARROWS:
        selection.pick(grid.moved(kind, rect, selection.prediction, ARROWS[key]))
    return key in ARROWS


def _drop(drafting: Drafting, source: Prediction, cells: grid.Cells, point: Point) -> None:
    drafting.move(source, cell_at(cells, point))


def draw_board(frame: Frame, layout: Layout, table: TableState, selected: Prediction) -> Board:
    stakes: dict[str, dict[int, int]] = {}
    for seat, draft in table.drafts.items():
        for id_, points in draft.choices:
            stakes.setdefault(id_, {})[seat] = points
    is_packed = shows_backed_cells(layout, table)
    if layout.backed_cells and is_packed:
        cells = grid.packed(layout.backed_cells, [p for p in PREDICTIONS if p.id in stakes])
    else:
        cells = grid.cells(frame.layout, layout.board, selected.group)
    if frame.layout is LayoutKind.WIDE:
        frame.surface(layout.board.inset(-5), frame.theme.board, 11, 1.5)
    board, winners = Board(cells, {}), _lit_winners(table)
    # Winners come last, so that their glow lies over their neighbours.
    for prediction in sorted(cells, key=lambda prediction: prediction.id in winners):
        on_it = stakes.get(prediction.id, {})
        # A cell makes room for the rivals' chips only as the first of them sets out.
        if not is_packed and not any(
            table.arriving.get((seat, prediction.id), 1) for seat in on_it if seat != table.you
        ):
            on_it = {seat: points for seat, points in on_it.items() if seat == table.you}
        _draw_cell(frame, board, table, prediction, on_it, prediction.id in winners)
    if table.revealed is None or table.paid_out:
        _mark_selection(frame, cells, selected, table.choosing)
    elif table.is_replay and frame.input.focus == TABLE:  # There the keys work during a show.
        frame.focus_ring(layout.backed_cells or layout.board, RADIUS)
    _draw_chips_and_markers(frame, board, table, winners)
    return board


def _lit_winners(table: TableState) -> tuple[str, ...]:
    """They light up one by one, during the call."""
    winners = table.result.winners if table.result else ()
    return winners[: round(len(winners) * min(1, table.progress.call * 1.3))]


def _swept(frame: Frame, place: Rect, table: TableState) -> float:
    """How far the sweep has come across this cell. It crosses the board from the left, which also
    spreads the cost of dimming fifty cells over many frames."""
    if not table.result:
        return 0
    if table.progress.sweep == 1:
        return 1
    ahead = table.progress.sweep * (1 + _SWEEP_WIDTH) - place.cx / frame.rect.w
    return min(max(ahead / _SWEEP_WIDTH, 0), 1)


def _draw_cell(
    frame: Frame,
    board: Board,
    table: TableState,
    prediction: Prediction,
    stakes: Mapping[int, int],
    wins: bool,
) -> None:
    theme, place = frame.theme, board.cells[prediction]
    surface = theme.losing_cell if _swept(frame, place, table) else theme.cell
    if wins:
        surface = theme.winning_cell if table.shown in stakes else theme.paying_cell
        if table.shown in stakes:
            frame.glow(place, faded(surface.bottom, 0.75), 12, 10)
    frame.surface(place, hover_style(frame, cell_id(prediction), surface), RADIUS, 1 + wins)
    room_for_chips = draw_face(frame, place, prediction, surface, bool(stakes))
    if stakes:
        rooms = chips.places(room_for_chips, len(stakes))
        for (seat, points), room in zip(stakes.items(), rooms, strict=True):
            board.chips[seat, prediction.id] = Chip(seat, points, room)


def _draw_chips_and_markers(
    frame: Frame, board: Board, table: TableState, winners: tuple[str, ...]
) -> None:
    dragged = frame.input.drag.source if frame.input.drag else None
    by_id = {prediction.id: prediction for prediction in board.cells}
    for stake, placed in board.chips.items():
        prediction = by_id[stake[1]]
        if dragged == cell_id(prediction):
            frame.outline(placed.face, frame.theme.seats[placed.seat], placed.face.w, 1.5)
        elif stake not in table.arriving:
            swept = _swept(frame, board.cells[prediction], table)
            chips.draw_on_cell(frame, placed, prediction, table, swept)
    gap = table.gap
    for prediction, place in board.cells.items():
        side = 17 if place.h > 56 else 13
        corner = Rect(place.x - 3, place.bottom + 3 - side, side, side)
        if prediction.id in winners:
            marker(frame, corner)
        elif (table.shown, prediction.id) in board.chips and _swept(frame, place, table):
            marker(frame, corner, won=False)
        elif _closes_gap(prediction, gap):
            frame.fill(corner, frame.theme.good, side / 2)
            frame.marks.append(Icon(corner.inset(side * 0.2), Symbol.RISE, frame.theme.ink))


def _mark_selection(frame: Frame, cells: grid.Cells, selected: Prediction, choosing: bool) -> None:
    if frame.layout is LayoutKind.WIDE and choosing:
        # A thin line costs far less to repaint than a whole group in another colour.
        for prediction in BY_GROUP[selected.group]:
            line = cells[prediction].cut_bottom(2)[0].inset(RADIUS, 0).moved(0, 2)
            frame.fill(line, frame.theme.chosen.bottom, 1)
    if frame.input.focus == TABLE:
        frame.focus_ring(cells[selected], RADIUS)
    else:
        frame.outline(cells[selected].inset(-1), frame.theme.text, RADIUS + 1, 2)
