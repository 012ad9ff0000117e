"""The board: its cells, with their chips and markers."""

from typing import NamedTuple

from lantern.rules import chances
from lantern.rules.draft import ROUND_LIMIT
from lantern.rules.predictions import BY_GROUP, BY_ID, PREDICTIONS, Prediction
from lantern.ui.drawing.frame import Frame
from lantern.ui.drawing.geometry import Point, Rect
from lantern.ui.drawing.marks import Icon, Symbol
from lantern.ui.drawing.remembering import remembered
from lantern.ui.drawing.theme import faded
from lantern.ui.drawing.viewport import LayoutKind
from lantern.ui.table import chips, grid
from lantern.ui.table.cells import RADIUS, draw_face
from lantern.ui.table.chips import Chip
from lantern.ui.table.layout import Layout
from lantern.ui.table.state import Stake, TableState
from lantern.ui.widgets.buttons import touched_style
from lantern.ui.widgets.pieces import marker

TABLE = "table"
"""The control that holds the keyboard focus for all the cells."""

_SWEEP_WIDTH = 0.25
"""The share of the board on which chips are sliding at any moment of the sweep."""

Places = tuple[tuple[Prediction, Rect], ...]
"""The cells, in a form that a cache can take."""


class Board(NamedTuple):
    """Where one frame put the cells and the chips."""

    cells: grid.Cells
    chips: dict[Stake, Chip]


class _Look(NamedTuple):
    """Which cells, by their predictions' ids, look other than plain."""

    winners: tuple[str, ...]
    dimmed: frozenset[str]
    backed: frozenset[str]
    shown: frozenset[str]
    """Those that the shown seat has backed."""
    hovered: str | None
    """This and the next are ids of controls."""
    pressed: str | None


def cell_id(prediction: Prediction) -> str:
    return f"cell-{prediction.id}"


def cell_at(cells: grid.Cells, point: Point) -> Prediction | None:
    """The gaps between cells count as theirs, so that a chip can't fall through."""
    return next((p for p, place in cells.items() if place.inset(-3).holds(*point)), None)


def shows_backed_cells(layout: Layout, table: TableState) -> bool:
    """Where one group would hide chips, the show has all the backed cells and no others."""
    return layout.backed_cells is not None and table.progress.payout < 1


def closes_gap(prediction: Prediction, gap: int | None) -> bool:
    return gap is not None and chances.could_close(prediction, ROUND_LIMIT, gap)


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
    # A cell makes room for the rivals' chips only as the first of them sets out.
    for id_, on_it in stakes.items():
        rivals = (seat for seat in on_it if seat != table.you)
        if not is_packed and not any(table.arriving.get((seat, id_), 1) for seat in rivals):
            stakes[id_] = {seat: points for seat, points in on_it.items() if seat == table.you}
    winners = _lit_winners(table)
    look = _Look(
        winners,
        dimmed=frozenset(p.id for p, place in cells.items() if _swept(frame, place, table)),
        backed=frozenset(id_ for id_, on_it in stakes.items() if on_it),
        shown=frozenset(id_ for id_, on_it in stakes.items() if table.shown in on_it),
        hovered=frame.input.hovered,
        pressed=frame.input.pressed,
    )
    board = Board(cells, {})
    for id_, room in _draw_cells(frame, tuple(cells.items()), look).items():
        places = chips.places(room, len(stakes[id_]))
        for (seat, points), place in zip(stakes[id_].items(), places, strict=True):
            board.chips[seat, id_] = Chip(seat, points, place)
    if table.revealed is None or table.paid_out:
        _mark_selection(frame, cells, selected, table.choosing)
    elif table.is_replay and frame.input.focus == TABLE:  # There the keys work during a show.
        frame.focus_ring(layout.backed_cells or layout.board, RADIUS)
    _draw_chips(frame, board, table)
    _draw_markers(frame, cells, look, table.gap)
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


@remembered(8)
def _draw_cells(frame: Frame, places: Places, look: _Look) -> dict[str, Rect]:
    """Gives the room for chips on each cell that has any."""
    theme, rooms = frame.theme, {}
    # Winners come last, so that their glow lies over their neighbours.
    for prediction, place in sorted(places, key=lambda cell: cell[0].id in look.winners):
        id_ = prediction.id
        surface = theme.losing_cell if id_ in look.dimmed else theme.cell
        if wins := id_ in look.winners:
            surface = theme.winning_cell if id_ in look.shown else theme.paying_cell
            if id_ in look.shown:
                frame.glow(place, faded(surface.bottom, 0.75), 12, 10)
        hovered, pressed = (cell_id(prediction) == each for each in (look.hovered, look.pressed))
        touched = touched_style(theme, surface, hovered=hovered, pressed=pressed)
        frame.surface(place, touched, RADIUS, 1 + wins)
        room = draw_face(frame, place, prediction, surface, id_ in look.backed)
        if id_ in look.backed:
            rooms[id_] = room
    return rooms


def _draw_chips(frame: Frame, board: Board, table: TableState) -> None:
    dragged = frame.input.drag.source if frame.input.drag else None
    for stake, placed in board.chips.items():
        prediction = BY_ID[stake[1]]
        if dragged == cell_id(prediction):
            frame.outline(placed.face, frame.theme.seats[placed.seat], placed.face.w, 1.5)
        elif stake not in table.arriving:
            swept = _swept(frame, board.cells[prediction], table)
            chips.draw_on_cell(frame, placed, prediction, table, swept)


def _draw_markers(frame: Frame, cells: grid.Cells, look: _Look, gap: int | None) -> None:
    for prediction, place in cells.items():
        if prediction.id in look.winners:
            marker(frame, _corner(place))
        elif prediction.id in look.shown and prediction.id in look.dimmed:
            marker(frame, _corner(place), won=False)
        elif closes_gap(prediction, gap):
            corner = _corner(place)
            frame.fill(corner, frame.theme.good, corner.w / 2)
            frame.marks.append(Icon(corner.inset(corner.w * 0.2), Symbol.RISE, frame.theme.ink))


def _corner(cell: Rect) -> Rect:
    side = 17 if cell.h > 56 else 13
    return Rect(cell.x - 3, cell.bottom + 3 - side, side, side)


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
