"""The table that a game in play and the replay viewer share: its selection and its fixed parts."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from lantern.rules.predictions import BY_GROUP, PREDICTIONS, Group, Prediction
from lantern.ui.kit.controls import Action, Control, Key
from lantern.ui.kit.frame import Frame
from lantern.ui.kit.marks import Dice
from lantern.ui.kit.viewport import Form
from lantern.ui.screen import Screen
from lantern.ui.stage.shape import ASPECT
from lantern.ui.table import panels, picker
from lantern.ui.table.dropdown import Cursor, Dropdown, draw_closed
from lantern.ui.table.layout import Layout, lay_out
from lantern.ui.table.view import TableView
from lantern.ui.widgets.buttons import button

if TYPE_CHECKING:
    from lantern.ui.app import App


class Table(Screen):
    focus = home = picker.TABLE

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.selection = PREDICTIONS[0]
        self._last_in_group = {group: members[0] for group, members in BY_GROUP.items()}
        self._cursor = Cursor(app.clock)

    def select(self, prediction: Prediction) -> None:
        self.selection = self._last_in_group[prediction.group] = prediction

    def select_roll(self, number: int) -> None:
        raise NotImplementedError

    def draw_below(self, frame: Frame, layout: Layout, view: TableView) -> None:
        """The message panel and the rail."""
        raise NotImplementedError

    def draw_table(
        self, frame: Frame, view: TableView, presses: Mapping[Key, str], escape: tuple[str, Action]
    ) -> None:
        """Controls are added in the order that Tab visits them."""
        layout = lay_out(frame.form, frame.rect)
        seed = int(view.game.session[:6], 16) + view.round - (not view.bright)
        lantern = layout.lantern.fitted(ASPECT)
        frame.marks.append(Dice(lantern, view.dice, view.tumble, float(view.bright), seed))
        panels.draw_status(frame, layout.status, view)
        if view.clock:
            panels.draw_clock(frame, layout.clock, view.clock)
        elif view.is_replay and frame.form is not Form.PORTRAIT:
            panels.draw_replay_tag(frame, layout.clock, view.game.code)
        seats = layout.seats
        if frame.form is Form.PORTRAIT and not view.clock:
            seats = seats.union(layout.clock)
        panels.draw_seats(frame, seats, view)
        picker.draw_board(frame, layout.board, view, self.selection, self.select, presses)
        dropdown = Control("dropdown", layout.dropdown, self._open_dropdown, step=True)
        self._cursor.attach(dropdown, self.selection, self.select)
        draw_closed(frame, dropdown, self.selection)
        self.draw_below(frame, layout, view)
        panels.draw_rolls(frame, layout.rolls, view, self.select_roll)
        self._draw_header_buttons(frame, layout, escape)
        picker.draw_tabs(frame, layout.tabs, view, self.selection.group, self._select_group)

    def _draw_header_buttons(
        self, frame: Frame, layout: Layout, escape: tuple[str, Action]
    ) -> None:
        mute = ("Unmute", "Sound") if self.app.settings.muted else ("Mute",)
        buttons: Sequence[tuple[str, tuple[str, ...], Action, str]] = (
            ("help", ("Help",), self.app.go.help, "F1"),
            ("mute", mute, self.app.toggle_mute, "M"),
            ("menu", escape[:1], escape[1], "Esc"),
        )
        for (name, label, action, hint), rect in zip(
            buttons, layout.buttons.columns(3, 4), strict=True
        ):
            button(frame, name, rect, label, action, hint=hint, step=name != "mute")
        frame.shortcuts[Key.ESCAPE] = escape[1]

    def _select_group(self, group: Group) -> None:
        self.select(self._last_in_group[group])

    def _open_dropdown(self) -> None:
        self.app.open(Dropdown(self.app, self.selection, self.select))
