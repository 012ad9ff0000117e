"""The rolls so far. Each opens its round."""

from collections.abc import Callable
from functools import partial

from lantern.phrases import figure, series, tr, trc
from lantern.rules.predictions import Roll
from lantern.rules.scoring import ROUNDS
from lantern.ui.drawing.controls import Control, Role, State
from lantern.ui.drawing.emphasis import emphasised
from lantern.ui.drawing.frame import CENTRE, Frame
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.remembering import remembered
from lantern.ui.drawing.text import Span, bold, strong
from lantern.ui.drawing.viewport import LayoutKind
from lantern.ui.table.state import TableState
from lantern.ui.widgets.buttons import RADIUS, button_face
from lantern.ui.widgets.pieces import faces
from lantern.ui.wording.game import roll_heading, signed

# Translators: on a small button. {totals} is what each roll added up to, as in "8, 13".
_CAPTIONS = (tr("No rolls yet"), tr("Last roll: {totals}"), tr("Rolls: {totals}"))


def draw_rolls(frame: Frame, rect: Rect, table: TableState, select: Callable[[int], None]) -> None:
    theme, rolls = frame.theme, [result.dice for result in table.game.rounds[: table.rolled]]
    if frame.layout is not LayoutKind.WIDE:
        state = State(bool(rolls), value=series(figure(sum(roll)) for roll in rolls))
        latest = partial(select, len(rolls))
        name = trc("the dice’s rolls so far", "Rolls")
        surface = button_face(frame, Control("rolls", Role.BUTTON, name, rect, latest, state, True))
        caption = Span(_CAPTIONS[min(len(rolls), 2)].given(totals=state.value), surface.soft_ink)
        totals = strong(state.value, surface.ink)
        choices = (emphasised(caption, totals), totals) if rolls else (caption,)
        frame.text(rect.inset(4, 0), *choices, align=CENTRE)
        return
    for number, slot in enumerate(rect.at_most(rect.w, 40).columns(ROUNDS, 3), 1):
        if number > len(rolls):
            _draw_to_come(frame, slot, number)
            continue
        roll, net = rolls[number - 1], table.game.rounds[number - 1].nets[table.shown]
        shown = table.result is not None and table.result.number == number
        name, state = tr("Round {number}", number=number), State(True, shown, roll_heading(roll))
        control = Control(
            f"roll-{number}", Role.BUTTON, name, slot, partial(select, number), state, True
        )
        button_face(frame, control, theme.tile._replace(edge=theme.text) if shown else theme.tile)
        _draw_roll(frame, slot, roll, net)


@remembered(16)
def _draw_to_come(frame: Frame, slot: Rect, number: int) -> None:
    frame.surface(slot, frame.theme.disabled, RADIUS)
    frame.text(slot, Span(figure(number), frame.theme.disabled.ink), align=CENTRE)


@remembered(16)
def _draw_roll(frame: Frame, slot: Rect, roll: Roll, net: int) -> None:
    theme = frame.theme
    figures, dice = slot.inset(3, 2).cut_bottom(14, 1)
    faces(frame, dice, roll)
    total = bold(figure(sum(roll)), theme.text)
    with_net = total, Span("  ", 0), Span(signed(net), theme.net(net))
    frame.text(figures, with_net, total, align=CENTRE)
