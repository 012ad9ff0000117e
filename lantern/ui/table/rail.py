"""The action rail: the four chips, the pile that is left, and the buttons for the draft."""

from functools import partial
from typing import NamedTuple

from lantern.phrases import figure, tr, trn
from lantern.rules.draft import ROUND_LIMIT, STEP
from lantern.rules.predictions import Group
from lantern.ui.drawing.controls import Action, Control, Key, Role, State
from lantern.ui.drawing.emphasis import emphasised
from lantern.ui.drawing.frame import CENTRE, Frame
from lantern.ui.drawing.geometry import Point, Rect
from lantern.ui.drawing.remembering import remembered
from lantern.ui.drawing.text import Span, bold
from lantern.ui.drawing.theme import Colour, mixed
from lantern.ui.drawing.viewport import LayoutKind
from lantern.ui.table import grid
from lantern.ui.table.board import cell_at
from lantern.ui.table.drafting import CHIPS, REPEAT, RESET, UNDO, Drafting
from lantern.ui.table.layout import Layout
from lantern.ui.table.state import TableState
from lantern.ui.widgets.buttons import button
from lantern.ui.widgets.labels import split_row
from lantern.ui.widgets.pieces import chip, disc

_HELPERS = UNDO, REPEAT, RESET
_CONFIRM = tr("Confirm and roll")
# Translators: to sit out is to allocate nothing this round.
_SIT_OUT = tr("Sit out and roll")
_PILE = 64
"""The width of the pile and its words."""


class Confirming(NamedTuple):
    """What the Confirm button does, and whether it may."""

    action: Action
    possible: bool
    armed_at: float


class _Places(NamedTuple):
    chips: Rect
    pile: Rect
    allocate: Rect
    helpers: list[Rect]
    confirm: Rect


def chip_id(points: int) -> str:
    return f"chip-{points}"


def _arrange(frame: Frame, layout: Layout) -> _Places:
    rail = layout.rail
    if layout.confirm:
        allocate, rest = rail.cut_right(rail.w * 0.24, 4)
        pile, rest = rest.cut_right(_PILE, 4)
        chips, row = rest.rows((54, 46), 3)
        return _Places(chips, pile, allocate, split_row(row, _HELPERS, 3), layout.confirm)
    upper, lower = rail.rows(2, 4)
    chips, rest = upper.cut_left(176 if frame.layout is LayoutKind.PORTRAIT else upper.w * 0.5, 2)
    pile, allocate = rest.cut_left(_PILE, 2)
    *helpers, confirm = split_row(lower, (*_HELPERS, (_CONFIRM, _SIT_OUT)), 3, (1, 1, 1, 2.6))
    return _Places(chips, pile, allocate, helpers, confirm)


def draw_rail(
    frame: Frame, layout: Layout, table: TableState, drafting: Drafting, confirming: Confirming
) -> None:
    places, left = _arrange(frame, layout), drafting.draft.left
    helpers = (
        ("undo", UNDO, drafting.undo, drafting.can_undo),
        ("repeat", REPEAT, drafting.repeat, drafting.can_repeat),
        ("reset", RESET, drafting.reset, drafting.can_reset),
    )
    for (id_, label, action, enabled), place in zip(helpers, places.helpers, strict=True):
        button(frame, id_, place, label, action, enabled=enabled, advances=False)
    # Translators: a button that puts the chip in hand, of 10 to 100 points, on the selection.
    label = tr("Allocate {points}", points=min(drafting.in_hand, left) or drafting.in_hand)
    button(
        *(frame, "allocate", places.allocate, label, drafting.allocate),
        hint=Key.SPACE,
        look=frame.theme.jade,
        enabled=drafting.is_open and left > 0 and drafting.selection.is_picked,
        advances=False,
    )
    _draw_confirm(frame, places.confirm, table, confirming, drafting.is_open)
    draw_chips(frame, places.chips, layout, table, drafting, enabled=drafting.is_open)
    _draw_pile(frame, places.pile, left, frame.theme.seats[table.me])


