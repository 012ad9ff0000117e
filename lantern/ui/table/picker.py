"""The board and its tabs: two ways to see and change the one selection."""

from collections.abc import Callable, Mapping
from functools import partial
from math import ceil

from lantern.rules.predictions import BY_GROUP, Group, Prediction
from lantern.ui.drawing.controls import ARROWS, Control, Key, Role, State
from lantern.ui.drawing.frame import CENTRE, Frame
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.text import bold, strong
from lantern.ui.drawing.theme import faded
from lantern.ui.drawing.viewport import Form
from lantern.ui.table import board
from lantern.ui.table.cells import RADIUS, Light, cell_face
from lantern.ui.table.state import TableState
from lantern.ui.widgets.buttons import pad, touched
from lantern.ui.widgets.pieces import emblem, marker, token, token_width

TABLE = "table"
"""The control that holds the keyboard focus for all the cells."""

Select = Callable[[Prediction], None]


def _lit_winners(table: TableState) -> tuple[str, ...]:
    winners = table.result.winners if table.result else ()
    return winners[: ceil(len(winners) * table.lit)]


def draw_board(
    frame: Frame,
    rect: Rect,
    table: TableState,
    selection: Prediction,
    select: Select,
    presses: Mapping[Key, str],
) -> None:
    theme, places = frame.theme, board.cells(frame.form, rect, selection.group)
    winners, points = _lit_winners(table), dict(table.draft.choices)

    def on_key(key: Key) -> bool:
        if key in ARROWS:
            select(board.moved(frame.form, rect, selection, ARROWS[key]))
        return key in ARROWS

    grid = Control(TABLE, Role.GRID, "Board", places[selection], state=State(value=selection.name))
    grid.pointer, grid.ring, grid.presses, grid.on_key = False, False, presses, on_key
    frame.add(grid)
    if frame.form is Form.WIDE:
        frame.surface(rect, theme.board, 12, 2)
    for prediction in sorted(places, key=lambda prediction: prediction.id in winners):
        place, id_ = places[prediction], f"cell-{prediction.id}"
        light = Light.ACTIVE if prediction.group is selection.group else Light.PLAIN
        if prediction.id in winners:
            light = Light.WINNING
            frame.glow(place, faded(theme.winning_cell.bottom, 0.75), 12, 13)
        elif table.result:
            light = Light.LOSING
        held = points.get(prediction.id, 0)
        state = State(True, prediction is selection, str(held or ""))
        choose = partial(select, prediction)
        frame.add(
            Control(
                id_, Role.CELL, prediction.name, place, choose, state, tab_stop=False, focus=TABLE
            )
        )
        edge = 1.5 if light is Light.ACTIVE and frame.form is Form.WIDE else 1
        frame.surface(place, touched(frame, id_, light.surface(theme)), RADIUS, edge)
        marks, misfits = cell_face(frame.viewport, theme, place, prediction, light, held)
        frame.marks += marks
        frame.misfits += misfits
    if frame.focus == TABLE:
        frame.focus_ring(places[selection], RADIUS)
    else:
        frame.outline(places[selection].inset(-1), theme.text, RADIUS + 1, 2)
    if table.result:
        _draw_result_marks(frame, places, table, winners)


def _draw_result_marks(
    frame: Frame, places: board.Cells, table: TableState, winners: tuple[str, ...]
) -> None:
    """Markers on the winners, and on each cell the emblems of the others who chose it."""
    drafts = [dict(draft.choices) for draft in table.result.drafts] if table.result else []
    for prediction, place in places.items():
        if prediction.id in winners:
            marker(frame, Rect(place.x - 4, place.y - 4, 17, 17))
        others = [s for s, chosen in enumerate(drafts) if s != table.me and prediction.id in chosen]
        if others:
            pitch = min(11, (place.w - 18) / len(others))
            tab = Rect(
                place.right - pitch * len(others) - 5, place.y - 5, pitch * len(others) + 4, 13
            )
            frame.fill(tab, frame.theme.ink, 6.5)
            for seat, spot in zip(others, tab.inset(2, 0).columns(len(others)), strict=True):
                emblem(frame, spot, seat, 9)


def draw_tabs(
    frame: Frame, rect: Rect, table: TableState, active: Group, select: Callable[[Group], None]
) -> None:
    theme, winners = frame.theme, _lit_winners(table)
    places = rect.grid(len(Group), 3 if frame.form is Form.PORTRAIT else len(Group), 4)
    for group, place in zip(Group, places, strict=True):
        ids = [prediction.id for prediction in BY_GROUP[group]]
        points = sum(held for id_, held in table.draft.choices if id_ in ids)
        won = sum(id_ in ids for id_ in winners)
        control = Control(f"tab-{group}", Role.TAB, group.label, place, partial(select, group))
        control.focus, control.state = TABLE, State(chosen=group is active)
        surface = pad(frame, control, theme.primary if group is active else theme.tile)
        label = (bold if group is active else strong)(group.label, surface.ink)
        if label.width > place.w - 6:
            label = label.saying(group.label.replace(" ", ""))
        count = bold(str(won), surface.ink)
        widths = [token_width(points)] * bool(points) + [18 + count.width] * bool(won)
        if frame.form is Form.WIDE or not widths:
            widths.insert(0, label.width)
            row = place
        else:
            title, row = place.centred(place.w, 37).cut_top(17)
            frame.text(title, label, align=CENTRE)
        spots = row.centred(sum(widths) + 6 * (len(widths) - 1), row.h).columns(widths, 6)
        if won:
            disc, number = spots.pop().cut_left(16, 2)
            marker(frame, disc.centred(16, 16))
            frame.text(number, count)
        if points:
            token(frame, spots.pop(), points)
        if spots:
            frame.text(spots[0], label)
