"""The board: its cells, their chips and markers, and the selection."""

from collections.abc import Callable, Mapping
from functools import partial

from lantern.phrases import trc
from lantern.rules.predictions import BY_GROUP, Prediction
from lantern.ui.drawing.controls import ARROWS, Control, Key, Role, State
from lantern.ui.drawing.frame import Frame
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.theme import faded
from lantern.ui.drawing.viewport import LayoutKind
from lantern.ui.table import board
from lantern.ui.table.cells import RADIUS, cell_face
from lantern.ui.table.chips import Stake, draw_chips, room_for
from lantern.ui.table.layout import Layout
from lantern.ui.table.state import TableState
from lantern.ui.widgets.buttons import hover_style
from lantern.ui.widgets.pieces import marker
from lantern.ui.wording.announcements import about_cell

TABLE = "table"
"""The control that holds the keyboard focus for all the cells."""

Select = Callable[[Prediction], None]


def draw_board(
    frame: Frame,
    layout: Layout,
    table: TableState,
    selection: Prediction,
    select: Select,
    presses: Mapping[Key, str],
) -> None:
    theme, places = frame.theme, board.cells(frame.layout, layout.board, selection.group)
    winners, held = table.lit_winners, dict(table.drafts[table.shown].choices)
    stakes: dict[str, list[Stake]] = {}
    for seat, draft in table.drafts.items():
        for id_, points in draft.choices:
            if seat == table.shown or id_ in winners or table.motion.swept < 1:
                stakes.setdefault(id_, []).append(Stake(seat, points))
    on_key = partial(_move, frame.layout, layout.board, selection, select)
    name, active = trc("the grid of predictions", "Board"), f"cell-{selection.id}"
    frame.add(
        Control(
            TABLE,
            Role.GRID,
            name,
            places[selection],
            pointer=False,
            ring=False,
            presses=presses,
            on_key=on_key,
            active=active,
        )
    )
    for prediction, place in places.items():
        won = prediction.id in winners if table.paid_out else None
        state = State(value=about_cell(prediction, held.get(prediction.id, 0), won))
        choose = partial(select, prediction)
        frame.add(
            Control(
                f"cell-{prediction.id}",
                Role.CELL,
                prediction.name,
                place,
                choose,
                state,
                tab_stop=False,
                focus=TABLE,
                group=prediction.group.label,
                on_reader_focus=choose,
            )
        )
    if frame.layout is LayoutKind.WIDE:
        frame.surface(layout.tabs.union(layout.board).inset(-6), theme.board, 12, 1.5)
    piles = []
    for prediction, place in sorted(places.items(), key=lambda item: item[0].id in winners):
        id_, points = f"cell-{prediction.id}", held.get(prediction.id, 0)
        if table.motion.large_dice and layout.stage.inset(6).covers(place):
            continue  # Whatever changed here would repaint the dice over it, unseen.
        surface = theme.losing_cell if table.result else theme.cell
        if prediction.id in winners:
            surface = theme.winning_cell if points else theme.paying_cell
            if points:
                frame.glow(place, faded(surface.bottom, 0.75), 12, 13)
        frame.surface(
            place, hover_style(frame, id_, surface), RADIUS, 1 + (prediction.id in winners)
        )
        on_it = stakes.get(prediction.id, [])
        face = cell_face(frame, place, prediction, surface, room_for(on_it))
        frame.marks += face.marks
        frame.misfits += face.misfits
        if on_it or prediction.id in winners:
            piles.append((prediction, face.chips, on_it))
    _mark_selection(frame, places, selection, table.choosing)
    for prediction, room, on_it in piles:
        multiple = prediction.multiple(table.result.dice) if table.result else 0
        if on_it:
            draw_chips(frame, room, on_it, table, multiple)
        if prediction.id in winners or (table.result and not multiple and prediction.id in held):
            x, y, _, height = places[prediction]
            side = 17 if height > 56 else 13
            marker(frame, Rect(x - 5, y - 4, side, side), won=bool(multiple))


def _move(form: LayoutKind, rect: Rect, selection: Prediction, select: Select, key: Key) -> bool:
    if key in ARROWS:
        select(board.moved(form, rect, selection, ARROWS[key]))
    return key in ARROWS


def _mark_selection(
    frame: Frame, places: board.Cells, selection: Prediction, choosing: bool
) -> None:
    if frame.layout is LayoutKind.WIDE and choosing:
        # A thin line costs far less to repaint than a whole group in another colour.
        for prediction in BY_GROUP[selection.group]:
            line = places[prediction].cut_bottom(2)[0].inset(RADIUS, 0).moved(0, 2)
            frame.fill(line, frame.theme.chosen.bottom, 1)
    if frame.input.focus == TABLE:
        frame.focus_ring(places[selection], RADIUS)
    else:
        frame.outline(places[selection].inset(-1), frame.theme.text, RADIUS + 1, 2)
