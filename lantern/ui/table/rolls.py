"""The rolls so far. Each opens its round."""

from collections.abc import Callable
from functools import partial

from lantern.phrases import figure, series, tr, trc
from lantern.rules.scoring import ROUNDS
from lantern.ui.drawing.controls import Control, Role, State
from lantern.ui.drawing.emphasis import emphasised
from lantern.ui.drawing.frame import CENTRE, Frame
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.text import Span, bold, strong
from lantern.ui.drawing.viewport import LayoutKind
from lantern.ui.table.state import TableState
from lantern.ui.widgets.buttons import RADIUS, button_face
from lantern.ui.widgets.pieces import faces
from lantern.ui.wording.game import roll_heading, roll_kind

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
    frame.surface(rect, theme.panel, 12)
    slots = rect.inset(7)
    if slots.h > 104:
        caption_row, slots = slots.cut_top(20, 3)
        frame.text(caption_row.inset(6, 0), Span(tr("Rolls so far"), theme.quiet))
    for number, slot in enumerate(slots.columns(ROUNDS, 5), 1):
        name = tr("Round {number}", number=number)
        if number > len(rolls):
            frame.outline(slot, theme.disabled.edge, RADIUS, 1)
            frame.text(slot, Span(name, theme.disabled.ink), align=CENTRE)
            continue
        roll = rolls[number - 1]
        shown = table.result is not None and table.result.number == number
        control = Control(
            f"roll-{number}",
            Role.BUTTON,
            name,
            slot,
            partial(select, number),
            State(True, shown, roll_heading(roll)),
            True,
        )
        button_face(frame, control, theme.tile._replace(edge=theme.text) if shown else theme.tile)
        dice, total, kind = slot.inset(5, 4).at_most(slot.w, 80).rows((26, 26, 18))
        faces(frame, dice, roll)
        frame.text(total, bold(figure(sum(roll)), theme.text, 20), align=CENTRE)
        frame.text(kind, Span(roll_kind(roll), theme.quiet), align=CENTRE)
