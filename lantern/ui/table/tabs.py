"""The six groups' tabs. Where only one group shows, each tells what is behind it."""

from collections.abc import Callable
from functools import partial

from lantern.phrases import figure
from lantern.rules.predictions import BY_GROUP, Group
from lantern.rules.scoring import lines
from lantern.ui.drawing.controls import Control, Role, State
from lantern.ui.drawing.frame import CENTRE, Frame
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.text import bold, strong
from lantern.ui.drawing.theme import Surface
from lantern.ui.drawing.viewport import Form
from lantern.ui.table import board
from lantern.ui.table.layout import Layout
from lantern.ui.table.picker import TABLE
from lantern.ui.table.state import TableState
from lantern.ui.widgets.buttons import pad
from lantern.ui.widgets.pieces import marker
from lantern.ui.wording.game import signed


def draw_tabs(
    frame: Frame, layout: Layout, table: TableState, active: Group, select: Callable[[Group], None]
) -> None:
    theme, wide = frame.theme, frame.form is Form.WIDE
    idle = theme.board._replace(edge=theme.cell.edge) if wide else theme.tile
    # Beside a result, only what won is bright.
    lit = theme.button._replace(edge=theme.chosen.edge) if table.result else theme.chosen
    for group, place in zip(Group, board.tabs(frame.form, layout.tabs, layout.board), strict=True):
        control = Control(f"tab-{group}", Role.TAB, group.label, place, partial(select, group))
        control.focus, control.state = TABLE, State(chosen=group is active)
        surface = pad(frame, control, lit if group is active else idle)
        title = place if wide else _draw_hidden(frame, place, table, group, surface)
        label = strong(group.label, surface.ink)
        tight = label.saying(label.text.replace(" / ", "/"))
        frame.text(title.inset(1, 0), label, tight, align=CENTRE)


def _draw_hidden(
    frame: Frame, rect: Rect, table: TableState, group: Group, surface: Surface
) -> Rect:
    """The points, the winners and the net behind a tab. Returns the place for its name."""
    theme, draft = frame.theme, table.drafts[table.shown]
    ids = [prediction.id for prediction in BY_GROUP[group]]
    points = sum(held for id_, held in draft.choices if id_ in ids)
    won = sum(id_ in ids for id_ in table.lit_winners)
    has_net = bool(points and table.result)
    count = 1 + bool(points or won) + has_net
    title, *rows = rect.centred(rect.w, 17 * count).rows(count)
    amount, winners = bold(figure(points), theme.ink), bold(figure(won), surface.ink)
    widths = [amount.width + 5] * bool(points) + [14 + winners.width] * bool(won)
    spots = rows[0].centred(sum(widths) + 2, 15).columns(widths, 2) if widths else []
    if won:
        disc, number = spots.pop().cut_left(13.5)
        marker(frame, disc.centred(13, 13))
        frame.text(number, winners)
    if points:
        frame.fill(spots[0], theme.seats[table.shown], 8)
        frame.text(spots[0], amount, align=CENTRE)
    if has_net and table.result:
        net = sum(gain for id_, gain in lines(draft, table.result.dice).items() if id_ in ids)
        frame.text(rows[1], bold(signed(net), surface.ink), align=CENTRE)
    return title