def _draw_confirm(
    frame: Frame, rect: Rect, table: TableState, confirming: Confirming, is_open: bool
) -> None:
    theme, clock = frame.theme, table.clock
    label = _CONFIRM if table.draft else _SIT_OUT
    look = theme.primary if table.draft else None
    hint: str | Key = Key.ENTER
    if not is_open:
        label, hint = tr("Confirmed"), ""
    elif clock and clock.urgent:
        look, hint = theme.alarm, tr("{seconds} s left", seconds=clock.seconds)
        frame.glow(rect, theme.alarm.top, 12, 12)
    button(
        *(frame, "confirm", rect, label, confirming.action),
        hint=hint,
        look=look,
        enabled=confirming.possible and is_open,
        armed_at=confirming.armed_at,
    )


def draw_chips(
    frame: Frame, rect: Rect, layout: Layout, table: TableState, drafting: Drafting, enabled: bool
) -> None:
    """The one in hand is lifted, inside a pale ring."""
    theme, colour = frame.theme, frame.theme.seats[table.me]
    group = drafting.selection.prediction.group
    for points, place in zip(CHIPS, rect.columns(len(CHIPS)), strict=True):
        in_hand = points == drafting.in_hand
        control = Control(
            *(chip_id(points), Role.RADIO_BUTTON, trn("{n} point", "{n} points", points), place),
            action=partial(drafting.take_chip, points),
            state=State(enabled, in_hand),
            on_drop=partial(_drop, drafting, points, (frame.layout, layout.board, group)),
            group=tr("Chip in hand"),
        )
        is_live = frame.add(control).state.enabled
        side = min(place.w, place.h, 52) - (5 if in_hand else 9)
        face = place.centred(side, side)
        if not is_live:
            frame.surface(face, theme.disabled, side, 1.5)
            frame.text(face, bold(figure(points), theme.disabled.ink), align=CENTRE)
            continue
        if in_hand or frame.input.hovered == control.id:
            frame.outline(face.inset(-3.5), theme.chosen.top if in_hand else theme.quiet, side, 2)
        _draw_chip(frame, face, colour if in_hand else mixed(colour, theme.ink, 0.14), points)


_draw_chip = remembered(16)(chip)


def _drop(
    drafting: Drafting, points: int, board: tuple[LayoutKind, Rect, Group], point: Point
) -> None:
    drafting.drop_chip(points, cell_at(grid.cells(*board), point))


@remembered(16)
def _draw_pile(frame: Frame, rect: Rect, left: int, colour: Colour) -> None:
    """The round's points that are not yet placed, a chip for each ten, seen from the side."""
    theme = frame.theme
    foot, room = rect.cut_bottom(17, 1)
    # Translators: the points that may still be allocated in this round. Keep it very short.
    words = Span(trn("{n} left", "{n} left", left), theme.quiet)
    number = bold(figure(left), theme.text)
    frame.text(foot, emphasised(words, number), number, align=CENTRE)
    most, across = ROUND_LIMIT // STEP, 1 if room.h > 50 else 2
    thick = min(7.5, room.h * across / most)
    stacks = room.at_most(40 if across == 1 else 56, room.h).columns(across, 2)
    for index in range(most):
        column, height = divmod(index, most // across)
        stack = stacks[column]
        place = Rect(stack.x, room.bottom - thick * (height + 1), stack.w, thick)
        if index < left // STEP:
            disc(frame, place, colour)
        elif not height:
            frame.outline(place, theme.disabled.edge, thick / 2, 1)


def arrange_after_roll(frame: Frame, rect: Rect) -> tuple[Rect, Rect, Rect]:
    """The places of the chips, Details and Next round."""
    if frame.layout is LayoutKind.PORTRAIT:
        chips, rest = rect.cut_left(176, 2)
        details, onward = rest.columns((42, 58), 3)
    elif frame.layout is LayoutKind.LANDSCAPE:
        chips, details, onward = rect.rows((38, 28, 34), 2)
    else:
        rest, onward = rect.cut_left(170, 8)
        chips, details = rest.rows((54, 46), 3)
    return chips, details, onward
