"""The table that a game in play and the replay viewer share: its selection and its fixed parts."""

from collections.abc import Callable, Mapping
from functools import partial

from lantern.rules.predictions import BY_GROUP, PREDICTIONS, Group, Prediction
from lantern.ui.drawing.controls import Control, Key, Role, State
from lantern.ui.drawing.frame import Frame
from lantern.ui.drawing.marks import LANTERN_ASPECT, Dice
from lantern.ui.drawing.viewport import Form
from lantern.ui.table import panels, picker
from lantern.ui.table.dropdown import Cursor, draw_closed
from lantern.ui.table.layout import Layout
from lantern.ui.table.state import TableState
from lantern.ui.widgets.buttons import button

OpenDropdown = Callable[[Prediction, picker.Select], None]
"""Takes the prediction that is selected, and what to call with the one that is picked."""
OpenRound = Callable[[Callable[[], TableState], int, bool], None]
"""Takes the table as it goes on, a round's number, and whether to open on its checks."""


class Table:
    def __init__(
        self,
        clock: Callable[[], float],
        open_dropdown: OpenDropdown,
        select_roll: Callable[[int], None],
    ) -> None:
        self.selection = PREDICTIONS[0]
        self._last_in_group = {group: members[0] for group, members in BY_GROUP.items()}
        self._cursor = Cursor(clock)
        self._open_dropdown, self._select_roll = open_dropdown, select_roll

    def select(self, prediction: Prediction) -> None:
        self.selection = self._last_in_group[prediction.group] = prediction

    def draw_board(
        self, frame: Frame, layout: Layout, table: TableState, presses: Mapping[Key, str]
    ) -> None:
        """What comes before a view's own buttons, in the order that Tab visits them."""
        seed = int(table.game.session[:6], 16) + table.round - (not table.bright)
        lantern = layout.lantern.fitted(LANTERN_ASPECT)
        frame.marks.append(Dice(lantern, table.dice, table.tumble, float(table.bright), seed))
        panels.draw_status(frame, layout.status, table)
        if table.clock:
            panels.draw_clock(frame, layout.clock, table.clock)
        elif table.is_replay and frame.form is not Form.PORTRAIT:
            panels.draw_replay_tag(frame, layout.clock, table.game.code)
        seats = layout.seats
        if frame.form is Form.PORTRAIT and not table.clock:
            seats = seats.union(layout.clock)
        panels.draw_seats(frame, seats, table)
        picker.draw_board(frame, layout.board, table, self.selection, self.select, presses)
        dropdown = Control("dropdown", Role.COMBO_BOX, "Prediction", layout.dropdown, advances=True)
        dropdown.action = partial(self._open_dropdown, self.selection, self.select)
        dropdown.state = State(value=self.selection.name)
        self._cursor.attach(dropdown, self.selection, self.select)
        draw_closed(frame, dropdown, self.selection)

    def draw_surround(
        self, frame: Frame, layout: Layout, table: TableState, escape: str, *, muted: bool
    ) -> None:
        """What comes after them. `escape` labels the button that does what Esc does."""
        panels.draw_rolls(frame, layout.rolls, table, self._select_roll)
        buttons = (
            ("help", "Help", Key.HELP, "F1"),
            ("mute", ("Unmute", "Sound") if muted else "Mute", Key.MUTE, "M"),
            ("menu", escape, Key.ESCAPE, "Esc"),
        )
        places = layout.buttons.columns(3, 4)
        for (id_, label, key, hint), place in zip(buttons, places, strict=True):
            action = frame.shortcuts[key]
            button(frame, id_, place, label, action, hint=hint, advances=key is not Key.MUTE)
        picker.draw_tabs(frame, layout.tabs, table, self.selection.group, self._select_group)

    def _select_group(self, group: Group) -> None:
        self.select(self._last_in_group[group])
