"""The table that a game in play and the replay viewer share: its selection and its fixed parts."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple, Protocol

from lantern.phrases import tr, trc
from lantern.rules.predictions import BY_GROUP, PREDICTIONS, Group, Prediction
from lantern.ui.drawing.controls import Control, Key, Role, State
from lantern.ui.drawing.frame import RIGHT, Frame
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.text import bold
from lantern.ui.table import lanterns, status
from lantern.ui.table.commentary import announce_result
from lantern.ui.table.dropdown import Cursor, draw_closed
from lantern.ui.table.layout import Layout, lay_out
from lantern.ui.table.picker import Select, draw_board
from lantern.ui.table.rolls import draw_rolls
from lantern.ui.table.standings import draw_standings
from lantern.ui.table.state import TableState
from lantern.ui.table.tabs import draw_tabs
from lantern.ui.widgets.buttons import button
from lantern.ui.widgets.labels import least_width, split_row
from lantern.ui.wording import keys

REPLAY = trc("a recorded game, being watched", "Replay")
_HELP = tr("Help")
_MUTE = trc("very small button: turn the sound off", "Mute")
_UNMUTE = (
    trc("very small button: turn the sound on", "Unmute"),
    trc("very small button: the sound is off", "Muted"),
)


class Overlays(NamedTuple):
    """Opens each of the views that stand over a table."""

    dropdown: Callable[[Prediction, Select], None]
    """Takes the prediction that is selected, and what to call with the one that is picked."""
    round: Callable[[Callable[[], TableState], int, bool], None]
    """Takes the table as it goes on, a round's number, and whether to open on its checks."""
    seats: Callable[[TableState, Callable[[int], None]], None]
    """Takes the table, and what to call with the seat that is picked."""


class Switches(Protocol):
    def toggle_help(self) -> None: ...
    def toggle_mute(self) -> None: ...


class Table:
    def __init__(
        self,
        clock: Callable[[], float],
        switches: "Switches",
        overlays: Overlays,
        select_roll: Callable[[int], None],
    ) -> None:
        self.selection = PREDICTIONS[0]
        self.picked: int | None = None
        """The seat whose chips are shown alone."""
        self._last_in_group = {group: members[0] for group, members in BY_GROUP.items()}
        self._cursor, self._switches = Cursor(clock), switches
        self._overlays, self._select_roll = overlays, select_roll

    def select(self, prediction: Prediction) -> None:
        self.selection = self._last_in_group[prediction.group] = prediction

    def draw(
        self,
        frame: Frame,
        table: TableState,
        presses: Mapping[Key, str],
        draw_below: Callable[[Frame, Layout, TableState], None],
        *,
        escape: str,
        muted: bool,
    ) -> None:
        """`draw_below` adds the panel and the rail, and `escape` labels the button for Esc.

        Controls are added in the order that Tab visits them.
        """
        corner = _HELP, (_MUTE, _UNMUTE[-1]), escape
        needed = least_width(corner, 4)
        layout = lay_out(frame.layout, frame.rect, len(table.points), needed)
        if layout.lantern:
            lanterns.draw_lantern(frame, layout.lantern, table)
        taken = status.draw_status(frame, layout.status, table)
        _, clock = layout.clock.cut_left(max(0, taken.right + 5 - layout.clock.x))
        if table.clock:
            status.draw_clock(frame, clock, table.clock)
        elif table.is_replay:
            sizes = (bold(REPLAY, frame.theme.text, size) for size in (16, 14))
            frame.text(clock, *sizes, align=RIGHT)
        draw_board(frame, layout, table, self.selection, self.select, presses)
        self._draw_dropdown(frame, layout)
        draw_below(frame, layout, table)
        list_seats = partial(self._overlays.seats, table, self._pick)
        draw_standings(frame, layout.seats, table, self._pick, list_seats)
        draw_rolls(frame, layout.rolls, table, self._select_roll)
        self._draw_buttons(frame, split_row(layout.buttons, corner, 4), escape, muted)
        draw_tabs(frame, layout, table, self.selection.group, self._select_group)
        announce_result(frame, table)
        if table.motion.large_dice:
            lanterns.draw_stage(frame, layout.stage, table)

    def _draw_dropdown(self, frame: Frame, layout: Layout) -> None:
        name = tr("Prediction")
        opens, state = (
            partial(self._overlays.dropdown, self.selection, self.select),
            State(value=self.selection.name),
        )
        dropdown = Control("dropdown", Role.COMBO_BOX, name, layout.dropdown, opens, state, True)
        draw_closed(
            frame,
            self._cursor.steering(frame, dropdown, self.selection, self.select),
            self.selection,
        )

    def _draw_buttons(self, frame: Frame, places: list[Rect], escape: str, muted: bool) -> None:
        help_, mute, menu = places
        frame.mute_sign = None
        button(frame, "help", help_, _HELP, self._switches.toggle_help)
        label, look = (_UNMUTE, frame.theme.chosen) if muted else (_MUTE, None)
        button(frame, "mute", mute, label, self._switches.toggle_mute, look=look, advances=False)
        button(frame, "menu", menu, escape, frame.input.keys[Key.ESCAPE], hint=keys.ESCAPE)

    def _select_group(self, group: Group) -> None:
        self.select(self._last_in_group[group])

    def _pick(self, seat: int) -> None:
        self.picked = None if seat == self.picked else seat
