"""The table that a game in play and the replay viewer share. It puts the parts together."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from lantern.phrases import tr, trc
from lantern.rules.predictions import Prediction
from lantern.ui.drawing.controls import Action, Control, Key, Role, State
from lantern.ui.drawing.frame import Frame
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.text import bold
from lantern.ui.drawing.viewport import LayoutKind
from lantern.ui.table import header
from lantern.ui.table.board import draw_board, shows_backed_cells
from lantern.ui.table.board_controls import BoardControls
from lantern.ui.table.cards import draw_cards
from lantern.ui.table.commentary import announce_show
from lantern.ui.table.drafting import Drafting
from lantern.ui.table.dropdown import Cursor, draw_closed
from lantern.ui.table.fanfare import draw_fanfare
from lantern.ui.table.flights import draw_flights
from lantern.ui.table.goal import draw_goal
from lantern.ui.table.lantern import draw_lantern
from lantern.ui.table.layout import Layout, lay_out
from lantern.ui.table.panel import draw_panel
from lantern.ui.table.pointer import draw_pointer
from lantern.ui.table.reacting import Reacting
from lantern.ui.table.rolls import draw_rolls
from lantern.ui.table.selection import Selection
from lantern.ui.table.state import TableState
from lantern.ui.table.tabs import draw_tabs
from lantern.ui.widgets.buttons import button
from lantern.ui.widgets.labels import least_width, split_row
from lantern.ui.widgets.pieces import use_looks
from lantern.ui.wording import keys

REPLAY = trc("a recorded game, being watched", "Replay")
PRACTICE = trc("a game that counts for nothing", "Practice")
_HELP = tr("Help")
_MUTE = trc("very small button: turn the sound off", "Mute")
_UNMUTE = (
    trc("very small button: turn the sound on", "Unmute"),
    trc("very small button: the sound is off", "Muted"),
)


class Overlays(NamedTuple):
    """Opens each of the views that stand over a table."""

    dropdown: Callable[[Prediction, Callable[[Prediction], None]], None]
    """Takes the prediction that is selected, and what to call with the one that is picked."""
    round: Callable[[Callable[[], TableState], int, bool], None]
    """Takes the table as it goes on, a round's number, and whether to open on its checks."""
    seats: Callable[[TableState, Callable[[int], None]], None]
    """Takes the table, and what to call with the seat that is picked."""


class Corner(NamedTuple):
    """The buttons at the top right."""

    help: Action
    mute: Action
    is_muted: bool
    escape: Action
    escape_label: str


class Table:
    def __init__(
        self,
        clock: Callable[[], float],
        overlays: Overlays,
        select_roll: Callable[[int], None],
        drafting: Drafting | None = None,
        reacting: Reacting | None = None,
    ) -> None:
        """A replay has no `drafting`, and only an online game has `reacting`."""
        self.selection = drafting.selection if drafting else Selection()
        self.picked: int | None = None
        """The seat whose chips are shown alone."""
        self._cursor, self._drafting, self._reacting = Cursor(clock), drafting, reacting
        self._board_controls = BoardControls(self.selection, drafting)
        self._overlays, self._select_roll = overlays, select_roll

    def draw(
        self,
        frame: Frame,
        table: TableState,
        corner: Corner,
        presses: Mapping[Key, str],
        fill_panel: Callable[[Frame, Layout, TableState], None],
    ) -> None:
        """`presses` are the buttons that Enter and Space press from the board.

        Controls are added in the order that Tab visits them.
        """
        use_looks(frame, table.looks)
        labels = _HELP, (_MUTE, _UNMUTE[-1]), corner.escape_label
        reacting = self._reacting if self._reacting and self._reacting.is_on else None
        react_width = frame.viewport.target if frame.layout is LayoutKind.PORTRAIT else 34
        width = least_width(labels, 4) + (react_width + 4 if reacting else 0)
        layout = lay_out(frame.layout, frame.rect, len(table.points), width)
        is_packed = shows_backed_cells(layout, table)
        if is_packed:
            layout = layout._replace(cards=layout.show_cards)
        self._draw_header(frame, layout, table)
        self._board_controls.add(frame, layout, table, presses)
        board = draw_board(frame, layout, table, self.selection.prediction)
        if not is_packed:
            self._draw_dropdown(frame, layout.dropdown)
        draw_panel(frame, layout.caption.inset(-5, -4) if is_packed else layout.panel)
        fill_panel(frame, layout, table)
        list_seats = partial(self._overlays.seats, table, self._pick_seat)
        draw_cards(frame, layout, table, self._pick_seat, list_seats, reacting)
        if len(table.points) == 1 and not table.is_replay:
            draw_goal(frame, layout.cards[1], table, self.selection.is_picked)
        if not is_packed:
            draw_rolls(frame, layout.rolls, table, self._select_roll)
        buttons = layout.buttons
        if reacting:
            place, buttons = buttons.cut_left(react_width, 4)
            reacting.draw_button(frame, place)
        _draw_corner(frame, split_row(buttons, labels, 4), corner)
        if not is_packed:
            draw_tabs(frame, layout.tabs, table, self.selection)
        draw_lantern(frame, layout, table)
        announce_show(frame, table)
        with frame.floating():
            draw_flights(frame, board, layout.cards, table)
            if self._drafting:
                draw_pointer(frame, board, self._drafting, table.me)
            draw_fanfare(frame, layout, table)

    def _draw_header(self, frame: Frame, layout: Layout, table: TableState) -> None:
        header.draw_round(frame, layout.title, table)
        if table.clock:
            header.draw_clock(frame, layout.clock, table.clock)
        elif table.is_replay or table.is_practice:
            kind = REPLAY if table.is_replay else PRACTICE
            sizes = (bold(kind, frame.theme.text, size) for size in (16, 14))
            frame.text(layout.clock.inset(2, 0), *sizes, align=header.clock_align(frame))

    def _draw_dropdown(self, frame: Frame, rect: Rect) -> None:
        selected, pick = self.selection.prediction, self.selection.pick
        opens, state = partial(self._overlays.dropdown, selected, pick), State(value=selected.name)
        closed = Control("dropdown", Role.COMBO_BOX, tr("Prediction"), rect, opens, state, True)
        draw_closed(frame, self._cursor.steering(frame, closed, selected, pick), selected)

    def _pick_seat(self, seat: int) -> None:
        self.picked = None if seat == self.picked else seat


def _draw_corner(frame: Frame, places: list[Rect], corner: Corner) -> None:
    help_, mute, menu = places
    frame.mute_sign, frame.input.keys[Key.ESCAPE] = None, corner.escape
    button(frame, "help", help_, _HELP, corner.help)
    label, look = (_UNMUTE, frame.theme.chosen) if corner.is_muted else (_MUTE, None)
    button(frame, "mute", mute, label, corner.mute, look=look, advances=False)
    button(frame, "menu", menu, corner.escape_label, corner.escape, hint=keys.ESCAPE)
