"""The action rail: the buttons that change a draft and confirm it, and their keys."""

from functools import partial
from typing import NamedTuple

from lantern.phrases import figure, tr, trc, trn
from lantern.rules.draft import ROUND_LIMIT, STEP, Draft
from lantern.rules.predictions import Prediction
from lantern.ui.drawing.controls import Action, Control, Key, Role, State
from lantern.ui.drawing.frame import CENTRE, Frame
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.text import bold
from lantern.ui.drawing.theme import Colour
from lantern.ui.drawing.viewport import LayoutKind
from lantern.ui.table.drafting import Drafting
from lantern.ui.table.state import TableState
from lantern.ui.widgets.buttons import button, hover_style
from lantern.ui.widgets.labels import split_row
from lantern.ui.widgets.pieces import chip
from lantern.ui.wording import keys

_AMOUNTS = tuple(range(STEP, ROUND_LIMIT + 1, STEP))
_FEWER_AMOUNTS = (10, 20, 30, 40, 50, 100)
"""Where fingers need larger targets than ten would leave."""

# Translators: four buttons share one narrow row, so keep each very short.
_UNDO = trc("button: take back the last change", "Undo")
_REPEAT = trc("button: draft the last round’s choices again", "Repeat")
_RESET = trc("button: empty the draft", "Reset")
_TAKE_BACK = trc("button: take 10 points off the selection", "Take back")
_HELPERS = _UNDO, _REPEAT, _RESET, _TAKE_BACK
# Translators: a button that puts 10 points on the selected prediction.
_ALLOCATE = tr("Allocate {points}", points=STEP)
_CONFIRM = tr("Confirm and roll")
# Translators: to sit out is to allocate nothing this round.
_SIT_OUT = tr("Sit out and roll")


class Confirming(NamedTuple):
    action: Action
    sealed: bool
    possible: bool
    armed_at: float


class _Places(NamedTuple):
    amounts: Rect
    helpers: list[Rect]
    allocate: Rect
    confirm: Rect


def _arrange(frame: Frame, rect: Rect) -> _Places:
    weights = (1, 1, 1.25, 1.25)
    if frame.layout is LayoutKind.WIDE:
        frame.surface(rect, frame.theme.panel, 12)
        confirm, rest = rect.inset(6).cut_right(rect.w * 0.26, 8)
        amounts, row = rest.rows((42, 58), 4)
        *helpers, allocate = split_row(row, (*_HELPERS, _ALLOCATE), 4, (*weights, 1.55))
        return _Places(amounts, helpers, allocate, confirm)
    amounts, row, main = rect.rows(3 if frame.layout is LayoutKind.PORTRAIT else (30, 39, 45), 4)
    allocate, confirm = split_row(main, (_ALLOCATE, (_CONFIRM, _SIT_OUT)), 8, (40, 60))
    return _Places(amounts, split_row(row, _HELPERS, 4, weights), allocate, confirm)


def draw_rail(
    frame: Frame,
    rect: Rect,
    table: TableState,
    drafting: Drafting,
    selection: Prediction,
    confirming: Confirming,
) -> None:
    places, draft, open_ = _arrange(frame, rect), drafting.draft, not confirming.sealed
    held, put = draft.on(selection.id), partial(drafting.put, selection)
    earlier, change = drafting.earlier, drafting.change
    helpers: tuple[tuple[str, str, str, object, Action], ...] = (
        ("undo", _UNDO, "Ctrl+Z", drafting.can_undo, drafting.undo),
        (
            "repeat",
            _REPEAT,
            "R",
            earlier and earlier != draft,
            partial(change, earlier),
        ),
        ("reset", _RESET, keys.BACKSPACE, draft, partial(change, Draft())),
        ("take-back", _TAKE_BACK, keys.MINUS, held, partial(put, held - STEP)),
    )
    for (id_, label, hint, useful, action), place in zip(helpers, places.helpers, strict=True):
        legal = open_ and bool(useful)
        button(frame, id_, place, label, action, hint=hint, enabled=legal, advances=False)
    button(
        frame,
        "allocate",
        places.allocate,
        _ALLOCATE,
        partial(put, held + STEP),
        hint=Key.SPACE,
        look=frame.theme.jade,
        enabled=open_ and draft.left > 0,
        advances=False,
    )
    _draw_confirm(frame, places.confirm, table, confirming)
    _draw_amounts(frame, places.amounts, drafting, selection, frame.theme.seats[table.me], open_)


def _draw_confirm(frame: Frame, rect: Rect, table: TableState, confirming: Confirming) -> None:
    theme, clock = frame.theme, table.clock
    label = _CONFIRM if table.draft else _SIT_OUT
    look = theme.primary if table.draft else None
    hint: str | Key = Key.ENTER
    if confirming.sealed:
        label, hint = tr("Confirmed"), ""
    elif clock and clock.urgent:
        look, hint = theme.alarm, tr("{seconds} s left", seconds=clock.seconds)
        frame.glow(rect, theme.alarm.top, 12, 12)
    button(
        frame,
        "confirm",
        rect,
        label,
        confirming.action,
        hint=hint,
        look=look,
        enabled=confirming.possible and not confirming.sealed,
        armed_at=confirming.armed_at,
    )


def _draw_amounts(
    frame: Frame, rect: Rect, drafting: Drafting, selection: Prediction, colour: Colour, open_: bool
) -> None:
    """A chip for each amount. One that is over the limit puts down all that is left."""
    theme, held = frame.theme, drafting.draft.on(selection.id)
    most = held + drafting.draft.left
    crowded = frame.layout is LayoutKind.PORTRAIT and rect.w < 44 * len(_AMOUNTS)
    amounts = _FEWER_AMOUNTS if crowded else _AMOUNTS
    for amount, place in zip(amounts, rect.columns(len(amounts)), strict=True):
        name = trn("{n} point", "{n} points", amount)
        put = partial(drafting.put, selection, amount)
        state = State(open_ and (amount <= most or held < most), amount == held)
        control = frame.add(
            Control(
                f"amount-{amount}", Role.RADIO_BUTTON, name, place, put, state, group=selection.name
            )
        )
        side = min(place.w - 2, place.h - 2, 40)
        face = place.centred(side, side)
        if amount == held:
            chip(frame, face, colour, amount)
            continue
        look = theme.well._replace(edge=colour) if amount <= most else theme.well
        look = look if control.state.enabled else theme.disabled
        frame.surface(face, hover_style(frame, control.id, look), side, 1.5)
        frame.text(face, bold(figure(amount), look.ink), align=CENTRE)


def draw_result_rail(frame: Frame, rect: Rect) -> list[Rect]:
    """Returns the places of Details and Next round."""
    if frame.layout is LayoutKind.LANDSCAPE:
        return rect.rows((2, 3), 5)
    if frame.layout is LayoutKind.WIDE:
        frame.surface(rect, frame.theme.panel, 12)
        rect = rect.inset(6)
    return rect.columns((1, 2), 6)
